/** The odds of each bet on offer, asked for only while someone is looking. */

import { call } from "../net/api.js";
import { gettext, language } from "../words/i18n.js";
import { betName } from "../words/names.js";
import { payLines } from "../words/stakes.js";
import { find, html, write } from "./dom.js";
import { sheet } from "./sheets.js";

/** @typedef {{win: number, edge: number}} Odds */

const percent = new Intl.NumberFormat(language, { style: "percent", minimumFractionDigits: 2 });

/** @param {Odds | null} odds */
const cells = (odds) =>
  (odds
    ? [odds.win, odds.edge / 100].map((share) => percent.format(share).replace("-", "−"))
    : ["–", "–"]
  ).map((text) => html("td", {}, text));

/** @param {import("../pages/room.js").Room} room @returns {import("../pages/room.js").View} */
export function odds(room) {
  const dialog = sheet("odds");
  const [table, note] = [find("table", dialog), find(".unseen-cards", dialog)];

  async function load() {
    try {
      /** @type {{unseen: number | null, bets: {bet: string, fresh: Odds, now: Odds | null}[]}} */
      const { unseen, bets } = await call(`/api/tables/${room.slug}/odds`);
      const bodies = bets.map(({ bet, fresh, now }) => {
        const offer = room.state.table.bets.find((other) => other.bet === bet);
        return html(
          "tbody",
          {},
          html("tr", {}, html("th", { scope: "row" }, betName(bet)), ...cells(fresh), ...cells(now)),
          html(
            "tr",
            {},
            html(
              "td",
              { colspan: 5, class: "lines" },
              ...(offer ? payLines(offer) : []).map((line) => html("div", {}, line)),
            ),
          ),
        );
      });
      table.replaceChildren(find("thead", table), ...bodies);
      write(
        note,
        unseen === null
          ? gettext("A rehearsal's cards are set in advance, so it has no odds of its own.")
          : gettext("This shoe: the %(count)s cards that nobody has seen, before the hand in play.", {
              count: unseen,
            }),
      );
    } catch (error) {
      write(note, /** @type {Error} */ (error).message);
    }
  }

  dialog.addEventListener("opened", load);
  return {
    hear({ type }) {
      if (dialog.open && ["result", "betting", "snapshot"].includes(type)) load();
    },
  };
}

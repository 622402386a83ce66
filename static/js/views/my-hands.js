/** My hands: each hand that this guest bet on here, with its cards and the running result. */

import { call } from "../net/api.js";
import { chips, signed, trend } from "../words/amounts.js";
import { gettext, sentences } from "../words/i18n.js";
import { wagersText } from "../words/stakes.js";
import { find, html, set, write } from "./dom.js";
import { sheet } from "./sheets.js";
import { bothSides, showPlayed } from "./why.js";

/** @import { Played, Wager } from "../types.js" */

/**
 * @typedef {{net: number, running: number, running_expected: number, reversed: boolean}} Figures
 * @typedef {Played & {bets: Wager[]} & Figures} Row
 */

/** @param {Row} row */
function entry(row) {
  const button = html(
    "button",
    {},
    html("b", {}, gettext("Hand %(hand)s", { hand: row.hand })),
    html(
      "b",
      { class: row.reversed ? null : trend(row.net) },
      row.reversed ? gettext("Reversed") : signed(row.net),
    ),
    html("div", { class: "both-sides" }, ...bothSides(row)),
    html("span", {}, wagersText(row.bets)),
    html(
      "span",
      { class: "muted" },
      gettext("Running %(net)s", { net: signed(row.running) }),
      html("br"),
      gettext("Expected %(net)s", { net: signed(row.running_expected) }),
    ),
  );
  button.addEventListener("click", () => showPlayed(row));
  return html("li", {}, button);
}

/** @param {import("../pages/room.js").Room} room @returns {import("../pages/room.js").View} */
export function myHands(room) {
  const dialog = sheet("hands");
  const [list, more, note] = [find("ol", dialog), find(".more", dialog), find(".empty", dialog)];
  let oldest = 0;

  /** @param {boolean} earlier */
  async function load(earlier) {
    set(more, { hidden: true });
    try {
      /** @type {{hands: Row[], more: boolean, net?: number, expected?: number, forfeited?: number}} */
      const page = room.state?.you.tag
        ? await call(`/api/tables/${room.slug}/my-hands${earlier ? `?before=${oldest}` : ""}`)
        : { hands: [], more: false };
      list.replaceChildren(...(earlier ? list.children : []), ...page.hands.map(entry));
      oldest = page.hands.at(-1)?.hand ?? oldest;
      set(more, { hidden: !page.more });
      const { net = 0, expected = 0, forfeited = 0 } = page;
      const summary = sentences([
        gettext("Your bets at this table came to %(net)s. On average, the same bets come to %(expected)s.", {
          net: signed(net),
          expected: signed(expected),
        }),
        forfeited ? gettext("You also forfeited %(chips)s.", { chips: chips(forfeited) }) : "",
      ]);
      write(note, list.children.length ? summary : gettext("The hands that you bet on will be listed here."));
    } catch (error) {
      write(note, /** @type {Error} */ (error).message);
    }
  }

  dialog.addEventListener("opened", () => load(false));
  more.addEventListener("click", () => load(true));
  return {
    hear({ type }) {
      if (type === "result" && dialog.open && dialog.scrollTop === 0) load(false);
    },
  };
}

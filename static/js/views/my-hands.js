/** My hands: each hand that this guest bet on here, with its cards and the running result. */

import { call } from "../net/api.js";
import { signed } from "../words/amounts.js";
import { gettext } from "../words/i18n.js";
import { wagersText } from "../words/stakes.js";
import { find, html, set, write } from "./dom.js";
import { sheet } from "./sheets.js";
import { bothSides, showPlayed } from "./why.js";

/**
 * @import { Played, Wager } from "../types.js"
 * @typedef {Played & {bets: Wager[], net: number, running: number}} Row
 */

/** @param {Row} row */
function entry(row) {
  const button = html(
    "button",
    {},
    html("b", {}, gettext("Hand %(hand)s", { hand: row.hand })),
    html("b", { class: row.net > 0 ? "up" : row.net < 0 ? "down" : null }, signed(row.net)),
    html("div", { class: "both-sides" }, ...bothSides(row)),
    html("span", {}, wagersText(row.bets)),
    html("span", { class: "muted" }, gettext("Running %(net)s", { net: signed(row.running) })),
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
      /** @type {{hands: Row[], more: boolean}} */
      const page = room.state?.you.tag
        ? await call(`/api/tables/${room.slug}/my-hands${earlier ? `?before=${oldest}` : ""}`)
        : { hands: [], more: false };
      list.replaceChildren(...(earlier ? list.children : []), ...page.hands.map(entry));
      oldest = page.hands.at(-1)?.hand ?? oldest;
      set(more, { hidden: !page.more });
      write(note, list.children.length ? "" : gettext("The hands that you bet on will be listed here."));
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

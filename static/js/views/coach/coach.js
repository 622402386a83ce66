/** A guest's first hand teaches itself: one short line at a time, by the thing to touch or to look at. */

import { sum } from "../../state/guests.js";
import { tipFor } from "../../state/lesson.js";
import { recall, remember } from "../../state/remembered.js";
import { totalOf } from "../../state/totals.js";
import { gettext } from "../../words/i18n.js";
import { totalName } from "../../words/names.js";
import { announce } from "../calls/announcer.js";
import { action } from "../parts/actions.js";
import { find, set, write } from "../parts/dom.js";

/** @import { State } from "../../state/table.js" */

/** The side that drew last. */
const drawing = (/** @type {State} */ { dealt }) => (dealt.banker === 3 ? "banker" : "player");

/** @param {State} state */
function thirdCardText(state) {
  const side = drawing(state);
  const total = totalName(totalOf(state.cards[side].slice(0, 2)));
  return side === "player"
    ? gettext("Player had %(total)s. On 5 or less it gets a third card.", { total })
    : gettext("Banker had %(total)s, so the rules give it a third card.", { total });
}

/** @type {Record<import("../../state/lesson.js").Tip, (state: State) => string>} */
const LINES = {
  side: () => gettext("Pick a side."),
  ready: () => gettext("Now tap Ready."),
  nine: () => gettext("The side closest to 9 wins."),
  peel: () => gettext("Peel here: pull the corner up."),
  third: thirdCardText,
};

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function coach(room) {
  const element = find(".coach");
  const line = find("p", element);
  let taught = recall("taught", false);
  let peeled = false;

  function finish() {
    remember("taught", (taught = true));
    set(element, { hidden: true });
    dismiss({ shown: false });
    set(find("main"), { "data-tip": null });
  }

  const dismiss = action("no-tips", finish);
  return {
    draw(state) {
      if (!taught && state.you.last_played) finish();
      if (taught) return;
      peeled ||= Boolean(state.squeeze?.face) && state.squeeze?.tag === state.you.tag;
      const tip = room.online ? tipFor(state, { chosen: sum(room.slip.bets) > 0, peeled }) : null;
      const text = tip ? LINES[tip](state) : "";
      // A keyboard's guest has been told how to squeeze, and the rest comes after the calls.
      if (text !== line.textContent && tip !== "peel") queueMicrotask(() => announce(text));
      write(line, text);
      dismiss({ shown: tip !== null });
      set(find("main"), { "data-tip": tip });
      set(element, {
        hidden: !tip,
        "data-tip": tip,
        "data-side": tip === "third" && drawing(state),
      });
    },
  };
}

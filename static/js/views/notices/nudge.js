/** Tells a guest that it is their turn: on the screen, in the tab's title, and by a buzz. */

import { isSpent, me, myTurn } from "../../state/guests.js";
import { helpFor } from "../../words/help.js";
import { gettext, sentences } from "../../words/i18n.js";
import { placeName } from "../../words/names.js";
import { announce } from "../calls/announcer.js";
import { asideText } from "../calls/caption.js";
import { find, set } from "../parts/dom.js";

/** @param {number | number[]} [pattern] Milliseconds on, off, on and so on. */
export function buzz(pattern = 60) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/** @param {import("../../state/table.js").State} state */
const askedOf = (state) => (myTurn(state) === "bet" && isSpent(state) ? "ready" : myTurn(state));

/** @param {string} turn @param {import("../../state/table.js").State} state */
function spoken(turn, state) {
  if (turn === "stay" && isSpent(state)) return gettext("Someone is waiting for a seat. Press Keep my seat.");
  if (turn === "stay") return gettext("Someone is waiting for a seat. Bet, or press Keep my seat.");
  if (turn === "squeeze" && state.squeeze)
    return sentences([asideText(state), helpFor(state, state.squeeze.side)]);
  return turn === "bet" ? gettext("The countdown has begun. Bet, or press Ready.") : asideText(state);
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function nudge(room) {
  const titles = {
    bet: gettext("Your bet"),
    ready: gettext("Ready?"),
    draw: gettext("Your deal"),
    cut: gettext("Your cut"),
    squeeze: gettext("Your card"),
    stay: gettext("Still there?"),
  };
  let nudged = "";
  return {
    draw(state) {
      const standsAt = me(state)?.stands_at;
      const turn = standsAt ? "stay" : askedOf(state);
      set(document.body, { "data-turn": myTurn(state) });
      const title = [turn && `● ${titles[turn]}`, placeName(state), gettext("Baccarat")]
        .filter(Boolean)
        .join(" · ");
      if (document.title !== title) document.title = title;

      const key = JSON.stringify([state.hand, turn, state.squeeze?.side, state.squeeze?.index, standsAt]);
      if (!turn || key === nudged) return;
      nudged = key;
      // Someone whose own bet started the countdown needs no telling.
      if (myTurn(state) === "bet" && !standsAt && Object.keys(room.slip.bets).length) return;
      const words = spoken(turn, state);
      // After the calls and cards that came in the same frame.
      queueMicrotask(() => announce(words));
      buzz();
      // Not in the same instant as other news, since it is no sentence.
      if (document.querySelector("dialog[open]"))
        setTimeout(() => find(".toast").textContent || room.tell(titles[turn]));
    },
  };
}

/** Tells a guest that it is their turn: on the screen, in the tab's title, and by a buzz. */

import { myTurn } from "../state/guests.js";
import { gettext } from "../words/i18n.js";
import { announce } from "./announcer.js";
import { asideText } from "./caption.js";
import { set } from "./dom.js";

/** @param {import("../pages/room.js").Room} room @returns {import("../pages/room.js").View} */
export function nudge(room) {
  const titles = {
    bet: gettext("Your bet"),
    draw: gettext("Your deal"),
    cut: gettext("Your cut"),
    squeeze: gettext("Your card"),
  };
  let nudged = "";
  return {
    draw(state) {
      const turn = myTurn(state);
      set(document.body, { "data-turn": turn });
      const title = [turn && `● ${titles[turn]}`, state.table.name, gettext("Baccarat")]
        .filter(Boolean)
        .join(" · ");
      if (document.title !== title) document.title = title;

      const key = JSON.stringify([state.hand, turn, state.squeeze?.side, state.squeeze?.index]);
      if (!turn || key === nudged) return;
      nudged = key;
      // Someone whose own bet started the countdown needs no telling.
      if (turn === "bet" && Object.keys(room.slip.bets).length) return;
      const words =
        turn === "bet" ? gettext("The countdown has begun. Bet, or press Ready.") : asideText(state);
      // After the calls and cards that came in the same frame.
      queueMicrotask(() => announce(words));
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
      if (document.querySelector("dialog[open]")) room.tell(titles[turn]);
    },
  };
}

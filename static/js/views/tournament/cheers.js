/** What the whole room sees of a tournament's table: that bets are secret or it is a final, and the gallery's reactions. */

import { isSecretHand } from "../../state/guests.js";
import { recall } from "../../state/remembered.js";
import { reactions } from "../../words/reactions.js";
import { find, html, set } from "../parts/dom.js";
import { portraitOf } from "../people/portrait.js";

const AT_ONCE = 4;
const SHOWN_MS = 3500;

/** @returns {import("../../pages/room.js").View} */
export function cheers() {
  const [stand, flag] = [find(".cheers"), find(".secret-bets")];
  return {
    draw(state) {
      const { round, hands_left: left } = state.tournament ?? {};
      set(flag, { hidden: !isSecretHand(state) });
      set(document.body, { "data-final": round === "final" && (left ? "playing" : "played") });
    },
    hear(message, _, { tournament }) {
      if (message.type !== "chat" || message.seat || !message.reaction || tournament?.round !== "final")
        return;
      if (message.tag in recall("muted", {})) return;
      const cheer = html("p", {}, portraitOf(message), reactions()[message.reaction]);
      stand.append(cheer);
      if (stand.children.length > AT_ONCE) stand.firstElementChild?.remove();
      setTimeout(() => cheer.remove(), SHOWN_MS);
    },
  };
}

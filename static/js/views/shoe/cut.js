/** The holder slides the cut card along the new shoe, and puts it in. */

import { withCut } from "../../fairness/witness.js";
import { myTurn } from "../../state/guests.js";
import { amendShoeMemory } from "../../state/shoe-memory.js";
import { action, perform } from "../parts/actions.js";
import { find, set } from "../parts/dom.js";
import { burnFuse } from "../squeeze/fuse.js";

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function cut(room) {
  const element = find(".cutting");
  const slider = /** @type {HTMLInputElement} */ (find("input", element));
  async function place() {
    const [shoe, position] = [room.state.shoe.number, slider.valueAsNumber];
    const { type } = await room.send("cut", { shoe, position });
    if (type === "ok") amendShoeMemory(room.slug, (memory) => withCut(memory, shoe, position));
  }
  const button = action("cut", place);
  // A finger cuts as it lets go. A keyboard moves the card by steps, and cuts with a key.
  slider.addEventListener("pointerup", () => setTimeout(() => perform("cut")));
  slider.addEventListener("keydown", ({ key }) => ["Enter", " ", "g"].includes(key) && perform("cut"));
  return {
    draw(state) {
      const mine = myTurn(state) === "cut";
      if (mine && element.hidden) {
        // Where the card starts is this browser's choice too, so that a bare tap is never the house's.
        const [least, most] = [Number(slider.min), Number(slider.max)];
        slider.valueAsNumber = least + (crypto.getRandomValues(new Uint32Array(1))[0] % (most - least + 1));
      }
      const offered = mine && element.hidden;
      if (!mine && !element.hidden) burnFuse(find(".fuse", element), 0);
      set(element, { hidden: !mine });
      if (offered && !document.activeElement?.closest("input:not([type=radio]), dialog"))
        slider.focus({ preventScroll: true });
      if (offered && state.cut_by) burnFuse(find(".fuse", element), state.cut_by - room.connection.now());
      button({ shown: mine });
    },
  };
}

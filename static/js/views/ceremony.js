/** A new shoe, shown shuffled, cut and burned. */

import { cardElement } from "./cards.js";
import { fill, find, html, set } from "./dom.js";

const IN_A_RIFFLE = 14;

/** @param {number} count */
function backs(count) {
  return Array.from({ length: count }, (_, index) => {
    const card = cardElement();
    card.style.setProperty("--n", String(index));
    return card;
  });
}

/** @returns {import("../pages/room.js").View} */
export function ceremony() {
  const element = find(".ceremony");
  return {
    draw({ phase, calls }) {
      const call = phase === "shuffling" ? calls[0] : null;
      set(element, { hidden: !call, "data-stage": call?.call });
      fill(element, call, () => {
        if (call?.call === "burn")
          return [cardElement(call.card), html("div", { class: "burned" }, ...backs(call.count))];
        if (!call) return [];
        const cutter = call.call === "cut" ? [html("div", { class: "cutter" })] : [];
        return [html("div", { class: "pack" }, ...backs(IN_A_RIFFLE), ...cutter)];
      });
    },
  };
}

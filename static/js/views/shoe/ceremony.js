/** A new shoe, shown shuffled, cut and burned. */

import { myTurn } from "../../state/guests.js";
import { fill, find, html, set } from "../parts/dom.js";
import { cardElement } from "../pieces/cards.js";

const IN_A_RIFFLE = 14;
const STAGES = ["shuffle", "cut_please", "cut", "burn"];

/** @param {number} count */
function backs(count) {
  return Array.from({ length: count }, (_, index) => {
    const card = cardElement();
    card.style.setProperty("--n", String(index));
    return card;
  });
}

/** @returns {import("../../pages/room.js").View} */
export function ceremony() {
  const element = find(".ceremony");
  return {
    draw(state) {
      const call = state.calls.find((said) => STAGES.includes(said.call));
      set(document.body, { "data-ceremony": Boolean(call) });
      set(element, { hidden: !call || myTurn(state) === "cut", "data-stage": call?.call });
      fill(element, call, () => {
        if (call?.call === "burn")
          return [cardElement(call.card), html("div", { class: "burned" }, ...backs(call.count))];
        if (!call) return [];
        const cutter = call.call !== "shuffle" ? [html("div", { class: "cutter" })] : [];
        return [html("div", { class: "pack" }, ...backs(IN_A_RIFFLE), ...cutter)];
      });
    },
  };
}

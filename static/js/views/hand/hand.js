/** The two sides' cards and totals. */

import { isNatural, SIDES, totalOf } from "../../state/totals.js";
import { gettext } from "../../words/i18n.js";
import { totalName } from "../../words/names.js";
import { find, findAll, html, mayMove, offset, set, write } from "../parts/dom.js";
import { cardElement, showCard } from "../pieces/cards.js";

/** @import { State } from "../../state/table.js" */
/** @import { Side } from "../../types.js" */

const SLIDE_MS = 380;
const BETWEEN_CARDS_MS = 130;

/** @param {Side} side */
const slotsOf = (side) => findAll(`.hand .${side} .slot`);

/** @param {Side} side @param {number} index @returns {HTMLElement | null} */
export const cardOnFelt = (side, index) => slotsOf(side)[index].querySelector(".card");

/** @param {State} state @param {Side} side */
function note({ result, cards }, side) {
  if (result?.winner === side) return gettext("Wins");
  if (result?.winner === "tie") return gettext("Tie");
  return isNatural(cards[side]) ? gettext("Natural") : "";
}

/** @param {State} state @param {Side} side */
function drawSide(state, side) {
  const { cards, dealt, result, table } = state;
  const element = find(`.hand .${side}`);
  slotsOf(side).forEach((slot, index) => {
    const card = cardOnFelt(side, index);
    const face = cards[side][index] ?? null;
    if (index >= dealt[side]) card?.remove();
    else if (!card) slot.append(cardElement(face));
    else if ((card.dataset.card ?? null) !== face) {
      showCard(card, face);
      const turning = [{ scale: "0.05 1.08" }, { scale: "1.06", offset: 0.7 }, { scale: "1" }];
      if (mayMove()) card.animate(turning, { duration: 320 * Math.min(table.pace, 1), easing: "ease-out" });
    }
  });
  const [figure, total] = [find(".total", element), totalOf(cards[side])];
  write(figure, cards[side].length > 1 ? totalName(total) : "");
  set(figure, { "data-nothing": !total });
  write(find(".note", element), note(state, side));
  const outcome = result && (result.winner === side ? "won" : result.winner === "tie" ? "tied" : "lost");
  set(element, { "data-outcome": outcome });
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function hand(room) {
  for (const side of SIDES) {
    find(`.hand .${side} .cards`).append(
      ...[0, 1, 2].map((index) => html("div", { class: index < 2 ? "slot" : "slot third" })),
    );
  }
  return {
    draw(state) {
      for (const side of SIDES) drawSide(state, side);
    },
    hear(message, before) {
      if (message.type !== "dealt" || !mayMove()) return;
      const speed = Math.min(room.state.table.pace, 1);
      const slots = [0, 1, 2].flatMap((index) =>
        SIDES.filter((side) => index >= before.dealt[side] && index < message.dealt[side]).map(
          (side) => slotsOf(side)[index],
        ),
      );
      slots.forEach((slot, order) => {
        const { x, y } = offset(slot, find(".shoe"));
        slot.animate(
          [
            { transform: `translate(${x}px, ${y}px) rotate(-25deg) scale(0.25)`, opacity: 0 },
            { opacity: 1, offset: 0.15 },
            {},
          ],
          {
            duration: SLIDE_MS * speed,
            delay: order * BETWEEN_CARDS_MS * speed,
            easing: "ease-out",
            fill: "backwards",
          },
        );
      });
    },
  };
}

/** A squeezed card is shown whole for a moment, as large as it was held, and then goes to its place. */

import { find, mayMove, offset, set } from "../parts/dom.js";
import { cardElement } from "../pieces/cards.js";

const SHOWN_MS = 800;

/**
 * @param {string} face
 * @param {HTMLElement | null} lying The same card on the felt, unless the hand is over already.
 * @param {string} whose
 * @param {number} pace
 */
export function reveal(face, lying, whose, pace) {
  if (!lying || !mayMove()) return;
  const [frame, card] = [find(".turned"), cardElement(face)];
  set(frame, { "data-whose": whose });
  frame.replaceChildren(card);
  // With the next frame, which lays out the page in any case.
  requestAnimationFrame(() => {
    if (!card.isConnected) return;
    const { x, y } = offset(card, lying);
    const { width, height } = lying.getBoundingClientRect();
    const scale = Math.min(width, height) / card.offsetWidth;
    const home = `translate(${x}px, ${y}px) scale(${scale}) rotate(${width > height ? 90 : 0}deg)`;
    const frames = [
      { transform: "scale(0.3, 1.03)", easing: "ease-out" },
      { transform: "none", offset: 0.16 },
      { transform: "none", offset: 0.6, easing: "ease-in-out" },
      { transform: home },
    ];
    card.animate(frames, SHOWN_MS * Math.min(pace, 1)).onfinish = () => card.remove();
  });
}

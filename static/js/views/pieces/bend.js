/**
 * A bent card. A window whose edge is the fold shows the back, and over it the flap that is lifted.
 * A bend only moves these layers, so that nothing is painted again however large the card is.
 */

import { fill, find, html, set, svg } from "../parts/dom.js";
import { cardFace, FACE_BOX } from "./card-face.js";
import { foldOf } from "./fold.js";

/** The thumbs slide off the indexes at the very end. */
const [THUMBS_LEAVE_AT, INDEX_SHOWS_AT] = [0.8, 0.9];
const THUMBS_ARRIVE_BY = 0.08;

/** @param {number} turn In degrees, to the corner that it covers. */
const thumb = (turn) =>
  svg(
    "g",
    { transform: `rotate(${turn}) translate(-95 -122) rotate(-14)` },
    svg("path", { class: "shade", d: "M-25-4C-26 12-23 26-19 36C-10 60 24 60 29 34C31 22 31 8 29-4Z" }),
    svg("path", { d: "M-33-96C-26-60-31-10-25 24C-20 54 20 54 25 24C31-10 26-60 33-96Z" }),
    svg("path", { class: "nail", d: "M-15 6Q0-6 15 6C17 26 12 40 0 40S-17 26-15 6Z" }),
    svg("path", { class: "knuckle", d: "M-13-24q13-5 26 0M-9-31q9-3 18 0" }),
  );

/** They come in over the corners, out of nowhere. */
function thumbs() {
  const stops = [svg("stop", { offset: 0.05, "stop-opacity": 0 }), svg("stop", { offset: 0.48 })];
  const skin = svg("linearGradient", { id: "thumb-skin", x2: 0, y2: 1 }, ...stops);
  return html("div", { class: "thumbs" }, svg("svg", { viewBox: FACE_BOX }, skin, thumb(0), thumb(180)));
}

/** @param {HTMLElement} element @param {import("./fold.js").Grip} grip @param {number} amount */
function fold(element, grip, amount) {
  for (const [layer, transform] of Object.entries(foldOf(grip, amount)))
    find(`.${layer}`, element).style.transform = transform;
  const leaving = (1 - amount) / (1 - THUMBS_LEAVE_AT);
  find(".thumbs", element).style.opacity = String(Math.min(amount / THUMBS_ARRIVE_BY, leaving, 1));
  set(element, { "data-bent": amount, "data-indexed": amount >= INDEX_SHOWS_AT });
}

/**
 * `showCard` lays it flat again.
 * @param {HTMLElement} element
 * @param {string | null} card Null until its face has arrived.
 * @param {import("./fold.js").Grip} grip
 * @param {number} amount From 0 to 1.
 */
export function bendCard(element, card, grip, amount) {
  const face = find(".face", element);
  if (!element.dataset.edge) {
    const flap = html("div", { class: "flap" }, face, thumbs());
    const sheet = html("div", { class: "sheet" }, find(".back", element), flap);
    element.replaceChildren(html("div", { class: "window" }, sheet));
  }
  fill(face, [card], () => [card ? cardFace(card) : "", html("div", { class: "curl" })]);
  if (element.dataset.edge !== grip.edge || element.dataset.corner !== grip.corner) {
    // A fold from another edge starts flat: it must not glide across from the last one.
    fold(element, grip, 0);
    set(element, { "data-edge": grip.edge, "data-corner": grip.corner });
    element
      .getAnimations({ subtree: true })
      .forEach((motion) => motion instanceof CSSTransition && motion.finish());
  }
  fold(element, grip, amount);
}

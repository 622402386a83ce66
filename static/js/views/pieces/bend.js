/**
 * A bent card. A window whose edge is the fold shows the back, and over it the flap that is lifted.
 * A bend only moves these layers, so that nothing is painted again however large the card is.
 */

import { fill, find, html, set, svg } from "../parts/dom.js";
import { Scrub } from "../parts/scrub.js";
import { cardFace, FACE_BOX } from "./card-face.js";
import { foldOf, shareOf } from "./fold.js";

/** The thumbs slide off the indexes at the very end. */
const [THUMBS_LEAVE_AT, INDEX_SHOWS_AT] = [0.8, 0.9];
/** They come once there is something to hold. */
const THUMBS_ARRIVE = { from: 0.14, over: 0.1 };

/** @param {string} corner The transform that takes it there from the top left. */
const thumb = (corner) =>
  svg(
    "g",
    { transform: `${corner} translate(-103 -124) rotate(-24) scale(1.22)` },
    svg("path", { class: "shade", d: "M-27-60-22 22C-16 54 26 56 30 24L35-60Z" }),
    svg("path", { d: "M-31-70C-28-40-29-10-25 20C-20 52 20 52 25 20C29-10 28-40 31-70Z" }),
    svg("path", { class: "shade", d: "M31-70C28-40 29-10 25 20C22 36 14 43 4 44C22 30 20-30 22-70Z" }),
    svg("path", { class: "nail", d: "M-15 4Q0-8 15 4C17 24 12 38 0 38S-17 24-15 4Z" }),
    svg("path", { class: "knuckle", d: "M-14-22q14-6 28 0M-10-29q10-4 20 0M-9 5q9-6 18 0" }),
  );

/** @param {import("./fold.js").Grip} grip */
function thumbs({ edge, corner }) {
  const edges = [edge, corner];
  // The two corners that have no index are held all the same.
  const mirror = corner && edges.includes("bottom") === edges.includes("right") ? "scale(-1 1)" : "";
  return [thumb(mirror), thumb(`${mirror} rotate(180)`)];
}

/** @type {WeakMap<Element, Scrub[]>} Of a card that follows a finger. One that is `data-smooth` glides. */
const scrubs = new WeakMap();

/** @param {HTMLElement} element @param {import("./fold.js").Grip} grip */
function takeHold(element, grip) {
  scrubs.get(element)?.forEach((scrub) => scrub.end());
  const [flat, deepest] = [0, 1].map((amount) => Object.entries(foldOf(grip, amount)));
  const byHand = element.hasAttribute("data-smooth") ? [] : flat;
  scrubs.set(
    element,
    byHand.map(([layer, from], index) => new Scrub(find(`.${layer}`, element), from, deepest[index][1])),
  );
  find(".thumbs", element).replaceChildren(svg("svg", { viewBox: FACE_BOX }, ...thumbs(grip)));
}

/** @param {HTMLElement} element @param {import("./fold.js").Grip} grip @param {number} amount */
function fold(element, grip, amount) {
  const byHand = scrubs.get(element) ?? [];
  for (const scrub of byHand) scrub.to(shareOf(amount));
  for (const [layer, transform] of byHand.length ? [] : Object.entries(foldOf(grip, amount)))
    find(`.${layer}`, element).style.transform = transform;
  const arriving = (amount - THUMBS_ARRIVE.from) / THUMBS_ARRIVE.over;
  const leaving = (1 - amount) / (1 - THUMBS_LEAVE_AT);
  find(".thumbs", element).style.opacity = String(Math.min(arriving, leaving, 1));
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
    const flap = html("div", { class: "flap" }, face, html("div", { class: "thumbs" }));
    const sheet = html("div", { class: "sheet" }, find(".back", element), flap);
    element.replaceChildren(html("div", { class: "window" }, sheet));
  }
  const refaced = fill(face, [card], () => [card ? cardFace(card) : "", html("div", { class: "curl" })]);
  const regripped = element.dataset.edge !== grip.edge || element.dataset.corner !== grip.corner;
  if (refaced || regripped) takeHold(element, grip);
  set(element, { "data-edge": grip.edge, "data-corner": grip.corner });
  if (regripped && element.hasAttribute("data-smooth")) {
    // A fold from another edge starts flat: it must not glide across from the last one.
    fold(element, grip, 0);
    element
      .getAnimations({ subtree: true })
      .forEach((motion) => motion instanceof CSSTransition && motion.finish());
  }
  fold(element, grip, amount);
}

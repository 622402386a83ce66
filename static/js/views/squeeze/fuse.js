/**
 * The bar that shortens as a guest's time runs out. It moves in small steps: with an animation running,
 * a slow phone would draw each frame without waiting for the card under the finger.
 */

import { mayMove } from "../parts/dom.js";
import { Scrub } from "../parts/scrub.js";

const STEP_MS = 80;

/** @type {WeakMap<Element, () => void>} How to put each one out. */
const burning = new WeakMap();

/** @param {HTMLElement} fuse @param {number} milliseconds With none, it is put out. */
export function burnFuse(fuse, milliseconds) {
  burning.get(fuse)?.();
  if (milliseconds <= 0 || !mayMove()) return;
  const [scrub, lit] = [new Scrub(fuse, "scaleX(1)", "scaleX(0)"), performance.now()];
  const timer = setInterval(() => scrub.to((performance.now() - lit) / milliseconds), STEP_MS);
  burning.set(fuse, () => {
    clearInterval(timer);
    scrub.end();
  });
}

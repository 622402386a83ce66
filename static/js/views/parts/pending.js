/** A button looks pending from its press until the answer. */

import { set } from "./dom.js";

/** @type {WeakMap<Element, unknown>} */
const awaited = new WeakMap();

/** @param {Element} button */
export const isPending = (button) => button.hasAttribute("aria-busy");

/**
 * @template T
 * @param {Element[]} buttons
 * @param {T} answer Anything but a promise has come already.
 * @returns {Promise<Awaited<T>>}
 */
export async function pending(buttons, answer) {
  if (!(answer instanceof Promise)) return await answer;
  for (const button of buttons) {
    awaited.set(button, answer);
    set(button, { "aria-busy": "true" });
  }
  try {
    return await answer;
  } finally {
    for (const button of buttons) if (awaited.get(button) === answer) set(button, { "aria-busy": null });
  }
}

/**
 * Do what a button does, unless it is still waiting for its last answer.
 * @param {Element} button
 * @param {() => unknown} act
 */
export const unlessPending = (button, act) => (isPending(button) ? undefined : pending([button], act()));

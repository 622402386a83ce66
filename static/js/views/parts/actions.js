/** Buttons with `data-do`, wherever they stand: on the table, in the panel or in the menu. */

import { findAll, set } from "./dom.js";
import { isPending, pending } from "./pending.js";

/** @param {string} name */
const buttons = (name) => findAll(`[data-do="${name}"]`);

/**
 * @param {string} name
 * @param {() => unknown} act If it returns a promise, they are pending until that is settled.
 * @param {{again?: boolean}} [how] `again` lets them be pressed meanwhile.
 * @returns {(how: {shown?: boolean, enabled?: boolean, pressed?: boolean}) => void} Sets how they look.
 */
export function action(name, act, { again = false } = {}) {
  const all = buttons(name);
  for (const button of all) {
    button.addEventListener("click", () => {
      if (isUsable(button) && (again || !isPending(button))) pending(all, act());
    });
  }
  // Until it is first drawn there is no table to act on.
  for (const button of all) set(button, { "aria-disabled": "true" });
  // Not `disabled`, which would throw a keyboard's focus away between hands.
  return ({ shown = true, enabled = true, pressed }) => {
    for (const button of all) {
      set(button, {
        hidden: !shown,
        "aria-disabled": !enabled && "true",
        "aria-pressed": pressed?.toString(),
      });
    }
  };
}

/**
 * Do what the first usable button of these would.
 * @param {...string} names
 */
export function perform(...names) {
  names.flatMap(buttons).find(isUsable)?.click();
}

/** @param {HTMLElement} button */
const isUsable = (button) => !button.hidden && !button.hasAttribute("aria-disabled");

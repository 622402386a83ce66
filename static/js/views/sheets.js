/** Sheets: the dialogs that open over the table. A button with `data-open` opens one. */

import { find, findAll } from "./dom.js";
import { keepToastInSight } from "./toast.js";

/** @param {string} name */
export const sheet = (name) => /** @type {HTMLDialogElement} */ (find(`#${name}-sheet`));

/**
 * @param {string} name
 * @param {{over?: boolean}} [how] `over` leaves the others open beneath.
 */
export function openSheet(name, { over = false } = {}) {
  if (!over) closeSheets();
  if (!sheet(name).open) sheet(name).showModal();
  keepToastInSight();
  sheet(name).dispatchEvent(new Event("opened"));
}

export function closeSheets() {
  for (const dialog of /** @type {HTMLDialogElement[]} */ (findAll("dialog[open]"))) dialog.close();
}

export function watchSheets() {
  document.addEventListener("close", keepToastInSight, true);
  /** @type {EventTarget | null} A drag out of a sheet also ends in a click on its backdrop. */
  let pressed = null;
  document.addEventListener("pointerdown", ({ target }) => (pressed = target));
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const name = target.closest("[data-open]")?.getAttribute("data-open");
    // A sheet's content fills it, so a click on the dialog itself is on its backdrop.
    const onBackdrop = target.matches("dialog") && target === pressed;
    if (name) openSheet(name);
    else if (onBackdrop || target.closest("[data-close]")) target.closest("dialog")?.close();
  });
}

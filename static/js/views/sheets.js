/** Sheets: the dialogs that open over the table. A button with `data-open` opens one. */

import { find, findAll } from "./dom.js";

/** @param {string} name */
export const sheet = (name) => /** @type {HTMLDialogElement} */ (find(`#${name}-sheet`));

/** @param {string} name @param {{over?: boolean}} [how] `over` leaves the others open beneath. */
export function openSheet(name, { over = false } = {}) {
  if (!over) closeSheets();
  if (!sheet(name).open) sheet(name).showModal();
  sheet(name).dispatchEvent(new Event("opened"));
}

export function closeSheets() {
  for (const dialog of /** @type {HTMLDialogElement[]} */ (findAll("dialog[open]"))) dialog.close();
}

export function watchSheets() {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const name = target.closest("[data-open]")?.getAttribute("data-open");
    if (name) openSheet(name);
    // A sheet's content fills it, so a click on the dialog itself is on its backdrop.
    else if (target.matches("dialog") || target.closest("[data-close]")) target.closest("dialog")?.close();
  });
}

/** Sheets: the dialogs that open over the table. A button with `data-open` opens one. */

import { keepToastInSight } from "../notices/toast.js";
import { find, findAll } from "../parts/dom.js";

/**
 * How many entries this page has added to the history, so that Back closes a sheet. Closing one in any
 * other way leaves its entry: going back is slow, and would cancel a move to another page.
 * @type {number}
 */
let depth = history.state?.depth ?? 0;

const openSheets = () => /** @type {HTMLDialogElement[]} */ (findAll("dialog[open]"));

/** @param {string} name */
export const sheet = (name) => /** @type {HTMLDialogElement} */ (find(`#${name}-sheet`));

/**
 * @param {string} name
 * @param {{over?: boolean}} [how] `over` leaves the others open beneath.
 */
export function openSheet(name, { over = false } = {}) {
  if (!over) closeSheets();
  if (!sheet(name).open) {
    sheet(name).showModal();
    sheet(name).scrollTop = 0;
  }
  while (depth < openSheets().length) history.pushState({ ...history.state, depth: ++depth }, "");
  keepToastInSight();
  sheet(name).dispatchEvent(new Event("opened"));
}

/** @param {number} [kept] */
function closeSheets(kept = 0) {
  for (const dialog of openSheets().slice(kept)) dialog.close();
}

function followHistory() {
  const from = depth;
  depth = history.state?.depth ?? 0;
  if (openSheets().length > depth) closeSheets(depth);
  // That entry's sheet was closed already, so Back meant more.
  else if (depth < from) history.back();
}

export function watchSheets() {
  addEventListener("popstate", followHistory);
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

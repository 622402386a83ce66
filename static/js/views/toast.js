/** A short notice that goes away by itself. */

import { find, uppermost } from "./dom.js";

const SHOWN_MS = 4500;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

export function keepToastInSight() {
  const element = find(".toast");
  if (element.parentElement !== uppermost()) uppermost().append(element);
}

/** @param {string} text */
export function toast(text) {
  const element = find(".toast");
  keepToastInSight();
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), SHOWN_MS);
}

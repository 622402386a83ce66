/** A short notice that goes away by itself. */

import { find } from "./dom.js";

const SHOWN_MS = 4500;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {string} text */
export function toast(text) {
  const element = find(".toast");
  // An open sheet covers everything outside it.
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (element.parentElement !== host) host.append(element);
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), SHOWN_MS);
}

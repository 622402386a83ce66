/** A short notice that goes away by itself. */

import { find } from "./dom.js";

const SHOWN_MS = 4500;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** An open sheet covers everything outside it, and a closed one hides everything inside. */
export function keepToastInSight() {
  const element = find(".toast");
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (element.parentElement !== host) host.append(element);
}

/** @param {string} text */
export function toast(text) {
  const element = find(".toast");
  keepToastInSight();
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), SHOWN_MS);
}

/** A short notice that goes away by itself. */

import { breadth, sentences } from "../../words/i18n.js";
import { find, uppermost } from "../parts/dom.js";

const SHOWN_MS = 4500;
const MS_A_LETTER = 80;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {Set<string>} */
const together = new Set();

export function keepToastInSight() {
  const element = find(".toast");
  if (element.parentElement !== uppermost()) uppermost().append(element);
}

/** @param {string} text Whatever else is told in the same instant is shown with it. */
export function toast(text) {
  const element = find(".toast");
  if (!together.size) queueMicrotask(() => together.clear());
  const all = sentences([...together.add(text)]);
  keepToastInSight();
  element.textContent = all;
  clearTimeout(timer);
  timer = setTimeout(() => (element.textContent = ""), Math.max(SHOWN_MS, breadth(all) * MS_A_LETTER));
}

/** Where this browser keeps what it saw of a table's shoes. Its tabs share it. */

import { recall, remember } from "./remembered.js";

/** @import { Memory } from "../fairness/witness.js" */

/** @type {Memory} */
let latest = null;

/** @param {string} slug */
export const shoeMemory = (slug) => recall(`shoes.${slug}`, latest);

/** @param {string} slug @param {(memory: Memory) => Memory} change */
export function amendShoeMemory(slug, change) {
  const before = shoeMemory(slug);
  latest = change(before);
  if (latest !== before) remember(`shoes.${slug}`, latest);
}

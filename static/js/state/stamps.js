/** Marks that let the table know a command for a late one, or for one that it has had before. */

import { recall, remember } from "./remembered.js";

/** @import { Stamp } from "../types.js" */

/** Plain HTTP has no `crypto.randomUUID`. The table reads a UUID without its hyphens. */
export const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {Stamp} */
let latest = { sender: newKey().slice(0, 12), serial: 0 };

/** Later than any that this browser has given, in any tab. */
export function nextStamp() {
  const { sender, serial } = recall("stamp", latest);
  // The clock, in case the browser was killed before it stored its last ones.
  latest = { sender, serial: Math.max(serial + 1, latest.serial + 1, Date.now()) };
  remember("stamp", latest);
  return latest;
}

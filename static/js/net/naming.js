/** Giving a name. One that is given again, since no answer came, makes no second guest. */

import { newKey } from "../state/stamps.js";
import { call } from "./api.js";

let key = newKey();

/** @param {string} name @param {(why: string) => void} waiting Told if the house is full. */
export async function giveName(name, waiting) {
  await call("/api/guest", { name, key }, waiting);
  key = newKey();
}

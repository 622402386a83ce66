/** Giving a name. One that is given again, since no answer came, makes no second guest. */

import { newKey } from "../state/stamps.js";
import { call } from "./api.js";

let key = newKey();

/** @param {string} name */
export async function giveName(name) {
  await call("/api/guest", { name, key });
  key = newKey();
}

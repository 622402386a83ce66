/** Asking a night for a seat. */

import { call } from "./api.js";
import { once } from "./orders.js";

/** Kept, so that trying again after the seat failed starts no second night. @type {{night: string} | undefined} */
let started;

/** On a table's address: its page is to ask for a seat, or a place in the queue. */
export const STILL_TO_SIT = "#sit";

/**
 * @param {string} night Its slug.
 * @param {{newcomer?: boolean, waiting?: (why: string) => void}} [how] A `newcomer` has said that they
 *   are no absent namesake. `waiting` is told if the house is full.
 * @returns {Promise<{table: string, url: string, seated: boolean}>}
 */
export async function askForSeat(night, { newcomer = false, waiting } = {}) {
  const answer = await call(`/api/nights/${night}/seat${newcomer ? "?newcomer" : ""}`, {}, waiting);
  // Only a socket can hold a place in a queue.
  return answer.seated || answer.url.includes("#") ? answer : { ...answer, url: answer.url + STILL_TO_SIT };
}

/** On a table's address: its page is to offer the link at once. */
export const TO_INVITE = "#invite";

/**
 * Start a night, sit down in it, and go there.
 * @param {object} wanted
 */
export async function startNight(wanted) {
  started ??= await once("/api/nights", wanted);
  const { url, seated } = await askForSeat(started?.night ?? "", { newcomer: true });
  location.assign(seated ? url + TO_INVITE : url);
}

/** Requests that act once. One that got no answer is sent again under the same key. */

import { newKey } from "../state/stamps.js";
import { call } from "./api.js";

/** @type {Map<string, string>} */
const unanswered = new Map();

/** @param {string} path @param {object} body @returns {Promise<any>} */
export async function once(path, body) {
  const request = JSON.stringify([path, body]);
  const key = unanswered.get(request) ?? newKey();
  unanswered.set(request, key);
  const answer = await call(path, { key, ...body });
  unanswered.delete(request);
  return answer;
}

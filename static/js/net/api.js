/** Calls to the server over HTTP. */

import { gettext } from "../words/i18n.js";

/**
 * GETs `path`, or POSTs `body` to it. A failure is an Error whose message a guest can read.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(path, body) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  let response, answer;
  try {
    response = await fetch(path, body ? { method: "POST", headers, body: JSON.stringify(body) } : {});
    answer = await response.json();
  } catch {
    throw new Error(gettext("The table cannot be reached. Check your connection and try again."));
  }
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

/**
 * Calls to the server over HTTP. A failure is an Error whose message a guest can read, and whose
 * cause is the refusal's code.
 */

import { gettext } from "../words/i18n.js";

// A browser would wait for minutes on a line that has stalled.
const PATIENCE_MS = 12_000;

const unreachable = () => gettext("The table cannot be reached. Check your connection and try again.");

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} options
 * @param {(response: Response) => Promise<T>} read
 */
async function request(path, options, read) {
  try {
    const response = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    return { ok: response.ok, headers: response.headers, answer: await read(response) };
  } catch {
    throw new Error(unreachable());
  }
}

/**
 * GETs `path`, or POSTs `body` to it.
 * @param {string} path
 * @param {object} [body]
 * @param {(why: string) => void} [waiting] With this it waits out a full house, and says so here.
 * @returns {Promise<any>}
 */
export async function call(path, body, waiting) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  const { ok, answer, ...reply } = await request(path, options, (response) => response.json());
  if (waiting && answer?.code === "house_full" && reply.headers.has("Retry-After")) {
    waiting(answer.message);
    const seconds = Number(reply.headers.get("Retry-After")) + Math.random();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return call(path, body, waiting);
  }
  // A proxy's refusal has no sentence of ours.
  if (!ok) throw new Error(answer?.message ?? unreachable(), { cause: answer?.code });
  return answer;
}

/** The part of this page that changes, as the server would give it at present. */
export async function freshPage() {
  const headers = { "X-Live": "1" };
  const { ok, answer } = await request(location.href, { headers }, (response) => response.text());
  if (!ok) throw new Error(unreachable());
  return new DOMParser().parseFromString(answer, "text/html");
}

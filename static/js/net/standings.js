/** Standings span tables, so a socket is sent them only while it asks, and a page at a time. */

/** @import { Send } from "./connection.js" */

/** @typedef {{skip: number, rows: number}} Page */

const ASK_AGAIN_MS = 1000;

/** Keeps what the socket has been asked for in step with what is wanted. */
export class StandingsFeed {
  /** As JSON. Undefined while it is not known what the socket believes. @type {string | undefined} */
  #asked = "null";
  /** @type {Page | null} */
  #wanted = null;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Page | null} page Null for none. */
  want(page) {
    this.#wanted = page;
    if (JSON.stringify(page) !== this.#asked) this.#ask();
  }

  /** The socket may be a new one, which has been asked for nothing. */
  renew() {
    if (this.#wanted) this.#ask();
  }

  async #ask() {
    const page = this.#wanted;
    this.#asked = JSON.stringify(page);
    const { code } = await this.#send("standings", page ?? { on: false });
    // A lost socket's successor is asked by `renew`.
    if (!code || code === "lost" || this.#asked !== JSON.stringify(page)) return;
    this.#asked = undefined;
    setTimeout(() => this.want(this.#wanted), ASK_AGAIN_MS);
  }
}

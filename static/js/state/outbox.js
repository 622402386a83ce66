/** What this guest has said that the table has yet to confirm. It is said once, however often sent. */

import { newKey } from "./stamps.js";

/** @import { Send } from "../net/connection.js" */

/** @typedef {{text?: string, reaction?: string}} Words */
/** @typedef {Words & {key: string, lost: boolean}} Letter */

/** @param {Words} a @param {Words} b */
const same = (a, b) => a.text === b.text && a.reaction === b.reaction;

export class Outbox {
  /** @type {Letter[]} */
  unsent = [];
  /** @type {Letter | undefined} The table may have stored it, though it could not answer. */
  #doubtful;
  #table;
  #returned;

  /**
   * @param {object} table
   * @param {Send} table.send
   * @param {(reason: string) => void} table.tell
   * @param {() => void} table.redraw
   * @param {(words: Words) => void} returned Takes back what was refused.
   */
  constructor(table, returned) {
    this.#table = table;
    this.#returned = returned;
  }

  /** @param {Words} words */
  say(words) {
    if (this.unsent.some((letter) => same(letter, words))) return;
    const key = this.#doubtful && same(this.#doubtful, words) ? this.#doubtful.key : newKey();
    const letter = { ...words, key, lost: false };
    this.#doubtful = undefined;
    this.unsent.push(letter);
    this.#send(letter);
    this.#table.redraw();
  }

  /** Call it when the connection is back. */
  resend() {
    for (const letter of this.unsent) if (letter.lost) this.#send(letter);
  }

  /** @param {Letter} letter */
  async #send(letter) {
    const { text = "", reaction, key } = letter;
    letter.lost = false;
    const answer = await (reaction
      ? this.#table.send("react", { reaction, key })
      : this.#table.send("chat", { text, key }));
    letter.lost = answer.code === "lost";
    if (letter.lost) return;
    this.unsent = this.unsent.filter((other) => other !== letter);
    if (answer.code === "unavailable") this.#doubtful = letter;
    if (answer.type === "error") {
      this.#table.tell(answer.message);
      this.#returned(letter);
    }
    this.#table.redraw();
  }
}

/** A table's or a night's socket: it notices when it is lost or has slept, and comes back by itself. */

import { nextStamp } from "../state/stamps.js";
import { gettext } from "../words/i18n.js";
import { WAITS_MS, waitMs } from "./retrying.js";

/** @import { BendCommand, Command, ErrorMessage, HeartbeatMessage, Message, NightMessage, OkMessage, SnapshotMessage } from "../types.js" */

/**
 * @typedef {Exclude<Message, OkMessage | ErrorMessage>} Heard What is not an answer.
 * @typedef {(OkMessage & {code?: undefined}) | ErrorMessage} Answer
 */

/**
 * @template {Command} C
 * @typedef {Omit<C, "type" | "id">} Fields
 */

/**
 * A command's type and its fields, as arguments. The fields may be left out if it needs none.
 * @template {Command} [C=Exclude<Command, BendCommand>]
 * @typedef {C extends unknown ? {} extends Fields<C> ? [C["type"], Fields<C>?] : [C["type"], Fields<C>] : never} Asking
 */

/** @typedef {(...command: Asking) => Promise<Answer>} Send */

// The server's heartbeat comes every five seconds.
const SILENCE_IS_DOUBT_MS = 6500;
const SILENCE_IS_LOSS_MS = 9000;
const PROBE_MS = 600;
const TICK_MS = 200;
const MISSED_TICKS_MS = 2500;
// These undo no other command, and some are sent with no tap, by every tab at once.
const UNSTAMPED = ["sync", "standings", "contribute", "chat", "react"];
const FINAL_CODES = [4403, 4404, 4410];

/** In place of a close code: the page gave up a sound socket, for a new name or another table. */
export const RENAMED = 1;

export class Connection {
  /** Whether a snapshot has come, and the socket is believed to be open. */
  online = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {WebSocket | null} Kept open until its successor is, so that the guest is never away. */
  #doubted = null;
  /** @type {WebSocket | null} Opened beside a socket that may be dead. The first to answer is kept. */
  #rival = null;
  /** @type {WebSocket | null} */
  #greetedBy = null;
  /** @type {Map<Answer["id"], {frame: string, resolve: (answer: Answer) => void}>} */
  #waiting = new Map();
  #ids = 0;
  #version = 0;
  #syncing = false;
  #failures = 0;
  #heardAt = Date.now();
  #tickedAt = Date.now();
  #clockAhead = 0;
  #ended = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #url;
  #listener;

  /**
   * @param {string} url
   * @param {object} listener
   * @param {(messages: Heard[]) => void} listener.hear
   * @param {() => void} listener.began A new socket is in use, which knows nothing that the last was asked.
   * @param {(code: number) => void} listener.lost
   * @param {() => void} listener.ended
   */
  constructor(url, listener) {
    this.#url = url;
    this.#listener = listener;
    this.reopen();
    setInterval(() => this.#tick(), TICK_MS);
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("pageshow", (event) => event.persisted && this.reopen());
    addEventListener("pagehide", () => {
      this.#dismissRival();
      this.#socket?.close();
    });
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.reopen());
  }

  /** The server's time. */
  now() {
    return performance.now() + this.#clockAhead;
  }

  /**
   * Send a command. If the socket is lost before its answer, the code is "lost".
   * @param {Asking} command With its first `stamp`, if it is being sent again.
   * @returns {Promise<Answer>}
   */
  send(...command) {
    const [type, fields] = command;
    if (!this.online) return Promise.resolve(lost());
    const id = String(++this.#ids);
    const stamp = UNSTAMPED.includes(type) ? undefined : nextStamp();
    const frame = JSON.stringify({ type, id, stamp, ...fields });
    this.#socket?.send(frame);
    return new Promise((resolve) => this.#waiting.set(id, { frame, resolve }));
  }

  /**
   * Send something that has no answer.
   * @param {BendCommand["type"]} type
   * @param {Fields<BendCommand>} fields
   */
  post(type, fields) {
    if (this.online) this.#socket?.send(JSON.stringify({ type, id: "", ...fields }));
  }

  /** Listen at another address from now on. @param {string} url */
  moveTo(url) {
    [this.#url, this.#ended] = [url, false];
    this.reopen(RENAMED);
  }

  /** Start afresh, as whoever the cookie now says. */
  reopen(code = 0) {
    if (this.#ended) return;
    clearTimeout(this.#retry);
    const replacing = this.#socket !== null;
    if (this.online) this.#doubted = this.#socket;
    else this.#socket?.close();
    this.#socket = this.#open();
    this.#heardAt = Date.now();
    if (replacing) this.#drop(code);
  }

  #open() {
    const socket = new WebSocket(this.#url);
    socket.onmessage = ({ data }) => {
      if (socket === this.#rival) this.#changeTo(socket);
      if (socket === this.#socket) this.#receive(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      // That the house has no room for a second socket says nothing against the first.
      if (socket === this.#rival && code in WAITS_MS) this.#rival = null;
      else if (socket === this.#rival) this.reopen();
      else if (socket === this.#socket) this.#closed(code);
    };
    return socket;
  }

  /** @param {WebSocket} rival */
  #changeTo(rival) {
    this.#doubted = this.#socket;
    [this.#socket, this.#rival] = [rival, null];
    for (const { frame } of this.#waiting.values()) rival.send(frame);
  }

  #dismissRival() {
    this.#rival?.close();
    this.#rival = null;
  }

  /** @param {Message[]} frame */
  #receive(frame) {
    this.#heardAt = Date.now();
    /** @type {Heard[]} */
    const heard = [];
    for (const message of frame) {
      if (message.type === "snapshot" || message.type === "heartbeat" || message.type === "night")
        this.#setClock(message);
      if (message.type === "snapshot") this.#greeted(message);
      else if (message.type === "night") this.#greeted({ version: 0 });
      else if (message.type === "ok" || message.type === "error") {
        this.#waiting.get(message.id)?.resolve(message);
        this.#waiting.delete(message.id);
        continue;
      } else if ("version" in message && message.version === this.#version + 1) this.#version += 1;
      else if ("version" in message || (message.type === "heartbeat" && message.latest > this.#version)) {
        this.#catchUp();
        continue;
      }
      heard.push(message);
    }
    this.#listener.hear(heard);
  }

  /** @param {SnapshotMessage | HeartbeatMessage | NightMessage} message */
  #setClock({ type, now }) {
    const ahead = now - performance.now();
    // A heartbeat that was held up on the way would set the clock back.
    this.#clockAhead = type === "heartbeat" ? Math.max(ahead, this.#clockAhead) : ahead;
  }

  /** @param {{version: number}} greeting */
  #greeted({ version }) {
    this.#version = version;
    this.#failures = 0;
    this.online = true;
    this.#doubted?.close();
    this.#doubted = null;
    if (this.#socket === this.#greetedBy) return;
    this.#greetedBy = this.#socket;
    this.#listener.began();
  }

  async #catchUp() {
    if (this.#syncing) return;
    this.#syncing = true;
    await this.send("sync");
    this.#syncing = false;
  }

  /** @param {number} code */
  #closed(code) {
    this.#socket = null;
    this.#ended = FINAL_CODES.includes(code);
    this.#drop(code);
    if (this.#ended) return this.#listener.ended();
    this.#retry = setTimeout(() => this.reopen(), waitMs(code, this.#failures++, Math.random()));
  }

  /** @param {number} code */
  #drop(code) {
    this.online = false;
    this.#dismissRival();
    this.#waiting.forEach(({ resolve }) => resolve(lost()));
    this.#waiting.clear();
    this.#listener.lost(code);
  }

  #tick() {
    const slept = Date.now() - this.#tickedAt > MISSED_TICKS_MS;
    this.#tickedAt = Date.now();
    if (slept && !document.hidden) this.#wake();
    else if (this.#socket && Date.now() - this.#heardAt > SILENCE_IS_LOSS_MS) this.reopen();
  }

  /** After a sleep the socket may look open and be dead, or be alive and slow. */
  async #wake() {
    if (document.hidden) return;
    const silent = Date.now() - this.#heardAt > SILENCE_IS_DOUBT_MS;
    if (!this.online) return void ((silent || !this.#socket) && this.reopen());
    // It could not be heard while the page slept.
    if (silent) this.#heardAt = Date.now();
    const doubt = setTimeout(() => (this.#rival ??= this.#open()), silent ? 0 : PROBE_MS);
    // Only an answer shows that it is alive: other frames may have waited here since before the sleep.
    await this.send("sync");
    clearTimeout(doubt);
    this.#dismissRival();
  }
}

/** @returns {ErrorMessage} */
function lost() {
  return { type: "error", id: null, code: "lost", message: gettext("The connection is lost. Reconnecting…") };
}

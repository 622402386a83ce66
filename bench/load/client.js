// One socket at a table, which checks all that it hears.

import { connect } from "./wire.js";

/** @typedef {import("./wire.js").Message} Message */

/** A fault that too much load explains, unlike a wrong or missing message. */
export class Overrun extends Error {}

/** Whatever went wrong in this process. A run with any is void. @type {Error[]} */
export const faults = [];

export class Client {
  /** @type {number | null} */
  version = null;
  hand = 0;
  unanswered = 0;
  /** The number of the next hand whose result is due. */
  resultDue = 0;
  closed = false;

  /**
   * @param {import("./wire.js").Site} site
   * @param {import("./wire.js").Place} place
   * @param {string | null} cookie
   * @param {(message: Message) => void} [listener]
   */
  constructor(site, place, cookie, listener) {
    this.slug = place.slug;
    this.socket = connect(site, place, cookie, (message) => {
      if (this.closed) return;
      this.check(message);
      listener?.(message);
    });
  }

  /** @param {string} type @param {object} fields */
  send(type, fields) {
    this.unanswered++;
    this.socket.send(type, fields);
  }

  close() {
    this.closed = true;
    this.socket.close();
  }

  /** @param {string} what @param {new (message: string) => Error} [Kind] */
  fault(what, Kind = Error) {
    faults.push(new Kind(`${this.slug}: ${what}`));
  }

  /** @param {Message} message */
  check(message) {
    const { type, version, hand } = message;
    if (type === "ok") this.unanswered--;
    else if (type === "error") this.fault(`a command was refused with ${message.code}`, Overrun);
    else if (type === "lost") this.fault(`a socket was lost: ${message.cause}`, Overrun);
    else if (type === "night") this.version = 0;
    else if (type === "snapshot") {
      if (this.version === null) this.resultDue = message.phase === "paying" ? hand + 1 : hand;
      else if (version !== this.version) this.fault(`a snapshot skipped from version ${this.version}`);
      this.version = version;
      this.hand = hand;
    } else if (version !== undefined) {
      if (version - 1 !== this.version) this.fault(`version ${version} came after ${this.version}`);
      this.version = version;
      if (type === "betting") {
        this.hand = hand;
        if (hand !== this.resultDue) this.fault(`hand ${this.resultDue} had no result`);
      } else if (type === "result") {
        if (hand !== this.resultDue++) this.fault(`hand ${hand}'s result came out of turn`);
      }
    }
  }
}

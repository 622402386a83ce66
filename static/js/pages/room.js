/** What the table's views share: the state, the socket, the bet slip and this browser's choices. */

import { Connection } from "../net/connection.js";
import { follow, recall, remember } from "../state/remembered.js";
import { Slip } from "../state/slip.js";
import { reduce } from "../state/table.js";
import { toast } from "../views/notices/toast.js";

/** @import { Answer, Asking, Heard } from "../net/connection.js" */
/** @import { State } from "../state/table.js" */

/**
 * A view draws the state, whatever came before. It may also hear each message, for the sound and
 * motion that a reload can do without.
 * @typedef {object} View
 * @property {(state: State) => void} [draw]
 * @property {(message: Heard, before: State, after: State) => void} [hear]
 * @property {() => void} [began] A new socket is in use. Its snapshot is yet to be drawn.
 * @property {(code: number) => void} [lost]
 */

/** @typedef {"sound" | "voice" | "keys" | "pinned"} Choice */

/** @param {string} slug @param {boolean} onlyWatching */
const addressOf = (slug, onlyWatching) =>
  `${location.origin.replace("http", "ws")}/ws/tables/${slug}/${onlyWatching ? "screen/" : ""}`;

export class Room {
  /** @type {State} Views are not called until the first snapshot has set it. */
  state = /** @type {any} */ (null);
  slip = new Slip(this);
  /** @type {import("../types.js").StandingsMessage | null} The latest, while they are being followed. */
  standings = null;
  /** @type {Record<Choice, boolean>} A phone's voice is off until asked for: a room has one Stickperson. */
  choices = {
    sound: true,
    voice: !matchMedia("(pointer: coarse)").matches,
    keys: true,
    pinned: false,
    ...recall("choices", {}),
  };
  /** @type {View[]} */
  #views;

  /** @param {string} slug @param {((room: Room) => View)[]} views @param {{onlyWatching?: boolean, ended?: () => void}} [how] */
  constructor(slug, views, { onlyWatching = false, ended = () => location.reload() } = {}) {
    this.slug = slug;
    this.#views = views.map((view) => view(this));
    if (!onlyWatching) {
      follow("choices", () => {
        Object.assign(this.choices, recall("choices", {}));
        this.redraw();
      });
    }
    this.connection = new Connection(addressOf(slug, onlyWatching), {
      hear: (messages) => this.#hear(messages),
      began: () => this.#eachView((view) => view.began?.()),
      lost: (code) => this.#lost(code),
      // The page that the server now gives says why, or has the night's results.
      ended: () => (this.state?.table.night && !onlyWatching ? location.replace("?closed") : ended()),
    });
  }

  /** For a view that only some tables have. @param {(room: Room) => View} view */
  add(view) {
    this.#views.push(view(this));
    this.redraw();
  }

  /** For a TV that goes from table to table. @param {string} slug */
  watch(slug) {
    if (slug !== this.slug) this.connection.moveTo(addressOf((this.slug = slug), true));
  }

  get online() {
    return this.connection.online;
  }

  /** @param {Asking} command @returns {Promise<Answer>} */
  async send(...command) {
    const answer = await this.connection.send(...command);
    // What overtook it is the guest's own later command, so there is nothing to tell them.
    return answer.code === "overtaken" ? { ...answer, message: "" } : answer;
  }

  /**
   * Send a command, and tell the guest if it is refused.
   * @param {Asking} command
   */
  async ask(...command) {
    const answer = await this.send(...command);
    if (answer.type === "error") this.tell(answer.message);
    return answer.type === "ok";
  }

  /** @param {string} text Which may be empty. */
  tell(text) {
    if (text) toast(text);
  }

  /** @param {Choice} choice */
  toggle(choice) {
    this.choices[choice] = !this.choices[choice];
    remember("choices", this.choices);
    this.redraw();
  }

  redraw() {
    if (this.state) this.#eachView((view) => view.draw?.(this.state));
  }

  /** @param {(view: View) => void} act One view's fault must not silence those after it. */
  #eachView(act) {
    for (const view of this.#views) {
      try {
        act(view);
      } catch (error) {
        reportError(error);
      }
    }
  }

  /** @param {Heard[]} messages */
  #hear(messages) {
    /** @type {[Heard, State, State][]} */
    const heard = [];
    for (const message of messages) {
      const before = this.state;
      this.state = reduce(before, message);
      this.slip.follow(message);
      heard.push([message, before ?? this.state, this.state]);
    }
    // The truth first, and only then its motion.
    this.redraw();
    for (const step of heard) this.#eachView((view) => view.hear?.(...step));
  }

  /** @param {number} code */
  #lost(code) {
    this.#eachView((view) => view.lost?.(code));
    this.redraw();
  }
}

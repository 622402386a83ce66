/** What a host's sheet knows of the night, and the orders that it sends. */

import { call } from "../../net/api.js";
import { once } from "../../net/orders.js";

/**
 * @typedef {{tag: number, name: string, portrait: number | null}} Named
 * @typedef {Named & {table: string | null, chips: number | null} & Record<"here" | "host" | "muted" | "removed", boolean>} Comer
 * @typedef {object} Programme
 * @property {boolean} finished
 * @property {"playing" | "interval" | "final" | "podium" | "awards"} act
 * @property {number | null} next_place The one that the podium shows next.
 * @property {(Named & {house: string, here: boolean, replaced: boolean})[]} finalists
 */

/**
 * @typedef {object} Night
 * @property {boolean} host The rest is given only to a host.
 * @property {boolean} [may_take_over]
 * @property {string} title
 * @property {number} tables
 * @property {number} waiting
 * @property {boolean} paused
 * @property {boolean} locked
 * @property {Record<string, any>} settings
 * @property {{slug: string, name: string, pinned: boolean}[]} screens The open tables.
 * @property {Record<"minutes" | "hands" | "stack" | "final_seats" | "final_hands" | "secret_hands", number>[]} plans
 * @property {Programme | null} tournament
 * @property {(Named & {wants: Named & {here: boolean}})[]} requests
 * @property {Comer[]} guests
 */

export class Desk {
  /** @type {Night | null} */
  night = null;
  trouble = "";
  askedAt = -Infinity;
  #asked = 0;
  #changed;

  /** @param {string} slug @param {() => void} changed */
  constructor(slug, changed) {
    this.slug = slug;
    this.#changed = changed;
  }

  /** Only the latest request counts, in whatever order the answers come. */
  async refresh() {
    const number = ++this.#asked;
    this.askedAt = performance.now();
    const [night, trouble] = await call(`/api/nights/${this.slug}/desk`).then(
      (answer) => [answer, ""],
      (error) => [this.night, error.message],
    );
    if (number !== this.#asked) return;
    [this.night, this.trouble] = [night, trouble];
    this.#changed();
  }

  /** @param {string} action @param {object} [fields] */
  async order(action, fields) {
    await once(`/api/nights/${this.slug}/host`, { action, ...fields });
    await this.refresh();
  }

  async takeOver() {
    await call(`/api/nights/${this.slug}/take-over`, {});
    await this.refresh();
  }
}

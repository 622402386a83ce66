/** A shoe's record, as docs/fairness.md describes it. */

import { sha256, toHex, utf8 } from "./sha256.js";

/** @import { Cards, Result } from "../types.js" */

/**
 * @typedef {Cards & {hand: number, spent: number, cards: string[] | null}} VoidHand
 * @typedef {object} ShoeRecord
 * @property {string} table
 * @property {number} shoe
 * @property {boolean} rehearsal
 * @property {string} commitment
 * @property {string | null} seed
 * @property {"last_hand" | "host" | "closed" | null} ending
 * @property {string[]} contributions
 * @property {string | null} digest
 * @property {number | null} cut
 * @property {number | null} cut_by
 * @property {{card: string, count: number, cards: string[] | null} | null} burn
 * @property {{first: number, last: number} | null} numbers
 * @property {Result[]} hands
 * @property {{hand: number}[]} terms
 * @property {object[]} [prices]
 * @property {string | null} [prices_checksum]
 * @property {VoidHand[]} voids
 * @property {string[] | null} rest
 * @property {Record<string, string> | null} checksums
 */

/**
 * Settled and void hands together, in the order of play.
 * @param {ShoeRecord} record
 */
export const played = (record) => [...record.hands, ...record.voids].sort((a, b) => a.hand - b.hand);

/**
 * How many cards it took from the shoe.
 * @param {Result | VoidHand} entry
 */
export const sizeOf = (entry) => ("spent" in entry ? entry.spent : entry.player.length + entry.banker.length);

/** @param {unknown} value */
export function checksum(value) {
  /** @param {string} _ @param {any} part */
  const sorted = (_, part) =>
    part?.constructor === Object
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part;
  return toHex(sha256(utf8(JSON.stringify(value, sorted)))).slice(0, 16);
}

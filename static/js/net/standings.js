/** Standings span tables, so they are asked for rather than pushed. */

import { call } from "./api.js";

/**
 * @typedef {{place: number, tag: number, name: string, net: number}} Standing
 * @typedef {{name: string, guests: number, hand: number, hands_left: number | null, paused: boolean}} NightTable
 */

/**
 * @typedef {object} Standings
 * @property {string} name
 * @property {number} [now]
 * @property {string} [build]
 * @property {Standing[]} standings
 * @property {{number: number, hands: number, finished: boolean, standings: Standing[]} | null} tournament
 * @property {NightTable[]} tables
 * @property {{text: string, at: number} | null} [announcement]
 */

const EVERY_MS = 2000;

/**
 * Keep asking for as long as they are wanted. `show` gets null when the house cannot be reached.
 * @param {string} path @param {() => boolean} wanted @param {(standings: Standings | null) => void} show
 * @returns {() => Promise<void>} Asks at once.
 */
export function followStandings(path, wanted, show) {
  let asking = false;
  async function ask() {
    if (asking || document.hidden || !wanted()) return;
    asking = true;
    const standings = await call(path).catch(() => null);
    asking = false;
    show(standings);
  }
  setInterval(ask, EVERY_MS);
  return ask;
}

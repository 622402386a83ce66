// What the guests do and when: the same for every server, given the seed.

import { createHash } from "node:crypto";

/** @typedef {{ at: number, guest: number, bets: Record<string, number> | null }} Move */

const GUESTS = 10;
const CHANGES = 3;
export const MOVES_A_HAND = CHANGES + 1;

/**
 * Each guest's three bets and then their Ready, whose `bets` is null, in order of time.
 *
 * @param {string} seed
 * @param {number} spread Milliseconds from the opening of bets, over which the moves fall evenly.
 * @param {number} [apart] If given, each move instead comes up to so long after the guest's last.
 * @returns {Move[]}
 */
export function movesOfAHand(seed, spread, apart) {
  const bytes = createHash("shake256", { outputLength: 1024 }).update(seed).digest();
  let used = 0;
  const random = () => bytes.readUInt32BE(4 * used++) / 2 ** 32;
  const moves = [];
  for (let guest = 0; guest < GUESTS; guest++) {
    let last = 0;
    const next = () => (apart ? (last += random() * apart) : random() * spread);
    const times = Array.from({ length: MOVES_A_HAND }, next).sort((a, b) => a - b);
    const side = random() < 0.55 ? "banker" : "player";
    let stake = 0;
    for (const [index, at] of times.entries()) {
      stake += 500 * (1 + Math.floor(random() * 5));
      const bets = { [side]: stake, ...(random() < 0.2 && { tie: 500 }) };
      moves.push({ at, guest, bets: index < CHANGES ? bets : null });
    }
  }
  return moves.sort((a, b) => a.at - b.at);
}

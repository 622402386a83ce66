/** How much of a moment a guest's win is. A hand that did not gain on balance is none. */

import { payoutsTo } from "./guests.js";
import { netOf } from "./table.js";
import { isNatural } from "./totals.js";

/** @import { OwnHand, Payout, Seat } from "../types.js" */

/**
 * A guest's wins in a row, up to one of their hands. A push neither adds to it nor ends it.
 * @typedef {{tag?: number, hand: number, wins: number}} Run
 */

/** @typedef {{net: number, size: 1 | 2 | 3} & Cause} Win */
/**
 * @typedef {{cause: "long_odds", bet: string} | {cause: "run", wins: number} |
 *   {cause: "natural" | "plain"}} Cause
 */

const LONG_ODDS = 5;
const A_RUN = 3;
const A_LONG_RUN = 5;

/** @param {OwnHand} played */
const netOn = ({ bets }) => bets.reduce((net, { stake, returned }) => net + returned - stake, 0);

/**
 * @param {Run} run As this browser last knew it.
 * @param {{tag?: number, last_played?: OwnHand | null}} before The guest, before this hand.
 * @param {OwnHand} played
 * @returns {Run}
 */
export function runAfter(run, { tag, last_played: previous }, played) {
  // Of a hand that was played elsewhere, or settled unseen, nothing is claimed.
  const wins = run.tag === tag && run.hand === previous?.hand ? run.wins : 0;
  const net = netOn(played);
  return { tag, hand: played.hand, wins: net < 0 ? 0 : wins + Number(net > 0) };
}

/** @param {OwnHand} played @param {number} wins In a row, with this one. @returns {Win | null} */
export function winOf(played, wins) {
  const net = netOn(played);
  if (net <= 0 || played.reversed) return null;
  const [best] = [...played.bets].sort((a, b) => b.returned / b.stake - a.returned / a.stake);
  if (best.returned > best.stake * LONG_ODDS) return { net, size: 3, cause: "long_odds", bet: best.bet };
  if (wins >= A_RUN) return { net, size: wins >= A_LONG_RUN ? 3 : 2, cause: "run", wins };
  const side =
    played.winner !== "tie" && played.bets.some(({ bet }) => bet === played.winner) && played.winner;
  return side && isNatural(played[side])
    ? { net, size: 2, cause: "natural" }
    : { net, size: 1, cause: "plain" };
}

/**
 * Of equals, the one in the lowest seat. Never a house guest.
 * @param {Payout[]} payouts
 * @param {Seat[]} seats
 * @returns {{guest: Seat, net: number} | undefined}
 */
export const biggestWinner = (payouts, seats) =>
  seats
    .map((guest) => ({ guest, net: netOf(payoutsTo(payouts, guest)) }))
    .filter(({ guest, net }) => !guest.house && net > 0)
    .sort((a, b) => b.net - a.net)[0];

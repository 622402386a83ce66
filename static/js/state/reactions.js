/** What a house guest says to a result. It follows from the result alone, so every screen agrees. */

import { payoutsTo } from "./guests.js";
import { netOf } from "./table.js";

/** @import { Result, Seat } from "../types.js" */

const ONE_HAND_IN = 3;

/**
 * @param {Result} result
 * @param {Seat[]} seats
 * @returns {{guest: Seat, reaction: string} | undefined}
 */
export function houseReaction({ hand, payouts, player_total, banker_total }, seats) {
  const net = (/** @type {Seat} */ guest) => netOf(payoutsTo(payouts, guest));
  const company = seats.filter((guest) => guest.house && payoutsTo(payouts, guest).length);
  // The totals are mixed in, so that they do not speak like clockwork.
  if (!company.length || (hand + player_total + banker_total) % ONE_HAND_IN) return undefined;
  const guest = company[hand % company.length];
  if (net(guest) < 0 && Math.abs(player_total - banker_total) === 1) return { guest, reaction: "so_close" };
  if (seats.some((other) => !other.house && net(other) > 0)) return { guest, reaction: "nice_hand" };
  return net(guest) > 0 ? { guest, reaction: "thanks" } : undefined;
}

/** The rules of dealing, kept apart from the house's so that a check need not take its word. */

import { isNatural, totalOf, valueOf } from "../state/totals.js";

/** @import { Cards, Winner } from "../types.js" */

/** How many cards lie ahead of the cut card. A hand that starts behind it is the last. */
export const CUT_CARD_AT = 416 - 14;

/** By Banker's total, the values of Player's third card against which Banker draws. */
const BANKER_DRAWS_AGAINST = [
  "0123456789",
  "0123456789",
  "0123456789",
  "012345679",
  "234567",
  "4567",
  "67",
  "",
];

/**
 * The turned first card, and those that follow it face down.
 * @param {string[]} order
 */
export const burnOf = (order) => order.slice(0, 1 + (valueOf(order[0]) || 10));

/**
 * One hand from the front of `cards`.
 * @param {string[]} cards
 * @returns {Cards}
 */
export function deal(cards) {
  const player = [cards[0], cards[2]];
  const banker = [cards[1], cards[3]];
  if (isNatural(player) || isNatural(banker)) return { player, banker };
  if (totalOf(player) <= 5) {
    player.push(cards[4]);
    if (BANKER_DRAWS_AGAINST[totalOf(banker)].includes(String(valueOf(cards[4])))) banker.push(cards[5]);
  } else if (totalOf(banker) <= 5) banker.push(cards[4]);
  return { player, banker };
}

/** @param {Cards} hand @returns {Winner} */
export function winnerOf({ player, banker }) {
  const lead = totalOf(player) - totalOf(banker);
  return lead ? (lead > 0 ? "player" : "banker") : "tie";
}

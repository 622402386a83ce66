/** The looks at the chart that a hand has had, read from cards that are already on show. */

import { isNatural, SIDES, totalOf, valueOf } from "./totals.js";

/** @import { State } from "./table.js" */
/** @import { Cards, Side } from "../types.js" */

/**
 * @param {Cards} cards
 * @param {Side} side
 * @param {boolean} draws
 * @returns {import("../words/why.js").Ruling}
 */
function ruling(cards, side, draws) {
  const third = side === "banker" && cards.player[2];
  return { side, draws, total: totalOf(cards[side].slice(0, 2)), against: third ? valueOf(third) : null };
}

/** @param {Cards} cards */
export const naturals = (cards) => SIDES.filter((side) => isNatural(cards[side]));

/** @param {Cards} cards A finished hand. */
export const rulingsOf = (cards) =>
  naturals(cards).length ? [] : SIDES.map((side) => ruling(cards, side, cards[side].length === 3));

/**
 * Only what the Stickperson has already called.
 * @param {State} state
 */
export function rulingsSoFar({ cards, dealt, calls, result }) {
  if (result) return rulingsOf(result);
  const called = (/** @type {Side} */ side) =>
    dealt[side] === 3 || calls.some((call) => call.call === "stands" && call.side === side);
  const sides = called("banker") ? SIDES : SIDES.filter(called);
  return sides.map((side) => ruling(cards, side, dealt[side] === 3));
}

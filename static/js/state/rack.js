/** Which chips a table's rack holds, and which make up an amount. */

import { CHIP } from "../words/amounts.js";

export const DENOMINATIONS = [1, 5, 25, 100, 500, 1e3, 5e3, 25e3, 1e5, 5e5, 1e6, 5e6, 25e6, 1e8, 5e8].map(
  (value) => value * CHIP,
);
const EVEN = [10, 20, 50, ...DENOMINATIONS.slice(3).map((value) => value / CHIP)].map(
  (value) => value * CHIP,
);
const IN_A_RACK = 5;

/**
 * The minimum is always one of them, so that one tap makes a legal bet.
 * @param {{minimum: number, maximum: number, even_stakes?: boolean}} limits
 */
export function rackFor({ minimum, maximum, even_stakes: even }) {
  const values = even ? EVEN : DENOMINATIONS;
  const smaller = values.filter((value) => value < minimum);
  const larger = values.filter((value) => value > minimum && value <= maximum);
  const above = larger.slice(0, IN_A_RACK - (smaller.length ? 2 : 1));
  return [...smaller, minimum, ...above].slice(-IN_A_RACK);
}

/**
 * The fewest chips that make up an amount, largest first, as a dealer stacks them. A part of a chip
 * counts as one.
 * @param {number} amount
 */
export function chipsFor(amount) {
  let left = Math.ceil(amount / CHIP) * CHIP;
  return [...DENOMINATIONS].reverse().flatMap((value) => {
    const count = Math.floor(left / value);
    left -= count * value;
    return /** @type {number[]} */ (Array(count).fill(value));
  });
}

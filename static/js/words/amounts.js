/** Amounts, which are hundredths of a chip, as guests read them. */

import { language } from "./i18n.js";

export const CHIP = 100;

const whole = new Intl.NumberFormat(language);
const exact = new Intl.NumberFormat(language, { minimumFractionDigits: 2 });
const [compact, coarse] = [3, 2].map(
  (maximumSignificantDigits) =>
    new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits, roundingMode: "trunc" }),
);

/** @param {number} amount */
export const chips = (amount) => (amount % CHIP ? exact : whole).format(amount / CHIP);

/** @param {number} amount */
const ungrouped = (amount) => (amount / CHIP).toFixed(amount % CHIP ? 2 : 0);

/**
 * Five characters at most, and never more than the amount.
 * @param {number} amount
 */
export const brief = (amount) => compact.format(amount / CHIP);

/**
 * The class that colours a result.
 * @param {number} net
 */
export const trend = (net) => (net > 0 ? "up" : net < 0 ? "down" : "");

/**
 * As exactly as fits in `room` characters, which must be four or more.
 * @param {number} amount
 * @param {number} room
 */
export const within = (amount, room) =>
  [chips(amount), ungrouped(amount), brief(amount)].find((text) => text.length <= room) ??
  coarse.format(amount / CHIP);

/**
 * @param {number} amount
 * @param {number} [room] Characters, not counting the sign.
 */
export const signed = (amount, room = Infinity) =>
  (amount > 0 ? "+" : amount < 0 ? "−" : "±") + within(Math.abs(amount), room);

/** The least amount that a chip's face may have to round. */
export const TOO_LONG_FOR_A_CHIP = 100_000 * CHIP;

/** @param {number} amount */
export const onChip = (amount) => (amount % (1000 * CHIP) ? within(amount, 5) : brief(amount));

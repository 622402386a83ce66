/** Amounts, which are hundredths of a chip, as guests read them. */

import { language } from "./i18n.js";

export const CHIP = 100;

const whole = new Intl.NumberFormat(language);
const exact = new Intl.NumberFormat(language, { minimumFractionDigits: 2 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3, roundingMode: "trunc" });

/** @param {number} amount */
export const chips = (amount) => (amount % CHIP ? exact : whole).format(amount / CHIP);

/** Short enough for the face of a chip, and never more than the amount. @param {number} amount */
export const brief = (amount) => compact.format(amount / CHIP);

/** @param {number} amount */
export const signed = (amount) => (amount > 0 ? "+" : amount < 0 ? "−" : "±") + chips(Math.abs(amount));

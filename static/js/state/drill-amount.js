/** An amount of chips as a trainee types it, on any keyboard. */

import { CHIP } from "../words/amounts.js";

const WAYS = [
  /^(?<whole>\d*)(?:[.,](?<part>\d{0,2}))?$/,
  /^(?<whole>[1-9]\d{0,2}(?:,\d{3})+)(?:\.(?<part>\d{0,2}))?$/,
  // Without its comma, 23.750 could be meant either way, so it is not read.
  /^(?<whole>[1-9]\d{0,2}(?:\.\d{3})+),(?<part>\d{0,2})$/,
];

/**
 * @param {string} typed
 * @returns {number | null} In hundredths, or null if it is no amount.
 */
export function readAmount(typed) {
  // A Chinese keyboard's full stop is 。, which normalising leaves alone.
  const text = typed.normalize("NFKC").replace(/\s/g, "").replaceAll("。", ".");
  const found = WAYS.map((way) => way.exec(text)?.groups).find(Boolean);
  if (!found || !/\d/.test(text)) return null;
  return Number(found.whole.replace(/\D/g, "")) * CHIP + Number((found.part ?? "").padEnd(2, "0"));
}

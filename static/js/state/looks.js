/** A portrait's number, and the features that it stands for. */

/**
 * How many of each feature there are. Each has one hex digit, from the lowest up, so add options and
 * features only at the end: guests' numbers are stored.
 */
export const OPTIONS = { tint: 12, skin: 8, hair: 16, dye: 8, extra: 12, dress: 11, face: 8 };

/** @typedef {keyof typeof OPTIONS} Feature */
/** @typedef {Record<Feature, number>} Look */
/** @typedef {{tag: number, name?: string, portrait?: number | null, house?: string | null}} Sitter */

const FEATURES = /** @type {Feature[]} */ (Object.keys(OPTIONS));

/** @param {Look} look */
export const numberOf = (look) => FEATURES.reduce((sum, name, place) => sum + look[name] * 16 ** place, 0);

/** @param {Sitter} guest @returns {Look} */
export function lookOf({ tag, portrait }) {
  if (portrait == null) return cast(tag);
  const digits = FEATURES.map((name, place) => [name, ((portrait >>> (4 * place)) & 15) % OPTIONS[name]]);
  return Object.fromEntries(digits);
}

/**
 * Someone whose features go together. Each feature turns on a wheel of its own length, so that
 * neighbouring numbers have little in common. A turban or a headscarf is left for a guest to choose.
 * @param {number} tag
 * @returns {Look}
 */
function cast(tag) {
  const [gowned, turn] = [(tag + Math.floor(tag / OPTIONS.tint)) % 2, Math.floor(tag / 2)];
  /** @param {string} wheel Hex digits. */
  const pick = (wheel) => parseInt(wheel[turn % wheel.length], 16);
  const skin = pick(gowned ? "61072415325" : "06012145733");
  const elder = tag % 7 === 5;
  return {
    tint: tag % OPTIONS.tint,
    skin,
    hair: pick(gowned ? "bc9abd8ec98ae" : "712051340"),
    dye: pick(elder ? "67" : skin > 2 ? "001" : "0423150"),
    extra: pick(gowned ? "8b1a899" : "1060235704"),
    dress: pick(gowned ? "6789a" : "0132045"),
    face: 4 * gowned + (elder ? 3 : pick("0120")),
  };
}

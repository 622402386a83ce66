/** Ready-made settings for a night. */

import { CHIP, chips } from "../../words/amounts.js";
import { gettext } from "../../words/i18n.js";

const usual = { game: "standard", squeeze: "holder", pace: 1, fresh_stacks: true, even_stakes: false };

/** @param {number} minimum @param {number} maximum @param {number} stack In chips. */
const stakes = (minimum, maximum, stack) => ({
  minimum: minimum * CHIP,
  maximum: maximum * CHIP,
  stack: stack * CHIP,
});

/** @type {Record<string, typeof usual & ReturnType<typeof stakes> & {betting_seconds: number}>} */
export const PRESETS = {
  relaxed: { ...usual, ...stakes(5, 500, 1000), betting_seconds: 30 },
  quick: { ...usual, ...stakes(10, 500, 1000), betting_seconds: 12, pace: 0.6, squeeze: "off" },
  party: {
    ...usual,
    ...stakes(10, 500, 1000),
    betting_seconds: 20,
    game: "no_commission",
    even_stakes: true,
  },
  high_roller: { ...usual, ...stakes(500, 25_000, 50_000), betting_seconds: 25, squeeze: "largest" },
};

/** @param {string} name */
export function presetText(name) {
  const { minimum, maximum, game, betting_seconds: seconds } = PRESETS[name];
  const mark = game === "standard" ? gettext("%(seconds)s s to bet", { seconds }) : gettext("No commission");
  return `${chips(minimum)}–${chips(maximum)} · ${mark}`;
}

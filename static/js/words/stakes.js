/** What bets pay, and what a guest's own bets came to. */

import { CHIP, chips, signed } from "./amounts.js";
import { gettext, listOf, sentences } from "./i18n.js";
import { betName } from "./names.js";

/** @import { Bets, Offer, Wager } from "../types.js" */

const EXAMPLE_STAKE = 10 * CHIP;

/**
 * As the felt prints it.
 * @param {Offer} offer
 */
export function paysText({ pays, commission_percent: percent }) {
  if (percent) return gettext("%(pays)s to 1 less %(commission)s", { pays, commission: `${percent}%` });
  return pays > 1 ? gettext("%(returns)s for 1", { returns: pays + 1 }) : gettext("%(pays)s to 1", { pays });
}

/**
 * In plain figures.
 * @param {Offer} offer
 */
export function exampleText({ pays, commission_percent: percent }) {
  const won = (EXAMPLE_STAKE * pays * (100 - percent)) / 100;
  return gettext("%(stake)s wins %(won)s", { stake: chips(EXAMPLE_STAKE), won: chips(won) });
}

/** @param {Bets} bets */
export const betsText = (bets) =>
  listOf(
    Object.entries(bets).map(([bet, stake]) =>
      gettext("%(stake)s on %(bet)s", { stake: chips(stake), bet: betName(bet) }),
    ),
  );

/** @param {Wager} wager */
export function wagerText({ bet, stake, returned, commission }) {
  const values = {
    stake: chips(stake),
    bet: betName(bet),
    won: chips(returned - stake),
    commission: chips(commission),
  };
  if (returned === 0) return gettext("%(stake)s on %(bet)s loses.", values);
  if (returned === stake) return gettext("%(stake)s on %(bet)s comes back.", values);
  return commission
    ? gettext("%(stake)s on %(bet)s wins %(won)s after %(commission)s commission.", values)
    : gettext("%(stake)s on %(bet)s wins %(won)s.", values);
}

/**
 * For where `wagersText` has no room.
 * @param {Wager[]} wagers
 */
export const wagersInBrief = (wagers) =>
  wagers.map(({ bet, stake, returned }) => `${betName(bet)} ${signed(returned - stake, 10)}`).join(" · ");

/**
 * Winners first.
 * @param {Wager[]} wagers
 */
export const wagersText = (wagers) =>
  sentences([...wagers].sort((a, b) => b.returned / b.stake - a.returned / a.stake).map(wagerText));

/** What bets pay, and what a guest's own bets came to. */

import { CHIP, chips, signed } from "./amounts.js";
import { gettext, listOf, sentences, translated } from "./i18n.js";
import { betName } from "./names.js";

/** @import { Bets, Offer, OwnWager } from "../types.js" */

const EXAMPLE_STAKE = 10 * CHIP;
const PRINTED_FOR_1 = ["tie", "player_pair", "banker_pair"];

/**
 * The least and the most that a win pays.
 * @param {Offer} offer
 */
function spread({ lines }) {
  const wins = lines.map(({ pays }) => pays).filter((pays) => pays > 0);
  return [Math.min(...wins), Math.max(...wins)];
}

/**
 * As the felt prints it.
 * @param {Offer} offer
 */
export function paysText(offer) {
  const { bet, name, pays, commission_percent: percent } = offer;
  const [least, most] = spread(offer);
  if (percent) return gettext("%(pays)s to 1 less %(commission)s", { pays, commission: `${percent}%` });
  if (name === "banker_no_commission") return gettext("1 to 1, half on 6");
  if (name === "banker_ez") return gettext("3-card 7 pushes");
  if (PRINTED_FOR_1.includes(bet)) return gettext("%(returns)s for 1", { returns: pays + 1 });
  return least === most ? gettext("%(pays)s to 1", { pays }) : gettext("up to %(pays)s to 1", { pays: most });
}

/**
 * In plain figures, for its usual win.
 * @param {Offer} offer
 */
export function exampleText(offer) {
  const { pays, commission_percent: percent } = offer;
  const won = chips(Math.round((EXAMPLE_STAKE * pays * (100 - percent)) / 100));
  return gettext("%(stake)s wins %(won)s", {
    stake: chips(EXAMPLE_STAKE),
    won: spread(offer)[1] > pays ? `${won}+` : won,
  });
}

/**
 * A bet's whole pay table, its usual win first.
 * @param {Offer} offer
 */
export const payLines = ({ lines, commission_percent: percent }) =>
  [...lines].reverse().map(({ when, pays }) => {
    const odds = percent
      ? gettext("%(pays)s to 1 less %(commission)s", { pays, commission: `${percent}%` })
      : gettext("%(pays)s to 1", { pays });
    return gettext("%(when)s: %(pays)s", { when: translated(when), pays: pays ? odds : gettext("push") });
  });

/**
 * A bet's usual win and its best, which for most bets are one.
 * @param {Offer} offer
 */
export function whatWins(offer) {
  const lines = payLines(offer);
  return [...new Set([lines[0], lines[lines.length - 1]])].join(" · ");
}

/** @param {Bets} bets */
export const betsText = (bets) =>
  listOf(
    Object.entries(bets).map(([bet, stake]) =>
      gettext("%(stake)s on %(bet)s", { stake: chips(stake), bet: betName(bet) }),
    ),
  );

/** @param {Bets} bets A guest's own, as the table has them. */
export const heldText = (bets) =>
  Object.keys(bets).length
    ? gettext("You have %(bets)s.", { bets: betsText(bets) })
    : gettext("You have no bet on this hand.");

/** @param {OwnWager & {owed?: number}} wager */
export function wagerText({ bet, stake, returned, commission, owed }) {
  const values = {
    stake: chips(stake),
    bet: betName(bet),
    won: chips(returned - stake),
    commission: chips(commission),
  };
  if (returned === 0) return gettext("%(stake)s on %(bet)s loses.", values);
  if (returned === stake) return gettext("%(stake)s on %(bet)s comes back.", values);
  if (owed) return gettext("%(stake)s on %(bet)s wins %(won)s, and %(commission)s goes in your box.", values);
  return commission
    ? gettext("%(stake)s on %(bet)s wins %(won)s after %(commission)s commission.", values)
    : gettext("%(stake)s on %(bet)s wins %(won)s.", values);
}

/**
 * For where `wagersText` has no room: the total, then only the winners.
 * @param {OwnWager[]} wagers
 * @param {number} net
 */
export function wagersInBrief(wagers, net) {
  const won = wagers.filter(({ stake, returned }) => returned > stake);
  const total = gettext("%(count)s bets, %(net)s in all.", { count: wagers.length, net: signed(net, 10) });
  const naming = (/** @type {string[]} */ bets) =>
    sentences([total, won.length ? gettext("Won: %(bets)s.", { bets: bets.join(" · ") }) : ""]);
  return [
    naming(won.map(({ bet, stake, returned }) => `${betName(bet)} ${signed(returned - stake, 10)}`)),
    naming(won.map(({ bet }) => betName(bet))),
    total,
  ];
}

/** @param {OwnWager[]} wagers */
export const winnersFirst = (wagers) =>
  [...wagers].sort((a, b) => b.returned / b.stake - a.returned / a.stake);

/** @param {OwnWager[]} wagers */
export const wagersText = (wagers) => sentences(winnersFirst(wagers).map(wagerText));

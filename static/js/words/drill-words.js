/** What the drill asks, and the reason for each answer. */

import { NATURAL } from "../state/drill-steps.js";
import { SIDES, totalOf } from "../state/totals.js";
import { chips } from "./amounts.js";
import { outcomeText } from "./calls.js";
import { gettext, listOf, sentences } from "./i18n.js";
import { betName, cardName, totalName } from "./names.js";
import { naturalText, rulingText } from "./why.js";

/** @import { Answer, Exercise, Step, Wager } from "../state/drill-steps.js" */

/** @param {Step["about"]} about */
export function stepName(about) {
  if (about === "result") return gettext("Result");
  return about === "payout" ? gettext("Payout") : betName(about);
}

/** @param {Step} step @param {Wager} wager */
export function questionText({ about }, { bet, stake }) {
  return {
    player: gettext("Four cards are out. What is the call?"),
    banker: gettext("Does Banker draw?"),
    result: gettext("Call the result."),
    payout: gettext("A guest has %(stake)s on %(bet)s. What does it win?", {
      stake: chips(stake),
      bet: betName(bet),
    }),
  }[about];
}

/**
 * For a screen reader: the cards without their totals, which are the trainee's to count.
 * @param {Step} step
 */
export const cardsText = ({ cards }) =>
  sentences(
    SIDES.map((side) =>
      gettext("%(side)s holds %(cards)s.", { side: betName(side), cards: listOf(cards[side].map(cardName)) }),
    ),
  );

/** @param {Step} step @param {string} choice */
export function choiceText({ about }, choice) {
  /** @type {Record<string, string>} */
  const labels = {
    natural: gettext("A natural"),
    draws: about === "player" ? gettext("Player draws") : gettext("Banker draws"),
    stands: about === "player" ? gettext("Player stands") : gettext("Banker stands"),
    player: gettext("Player wins"),
    tie: gettext("Tie"),
    banker: gettext("Banker wins"),
    loses: gettext("It loses"),
    pushes: gettext("It pushes"),
  };
  return labels[choice];
}

/** @param {Wager} wager */
function payoutText({ bet, stake, won, commission, commission_percent: percent, pays, returned }) {
  const values = { bet: betName(bet), stake: chips(stake), winnings: chips(returned - stake) };
  if (won < 0) return gettext("%(bet)s did not come up, so the %(stake)s is lost.", values);
  if (won === 0) return gettext("On a tie, a bet on %(bet)s pushes: the %(stake)s goes back.", values);
  if (commission) {
    const taken = { ...values, percent: `${percent}%`, commission: chips(commission) };
    return gettext(
      "The %(percent)s commission is %(commission)s, so %(stake)s on %(bet)s wins %(winnings)s.",
      taken,
    );
  }
  const odds = { ...values, pays, back: pays + 1 };
  return pays > 1
    ? gettext("%(bet)s pays %(back)s for 1, which is %(pays)s to 1, so %(stake)s wins %(winnings)s.", odds)
    : gettext("%(bet)s pays %(pays)s to 1, so %(stake)s wins %(winnings)s.", odds);
}

/**
 * Names the usual slips.
 * @param {Wager} wager
 * @param {Answer} given
 */
function slipText({ stake, won, returned }, given) {
  if (typeof given !== "number" || given === returned - stake || (!given && won <= 0)) return "";
  const values = { amount: chips(given) };
  if (given === returned) return gettext("%(amount)s includes the stake.", values);
  if (given === won) return gettext("%(amount)s leaves out the commission.", values);
  return gettext("You paid %(amount)s.", values);
}

/** @param {Step} step @param {Exercise} exercise @param {Answer} given */
export function reasonText(step, exercise, given) {
  if (step.about === "result") return outcomeText(exercise);
  if (step.about === "payout")
    return sentences([slipText(exercise.wager, given), payoutText(exercise.wager)]);
  if (step.ruling) {
    return sentences([given === NATURAL ? gettext("Neither side has 8 or 9.") : "", rulingText(step.ruling)]);
  }
  const [side, other] = exercise.naturals;
  return other
    ? gettext("Both sides have a natural, so nobody draws.")
    : naturalText(side, totalOf(exercise[side]));
}

/** @param {string} topic A cell's name, or `NATURAL`. */
export function topicText(topic) {
  if (topic === NATURAL) return gettext("Seeing a natural");
  const [side, points, against] = topic.split("-");
  const total = totalName(Number(points));
  if (side === "player") return gettext("Player on %(total)s", { total });
  return against === "stood"
    ? gettext("Banker on %(total)s when Player stands", { total })
    : gettext("Banker on %(total)s against %(third)s", { total, third: totalName(Number(against)) });
}

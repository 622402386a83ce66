/** What would help the side whose card is being squeezed, from face-up cards alone. */

import { me } from "../state/guests.js";
import { isNatural, SIDES, totalOf } from "../state/totals.js";
import { gettext, listOf, sentences } from "./i18n.js";
import { betName } from "./names.js";

/** @import { Cards, Side } from "../types.js" */

// As they are said: from the ace up, with the tens and pictures last.
const VALUES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0];
const MOST_LISTED = 5;

/** @param {number} value */
function valueName(value) {
  if (value === 0) return gettext("a 10 or a picture");
  if (value === 1) return gettext("an ace");
  return value === 8 ? gettext("an 8") : gettext("a %(value)s", { value });
}

/** @param {number[]} values */
function anyOf(values) {
  // After the first, a figure needs no article.
  const bare = (/** @type {number} */ value, /** @type {number} */ index) =>
    index && values.length > 2 && value > 1;
  const names = values.flatMap((value, index) => {
    if (value === 0 && index)
      return [values.length > 2 ? "10" : gettext("a %(value)s", { value: 10 }), gettext("a picture")];
    return bare(value, index) ? String(value) : valueName(value);
  });
  return listOf(names, "disjunction");
}

/** @param {string} text */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} total @param {(total: number) => boolean} good */
const giving = (total, good) => VALUES.filter((value) => good((total + value) % 10));

/**
 * For the hand's last card.
 * @param {number} total Banker's so far.
 * @param {number} against Player's.
 */
function deciding(total, against) {
  const wins = giving(total, (made) => made > against);
  const tie = anyOf(giving(total, (made) => made === against));
  if (!wins.length) return gettext("Only %(cards)s ties.", { cards: tie });
  if (wins.length > MOST_LISTED)
    return gettext("Anything but %(cards)s wins for Banker.", {
      cards: anyOf(giving(total, (made) => made <= against)),
    });
  return sentences([
    capital(gettext("%(cards)s wins for Banker.", { cards: anyOf(wins) })),
    capital(gettext("%(cards)s ties.", { cards: tie })),
  ]);
}

/**
 * @param {Cards} cards Those that are face up.
 * @param {Side} side
 */
export function helpText(cards, side) {
  const [own, total, against] = [cards[side], totalOf(cards[side]), totalOf(cards.player)];
  const facesNatural = side === "banker" && isNatural(cards.player);
  if (!own.length && !facesNatural) return gettext("An 8 or a 9 is the best start.");
  if (!own.length)
    return against === 9
      ? gettext("Banker needs a natural 9 to tie.")
      : gettext("Banker needs a natural 9 to win.");
  if (facesNatural || (side === "banker" && own.length === 2)) return deciding(total, against);
  const best = { cards: anyOf(giving(total, (made) => made >= 8)) };
  return capital(
    own.length === 1 ? gettext("%(cards)s makes a natural.", best) : gettext("%(cards)s makes 8 or 9.", best),
  );
}

/**
 * The shoe's holder squeezes for Banker whatever they back, so what helps the side may sink them.
 * @param {import("../state/table.js").State} state
 * @param {Side} side
 */
export function helpFor(state, side) {
  const against = SIDES.find((other) => other !== side && me(state)?.bets[other]);
  const reminder = against ? gettext("You back %(side)s.", { side: betName(against) }) : "";
  return sentences([helpText(state.cards, side), reminder]);
}

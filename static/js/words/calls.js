/** The Stickperson's calls, put into words. */

import { guestAt } from "../state/guests.js";
import { totalOf } from "../state/totals.js";
import { gettext, sentences } from "./i18n.js";
import { betName, nameInText, totalName } from "./names.js";

/** @import { Call } from "../types.js" */

/** @param {string} card */
function burnText(card) {
  /** @type {Record<string, string>} */
  const calls = {
    A: gettext("An ace: one card burns."),
    2: gettext("A two: two cards burn."),
    3: gettext("A three: three cards burn."),
    4: gettext("A four: four cards burn."),
    5: gettext("A five: five cards burn."),
    6: gettext("A six: six cards burn."),
    7: gettext("A seven: seven cards burn."),
    8: gettext("An eight: eight cards burn."),
    9: gettext("A nine: nine cards burn."),
    T: gettext("A ten: ten cards burn."),
    J: gettext("A jack: ten cards burn."),
    Q: gettext("A queen: ten cards burn."),
    K: gettext("A king: ten cards burn."),
  };
  return calls[card[0]];
}

/** @typedef {(seat: number | null) => string | undefined} Naming Nothing, for a seat that is empty by now. */

/**
 * @param {Call} call
 * @param {Naming} [nameAt]
 * @returns {string} Empty for a call that this page does not know.
 */
export function callText(call, nameAt) {
  const seat = "seat" in call ? call.seat : null;
  const name = nameAt?.(seat) ?? gettext("Seat %(seat)s", { seat: String(seat) });
  const side = "side" in call ? betName(call.side) : "";
  const total = "total" in call ? totalName(call.total) : "";
  switch (call.call) {
    case "place_bets":
      return gettext("Place your bets.");
    case "has_shoe":
      return gettext("%(name)s has the shoe.", { name });
    case "shoe_passes":
      return gettext("The shoe passes to %(name)s.", { name });
    case "no_more_bets":
      return gettext("No more bets. Cards, please.");
    case "bets_closed":
      return gettext("No more bets.");
    case "cards_please":
      return gettext("Cards, please.");
    case "void":
      return gettext("Hand %(hand)s is void. All stakes go back.", { hand: call.hand });
    case "table_done":
      return gettext("That was this table's last hand.");
    case "cut_please":
      return gettext("%(name)s, cut the cards, please.", { name });
    case "cards_to":
      return gettext("%(side)s's cards to %(name)s.", { side, name });
    case "shows":
      return call.natural
        ? gettext("%(side)s shows a natural %(total)s.", { side, total })
        : gettext("%(side)s shows %(total)s.", { side, total });
    case "card_for":
      return gettext("Card for %(side)s.", { side });
    case "stands":
      return gettext("%(side)s stands with %(total)s.", { side, total });
    case "now_has":
      return gettext("%(side)s now has %(total)s.", { side, total });
    case "wins":
      return gettext("%(side)s wins, %(total)s over %(over)s.", { side, total, over: totalName(call.over) });
    case "tie":
      return gettext("Tie hand, %(total)s to %(total)s. Player and Banker bets push.", { total });
    case "pair":
      return gettext("%(side)s pair.", { side });
    case "cut_card":
      return gettext("The cut card is out.");
    case "one_more_hand":
      return gettext("One more hand after this.");
    case "last_hand":
      return gettext("Last hand of the shoe.");
    case "shuffle":
      return gettext("New shoe. The cards are shuffled.");
    case "cut":
      return gettext("The cards are cut.");
    case "burn":
      return burnText(call.card);
    default:
      return "";
  }
}

/** @param {Call[]} calls */
export const voids = (calls) => calls.filter(({ call }) => call === "void");

/**
 * The last words, or in a pause those of them that still hold.
 * @param {import("../state/table.js").State} state
 */
export function calledTexts(state) {
  /** @type {Naming} */
  const nameAt = (seat) => {
    const guest = guestAt(state, seat);
    return guest && nameInText(state, guest);
  };
  const calls = state.paused ? voids(state.calls) : state.calls;
  if (state.paused && !calls.length) return [gettext("The host has paused the table.")];
  return calls.map((call) => callText(call, nameAt)).filter(Boolean);
}

/** @param {import("../state/table.js").State} state */
export const calledText = (state) => sentences(calledTexts(state));

/**
 * How a finished hand was called.
 * @param {import("../types.js").Cards & {winner: import("../types.js").Winner}} hand
 */
export function outcomeText(hand) {
  const [over, total] = [totalOf(hand.player), totalOf(hand.banker)].sort();
  return hand.winner === "tie"
    ? gettext("Tie hand, %(total)s to %(total)s.", { total: totalName(total) })
    : callText({ call: "wins", side: hand.winner, total, over });
}

/** What became of a guest's bets, for one who did not see it. */

import { me } from "../state/guests.js";
import { signed } from "./amounts.js";
import { outcomeText } from "./calls.js";
import { gettext, sentences } from "./i18n.js";
import { wagersInBrief, wagersText } from "./stakes.js";

/** @typedef {{tag?: number, hand?: number}} Riding Whose bets this browser saw placed, and on which hand. */

const BETS_TOLD_IN_FULL = 2;

/**
 * @param {Riding} riding
 * @param {import("../state/table.js").State} state
 * @returns {string} Empty if there is no news, or the table itself shows it.
 */
export function missedText({ tag, hand }, state) {
  if (!hand || tag !== state.you.tag) return "";
  const last = state.you.last_played;
  if (!last || last.hand < hand) {
    const open = state.hand === hand && ["betting", "dealing"].includes(state.phase);
    return open ? "" : gettext("Your bets on hand %(hand)s were not played. The chips came back.", { hand });
  }
  if (state.result?.hand === last.hand && me(state) && !last.reversed) return "";
  const net = last.bets.reduce((total, { returned, stake }) => total + returned - stake, 0);
  return sentences([
    gettext("Hand %(hand)s: %(outcome)s", { hand: last.hand, outcome: outcomeText(last) }),
    last.bets.length > BETS_TOLD_IN_FULL ? wagersInBrief(last.bets, net)[1] : wagersText(last.bets),
    last.reversed
      ? gettext("The host has reversed hand %(hand)s: %(net)s to you.", {
          hand: last.hand,
          net: signed(-net),
        })
      : "",
  ]);
}

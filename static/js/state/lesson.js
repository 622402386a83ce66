/** Which tip a guest on their first hand needs at present. It follows from what they can see. */

import { isBroke, me, myTurn, sum } from "./guests.js";

/** @typedef {"side" | "ready" | "nine" | "peel" | "third"} Tip */

/**
 * @param {import("./table.js").State} state
 * @param {{chosen: boolean, peeled: boolean}} done Whether they have put down a chip, and bent a card.
 * @returns {Tip | null}
 */
export function tipFor(state, { chosen, peeled }) {
  const guest = me(state);
  if (!guest || state.paused) return null;
  if (state.phase === "betting") return guest.ready || isBroke(state) ? null : chosen ? "ready" : "side";
  if (state.phase !== "dealing" || !sum(guest.bets)) return null;
  if (myTurn(state) === "squeeze" && !peeled) return "peel";
  if (state.dealt.player === 3 || state.dealt.banker === 3) return "third";
  return state.cards.player.length > 1 ? "nine" : null;
}

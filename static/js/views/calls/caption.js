/** The Stickperson's call, and under it what the table is waiting for. */

import { guestAt, isBroke, isSpent, me, myTurn, squeezer, sum, waitedFor } from "../../state/guests.js";
import { calledText, calledTexts, outcomeText, voids } from "../../words/calls.js";
import { BETWEEN_SENTENCES, breadth, gettext, listOf } from "../../words/i18n.js";
import { betName, nameInText } from "../../words/names.js";
import { fill, find, html, set, write } from "../parts/dom.js";

/** @import { State } from "../../state/table.js" */

const ROOM_FOR_NAMES = 32;

/** @param {State} state */
function waitingText(state) {
  const guests = waitedFor(state);
  if (isSpent(state) && !sum(me(state)?.bets ?? {}) && guests.some((guest) => guest === me(state))) {
    return state.table.fresh_stacks
      ? gettext("Take a fresh stack, or press Ready to watch.")
      : gettext("Press Ready to watch this hand.");
  }
  if (!guests.length) return "";
  if (guests.length === 1 && guests[0] === me(state)) return gettext("Press Ready when you are done.");
  const names = listOf(guests.map((guest) => nameInText(state, guest)));
  // Those who are waited for have a ring round them, too.
  return guests.length > 1 && breadth(names) > ROOM_FOR_NAMES
    ? gettext("Waiting for %(count)s guests.", { count: guests.length })
    : gettext("Waiting for %(name)s.", { name: names });
}

/** @param {State} state */
function spentText(state) {
  if (state.table.fresh_stacks) return gettext("Take a fresh stack to play on.");
  return isBroke(state)
    ? gettext("You are out of chips. Stay and watch.")
    : gettext("Too few chips for Player or Banker.");
}

/** @param {State} state */
function quietText(state) {
  const last = state.roads.bead.at(-1);
  const guest = me(state);
  if (last) return gettext("Hand %(hand)s: %(outcome)s", { hand: last.hand, outcome: outcomeText(last) });
  return guest && !sum(guest.bets) ? gettext("Tap Player or Banker to bet.") : "";
}

/** @param {State} state */
function afterTheRoundText({ tournament }) {
  if (tournament?.round === "final") return "";
  return tournament?.round
    ? gettext("The final comes when every table is done.")
    : gettext("The podium comes when every table is done.");
}

/** @param {State} state */
export function asideText(state) {
  if (state.paused && voids(state.calls).length) return gettext("The host has paused the table.");
  if (state.paused) return gettext("Play resumes where it stopped.");
  if (state.phase === "waiting") return afterTheRoundText(state);
  if (state.table.closing && state.phase === "betting") return gettext("The table closes after this hand.");
  if (state.phase === "betting" && isSpent(state) && state.closes_at === null) return spentText(state);
  if (state.phase === "betting") return state.closes_at === null ? quietText(state) : waitingText(state);
  const turn = myTurn(state);
  if (turn === "squeeze" && state.squeeze)
    return gettext("Your squeeze for %(side)s: bend an edge, or tap.", { side: betName(state.squeeze.side) });
  if (turn === "cut") return gettext("Slide the cut card, and let go to cut.");
  if (turn === "draw") return gettext("You have the shoe. Tap it to deal.");
  if (state.calls.some(({ call }) => call === "burn"))
    return gettext("They are set aside unseen, as from every new shoe.");
  const [squeezing, holder] = [squeezer(state), guestAt(state, state.shoe.seat)];
  if (squeezing && state.squeeze) {
    return gettext("%(name)s squeezes for %(side)s.", {
      name: nameInText(state, squeezing),
      side: betName(state.squeeze.side),
    });
  }
  return holder && state.draw_by !== null
    ? gettext("%(name)s deals.", { name: nameInText(state, holder) })
    : "";
}

/** @param {Node[]} parts */
const spaced = (parts) => parts.flatMap((part, index) => (index ? [BETWEEN_SENTENCES, part] : [part]));

/** @returns {import("../../pages/room.js").View} */
export function caption() {
  const [said, aside] = [find(".call .said"), find(".call .aside")];
  return {
    draw(state) {
      const text = calledText(state);
      fill(said, text, () => spaced(calledTexts(state).map((one) => html("span", {}, one))));
      set(said, { "data-length": ["short", "long"][Math.floor(breadth(text) / 46)] ?? "longest" });
      write(aside, asideText(state));
    },
  };
}

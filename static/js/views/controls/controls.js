/** The rack and the buttons under the bet spots, and the line that stands there while cards are out. */

import { isBroke, isSpent, me, payoutsAt, sum } from "../../state/guests.js";
import { rackFor } from "../../state/rack.js";
import { recall, remember } from "../../state/remembered.js";
import { nextStamp } from "../../state/stamps.js";
import { netOf } from "../../state/table.js";
import { chips } from "../../words/amounts.js";
import { breadth, gettext } from "../../words/i18n.js";
import { unseatedText } from "../../words/seating.js";
import { betsText, wagersInBrief, wagersText } from "../../words/stakes.js";
import { action } from "../parts/actions.js";
import { fill, find, findAll, html, set, write } from "../parts/dom.js";
import { tintOf } from "../people/portrait.js";
import { chipElement } from "../pieces/chips.js";

/** @import { State } from "../../state/table.js" */
/** @import { Bets, Stamp } from "../../types.js" */

const LONG_LINE = 64;
const LONGEST_LINE = 128;

/** The chip that a tap on a spot adds. */
export const chosenChip = () => Number(/** @type {HTMLInputElement} */ (find(".rack :checked")).value);

/** @param {import("../../pages/room.js").Room} room */
export const mayBet = (room) =>
  room.online && room.state.phase === "betting" && !room.state.paused && Boolean(me(room.state));

/** @param {number} amount @param {boolean} chosen */
function rackChip(amount, chosen) {
  const label = gettext("Chip of %(amount)s", { amount: chips(amount) });
  const input = html("input", {
    type: "radio",
    name: "chip",
    value: amount,
    checked: chosen,
    "aria-label": label,
  });
  const chip = chipElement(amount);
  set(chip, { "aria-hidden": "true" });
  return html("label", {}, input, chip);
}

/**
 * The fullest that has room.
 * @param {...string} texts
 */
const fitting = (...texts) => texts.find((text) => breadth(text) <= LONGEST_LINE) ?? texts[texts.length - 1];

/** @param {State} state */
function myLine(state) {
  const guest = me(state);
  if (!guest) return unseatedText(state);
  if (state.phase === "waiting") return gettext("Your tournament hands are played.");
  const paid = payoutsAt(state, guest.seat);
  if (paid.length) return fitting(wagersText(paid), ...wagersInBrief(paid, netOf(paid)));
  if (state.phase === "shuffling") return gettext("Bets open when the new shoe is ready.");
  if (!sum(guest.bets)) return gettext("You have no bet on this hand.");
  // The side that they back is the one thing that they must not lose sight of.
  const [main, ...others] = Object.entries(guest.bets).sort(
    ([a], [b]) => Number(b in state.cards) - Number(a in state.cards),
  );
  return fitting(
    gettext("You have %(bets)s.", { bets: betsText(guest.bets) }),
    gettext("You have %(bet)s, and %(chips)s on %(count)s other bets.", {
      bet: betsText(Object.fromEntries([main])),
      chips: chips(sum(guest.bets) - main[1]),
      count: others.length,
    }),
  );
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function controls(room) {
  const { slip } = room;
  const [rack, mine] = [find(".rack"), find(".my-line p")];
  const voidedKey = `voided.${room.slug}`;
  /** @type {{tag?: number, hand: number, bets: Bets}} */
  let voided = recall(voidedKey, { hand: 0, bets: {} });

  /** @returns {Bets} This guest's latest, whether their hand was settled or called off. */
  function lastBets() {
    const { tag, last_played: played } = room.state.you;
    if (voided.tag === tag && voided.hand > (played?.hand ?? 0)) return voided.bets;
    return Object.fromEntries(played?.bets.map(({ bet, stake }) => [bet, stake]) ?? []);
  }

  /** @type {{hand: number, stamp: Stamp} | null} To be sent again. */
  let lostReady = null;

  async function sayReady(fields = { hand: room.state.hand, stamp: nextStamp() }) {
    const answer = await room.send("ready", fields);
    lostReady = answer.code === "lost" ? fields : null;
    // Once bets have closed Ready has no more to do, and its refusal would cover news of a late bet.
    const open = room.state.hand === fields.hand && room.state.phase === "betting";
    if (answer.type === "error" && open && !lostReady) room.tell(answer.message);
  }

  const undo = action("undo", () => slip.undo());
  const clear = action("clear", () => slip.change({}));
  const repeat = action("repeat", () => slip.change(lastBets()));
  const double = action("double", () => slip.double());
  const fresh = action("fresh", () => room.ask("fresh_stack"));
  const ready = action(
    "ready",
    () => (slip.shortfall ? room.tell(slip.shortfall) : sayReady()),
    // A bet that follows an unanswered Ready cancels it.
    { again: true },
  );
  // These are tapped in quick runs, and so close together that a guard over one would reach the next.
  const repeating = findAll(".spots, .boxes, .rack, .controls .small:not(.side-toggle)");
  // A click must not leave the focus here, or the space bar would bet again instead of saying Ready.
  find(".panel").addEventListener("mousedown", (event) => event.preventDefault());

  return {
    draw(state) {
      const { minimum, maximum } = state.table;
      const [open, staked, guest] = [mayBet(room), sum(slip.bets) > 0, me(state)];
      fill(rack, [minimum, maximum, state.table.even_stakes], () =>
        rackFor(state.table).map((amount) => rackChip(amount, amount === minimum)),
      );
      for (const control of repeating) set(control, { "data-repeats": open });
      const needsChips = isSpent(state) && state.table.fresh_stacks;
      set(find(".panel"), { "data-broke": isBroke(state), "data-tint": guest && tintOf(guest) });
      set(rack, { hidden: needsChips });
      fresh({ shown: needsChips });
      undo({ enabled: open && slip.canUndo });
      clear({ enabled: open && staked });
      repeat({ enabled: open && !isBroke(state) && sum(lastBets()) > 0 });
      double({ enabled: open && staked });
      ready({ enabled: open, pressed: open && Boolean(guest?.ready && !guest.sitting_out) });
      const text = myLine(state);
      write(mine, text);
      set(mine, { "data-long": breadth(text) > LONG_LINE });
    },
    hear(message, before) {
      if (message.type === "snapshot" && lostReady) sayReady(lostReady);
      const bets = me(before)?.bets ?? {};
      if (message.type !== "void" || !sum(bets)) return;
      voided = { tag: before.you.tag, hand: message.hand, bets };
      remember(voidedKey, voided);
      room.redraw();
    },
  };
}

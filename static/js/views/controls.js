/** The rack and the buttons under the bet spots, and the line that stands there while cards are out. */

import { isSpent, me, stakesAt, sum } from "../state/guests.js";
import { rackFor } from "../state/rack.js";
import { recall, remember } from "../state/remembered.js";
import { payoutsAt } from "../state/table.js";
import { chips } from "../words/amounts.js";
import { breadth, gettext } from "../words/i18n.js";
import { betsText, wagersInBrief, wagersText } from "../words/stakes.js";
import { action } from "./actions.js";
import { chipElement } from "./chips.js";
import { fill, find, html, set, write } from "./dom.js";

/** @import { Bets, State } from "../types.js" */

const LONG_LINE = 64;
const LONGEST_LINE = 128;

/** The chip that a tap on a spot adds. */
export const chosenChip = () => Number(/** @type {HTMLInputElement} */ (find(".rack :checked")).value);

/** @param {import("../pages/room.js").Room} room */
export const mayBet = (room) => room.online && room.state.phase === "betting" && Boolean(me(room.state));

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
  set(chip, { "aria-hidden": "true", "data-pile": null });
  return html("label", {}, input, chip);
}

/** @param {State} state */
function myLine(state) {
  const guest = me(state);
  if (!guest) return gettext("You are watching.");
  const paid = payoutsAt(state.result?.payouts ?? [], guest.seat);
  if (paid.length) return breadth(wagersText(paid)) > LONGEST_LINE ? wagersInBrief(paid) : wagersText(paid);
  if (state.phase === "shuffling") return gettext("Bets open when the new shoe is ready.");
  return sum(guest.bets)
    ? gettext("You have %(bets)s.", { bets: betsText(guest.bets) })
    : gettext("You have no bet on this hand.");
}

/** @param {import("../pages/room.js").Room} room @returns {import("../pages/room.js").View} */
export function controls(room) {
  const { slip } = room;
  const [rack, mine] = [find(".rack"), find(".my-line p")];
  const lastBetsKey = `last-bets.${room.slug}`;
  /** @type {Bets} */
  let lastBets = recall(lastBetsKey, {});

  const undo = action("undo", () => slip.undo());
  const clear = action("clear", () => slip.change({}));
  const repeat = action("repeat", () => slip.change(lastBets));
  const double = action("double", () => slip.double());
  const fresh = action("fresh", () => room.ask("fresh_stack"));
  const ready = action("ready", () => {
    if (slip.shortfall) room.tell(slip.shortfall);
    else room.ask("ready", { hand: room.state.hand });
  });
  // A click must not leave the focus here, or the space bar would bet again instead of saying Ready.
  find(".panel").addEventListener("mousedown", (event) => event.preventDefault());

  /** @param {State} state */
  function keepForRepeat(state) {
    const bets = state.phase === "betting" ? {} : stakesAt(state, me(state)?.seat ?? 0);
    if (!sum(bets) || JSON.stringify(bets) === JSON.stringify(lastBets)) return;
    lastBets = bets;
    remember(lastBetsKey, bets);
  }

  return {
    draw(state) {
      keepForRepeat(state);
      const { minimum, maximum } = state.table;
      const [open, staked, guest] = [mayBet(room), sum(slip.bets) > 0, me(state)];
      fill(rack, [minimum, maximum], () =>
        rackFor(state.table).map((amount) => rackChip(amount, amount === minimum)),
      );
      set(rack, { hidden: isSpent(state) });
      fresh({ shown: isSpent(state) });
      undo({ enabled: open && slip.canUndo });
      clear({ enabled: open && staked });
      repeat({ enabled: open && sum(lastBets) > 0 });
      double({ enabled: open && staked });
      ready({ enabled: open, pressed: open && Boolean(guest?.ready && !guest.sitting_out) });
      const text = myLine(state);
      write(mine, text);
      set(mine, { "data-long": breadth(text) > LONG_LINE });
    },
    hear({ type }, before) {
      // At a quick table a whole hand can come in one frame, and never be drawn.
      if (type !== "result") return;
      keepForRepeat(before);
      room.redraw();
    },
  };
}

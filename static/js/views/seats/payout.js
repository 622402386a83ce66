/** The Base Dealers take the losing chips, then pay seat by seat. The stacks are already right. */

import { guestAt } from "../../state/guests.js";
import { clink } from "../calls/sound.js";
import { find, mayMove, offset } from "../parts/dom.js";
import { pileOnFelt } from "./seats.js";

/** @import { Payout } from "../../types.js" */

// At pace 1. The server's pause for paying, in table/play/settlement.py, leaves room for these.
const SWEEP_AT_MS = 1100;
const SWEEP_A_SEAT_MS = 90;
const PAY_AT_MS = 1900;
const PAY_A_SEAT_MS = 500;
const TRAVEL_MS = 480;
const REST_MS = 450;

/**
 * The transforms that take a pile to its Base Dealer and to its seat.
 * @param {Element} pile
 * @param {Payout} paid
 */
function waysFrom(pile, paid) {
  const [toDealer, toSeat] = [`.crew .${paid.dealer}`, `.seat[data-seat="${paid.seat}"]`].map((place) => {
    const { x, y } = offset(pile, find(place));
    return `translate(${x}px, ${y}px)`;
  });
  return { toDealer, toSeat };
}

/**
 * How many seats this payout's Base Dealer serves before it.
 * @param {Payout} payout
 * @param {Payout[]} among
 */
const turnOf = (payout, among) =>
  new Set(
    among
      .filter((other) => other.dealer === payout.dealer && other.seat < payout.seat)
      .map(({ seat }) => seat),
  ).size;

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function payout(room) {
  const layer = find(".travelling");

  /**
   * @param {HTMLElement} pile
   * @param {Keyframe[]} frames
   * @param {number} at
   * @param {number} lasts
   */
  function send(pile, frames, at, lasts) {
    const { pace } = room.state.table;
    const motion = pile.animate(frames, { delay: at * pace, duration: lasts * pace, fill: "both" });
    motion.onfinish = () => pile.remove();
  }

  /** @param {Payout} paid */
  function lay(paid) {
    const stake = layer.appendChild(pileOnFelt(paid.seat, paid.bet, paid.stake));
    if (paid.returned <= paid.stake) return { paid, stake, won: null };
    const won = layer.insertBefore(pileOnFelt(paid.seat, paid.bet, paid.returned - paid.stake), stake);
    // Winnings have no figure: after commission it would not fit.
    find(".chip", won).replaceChildren();
    return { paid, stake, won };
  }

  /** @param {ReturnType<typeof lay> & ReturnType<typeof waysFrom>} piles @param {Payout[]} all */
  function settle({ paid, stake, won, toDealer, toSeat }, all) {
    const leave = (/** @type {string} */ transform) => [
      { transform: "none", opacity: 1, easing: "ease-in-out" },
      { transform, opacity: 1, offset: 0.9 },
      { transform, opacity: 0 },
    ];
    // A house guest is paid along with the next person, and so takes none of the table's time.
    const at = paid.returned
      ? PAY_AT_MS +
        turnOf(
          paid,
          all.filter(({ returned, seat }) => returned && !guestAt(room.state, seat)?.house),
        ) *
          PAY_A_SEAT_MS
      : SWEEP_AT_MS + turnOf(paid, all) * SWEEP_A_SEAT_MS;
    const leavesAt = paid.returned ? at + TRAVEL_MS + REST_MS : at;
    send(stake, leave(paid.returned ? toSeat : toDealer), leavesAt, TRAVEL_MS);
    // The seat's sum shows once its chips are on their way. A seat that has changed hands has none.
    document
      .querySelector(`[data-stakes="${paid.seat}"] .takings`)
      ?.animate([{ opacity: 0 }, { opacity: 0 }], leavesAt * room.state.table.pace);
    if (won) {
      const [beside, whole] = ["translate(60%, -15%)", 2 * TRAVEL_MS + REST_MS];
      const frames = [
        { transform: toDealer, opacity: 0 },
        { transform: toDealer, opacity: 1, offset: 0.02, easing: "ease-out" },
        { transform: beside, offset: TRAVEL_MS / whole },
        { transform: beside, offset: (TRAVEL_MS + REST_MS) / whole, easing: "ease-in-out" },
        { transform: toSeat, opacity: 1, offset: 0.97 },
        { transform: toSeat, opacity: 0 },
      ];
      send(won, frames, at, whole);
      clink(room, ((at + TRAVEL_MS) * room.state.table.pace) / 1000);
    }
  }

  return {
    draw({ phase }) {
      if (phase !== "paying") layer.replaceChildren();
    },
    hear(message) {
      const { result } = room.state;
      if (message.type !== "result" || result?.hand !== message.hand || !result || !mayMove()) return;
      // All are laid, then all measured, then all moved. Pile by pile, each would lay out the page.
      const laid = result.payouts.map(lay);
      const measured = laid.map((piles) => ({ ...piles, ...waysFrom(piles.stake, piles.paid) }));
      for (const piles of measured) settle(piles, result.payouts);
    },
  };
}

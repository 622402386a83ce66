/** When each seat's chips move after a result, in milliseconds from it. */

import { guestAt } from "../../state/guests.js";

/** @import { Payout } from "../../types.js" */

// At pace 1. The server's pause for paying, in table/play/hand/settlement.py, leaves room for these.
const SWEEP_AT_MS = 650;
const SWEEP_MS = 700;
const PAY_A_SEAT_MS = 500;
/** The two Base Dealers do not move as one, which also spreads the work for a slow phone. */
const OUT_OF_STEP_MS = 190;
const TRAVEL_MS = 380;
const REST_MS = 520;

/** @param {import("../../state/table.js").State} state @param {Payout[]} payouts */
export function timetable(state, payouts) {
  const { pace } = state.table;
  const payAt = SWEEP_AT_MS + (payouts.some(({ returned }) => !returned) ? SWEEP_MS : 0);
  // A house guest is paid along with the next person, and so takes none of the table's time.
  const people = payouts.filter(({ returned, seat }) => returned && !guestAt(state, seat)?.house);
  return {
    sweep: { at: SWEEP_AT_MS * pace, lasts: SWEEP_MS * pace },
    travel: TRAVEL_MS * pace,
    /** @param {number} seat */
    paying(seat) {
      const dealer = payouts.find((paid) => paid.seat === seat)?.dealer;
      const before = people.filter((paid) => paid.dealer === dealer && paid.seat < seat);
      const at =
        payAt +
        (dealer === "high" ? OUT_OF_STEP_MS : 0) +
        new Set(before.map((paid) => paid.seat)).size * PAY_A_SEAT_MS;
      const leaves = at + TRAVEL_MS + REST_MS;
      return {
        at: at * pace,
        lands: (at + TRAVEL_MS) * pace,
        leaves: leaves * pace,
        home: (leaves + TRAVEL_MS) * pace,
      };
    },
  };
}

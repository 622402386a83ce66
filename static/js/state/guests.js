/** Questions about who is at the table, and whose turn it is. */

/** @import { State } from "./table.js" */
/** @import { Bets, Payout, Seat } from "../types.js" */

export const SEATS = [1, 2, 3, 5, 6, 7, 8, 9, 10, 11];
// From the middle of the table outwards, where the view is best.
const BEST_SEATS = [6, 7, 5, 8, 3, 9, 2, 10, 1, 11];

/** @param {State} state @param {number | null} seat */
export const guestAt = (state, seat) => state.seats.find((guest) => guest.seat === seat);

/** @param {State} state */
export const me = (state) => state.seats.find((guest) => guest.tag === state.you.tag);

/** @param {Bets} bets */
export const sum = (bets) => Object.values(bets).reduce((total, stake) => total + stake, 0);

/**
 * All that a guest could stake: their stack and what is on the layout, less what they owe.
 * @param {Seat} guest
 */
export const fundsOf = (guest) => guest.stack + sum(guest.bets) - guest.owed;

/**
 * From 1, or 0 if this guest is not in the queue.
 * @param {State} state
 */
export const placeInQueue = (state) => state.queue.findIndex(({ tag }) => tag === state.you.tag) + 1;

/** @param {Seat} guest */
export const attending = (guest) => !(guest.away || guest.sitting_out || guest.leaving);

/**
 * Attending, or away for no longer than a reload takes.
 * @param {Seat} guest
 */
export const awaited = (guest) => attending({ ...guest, away: guest.away && !guest.expected });

/** @param {State} state */
export const waitedFor = (state) =>
  state.phase === "betting"
    ? state.seats.filter((guest) => awaited(guest) && !guest.house && !guest.ready)
    : [];

/** @param {State} state */
export const holdsShoe = (state) => state.shoe.seat !== null && me(state)?.seat === state.shoe.seat;

/** @param {State} state */
export const squeezer = (state) => state.seats.find((guest) => guest.tag === state.squeeze?.tag);

/** @param {State} state */
export function isSpent(state) {
  const guest = me(state);
  return guest !== undefined && fundsOf(guest) < state.table.minimum;
}

/**
 * Too spent even for the smallest bet on offer.
 * @param {State} state
 */
export function isBroke(state) {
  const guest = me(state);
  return guest !== undefined && state.table.bets.every(({ minimum }) => fundsOf(guest) < minimum);
}

/**
 * Why a guest with no seat here can neither sit nor queue, if that is so.
 * @param {State} state
 */
export function barred(state) {
  if (me(state)) return null;
  if (state.tournament?.round === "final") return "final";
  if (state.table.locked && !state.you.has_sat) return "locked";
  return state.you.entered && state.tournament?.hands_left ? "entered" : null;
}

/**
 * A free seat if there is one, else one that a house guest will give up.
 * @param {State} state
 */
export const seatToOffer = (state) =>
  BEST_SEATS.find((seat) => !guestAt(state, seat)) ?? BEST_SEATS.find((seat) => guestAt(state, seat)?.house);

/**
 * What the table is waiting for this guest to do.
 * @param {State} state
 */
export function myTurn(state) {
  const guest = me(state);
  if (!guest || !attending(guest) || state.paused) return null;
  if (state.cut_by !== null && holdsShoe(state)) return "cut";
  if (state.squeeze?.tag === guest.tag) return "squeeze";
  if (state.draw_by !== null && holdsShoe(state)) return "draw";
  return state.closes_at !== null && !guest.ready ? "bet" : null;
}

/**
 * Whether the bets now being made are hidden until they close.
 * @param {State} state
 */
export const isSecretHand = ({ tournament, phase }) =>
  phase === "betting" &&
  Boolean(tournament?.hands_left && tournament.hands_left <= (tournament.secret_hands ?? 0));

/** @param {Payout[]} payouts @param {{tag?: number}} guest */
export const payoutsTo = (payouts, { tag }) => payouts.filter((payout) => payout.tag === tag);

/**
 * What is being paid to a seat's guest, who may have sat down since the result. An empty seat
 * still shows what its guest left the table with.
 * @param {State} state
 * @param {number} seat
 */
export function payoutsAt(state, seat) {
  const [payouts, guest] = [state.result?.payouts ?? [], guestAt(state, seat)];
  if (guest) return payoutsTo(payouts, guest);
  return payouts.filter((paid) => paid.seat === seat && !state.seats.some(({ tag }) => tag === paid.tag));
}

/**
 * All that the table has on one bet, or had on the hand that is being paid.
 * @param {State} state
 * @param {string} bet
 */
export const stakedOn = ({ result, seats }, bet) =>
  result
    ? result.payouts.reduce((total, paid) => total + (paid.bet === bet ? paid.stake : 0), 0)
    : seats.reduce((total, { bets }) => total + (bets[bet] ?? 0), 0);

/**
 * Each seat's stakes: those on the layout, or while they are being paid, those just settled.
 * @param {State} state
 * @param {number} seat
 * @returns {Bets}
 */
export function stakesAt(state, seat) {
  if (!state.result) return guestAt(state, seat)?.bets ?? {};
  return Object.fromEntries(payoutsAt(state, seat).map(({ bet, stake }) => [bet, stake]));
}

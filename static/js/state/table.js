/** The table's state: a pure function from a state and a message to the next state. */

import { me, payoutsTo, sum } from "./guests.js";

/** @import { Heard } from "../net/connection.js" */
/** @import { Cards, Dealt, Payout, Result, Roads, Seat, SnapshotMessage, You } from "../types.js" */

/**
 * A snapshot, kept up to date by events. A watcher with no name has only `seat` in `you`.
 * @typedef {{cards: Cards, dealt: Dealt, result: Result | null}} Felt
 * @typedef {Pick<You, "seat"> & Partial<You>} Viewer
 * @typedef {Omit<SnapshotMessage, keyof Felt | "you"> & Felt & {you: Viewer}} State
 */

/** @typedef {{[M in Heard as M["type"]]: M}} ByType */
/** @typedef {Exclude<keyof ByType, "snapshot">} News */

const CHAT_LINES_KEPT = 100;

/** @type {() => Felt} */
const clearFelt = () => ({
  cards: { player: [], banker: [] },
  dealt: { player: 0, banker: 0 },
  result: null,
});

/** @type {() => Roads} */
const noRoads = () => {
  const unasked = { big_eye: null, small: null, cockroach: null };
  const counts = { player: 0, banker: 0, tie: 0, player_pair: 0, banker_pair: 0, natural: 0 };
  return {
    bead: [],
    big: [],
    big_eye: [],
    small: [],
    cockroach: [],
    ask: { player: unasked, banker: unasked },
    counts,
  };
};

/**
 * After commission, whether that was taken or went into a box.
 * @param {Payout[]} payouts
 */
export const netOf = (payouts) =>
  payouts.reduce((net, { returned, stake, owed }) => net + returned - stake - owed, 0);

/**
 * @param {State["you"]} you
 * @param {Result} result
 * @returns {State["you"]}
 */
function paid(you, { hand, player, banker, winner, pairs, payouts }) {
  const own = payoutsTo(payouts, you);
  if (!own.length) return you;
  const bets = own.map(({ bet, stake, returned, commission, owed }) => ({
    bet,
    stake,
    returned: returned - owed,
    commission,
  }));
  const last = { hand, player, banker, winner, pairs, bets, reversed: false };
  return { ...you, net: (you.net ?? 0) + netOf(own), last_played: last };
}

/**
 * A road's newest mark is either added, or stands for the mark in its cell.
 * @param {Roads} roads
 * @param {Roads} marks
 */
function withMarks(roads, marks) {
  /**
   * @template {{col: number, row: number}} T
   * @param {T[]} road
   * @param {T[]} newest
   */
  const merged = (road, newest) => [
    ...road.filter((old) => !newest.some(({ col, row }) => col === old.col && row === old.row)),
    ...newest,
  ];
  return {
    ...marks,
    bead: merged(roads.bead, marks.bead),
    big: merged(roads.big, marks.big),
    big_eye: merged(roads.big_eye, marks.big_eye),
    small: merged(roads.small, marks.small),
    cockroach: merged(roads.cockroach, marks.cockroach),
  };
}

/**
 * A secret bet is hidden even in its owner's events. The snapshot that has it follows at once.
 * @param {State} state
 * @param {Seat} seat
 * @returns {Seat}
 */
function withOwnSecret(state, seat) {
  const bets = seat.secret && seat.tag === state.you.tag && me(state)?.bets;
  return bets ? { ...seat, bets, stack: seat.stack - sum(bets) } : seat;
}

/** @param {Seat} seat @returns {Seat} */
const unmarked = ({ secret, ...seat }) => seat;

const nothing = () => ({});

/** @type {{[T in News]: (state: State, message: ByType[T]) => Partial<State>}} */
const CHANGES = {
  seat: (state, { seat, guest }) => ({
    seats: [
      ...state.seats.filter((other) => other.seat !== seat),
      ...(guest ? [withOwnSecret(state, guest)] : []),
    ].sort((a, b) => a.seat - b.seat),
  }),
  bets: (state, { seat, bets, stack, ready, closes_at, secret }) => ({
    closes_at,
    seats: state.seats.map((old) => {
      if (old.seat !== seat) return old;
      const told = { ...unmarked(old), bets, stack, ready, sitting_out: false };
      return secret ? withOwnSecret(state, { ...told, secret }) : told;
    }),
  }),
  betting: (state, { hand, supply }) => ({
    ...clearFelt(),
    hand,
    supply,
    phase: "betting",
    closes_at: null,
    seats: state.seats.map((seat) => ({ ...seat, ready: false })),
  }),
  closed: (_, { draw_by }) => ({ phase: "dealing", closes_at: null, draw_by }),
  dealt: (_, { dealt, supply }) => ({ dealt, supply, draw_by: null }),
  squeeze: (_, { side, index, tag, until, face }) => ({ squeeze: { side, index, tag, until, face } }),
  card: (state, { side, card }) => ({
    cards: { ...state.cards, [side]: [...state.cards[side], card] },
    squeeze: null,
  }),
  result: (state, { type, version, marks, ...result }) => ({
    result,
    phase: "paying",
    roads: withMarks(state.roads, marks),
    seats: state.seats.map((seat) => ({
      ...seat,
      bets: {},
      stack: payoutsTo(result.payouts, seat).reduce((stack, { returned }) => stack + returned, seat.stack),
      owed: payoutsTo(result.payouts, seat).reduce((box, { owed }) => box + owed, seat.owed),
    })),
    you: paid(state.you, result),
  }),
  void: (state) => ({
    ...clearFelt(),
    closes_at: null,
    draw_by: null,
    cut_by: null,
    squeeze: null,
    seats: state.seats.map((seat) => ({ ...unmarked(seat), bets: {}, stack: seat.stack + sum(seat.bets) })),
  }),
  forfeit: (state, { seat, amount }) =>
    seat === state.you.seat ? { you: { ...state.you, net: (state.you.net ?? 0) - amount } } : {},
  shoe: (state, { type, version, ...shoe }) =>
    shoe.number === state.shoe.number ? { shoe } : { shoe, roads: noRoads(), seal: null },
  shuffling: (_, { phase, supply, seal, cut_by }) => ({ ...clearFelt(), phase, supply, seal, cut_by }),
  drawing: (_, { draw_by }) => ({ draw_by }),
  clocks: (_, { paused, closes_at, draw_by, cut_by }) => ({ paused, closes_at, draw_by, cut_by }),
  waiting: (_, { supply }) => ({ ...clearFelt(), supply, phase: "waiting", closes_at: null }),
  tournament: (state, { tournament }) => ({
    tournament,
    // Whoever is seated while it is played has entered it.
    you: { ...state.you, entered: Boolean(tournament && (state.you.entered || state.you.seat)) },
  }),
  queue: (_, { queue }) => ({ queue }),
  announcement: (_, { text, at }) => ({ announcement: { text, at } }),
  call: (_, { calls }) => ({ calls }),
  table: (_, { table }) => ({ table }),
  table_closed: () => ({ ...clearFelt(), phase: "closed", closes_at: null }),
  chat: (state, { type, ...line }) => ({ chat: [...state.chat, line].slice(-CHAT_LINES_KEPT) }),
  heartbeat: (_, { watchers }) => ({ watchers }),
  // A `seat` event follows each of these two.
  commission: nothing,
  adjusted: nothing,
  hosted: nothing,
  bend: nothing,
  standings: nothing,
  night: nothing,
};

/**
 * A page may outlive its server's upgrade, and so hear a type that it does not know.
 * @template {News} T
 * @param {State} state
 * @param {T} type
 * @param {ByType[T]} message
 */
const changes = (state, type, message) => CHANGES[type]?.(state, message);

/**
 * @param {State} state Anything, before the first snapshot.
 * @param {Heard} message
 * @returns {State}
 */
export function reduce(state, message) {
  if (message.type === "snapshot") return { ...clearFelt(), ...message };
  const version = "version" in message ? message.version : state.version;
  return { ...state, ...changes(state, message.type, message), version };
}

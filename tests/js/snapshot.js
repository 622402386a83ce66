/** A table with bets open, at which this guest is Mei in seat 1. */

export const guest = (seat, more = {}) => ({
  seat,
  name: `Guest ${seat}`,
  tag: seat,
  house: null,
  stack: 100_000,
  owed: 0,
  bets: {},
  ready: false,
  away: false,
  sitting_out: false,
  leaving: false,
  ...more,
});

const offer = (bet, minimum, maximum) => ({ bet, minimum, maximum });

export const snapshot = (more = {}) => ({
  type: "snapshot",
  version: 10,
  hand: 1,
  phase: "betting",
  closes_at: null,
  draw_by: null,
  cut_by: null,
  paused: false,
  queue: [],
  squeeze: null,
  calls: [],
  chat: [],
  table: {
    minimum: 500,
    maximum: 50_000,
    bets: [offer("player", 500, 50_000), offer("banker", 500, 50_000), offer("tie", 100, 10_000)],
  },
  shoe: { number: 1, seat: 1 },
  roads: { bead: [], big: [], big_eye: [], small: [], cockroach: [] },
  seats: [guest(1, { name: "Mei" })],
  you: { seat: 1, tag: 1, net: 0 },
  ...more,
});

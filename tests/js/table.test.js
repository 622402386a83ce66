import assert from "node:assert/strict";
import { test } from "node:test";

import {
  isSpent,
  myTurn,
  payoutsAt,
  seatToOffer,
  SEATS,
  stakedOn,
  stakesAt,
  waitedFor,
} from "../../static/js/state/guests.js";
import { reduce } from "../../static/js/state/table.js";
import { guest, snapshot } from "./snapshot.js";

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** Every state is frozen, so a change made in place throws. */
const after = (...messages) => messages.reduce((state, message) => frozen(reduce(state, message)), null);

const mark = (col, row, ties = 0) => ({ col, row, ties });
const result = (payouts, big = []) => ({
  type: "result",
  hand: 1,
  payouts: payouts.map((payout) => ({ tag: payout.seat, owed: 0, ...payout })),
  marks: { ...snapshot().roads, big },
});

test("a snapshot stands for everything before it", () => {
  const dealt = { type: "dealt", dealt: { player: 2, banker: 2 } };
  assert.deepEqual(after(snapshot(), dealt, result([]), snapshot()), after(snapshot()));
});

test("a message that the page does not know changes only the version", () => {
  assert.deepEqual(after(snapshot(), { type: "news", version: 11 }), { ...after(snapshot()), version: 11 });
  assert.equal(after(snapshot(), { type: "heartbeat", watchers: 2 }).version, 10);
});

test("seats stay in order as guests come and go", () => {
  const sits = (seat) => ({ type: "seat", seat, guest: guest(seat) });
  const state = after(snapshot(), sits(10), sits(2), sits(2), { type: "seat", seat: 1, guest: null });
  assert.deepEqual(state.seats, [guest(2), guest(10)]);
});

test("a turned card joins its side and ends the squeeze", () => {
  const held = { type: "squeeze", side: "banker", index: 0, tag: 1, until: 5, face: "4S" };
  assert.deepEqual(after(snapshot(), held).cards, { player: [], banker: [] });
  const state = after(snapshot(), held, { type: "card", side: "banker", card: "4S" });
  assert.deepEqual([state.cards, state.squeeze], [{ player: [], banker: ["4S"] }, null]);
});

test("a result pays every stack, clears the bets and keeps this guest's net", () => {
  const seats = [
    guest(1, { stack: 0, bets: { banker: 2500, tie: 100 } }),
    guest(2, { bets: { player: 500 } }),
  ];
  const state = after(
    snapshot({ seats }),
    result([
      { seat: 1, bet: "banker", stake: 2500, returned: 4875 },
      { seat: 1, bet: "tie", stake: 100, returned: 0 },
      { seat: 2, bet: "player", stake: 500, returned: 0 },
    ]),
  );
  assert.deepEqual(state.seats, [guest(1, { stack: 4875 }), guest(2)]);
  assert.deepEqual([state.phase, state.you.net], ["paying", 2275]);
});

test("a payout stays with its guest when seats change hands during paying", () => {
  const paid = after(snapshot(), result([{ seat: 1, bet: "player", stake: 500, returned: 1000 }]));
  const left = reduce(paid, { type: "seat", seat: 1, guest: null });
  assert.deepEqual(stakesAt(left, 1), { player: 500 });
  const taken = reduce(left, { type: "seat", seat: 1, guest: guest(1, { tag: 99 }) });
  assert.deepEqual([payoutsAt(taken, 1), stakesAt(taken, 1), stakedOn(taken, "player")], [[], {}, 500]);
  const moved = reduce(left, { type: "seat", seat: 2, guest: guest(2, { tag: 1 }) });
  assert.deepEqual([stakesAt(moved, 1), stakesAt(moved, 2)], [{}, { player: 500 }]);
});

test("commission that goes into a box is in the stack, but not in the net", () => {
  const win = { seat: 1, bet: "banker", stake: 10_000, returned: 20_000, owed: 500 };
  const state = after(snapshot({ seats: [guest(1, { stack: 0, owed: 25 })] }), result([win]));
  assert.deepEqual([state.seats, state.you.net], [[guest(1, { stack: 20_000, owed: 525 })], 9500]);
});

test("a void hand gives every stake back and clears the felt", () => {
  const seats = [guest(1, { stack: 0, bets: { banker: 2500, tie: 100 } })];
  const state = after(snapshot({ seats }), { type: "card", side: "player", card: "4S" }, { type: "void" });
  assert.deepEqual([state.seats, state.cards.player], [[guest(1, { stack: 2600 })], []]);
});

test("the next hand clears the felt and everyone's Ready", () => {
  const start = snapshot({ seats: [guest(1, { ready: true })] });
  const state = after(start, { type: "card", side: "player", card: "4S" }, result([]), {
    type: "betting",
    hand: 2,
  });
  assert.deepEqual([state.hand, state.cards.player, state.result, state.seats], [2, [], null, [guest(1)]]);
});

test("a tie changes the last mark, and only a new shoe wipes the roads", () => {
  const hands = [
    snapshot(),
    ...[mark(0, 0), mark(0, 1), mark(0, 1, 1)].map((newest) => result([], [newest])),
  ];
  assert.deepEqual(after(...hands, { type: "shoe", number: 1, seat: 2 }).roads.big, [
    mark(0, 0),
    mark(0, 1, 1),
  ]);
  assert.deepEqual(after(...hands, { type: "shoe", number: 2, seat: 2 }).roads.big, []);
});

test("only the last hundred lines of chat are kept", () => {
  const { chat } = after(snapshot(), ...Array.from({ length: 130 }, (_, at) => ({ type: "chat", at })));
  assert.deepEqual([chat.length, chat[0].at], [100, 30]);
});

test("nobody who is ready, absent or of the house is waited for", () => {
  const excused = [
    { ready: true },
    { away: true },
    { sitting_out: true },
    { leaving: true },
    { house: "chop" },
  ];
  const seats = [...excused, {}].map((more, index) => guest(SEATS[index], more));
  assert.deepEqual(waitedFor(snapshot({ seats })), [guest(7)]);
});

test("it is a guest's turn only when the table waits for them", () => {
  assert.equal(myTurn(snapshot()), null);
  assert.equal(myTurn(snapshot({ closes_at: 1 })), "bet");
  assert.equal(myTurn(snapshot({ closes_at: 1, seats: [guest(1, { sitting_out: true })] })), null);
  assert.equal(myTurn(snapshot({ cut_by: 1 })), "cut");
  assert.equal(myTurn(snapshot({ squeeze: { tag: 1 }, paused: true })), null);
  assert.equal(myTurn(snapshot({ draw_by: 1 })), "draw");
  assert.equal(myTurn(snapshot({ draw_by: 1, shoe: { seat: 2 } })), null);
  assert.equal(myTurn(snapshot({ squeeze: { tag: 1 } })), "squeeze");
  assert.equal(myTurn(snapshot({ squeeze: { tag: 2 } })), null);
});

test("a house guest's seat is offered only when none is free", () => {
  const seats = SEATS.map((seat) => guest(seat, { house: seat === 5 ? "chop" : null }));
  assert.equal(seatToOffer(snapshot({ seats: seats.slice(0, -1) })), 11);
  assert.equal(seatToOffer(snapshot({ seats })), 5);
  assert.equal(seatToOffer(snapshot({ seats: SEATS.map((seat) => guest(seat)) })), undefined);
});

test("a stack is spent only if it and the bets together are under the minimum", () => {
  assert.equal(isSpent(snapshot({ seats: [guest(1, { stack: 399, bets: { tie: 100 } })] })), true);
  assert.equal(isSpent(snapshot({ seats: [guest(1, { stack: 400, bets: { tie: 100 } })] })), false);
});

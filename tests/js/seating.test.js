import assert from "node:assert/strict";
import { test } from "node:test";

import { barred, waitedFor } from "../../static/js/state/guests.js";
import { reduce } from "../../static/js/state/table.js";
import { queueLeftText, stoodUpText, unseatedText } from "../../static/js/words/seating.js";
import { guest, snapshot } from "./snapshot.js";

const watching = (you = {}, more = {}) =>
  reduce(null, snapshot({ you: { seat: null, tag: 99, ...you }, ...more }));
const locked = (state) => ({ ...state, table: { ...state.table, locked: true } });

test("a guest who may only be reloading is still named as waited for", () => {
  const seats = [guest(1, { away: true, expected: true }), guest(2, { away: true })];
  assert.deepEqual(waitedFor(watching({}, { seats })), [seats[0]]);
});

test("a lock bars only those who have never sat, and says so to one whom it puts out of the queue", () => {
  assert.equal(barred(locked(watching({ has_sat: true }))), null);
  assert.equal(
    queueLeftText(locked(watching()), true),
    "You are out of the queue. The table is locked to newcomers.",
  );
});

test("a guest who left a tournament is offered no seat in it, and is in the next", () => {
  const tournament = { hands: 5, hands_left: 3 };
  const left = watching({ entered: true }, { tournament });
  assert.equal(unseatedText(left), "You have had your one entry in this tournament.");
  const ended = reduce(left, { type: "tournament", tournament: null });
  assert.equal(barred(reduce(ended, { type: "tournament", tournament })), null);
});

test("an idler who made way for the queue is not told of ten hands", () => {
  assert.match(stoodUpText("idle", true), /a guest who was waiting/);
  assert.match(stoodUpText("idle"), /ten hands/);
});

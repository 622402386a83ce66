import assert from "node:assert/strict";
import { test } from "node:test";

import { tipFor } from "../../static/js/state/lesson.js";
import { guest, snapshot } from "./snapshot.js";

const tip = (state, done = {}) => tipFor(snapshot(state), { chosen: false, peeled: false, ...done });
const dealing = (more = {}) => ({
  phase: "dealing",
  dealt: { player: 2, banker: 2 },
  cards: { player: ["4S", "JD"], banker: [] },
  seats: [guest(1, { bets: { player: 500 } }), guest(2)],
  ...more,
});
const heldBy = (tag) => ({ squeeze: { tag, side: "player", index: 0 } });

test("while bets are open, a guest is told to pick a side and then to be ready", () => {
  assert.equal(tip({}), "side");
  assert.equal(tip({}, { chosen: true }), "ready");
  assert.equal(tip({ seats: [guest(1, { ready: true })] }, { chosen: true }), null);
});

test("only the guest who holds a card is told to peel it, and only until they have", () => {
  assert.equal(tip(dealing()), "nine");
  assert.equal(tip(dealing({ cards: { player: ["4S"], banker: [] } })), null);
  assert.equal(tip(dealing(heldBy(2))), "nine");
  assert.equal(tip(dealing(heldBy(1))), "peel");
  assert.equal(tip(dealing(heldBy(1)), { peeled: true }), "nine");
});

test("a third card is explained once it is dealt, to either side", () => {
  assert.equal(tip(dealing({ dealt: { player: 3, banker: 2 } })), "third");
  assert.equal(tip(dealing({ dealt: { player: 2, banker: 3 }, ...heldBy(1) }), { peeled: true }), "third");
});

test("there is no tip for a watcher, a guest with no chips or no bet, a pause or a payout", () => {
  assert.equal(tip({ you: { seat: null, tag: 9 } }), null);
  assert.equal(tip({ seats: [guest(1, { stack: 0 })] }), null);
  assert.equal(tip(dealing({ seats: [guest(1)] })), null);
  assert.equal(tip({ paused: true }), null);
  assert.equal(tip(dealing({ phase: "paying" })), null);
});

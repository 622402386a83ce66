import assert from "node:assert/strict";
import { test } from "node:test";

import { rulingsOf, rulingsSoFar } from "../../static/js/state/rulings.js";
import { rulingText } from "../../static/js/words/why.js";
import { facts } from "./facts.js";

const asRuling = ({ call, ...cell }) => ({ ...cell, draws: call === "card_for" });

test("a finished hand is explained by the cells that the server ruled by", () => {
  assert.equal(facts.hands.length, 1000);
  for (const hand of facts.hands) assert.deepEqual(rulingsOf(hand), hand.rulings.map(asRuling));
});

test("a hand being dealt is explained only as far as it has been called", () => {
  for (const hand of facts.hands) {
    const cards = { player: hand.player.slice(0, 2), banker: hand.banker.slice(0, 2) };
    const state = { cards, dealt: { player: 2, banker: 2 }, calls: [hand.totals[1]], result: null };
    assert.deepEqual(rulingsSoFar(state), []);
    hand.rulings.forEach((call, index) => {
      const called = hand.rulings.slice(0, index + 1).map(asRuling);
      state.calls = [call];
      state.dealt[call.side] = hand[call.side].length;
      assert.deepEqual(rulingsSoFar(state), called);
      cards[call.side] = hand[call.side];
      if (call.call === "card_for") state.calls = [{ call: "now_has", side: call.side }];
      assert.deepEqual(rulingsSoFar(state), called);
    });
  }
});

test("each explanation says whether the side draws or stands, and never says zero", () => {
  for (const ruling of facts.hands.flatMap(rulingsOf)) {
    const [verdict] = rulingText(ruling).split(":");
    assert.match(verdict, ruling.draws ? /draws/ : /stands/);
    assert.doesNotMatch(rulingText(ruling), /zero|\b0\b|undefined|null/i);
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { brief, chips, signed, within } from "../../static/js/words/amounts.js";
import { calledText, callText, outcomeText } from "../../static/js/words/calls.js";
import { cardName } from "../../static/js/words/names.js";
import { wagersText } from "../../static/js/words/stakes.js";
import { facts } from "./facts.js";
import { snapshot } from "./snapshot.js";

function assertSpoken(call) {
  assert.match(callText(call), /^[A-Z].*\.$/, JSON.stringify(call));
  assert.doesNotMatch(callText(call), /zero|\b0\b|undefined|null|%/i);
}

test("every call that the server can make has words", () => {
  assert.ok(facts.calls.includes("card_for") && facts.calls.includes("burn"));
  for (const call of facts.calls)
    assertSpoken({ call, side: "banker", seat: 10, total: 0, over: 0, card: "TS", hand: 3, position: 200 });
  for (const card of facts.deck) assertSpoken({ call: "burn", card });
});

test("no hand is called with a zero", () => {
  for (const hand of facts.hands) [...hand.totals, ...hand.rulings, ...hand.result].forEach(assertSpoken);
  assert.equal(callText({ call: "shows", side: "player", total: 0 }), "Player shows Nothing.");
  assert.equal(callText({ call: "wins", side: "banker", total: 1, over: 0 }), "Banker wins, 1 over Nothing.");
});

test("a past hand is told as it was called", () => {
  for (const hand of facts.hands) assert.ok(callText(hand.result[0]).startsWith(outcomeText(hand)));
});

test("a call from a later release is passed over", () => {
  assert.equal(
    calledText({ calls: [{ call: "encore" }, { call: "place_bets" }], seats: [] }),
    "Place your bets.",
  );
});

test("every card has a name of its own", () => {
  assert.equal(new Set(facts.deck.map(cardName)).size, 52);
  assert.deepEqual(["AS", "TD"].map(cardName), ["ace of spades", "10 of diamonds"]);
});

test("amounts are exact, and a shortened one is never more than the truth", () => {
  assert.deepEqual([2375, 950, 123_456_700].map(chips), ["23.75", "9.50", "1,234,567"]);
  assert.deepEqual(
    [500, -500, 0].map((net) => signed(net)),
    ["+5", "−5", "±0"],
  );
  assert.deepEqual([99_900, 199_900, 99_999_900].map(brief), ["999", "1.99K", "999K"]);
});

test("an amount is as exact as its room allows", () => {
  assert.deepEqual(
    [8, 5, 4].map((room) => within(229_175, room)),
    ["2,291.75", "2.29K", "2.2K"],
  );
  for (let amount = 25; amount < 1e14; amount = amount * 3 + 5) assert.ok(within(amount, 4).length <= 4);
});

test("a guest hears of winners first, then pushes and losses", () => {
  const wagers = [
    { bet: "player_pair", stake: 100, returned: 0, commission: 0 },
    { bet: "banker", stake: 10_000, returned: 10_000, commission: 0 },
    { bet: "tie", stake: 100, returned: 900, commission: 0 },
  ];
  assert.equal(wagersText(wagers), "1 on Tie wins 8. 100 on Banker comes back. 1 on Player pair loses.");
});

test("a guest is called by name, and a seat that is empty by now by its number", () => {
  const called = (call, seat) => calledText(snapshot({ calls: [{ call, seat, side: "banker" }] }));
  for (const call of ["has_shoe", "shoe_passes", "cut_please", "cards_to"]) {
    assert.match(called(call, 1), /Mei/);
    assert.doesNotMatch(called(call, 1), /seat/i);
    assert.match(called(call, 7), /seat 7/i);
  }
});

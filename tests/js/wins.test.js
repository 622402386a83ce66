import assert from "node:assert/strict";
import { test } from "node:test";

import { houseReaction } from "../../static/js/state/reactions.js";
import { biggestWinner, runAfter, winOf } from "../../static/js/state/wins.js";

const bet = (bet, stake, returned) => ({ bet, stake, returned, commission: 0 });
const hand = (bets, more = {}) => ({
  hand: 5,
  player: ["4S", "2H"],
  banker: ["4D", "3C"],
  winner: "banker",
  reversed: false,
  bets,
  ...more,
});
const [WON, LOST, PUSHED] = [195, 0, 100].map((returned) => hand([bet("banker", 100, returned)]));

test("a hand that did not gain on balance is no win, whatever won in it", () => {
  assert.equal(winOf(hand([bet("player", 2000, 0), bet("banker_pair", 100, 1200)]), 4), null);
  assert.equal(winOf(hand([bet("player", 1100, 0), bet("banker_pair", 100, 1200)]), 4), null);
  assert.equal(winOf(PUSHED, 4), null);
  assert.equal(winOf({ ...WON, reversed: true }, 1), null);
});

test("the moment grows with a natural, a run and long odds", () => {
  assert.deepEqual(winOf(WON, 2), { net: 95, size: 1, cause: "plain" });
  assert.deepEqual(winOf({ ...WON, banker: ["4D", "5C"] }, 1), { net: 95, size: 2, cause: "natural" });
  assert.deepEqual(winOf(WON, 3), { net: 95, size: 2, cause: "run", wins: 3 });
  assert.equal(winOf(WON, 5).size, 3);
  const tied = hand([bet("banker", 100, 100), bet("tie", 10, 90)], { winner: "tie" });
  assert.deepEqual(winOf(tied, 1), { net: 80, size: 3, cause: "long_odds", bet: "tie" });
});

test("a run goes on through a push, and ends with a loss or a hand that was not seen", () => {
  const [run, you] = [
    { tag: 7, hand: 4, wins: 2 },
    { tag: 7, last_played: { hand: 4 } },
  ];
  assert.deepEqual(
    [WON, PUSHED, LOST].map((played) => runAfter(run, you, played).wins),
    [3, 2, 0],
  );
  assert.equal(runAfter({ ...run, hand: 3 }, you, WON).wins, 1);
  assert.equal(runAfter({ ...run, tag: 8 }, you, WON).wins, 1);
});

test("house guests react now and then, and never cheer a person who lost", () => {
  const seats = [
    { tag: 1, house: null },
    { tag: 2, house: "steady" },
  ];
  const said = (person, house) =>
    Array.from({ length: 30 }, (_, hand) => {
      const payouts = [person, house].map((returned, index) => ({
        tag: index + 1,
        stake: 5,
        returned,
        owed: 0,
      }));
      return houseReaction({ hand, payouts, player_total: 6, banker_total: 7 }, seats)?.reaction;
    }).filter(Boolean);
  assert.deepEqual(said(10, 10), Array(10).fill("nice_hand"));
  assert.deepEqual(said(0, 10), Array(10).fill("thanks"));
  assert.deepEqual(said(0, 0), Array(10).fill("so_close"));
});

test("a TV names the person who gained most on balance, and no house guest", () => {
  const seats = [{ tag: 1 }, { tag: 2 }, { tag: 3, house: "steady" }];
  const paid = (tag, stake, returned) => ({ tag, stake, returned, owed: 0 });
  const payouts = [paid(1, 10, 120), paid(1, 100, 0), paid(2, 20, 40), paid(3, 500, 1000)];
  assert.deepEqual(biggestWinner(payouts, seats), { guest: seats[1], net: 20 });
  assert.equal(biggestWinner(payouts.slice(1, 2), seats), undefined);
});

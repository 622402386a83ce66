import assert from "node:assert/strict";
import { test } from "node:test";

import { missedText } from "../../static/js/words/missed.js";
import { snapshot } from "./snapshot.js";

const won = { bet: "banker", stake: 2500, returned: 4875, commission: 125 };
const lost = (bet) => ({ bet, stake: 500, returned: 0, commission: 0 });
const played = { hand: 3, player: ["2S", "3D"], banker: ["8H", "QC"], winner: "banker", bets: [won] };
const RIDING = { tag: 1, hand: 3 };

const table = (last, more = {}) =>
  snapshot({ hand: 5, you: { seat: 1, tag: 1, last_played: last }, ...more });

test("many bets are told in brief, and a reversal is not left out", () => {
  const bets = [won, lost("tie"), lost("player_pair")];
  assert.equal(
    missedText(RIDING, table({ ...played, bets, reversed: true })),
    "Hand 3: Banker wins, 8 over 5. 3 bets, +13.75 in all. Won: Banker. " +
      "The host has reversed hand 3: −13.75 to you.",
  );
});

test("bets that were never settled are said to have come back, once their hand is over", () => {
  const back = "Your bets on hand 3 were not played. The chips came back.";
  for (const last of [null, { ...played, hand: 2 }]) {
    assert.equal(missedText(RIDING, table(last)), back);
    assert.equal(missedText(RIDING, table(last, { hand: 3, phase: "shuffling" })), back);
    assert.equal(missedText(RIDING, table(last, { hand: 3, phase: "dealing" })), "");
  }
});

test("nothing is told of a result that is on show, was seen, or is another guest's", () => {
  assert.equal(missedText(RIDING, table(played, { hand: 3, phase: "paying", result: played })), "");
  assert.equal(missedText({}, table(played)), "");
  assert.equal(missedText({ tag: 2, hand: 3 }, table(played)), "");
});

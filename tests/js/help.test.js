import assert from "node:assert/strict";
import { test } from "node:test";

import { helpText } from "../../static/js/words/help.js";

const help = (side, player, banker = "") =>
  helpText({ player: player.split(" ").filter(Boolean), banker: banker.split(" ").filter(Boolean) }, side);

test("a second card is told what makes a natural", () => {
  assert.equal(help("player", "4S"), "A 4 or a 5 makes a natural.");
  assert.equal(help("banker", "4S 2H", "KD"), "An 8 or a 9 makes a natural.");
  assert.equal(help("player", "8S"), "An ace, a 10 or a picture makes a natural.");
  assert.equal(help("player", "9S"), "A 9, a 10 or a picture makes a natural.");
});

test("a third card cannot make a natural", () => {
  assert.equal(help("player", "4S KH", "3D KD"), "A 4 or a 5 makes 8 or 9.");
});

test("against a natural, only what wins or ties is a help", () => {
  assert.equal(help("banker", "8S KH"), "Banker needs a natural 9 to win.");
  assert.equal(help("banker", "9S KH"), "Banker needs a natural 9 to tie.");
  assert.equal(help("banker", "8S KH", "4D"), "A 5 wins for Banker. A 4 ties.");
  assert.equal(help("banker", "9S KH", "9D"), "Only a 10 or a picture ties.");
});

test("the last card is told exactly what wins, whatever the totals", () => {
  const ranks = "KA23456789";
  const named = (words) =>
    new Set([...words.replace("ace", "1").matchAll(/\d+/g)].map(([figure]) => Number(figure) % 10));
  for (let player = 0; player < 10; player++) {
    for (let banker = 0; banker < 7; banker++) {
      const text = help("banker", `KS KH ${ranks[player]}D`, `${ranks[banker]}C KC`);
      const listed = named(text.includes("wins") ? text.split("wins")[0] : "");
      for (let value = 0; value < 10; value++)
        assert.equal(listed.has(value) !== text.startsWith("Anything"), (banker + value) % 10 > player, text);
    }
  }
});

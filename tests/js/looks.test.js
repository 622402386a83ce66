import assert from "node:assert/strict";
import { test } from "node:test";

import { lookOf, numberOf, OPTIONS } from "../../static/js/state/looks.js";
import { skinOf, tintOf } from "../../static/js/views/people/portrait.js";
import { DRESSES, EXTRAS, FACES, HAIRS } from "../../static/js/views/people/wardrobe.js";

const tags = (count) => Array.from({ length: count }, (_, index) => index + 1);

test("each feature has its own hex digit, so stored numbers keep their meaning", () => {
  const look = { tint: 11, skin: 6, hair: 15, dye: 4, extra: 3, dress: 2, face: 1 };
  assert.deepEqual(lookOf({ tag: 9, portrait: 0x1234f6b }), look);
  assert.equal(numberOf(look), 0x1234f6b);
});

test("a chosen number counts even if it is zero, and a missing one is made from the tag", () => {
  assert.equal(numberOf(lookOf({ tag: 9, portrait: 0 })), 0);
  assert.deepEqual(lookOf({ tag: 9, portrait: null }), lookOf({ tag: 9 }));
  assert.notEqual(numberOf(lookOf({ tag: 9 })), 0);
});

test("any number and any tag give features that exist, and a number that can be saved", () => {
  const numbers = [...tags(3000), ...tags(15).map((digit) => digit * 0x1111111), 2 ** 31 - 1];
  for (const guest of numbers.flatMap((n) => [{ tag: n }, { tag: 1, portrait: n }])) {
    const look = lookOf(guest);
    for (const [name, count] of Object.entries(OPTIONS)) assert.ok(look[name] >= 0 && look[name] < count);
    assert.ok(numberOf(look) < 2 ** 31);
    assert.deepEqual(lookOf({ tag: 1, portrait: numberOf(look) }), look);
  }
});

test("every option has a drawing", () => {
  const { hair, extra, dress, face } = OPTIONS;
  assert.deepEqual([HAIRS.length, EXTRAS.length, DRESSES.length, FACES.length], [hair, extra, dress, face]);
});

test("any twelve guests in a row have twelve colours", () => {
  for (const first of tags(30)) {
    assert.equal(new Set(tags(12).map((step) => tintOf({ tag: first + step }))).size, 12);
  }
});

test("the first sixty guests differ from each other in four features or more", () => {
  const looks = tags(60).map((tag) => lookOf({ tag }));
  looks.forEach((one, index) => {
    for (const other of looks.slice(index + 1)) {
      assert.ok(Object.keys(OPTIONS).filter((name) => one[name] !== other[name]).length >= 4);
    }
  });
});

test("a house guest has the house's colours, whatever its number", () => {
  const guest = { tag: 3, portrait: 5, house: "chop" };
  assert.deepEqual([tintOf(guest), skinOf(guest)], ["house", "house"]);
});

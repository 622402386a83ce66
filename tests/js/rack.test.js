import assert from "node:assert/strict";
import { test } from "node:test";

import { chipsFor, rackFor } from "../../static/js/state/rack.js";

const rack = (minimum, maximum) =>
  rackFor({ minimum: minimum * 100, maximum: maximum * 100 }).map((chip) => chip / 100);

test("the usual limits get the usual chips", () => {
  assert.deepEqual(rack(5, 500), [1, 5, 25, 100, 500]);
  assert.deepEqual(rack(100, 10_000), [25, 100, 500, 1000, 5000]);
  assert.deepEqual(rack(1, 1), [1]);
});

test("any rack rises through at most five chips, with the minimum and a smaller one", () => {
  const limits = [1, 2, 5, 7, 25, 99, 100, 1234, 25_000, 1e6, 5e8, 1e9];
  for (const minimum of limits) {
    for (const maximum of limits.filter((limit) => limit >= minimum)) {
      const chips = rack(minimum, maximum);
      assert.ok(chips.includes(minimum) && chips.length <= 5 && chips.at(-1) <= maximum);
      assert.ok(minimum === 1 || chips[0] < minimum);
      assert.deepEqual(
        chips,
        [...new Set(chips)].sort((a, b) => a - b),
      );
    }
  }
});

test("a pile is the fewest chips that make its amount, largest first", () => {
  assert.deepEqual(chipsFor(13_700), [10_000, 2500, 500, 500, 100, 100]);
  assert.deepEqual(chipsFor(95), [100]);
});

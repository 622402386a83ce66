import assert from "node:assert/strict";
import { test } from "node:test";

import { amountOf, foldOf, gripOf } from "../../static/js/views/pieces/fold.js";

const figures = (css) => [...css.matchAll(/-?[\d.]+/g)].map(Number);
const GRIPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].filter((y) => x || y).map((y) => [x, y]));

test("a finger lifts the edge or the corner that it moves away from", () => {
  assert.deepEqual(gripOf(2, -20), { edge: "bottom" });
  assert.deepEqual(gripOf(-20, 3), { edge: "right" });
  assert.deepEqual(gripOf(-14, -20), { edge: "bottom", corner: "right" });
  assert.deepEqual(gripOf(20, 14), { edge: "left", corner: "top" });
});

test("a full bend never takes more than the card's own size, and going back undoes it", () => {
  for (const [x, y] of GRIPS) {
    assert.ok(amountOf(gripOf(x, y), x * 0.8, y * 0.8 * 1.4) >= 0.999);
    assert.ok(amountOf(gripOf(x, y), -x, -y) < 0);
  }
});

test("the lifted part meets the back exactly at the fold", () => {
  for (const [x, y] of GRIPS) {
    for (const amount of [0, 0.4, 1]) {
      const fold = foldOf(gripOf(x, y), amount);
      const inWidths = ([left, top]) => [left / 100 - 0.5, (top / 100 - 0.5) * 1.4];
      const crease = (name) => [0, 2].map((at) => inWidths(figures(fold[name]).slice(at, at + 2)));
      const [right, down, turn] = figures(fold["--over"]);
      const laidOver = crease("--lifted").map(([px, py]) => [
        px * Math.cos(turn) - py * Math.sin(turn) + right / 100,
        px * Math.sin(turn) + py * Math.cos(turn) + (down / 100) * 1.4,
      ]);
      for (const [px, py] of laidOver)
        assert.ok(crease("--flat").some(([qx, qy]) => Math.hypot(px - qx, py - qy) < 0.002));
    }
  }
});

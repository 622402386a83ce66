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

/** Where a CSS transform takes a point, in card widths. Its percentages are of `size`. */
function carry(transform, size, point) {
  return [...transform.matchAll(/(\w+)\(([^)]*)\)/g)].reduceRight(([x, y], [, name, given]) => {
    const [a, b = 0] = figures(given);
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((a * Math.PI) / 180));
    if (name === "rotate") return [x * cos - y * sin, x * sin + y * cos];
    return name === "scaleX" ? [x * a, y] : [x + (a * size[0]) / 100, y + (b * size[1]) / 100];
  }, point);
}

test("the face meets its own back at the fold, in the curl's shadow, and nothing lies beyond it", () => {
  const CARD = [1, 1.4];
  for (const [x, y] of GRIPS) {
    for (const amount of [0.1, 0.4, 1]) {
      const { sheet, flap, curl } = foldOf(gripOf(x, y), amount);
      for (const across of [-0.5, 0.3]) {
        const onFace = carry(curl, CARD, [0, across]);
        const onBack = carry(flap, CARD, onFace);
        assert.ok(Math.hypot(onBack[0] + onFace[0], onBack[1] - onFace[1]) < 0.002);
        assert.ok(Math.abs(carry(sheet, CARD, onBack)[0]) < 0.002);
      }
    }
  }
});

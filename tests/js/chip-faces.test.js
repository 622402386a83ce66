import assert from "node:assert/strict";
import test from "node:test";

import { onChip, TOO_LONG_FOR_A_CHIP, within } from "../../static/js/words/amounts.js";

test("a chip's face is exact up to the amount that its spot spells out", () => {
  assert.deepEqual(
    [1000, 1020, 1025, 10_250, 25_000].map((stake) => onChip(stake * 100)),
    ["1K", "1,020", "1,025", "10250", "25K"],
  );
  for (let stake = 1; stake * 100 < TOO_LONG_FOR_A_CHIP; stake += 7) {
    const face = onChip(stake * 100);
    assert.ok(face.length <= 5);
    assert.equal(Number(face.replace(",", "").replace("K", "000")), stake);
  }
  assert.equal(within(102_000, 4), "1020");
});

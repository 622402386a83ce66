import assert from "node:assert/strict";
import { test } from "node:test";
import { waitMs } from "../../static/js/net/retrying.js";

/** @param {number} code */
const ranges = (code) =>
  [0, 1, 2, 5000].map((failures) => [0, 1].map((c) => waitMs(code, failures, c) / 1000).join(" to "));

test("the wait for a full house doubles, up to about half a minute", () => {
  assert.deepEqual(ranges(4413), ["4 to 8", "8 to 16", "16 to 32", "16 to 32"]);
});

test("a guest whose process is stopping, or whose line is lost, is soon back", () => {
  assert.deepEqual(ranges(4503), Array(4).fill("0.1 to 2"));
  assert.deepEqual(ranges(1006), ["0.125 to 0.25", "0.25 to 0.5", "0.5 to 1", "1.5 to 3"]);
});

/** The Stickperson moves with each call. The Base Dealers move as they pay, in seats/payout.js. */

import { find, mayMove, set } from "../parts/dom.js";

const A_CALL_MS = 1300;

/** @type {Map<string, ReturnType<typeof setTimeout>>} */
const resting = new Map();

/** @param {"low" | "stick" | "high"} post @param {number} milliseconds */
export function work(post, milliseconds) {
  const figure = find(`.crew .${post}`);
  set(figure, { "data-working": true });
  clearTimeout(resting.get(post));
  resting.set(
    post,
    setTimeout(() => set(figure, { "data-working": false }), milliseconds),
  );
}

/** @returns {import("../../pages/room.js").View} */
export const crew = () => ({
  hear({ type }) {
    if (type === "call" && mayMove()) work("stick", A_CALL_MS);
  },
});

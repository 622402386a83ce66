/** How long to wait before opening a socket again. */

const LONGEST_BACK_OFF_MS = 3000;
const NO_ROOM = 4413;
// Even a refusal costs a full house something, so a crowd at its door must knock less and less.
const NO_ROOM_DOUBLINGS = 2;

/** @type {Record<number, [number, number]>} The least and most to wait when the house asks for room. */
export const WAITS_MS = { 4409: [4000, 8000], 4413: [4000, 8000], 4429: [4000, 8000], 4503: [100, 2000] };

/**
 * @param {number} code The socket's, as it closed.
 * @param {number} failures Before this one, since the last snapshot.
 * @param {number} chance From 0 to 1, so that a whole room does not come back in the same instant.
 */
export function waitMs(code, failures, chance) {
  const backOff = Math.min(250 * 2 ** failures, LONGEST_BACK_OFF_MS);
  const [least, most] = WAITS_MS[code] ?? [backOff / 2, backOff];
  const times = code === NO_ROOM ? 2 ** Math.min(failures, NO_ROOM_DOUBLINGS) : 1;
  return times * (least + chance * (most - least));
}

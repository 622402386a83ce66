/** The ring that counts down to the close of bets, by the server's clock. */

import { findAll, set, write } from "../parts/dom.js";

const URGENT_SECONDS = 5;
const TICK_MS = 200;

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function countdown(room) {
  const rings = findAll(".ring");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function draw() {
    const { closes_at, table } = room.state;
    clearTimeout(timer);
    for (const ring of rings) set(ring, { hidden: closes_at === null });
    if (closes_at === null) return;
    const left = Math.min(Math.max((closes_at - room.connection.now()) / 1000, 0), table.betting_seconds);
    const seconds = Math.ceil(left);
    for (const ring of rings) {
      write(ring, seconds < 100 ? String(seconds) : `${Math.ceil(seconds / 60)}′`);
      set(ring, { "data-urgent": seconds <= URGENT_SECONDS });
      ring.style.setProperty("--left", String(left / table.betting_seconds));
    }
    timer = setTimeout(draw, TICK_MS);
  }
  return { draw };
}

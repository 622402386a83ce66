/** The ring that counts down to the close of bets, by the server's clock. */

import { pgettext } from "../../words/i18n.js";
import { find, set, write } from "../parts/dom.js";

const URGENT_SECONDS = 5;
const TICK_MS = 200;

/** @param {number} seconds */
const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function countdown(room) {
  const ring = find(".ring");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function draw() {
    const { closes_at, table } = room.state;
    clearTimeout(timer);
    set(ring, { hidden: closes_at === null });
    if (closes_at === null) return;
    const left = Math.min(Math.max((closes_at - room.connection.now()) / 1000, 0), table.betting_seconds);
    const seconds = Math.ceil(left);
    write(ring, seconds < 60 ? String(seconds) : clockText(seconds));
    set(ring, {
      "data-unit": seconds < 60 && pgettext("short for seconds", "s"),
      "data-urgent": seconds <= URGENT_SECONDS,
    });
    ring.style.setProperty("--left", (left / table.betting_seconds).toFixed(3));
    timer = setTimeout(draw, TICK_MS);
  }
  return { draw };
}

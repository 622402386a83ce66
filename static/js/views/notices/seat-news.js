/** Tells a guest what became of their seat, or of their place in the queue. */

import { me, placeInQueue } from "../../state/guests.js";
import { recall, remember } from "../../state/remembered.js";
import { queueLeftText, stoodUpText, unseatedText } from "../../words/seating.js";
import { announce } from "../calls/announcer.js";
import { set } from "../parts/dom.js";
import { buzz } from "./nudge.js";

/** @import { Heard } from "../../net/connection.js" */
/** @import { State } from "../../state/table.js" */

/** @param {string} slug */
const queuedAt = (slug) => `queued.${slug}`;

/** @param {Heard} message @param {State} before @param {State} after */
function seatLostText(message, before, { you }) {
  const { type } = message;
  if (type === "seat" && message.seat === before.you.seat)
    return stoodUpText(message.reason, Boolean(me(before)?.stands_at));
  const missed = type === "snapshot" && before.version < message.version;
  return missed && me(before) && you.tag && !you.seat
    ? stoodUpText(you.elsewhere ? "elsewhere" : "away")
    : "";
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function seatNews(room) {
  // Remembered, since a wait can end while the page is closed, or at another table of the night.
  let queued = recall(queuedAt(room.slug), false);
  let witnessed = false;

  /** @param {boolean} now */
  function setQueued(now) {
    if (queued !== now) remember(queuedAt(room.slug), (queued = now));
  }

  /** @param {State} state */
  function endWait(state) {
    setQueued(false);
    const { tag, elsewhere } = state.you;
    if (elsewhere) {
      remember(queuedAt(elsewhere), true);
      location.replace(`/tables/${elsewhere}/`);
    } else if (tag) {
      room.tell(queueLeftText(state, witnessed));
      if (me(state)) buzz();
    }
  }

  return {
    draw: (state) => set(document.body, { "data-queued": placeInQueue(state) > 0 }),
    hear(message, before, after) {
      const lost = seatLostText(message, before, after);
      // The final has its own news of who sits where.
      if (lost && !room.state.tournament?.final_table) room.tell(lost);
      if (placeInQueue(after)) setQueued(true);
      witnessed ||= message.type === "queue";
      // Only the frame's last message says where they have ended up.
      if (after !== room.state) return;
      if (queued && !placeInQueue(after)) endWait(after);
      else if (queued && witnessed) announce(unseatedText(after));
      witnessed = false;
    },
  };
}

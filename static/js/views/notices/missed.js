/** Tells a guest what became of bets that were settled while their page slept, or was closed. */

import { me, sum } from "../../state/guests.js";
import { recall, remember } from "../../state/remembered.js";
import { missedText } from "../../words/missed.js";

/** @import { Riding } from "../../words/missed.js" */

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function missed(room) {
  const key = `riding.${room.slug}`;
  /** @type {Riding} */
  let riding = {};
  // Not until a snapshot: what waited on the socket of a sleeping page goes by in an instant.
  let watching = false;
  document.addEventListener("visibilitychange", () => (watching = false));

  /** @param {Riding} latest */
  function keep(latest) {
    if (recall(key, riding).hand !== latest.hand) remember(key, latest);
    riding = latest;
  }

  return {
    hear(message, before, after) {
      const { type } = message;
      if (type === "snapshot" && !document.hidden) {
        watching = true;
        room.tell(missedText(recall(key, riding), after));
      }
      const staked = sum(me(after)?.bets ?? {}) > 0;
      const isOwn = "seat" in message && message.seat === before.you.seat;
      const takenBack = type === "bets" && isOwn && riding.hand === after.hand;
      const seenToEnd =
        watching && (["snapshot", "result", "void"].includes(type) || (type === "seat" && isOwn));
      if (staked) keep({ tag: after.you.tag, hand: after.hand });
      else if (takenBack || seenToEnd) keep({});
    },
  };
}

/** What a guest is told of having a seat, waiting for one and losing one. */

import { barred, me, placeInQueue, seatToOffer } from "../state/guests.js";
import { gettext, sentences } from "./i18n.js";

/** @import { State } from "../state/table.js" */

/** @param {State} state */
export function sitText(state) {
  if (placeInQueue(state)) return gettext("Leave the queue");
  return seatToOffer(state) ? gettext("Take a seat") : gettext("Queue for a seat");
}

/** @param {State} state */
export function barredText(state) {
  const reason = barred(state);
  if (reason === "final") return gettext("This is the final table. You are in the gallery.");
  if (reason === "locked") return gettext("The table is locked to newcomers.");
  return reason ? gettext("You have had your one entry in this tournament.") : "";
}

/** @param {State} state Of a guest with no seat here. */
export function unseatedText(state) {
  const [place, count] = [placeInQueue(state), state.queue.length];
  if (place && count > 1)
    return gettext("You are number %(place)s of %(count)s in the queue.", { place, count });
  if (place) return gettext("You are number %(place)s in the queue.", { place });
  if (state.you.elsewhere && barred(state) !== "final") return gettext("Your seat is at another table.");
  if (barred(state)) return barredText(state);
  return count
    ? gettext("You are watching, with %(count)s in the queue.", { count })
    : gettext("You are watching.");
}

/**
 * @param {State} state Of a guest who was in the queue, and is not.
 * @param {boolean} witnessed Whether their page was open when that happened.
 */
export function queueLeftText(state, witnessed) {
  const seat = me(state)?.seat;
  if (seat) return gettext("Your wait is over: you have seat %(seat)s.", { seat });
  return sentences([
    witnessed
      ? gettext("You are out of the queue.")
      : gettext("You lost your place in the queue while you were away."),
    barredText(state),
  ]);
}

/**
 * @param {import("../types.js").SeatEvent["reason"]} reason The `seat` event's.
 * @param {boolean} [warned] Whether they had been told that the seat was wanted.
 */
export function stoodUpText(reason, warned = false) {
  /** @type {Record<string, string>} */
  const texts = {
    idle: warned
      ? gettext("Your seat has gone to a guest who was waiting. Your stack is kept.")
      : gettext("You were stood up after ten hands without a bet. Your stack is kept."),
    away: gettext("Your seat was given up while you were away. Your stack is kept."),
    host: gettext("The host has stood you up. Your stack is kept."),
    elsewhere: gettext("You and your stack have moved to another table."),
  };
  return (reason && texts[reason]) ?? "";
}

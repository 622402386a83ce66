/** The hand, told to a screen reader: every call and card, and this guest's own bets and result. */

import { payoutsTo } from "../../state/guests.js";
import { calledText } from "../../words/calls.js";
import { gettext } from "../../words/i18n.js";
import { betName, cardName } from "../../words/names.js";
import { heldText, wagersText } from "../../words/stakes.js";
import { find, html } from "../parts/dom.js";

const LINES_KEPT = 40;

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  const log = find(".announcer");
  log.append(html("p", {}, text));
  if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}

/** @param {import("../../types.js").BetsEvent} bets */
const betsHeard = ({ bets, ready }) => (ready ? gettext("You are ready.") : heldText(bets));

/** @returns {import("../../pages/room.js").View} */
export function announcer() {
  /** @type {string} Said after the call that follows the result. */
  let owed = "";
  return {
    hear(message, { you, paused }, after) {
      const { type } = message;
      if (type === "call" || type === "snapshot") {
        announce(calledText(after));
        announce(owed);
        owed = "";
      }
      // A snapshot follows, which tells of a pause.
      if (type === "clocks" && paused && !message.paused) announce(gettext("Play resumes."));
      if (type === "card")
        announce(
          gettext("%(side)s: %(card)s.", { side: betName(message.side), card: cardName(message.card) }),
        );
      if (type === "result") owed = wagersText(payoutsTo(message.payouts, you));
      if (type === "bets" && message.seat === you.seat) announce(betsHeard(message));
    },
  };
}

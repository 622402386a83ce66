/** The card that a tap on a guest brings up. It is no sheet, so that play goes on round it. */

import { guestAt, myTurn, stakesAt } from "../../state/guests.js";
import { chips, within } from "../../words/amounts.js";
import { gettext } from "../../words/i18n.js";
import { betName, guestName, tagIfNeeded } from "../../words/names.js";
import { putAt } from "../felt/geometry.js";
import { fill, find, html, set } from "../parts/dom.js";
import { portraitOf, tintOf } from "../people/portrait.js";

/** @import { State } from "../../state/table.js" */
/** @import { Seat } from "../../types.js" */

/** @param {string} kind @param {string} name @param {string} figure */
const line = (kind, name, figure) => html("p", { class: kind }, name, html("b", {}, figure));

/** @param {Seat} guest @param {State} state @param {string} status */
function contents(guest, state, status) {
  const facts = [gettext("Seat %(seat)s", { seat: guest.seat }), tagIfNeeded(state, guest), status];
  const bets = Object.entries(stakesAt(state, guest.seat));
  return [
    html(
      "header",
      {},
      portraitOf(guest),
      html("bdi", {}, guestName(guest)),
      html("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    line("funds", gettext("Stack"), within(guest.stack, 12)),
    guest.owed ? line("owed", gettext("Commission owed"), chips(guest.owed)) : "",
    html(
      "div",
      {},
      ...bets.map(([bet, stake]) => line(bet, betName(bet), within(stake, 7))),
      bets.length ? "" : gettext("No bet on this hand"),
    ),
  ];
}

/**
 * @param {import("../../pages/room.js").Room} room
 * @param {(guest: Seat, state: State) => string} statusOf
 */
export function guestCard(room, statusOf) {
  // A screen reader has all of it from the seat's own sentence.
  const card = html("div", { class: "guest-card", "aria-hidden": "true", hidden: true });
  find(".scene").append(card);
  /** @type {{seat: number, tag: number, turn: ReturnType<typeof myTurn>, phase: string} | null} */
  let shown = null;

  function close() {
    shown = null;
    set(card, { hidden: true });
  }

  /** @param {State} state */
  function draw(state) {
    if (!shown) return;
    const [guest, turn] = [guestAt(state, shown.seat), myTurn(state)];
    // It must not hide what the table now waits for, or shows.
    const overtaken = state.phase !== shown.phase || (turn && turn !== "bet" && turn !== shown.turn);
    if (guest?.tag !== shown.tag || overtaken) return close();
    const status = statusOf(guest, state);
    putAt(card, state, guest.seat);
    set(card, { hidden: false, "data-tint": tintOf(guest) });
    fill(card, [guest, status], () => contents(guest, state, status));
  }

  document.addEventListener("click", ({ target }) => {
    const keeping = `.tap-guard, .seat[data-seat="${shown?.seat}"]`;
    if (shown && !(target instanceof Element && target.closest(keeping))) close();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  return {
    draw,
    /** @param {Seat} guest */
    toggle({ seat, tag }) {
      if (shown?.tag === tag) return close();
      shown = { seat, tag, turn: myTurn(room.state), phase: room.state.phase };
      draw(room.state);
    },
  };
}

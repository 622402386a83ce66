/** The ten seats: each guest's portrait, name and stack. */

import { barred, guestAt, me, SEATS, squeezer, sum, waitedFor } from "../../state/guests.js";
import { chips, within } from "../../words/amounts.js";
import { gettext, sentences } from "../../words/i18n.js";
import { guestName, nameInText, tagIfNeeded } from "../../words/names.js";
import { barredText } from "../../words/seating.js";
import { betsText } from "../../words/stakes.js";
import { putAt } from "../felt/geometry.js";
import { fill, find, html, set, write } from "../parts/dom.js";
import { unlessPending } from "../parts/pending.js";
import { portraitOf, tintOf } from "../people/portrait.js";
import { takeSeat } from "../sheets/joining.js";
import { openSheet } from "../sheets/sheets.js";
import { guestCard } from "./guest-card.js";
import { isServing } from "./stakes.js";

/** @import { State } from "../../state/table.js" */
/** @import { Seat } from "../../types.js" */

/** @param {Seat} guest @param {State} state */
function statusOf(guest, state) {
  if (guest.house) return gettext("House");
  if (guest.away) return gettext("Away");
  if (guest.leaving) return gettext("Leaving");
  if (guest.stands_at) return gettext("Idle");
  if (guest.sitting_out) return gettext("Sitting out");
  return guest.ready && state.phase === "betting" ? gettext("Ready") : "";
}

/** @param {Seat} guest @param {State} state */
const statusInFull = (guest, state) => (guest.house ? gettext("House guest") : statusOf(guest, state));

/** @param {Seat} guest @param {State} state */
function describe(guest, state) {
  const status = statusInFull(guest, state);
  const who = [
    nameInText(state, guest),
    guest === me(state) ? gettext("(you)") : "",
    status && `(${status})`,
  ];
  return sentences([
    gettext("Seat %(seat)s: %(who)s, stack %(stack)s.", {
      seat: guest.seat,
      who: who.filter(Boolean).join(" "),
      stack: chips(guest.stack),
    }),
    sum(guest.bets) ? gettext("Bets: %(bets)s.", { bets: betsText(guest.bets) }) : "",
    guest.secret && !sum(guest.bets) ? gettext("Has bet in secret.") : "",
    guest.owed ? gettext("Owes %(chips)s in commission.", { chips: chips(guest.owed) }) : "",
    guest.seat === state.shoe.seat ? gettext("Has the shoe.") : "",
  ]);
}

/** @param {number} seat @param {State} state */
const describeFree = (seat, state) =>
  barred(state)
    ? gettext("Seat %(seat)s is free.", { seat })
    : gettext("Seat %(seat)s is free. Sit here.", { seat });

/** @param {Seat | undefined} guest @param {State} state */
function nameplate(guest, state) {
  if (!guest) return { name: !me(state) && !barred(state) ? gettext("Sit here") : "", tag: "" };
  return { name: guestName(guest), tag: tagIfNeeded(state, guest) };
}

/** @param {number} seat */
function seatElement(seat) {
  // The sentence says all that the rest shows, and more.
  const part = (/** @type {string} */ name) => html("span", { class: name, "aria-hidden": "true" });
  const parts = { medal: part("medal"), who: part("who"), stack: part("stack"), status: part("status") };
  const sentence = html("span", { class: "unseen" });
  const button = html("button", { class: "seat", "data-seat": seat }, ...Object.values(parts), sentence);
  return { seat, button, sentence, ...parts };
}

/** @param {ReturnType<typeof seatElement>} place @param {State} state @param {Seat[]} awaited */
function drawSeat({ seat, button, sentence, medal, who, stack, status }, state, awaited) {
  const guest = guestAt(state, seat);
  const mine = Boolean(guest) && guest === me(state);
  const { name, tag } = nameplate(guest, state);
  putAt(button, state, seat);
  fill(medal, [guest?.tag, guest?.portrait], () => [guest ? portraitOf(guest) : String(seat)]);
  fill(who, [name, tag, !guest], () =>
    guest ? [html("bdi", {}, name), tag && html("small", {}, tag)] : [name],
  );
  // A guest's own is the bar's to write, which knows what they are staking and what is being paid.
  set(stack, { "data-fact": mine && "stack" });
  if (!mine && !isServing(seat)) write(stack, guest ? within(guest.stack, 10) : "");
  write(status, guest ? statusOf(guest, state) : "");
  if (!isServing(seat)) write(sentence, guest ? describe(guest, state) : describeFree(seat, state));
  set(button, {
    "data-tint": guest && tintOf(guest),
    "data-free": !guest,
    "data-mine": mine,
    "data-house": Boolean(guest?.house),
    "data-absent": Boolean(guest?.away || guest?.sitting_out),
    "data-ready": Boolean(guest?.ready) && state.phase === "betting",
    "data-awaited": Boolean(guest && (awaited.includes(guest) || guest === squeezer(state))),
  });
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function seats(room) {
  const places = SEATS.map(seatElement);
  const card = guestCard(room, statusInFull);
  for (const { seat, button } of places) {
    button.addEventListener("click", () => {
      const guest = guestAt(room.state, seat);
      if (guest && guest === me(room.state)) openSheet("hands");
      else if (guest && !(guest.house && !me(room.state))) card.toggle(guest);
      else if (barred(room.state)) room.tell(barredText(room.state));
      else unlessPending(button, () => takeSeat(room, seat));
    });
    find(".seats").append(button);
  }
  return {
    draw(state) {
      const awaited = state.closes_at === null ? [] : waitedFor(state);
      for (const place of places) drawSeat(place, state, awaited);
      card.draw(state);
    },
  };
}

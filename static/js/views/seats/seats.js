/** The ten seats, and the chips that each has on the layout. */

import { barred, guestAt, me, payoutsAt, SEATS, squeezer, sum, waitedFor } from "../../state/guests.js";
import { netOf } from "../../state/table.js";
import { chips, signed, trend, within } from "../../words/amounts.js";
import { gettext, sentences } from "../../words/i18n.js";
import { betLetter, guestName, nameInText, tagIfNeeded } from "../../words/names.js";
import { barredText } from "../../words/seating.js";
import { betsText } from "../../words/stakes.js";
import { BANDS, CELLS, OTHER_BETS, onSmall, onWide, place, plateOnWide } from "../felt/geometry.js";
import { fill, find, html, set } from "../parts/dom.js";
import { unlessPending } from "../parts/pending.js";
import { chipElement } from "../pieces/chips.js";
import { takeSeat } from "../sheets/joining.js";

/** @import { State } from "../../state/table.js" */
/** @import { Bets, Seat } from "../../types.js" */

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
function describe(guest, state) {
  const status = guest.house ? gettext("House guest") : statusOf(guest, state);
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
    guest.owed ? gettext("Owes %(chips)s in commission.", { chips: chips(guest.owed) }) : "",
    guest.seat === state.shoe.seat ? gettext("Has the shoe.") : "",
  ]);
}

/** @param {number} seat @param {State} state */
const describeFree = (seat, state) =>
  barred(state)
    ? gettext("Seat %(seat)s is free.", { seat })
    : gettext("Seat %(seat)s is free. Sit here.", { seat });

/** @param {number} seat @param {Seat | undefined} guest @param {State} state */
function plate(seat, guest, state) {
  const number = html("span", { class: "number" }, String(seat));
  if (!guest) {
    const offered = !me(state) && !barred(state);
    return [number, html("span", { class: "who" }, offered ? gettext("Sit here") : gettext("Free"))];
  }
  const tag = tagIfNeeded(state, guest);
  return [
    number,
    html("span", { class: "who" }, html("bdi", {}, guestName(guest)), tag && html("small", {}, tag)),
    html("span", { class: "stack" }, within(guest.stack, 10)),
    html("span", { class: "status" }, statusOf(guest, state)),
  ];
}

/**
 * A seat's stake on one bet, where it lies on the wide table.
 * @param {number} seat
 * @param {string} bet
 * @param {number} stake
 */
export function pileOnFelt(seat, bet, stake) {
  const { band, chip } = CELLS[bet] ?? OTHER_BETS;
  const pile = html("span", { class: `pile ${band}-band`, "data-bet": bet }, chipElement(stake));
  return place(pile, onWide(seat, chip, (BANDS[band][0] + BANDS[band][1]) / 2), onSmall(seat, "stake"));
}

/**
 * The felt is printed for the classic bets, main ones first. All others make one pile.
 * @param {Bets} bets
 * @returns {[string, number][]}
 */
function piles(bets) {
  const printed = Object.keys(CELLS).filter((bet) => bet in bets);
  const others = sum(bets) - printed.reduce((total, bet) => total + bets[bet], 0);
  return Object.entries({
    ...Object.fromEntries(printed.map((bet) => [bet, bets[bet]])),
    ...(others ? { optional: others } : {}),
  });
}

/**
 * The small oval has room for one mark a seat: its main bet, and a plus for any others.
 * @param {number} seat
 * @param {Bets} bets
 */
function summary(seat, bets) {
  const [[bet, stake], ...others] = piles(bets);
  const text = `${betLetter(bet)} ${within(stake, 4)}${others.length ? "+" : ""}`;
  return place(
    html("span", { class: `summary ${bet}` }, text),
    onWide(seat, 0.38, 223),
    onSmall(seat, "stake"),
  );
}

/** @param {number} seat @param {number} net */
function takings(seat, net) {
  const element = html(
    "span",
    { class: `takings ${trend(net)}` },
    html("span", { class: "in-full" }, signed(net, 9)),
    html("span", { class: "in-brief" }, signed(net, 5)),
  );
  return place(element, onWide(seat, 0.5, BANDS.banker[0] + 16), onSmall(seat, "stake"));
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function seats(room) {
  const places = SEATS.map((seat) => {
    const button = place(
      html("button", { class: "seat", "data-seat": seat }),
      plateOnWide(seat),
      onSmall(seat, "seat"),
    );
    button.addEventListener("click", () => {
      const guest = guestAt(room.state, seat);
      if (guest && !(guest.house && !me(room.state))) room.tell(describe(guest, room.state));
      else if (barred(room.state)) room.tell(barredText(room.state));
      else unlessPending(button, () => takeSeat(room, seat));
    });
    const stakes = html("div", { "data-stakes": seat });
    find(".seats").append(button);
    find(".stakes").append(stakes);
    return { seat, button, stakes };
  });
  return {
    draw(state) {
      const awaited = state.closes_at === null ? [] : waitedFor(state);
      for (const { seat, button, stakes } of places) {
        const guest = guestAt(state, seat);
        const label = guest ? describe(guest, state) : describeFree(seat, state);
        fill(button, [label, !me(state)], () => {
          // The sentence says all that the plate shows, and more.
          const shown = plate(seat, guest, state);
          for (const part of shown) set(part, { "aria-hidden": "true" });
          return [...shown, html("span", { class: "unseen" }, label)];
        });
        set(button, {
          "data-free": !guest,
          "data-mine": Boolean(guest) && guest === me(state),
          "data-house": Boolean(guest?.house),
          "data-absent": Boolean(guest?.away || guest?.sitting_out),
          "data-ready": Boolean(guest?.ready) && state.phase === "betting",
          "data-awaited": Boolean(guest && (awaited.includes(guest) || guest === squeezer(state))),
        });

        const bets = guest?.bets ?? {};
        const paid = payoutsAt(state, seat);
        fill(stakes, [bets, paid], () => [
          ...piles(bets).map(([bet, stake]) => pileOnFelt(seat, bet, stake)),
          ...(sum(bets) ? [summary(seat, bets)] : []),
          ...(paid.length ? [takings(seat, netOf(paid))] : []),
        ]);
      }
    },
  };
}

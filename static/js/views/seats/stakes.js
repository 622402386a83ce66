/** The chips that each seat has on the layout, and what they came to. */

import { guestAt, payoutsAt, SEATS, stakesAt, sum } from "../../state/guests.js";
import { netOf } from "../../state/table.js";
import { signed, trend } from "../../words/amounts.js";
import { betLetter } from "../../words/names.js";
import { BANDS, CELLS, inBox, mark, OTHER_BETS, putAt } from "../felt/geometry.js";
import { fill, fillEach, find, html, set } from "../parts/dom.js";
import { tintOf } from "../people/portrait.js";
import { pileElement } from "../pieces/chips.js";

/** @import { Bets } from "../../types.js" */

/** @type {[string, number]} In place of the piles of a secret bet. */
const COVERED = ["covered", 0];

/** The felt is printed for the classic bets. All others make one pile. */
export const pileFor = (/** @type {string} */ bet) => (bet in CELLS ? bet : "optional");

/** Whether a Base Dealer is yet to finish with a seat's chips. */
export const isServing = (/** @type {number} */ seat) =>
  find(`[data-stakes="${seat}"]`).hasAttribute("data-serving");

/** @param {string} band */
const middleOf = (band) => (BANDS[band][0] + BANDS[band][1]) / 2;

/**
 * Main bets first.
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

/** @param {number} seat @param {[string, number]} pile */
function stakeElement(seat, [bet, amount]) {
  const { band, chip } = CELLS[bet] ?? OTHER_BETS;
  if (bet === COVERED[0]) {
    const cover = html("span", { class: "stake covered" }, html("span", { class: "cover" }, "?"));
    return mark(cover, "band", inBox(seat, 0.5, middleOf("plain")));
  }
  const letter = html("span", { class: "backs" }, betLetter(bet));
  const stake = html("span", { class: `stake ${bet}`, "data-bet": bet }, pileElement(amount), letter);
  return mark(stake, "band", inBox(seat, chip, middleOf(band)));
}

/** @returns {import("../../pages/room.js").View} */
export function stakes() {
  const boxes = SEATS.map((seat) => {
    const [chips, takings] = [html("div", { class: "staked" }), html("span", { class: "takings" })];
    const box = mark(
      html("div", { "data-stakes": seat }, chips, takings),
      "plain",
      inBox(seat, 0.5, middleOf("plain")),
    );
    find(".stakes").append(box);
    return { seat, box, chips, takings };
  });
  return {
    draw(state) {
      for (const { seat, box, chips, takings } of boxes) {
        const paid = payoutsAt(state, seat);
        const owner = guestAt(state, seat) ?? paid[0];
        putAt(box, state, seat);
        set(box, { "data-tint": owner && tintOf(owner), "data-settled": paid.length > 0 });
        const shown = piles(stakesAt(state, seat));
        const covered = !shown.length && guestAt(state, seat)?.secret;
        fillEach(chips, covered ? [COVERED] : shown, (pile) => stakeElement(seat, pile));
        if (isServing(seat)) continue;
        const net = netOf(paid);
        set(takings, {
          class: `takings ${trend(net)}`.trim(),
          hidden: !paid.length,
          "data-long": signed(net, 6).length > 5,
        });
        fill(takings, paid.length ? net : null, () =>
          paid.length
            ? [
                html("span", { class: "in-full" }, signed(net, 9)),
                html("span", { class: "in-brief" }, signed(net, 6)),
              ]
            : [],
        );
      }
    },
  };
}

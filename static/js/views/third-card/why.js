/** "Why that card?": a hand's cards, each draw in a sentence, and the cells of the chart that ruled. */

import { naturals, rulingsOf, rulingsSoFar } from "../../state/rulings.js";
import { SIDES, totalOf } from "../../state/totals.js";
import { outcomeText } from "../../words/calls.js";
import { gettext } from "../../words/i18n.js";
import { betName, totalName } from "../../words/names.js";
import { naturalText, rulingText } from "../../words/why.js";
import { action } from "../parts/actions.js";
import { fill, find, html, write } from "../parts/dom.js";
import { cardElement } from "../pieces/cards.js";
import { openSheet, sheet } from "../sheets/sheets.js";
import { lightChart } from "./chart.js";

/** @import { Cards, Winner } from "../../types.js" */

/** Whether the open sheet follows the hand being dealt. */
let following = false;

/** @param {Cards} cards */
export const bothSides = (cards) =>
  SIDES.map((side) =>
    html(
      "div",
      { class: `shown ${side}` },
      html("b", {}, `${betName(side)} ${cards[side].length > 1 ? totalName(totalOf(cards[side])) : ""}`),
      html("div", {}, ...cards[side].map((card) => cardElement(card))),
    ),
  );

/**
 * @param {number} number
 * @param {Cards} cards
 * @param {import("../../words/why.js").Ruling[]} rulings
 * @param {string} outcome
 */
function explain(number, cards, rulings, outcome) {
  const dialog = sheet("why");
  const said = [
    ...naturals(cards).map((side) => naturalText(side, totalOf(cards[side]))),
    ...rulings.map(rulingText),
  ];
  write(find("h2", dialog), gettext("Hand %(hand)s", { hand: number }));
  fill(find(".both-sides", dialog), [cards.player, cards.banker], () => bothSides(cards));
  fill(find(".reasons", dialog), [said, outcome], () =>
    [...said, outcome].filter(Boolean).map((text) => html("li", {}, text)),
  );
  lightChart(dialog, rulings);
}

/** @param {Cards & {hand: number, winner: Winner}} hand */
export function showPlayed(hand) {
  following = false;
  explain(hand.hand, hand, rulingsOf(hand), outcomeText(hand));
  openSheet("why", { over: true });
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function why(room) {
  const live = () => room.state.phase === "dealing" && rulingsSoFar(room.state).length > 0;
  const button = action("why", () => {
    const last = room.state.roads.bead.at(-1);
    if (!live()) return last && showPlayed(last);
    following = true;
    openSheet("why");
    room.redraw();
  });
  return {
    draw(state) {
      const last = state.roads.bead.at(-1);
      button({ shown: !state.squeeze && (state.phase === "dealing" ? live() : Boolean(last)) });
      if (!following || !sheet("why").open) return;
      if (live()) explain(state.hand, state.cards, rulingsSoFar(state), "");
      else if (last) showPlayed(last);
    },
  };
}

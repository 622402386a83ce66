/** The bet spots: what each pays, what the table has on it, and this guest's own chips. */

import { me, SEATS, stakesAt } from "../state/guests.js";
import { chips, within } from "../words/amounts.js";
import { gettext, sentences } from "../words/i18n.js";
import { betName } from "../words/names.js";
import { exampleText, paysText } from "../words/stakes.js";
import { chipElement } from "./chips.js";
import { chosenChip, mayBet } from "./controls.js";
import { fill, find, findAll, html, mayMove, offset, set, write } from "./dom.js";
import { takeSeat } from "./joining.js";
import { clink } from "./sound.js";

/** @import { Offer, Result } from "../types.js" */

const LEFT_TO_RIGHT = ["player_pair", "player", "tie", "banker", "banker_pair"];

/** @param {Result} result @param {string} bet */
const wins = ({ winner, pairs }, bet) => bet === winner || pairs.some((side) => bet === `${side}_pair`);

/**
 * A chip goes from the rack to the spot, and back again if it may not stay.
 * @param {HTMLElement} spot
 * @param {boolean} stays
 */
function toss(spot, stays) {
  const from = find(".rack :checked + .chip");
  if (!mayMove() || !from.offsetParent) return;
  const { x, y } = offset(from, find(".own", spot));
  const chip = from.parentElement?.appendChild(/** @type {HTMLElement} */ (from.cloneNode(true)));
  if (!chip) return;
  chip.classList.add("tossed");
  const there = { transform: `translate(${x}px, ${y}px)` };
  const frames = stays
    ? [{}, { ...there, opacity: 0.3 }]
    : [{}, { ...there, offset: 0.3 }, { ...there, offset: 0.55 }, {}];
  chip.animate(frames, { duration: stays ? 140 : 620, easing: "ease-out" }).onfinish = () => chip.remove();
}

/** @param {import("../pages/room.js").Room} room @returns {import("../pages/room.js").View} */
export function spots(room) {
  const element = find(".spots");

  /** @param {Offer} offer */
  function spotFor(offer) {
    const spot = html(
      "button",
      { class: `spot ${offer.bet}`, "data-bet": offer.bet, "data-do": `bet-${offer.bet}` },
      html("span", { class: "name" }, betName(offer.bet)),
      html(
        "span",
        { class: "pays" },
        html("span", {}, paysText(offer)),
        " ",
        html("span", {}, exampleText(offer)),
      ),
      html("span", { class: "all" }),
      html("span", { class: "own" }),
    );
    // The sentence says all that the spot shows, and more.
    for (const part of spot.children) set(part, { "aria-hidden": "true" });
    spot.append(html("span", { class: "unseen" }));
    spot.addEventListener("click", () => {
      if (!me(room.state)) return takeSeat(room);
      if (!mayBet(room)) return;
      const stays = room.slip.add(offer.bet, chosenChip());
      toss(spot, stays);
      if (stays) clink(room);
    });
    return spot;
  }

  return {
    draw(state) {
      const offers = [...state.table.bets].sort(
        (a, b) => LEFT_TO_RIGHT.indexOf(a.bet) - LEFT_TO_RIGHT.indexOf(b.bet),
      );
      fill(element, offers, () => offers.map(spotFor));
      const guest = me(state);
      const placed = guest ? stakesAt(state, guest.seat) : {};
      const wanted = state.phase === "betting" ? room.slip.bets : placed;
      findAll(".spot", element).forEach((spot, index) => {
        const { bet } = offers[index];
        const [own, short] = [wanted[bet] ?? 0, room.slip.shortBy(bet)];
        const all = SEATS.reduce((total, seat) => total + (stakesAt(state, seat)[bet] ?? 0), 0);
        const unconfirmed = own !== (placed[bet] ?? 0);
        const allText = all ? gettext("Table %(total)s", { total: within(all, 6) }) : "";
        const note = short ? gettext("Add %(more)s more", { more: within(short, 5) }) : allText;
        write(find(".all", spot), note);
        fill(find(".own", spot), own, () => (own ? [chipElement(own)] : []));
        const yours = unconfirmed
          ? gettext("Yours: %(stake)s, not placed yet.", { stake: chips(own) })
          : gettext("Yours: %(stake)s.", { stake: chips(own) });
        set(spot, {
          "data-short": short > 0,
          "data-unconfirmed": unconfirmed,
          "data-wins": Boolean(state.result && wins(state.result, bet)),
          "aria-disabled": Boolean(guest) && !mayBet(room) && "true",
        });
        const terms = `${betName(bet)}, ${paysText(offers[index])}, ${exampleText(offers[index])}.`;
        write(find(".unseen", spot), sentences([terms, own ? yours : "", note]));
      });
    },
  };
}

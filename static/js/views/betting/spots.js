/** The bet spots: what each pays, and this guest's own chips. */

import { me, stakesAt } from "../../state/guests.js";
import { chips, TOO_LONG_FOR_A_CHIP, within } from "../../words/amounts.js";
import { gettext, sentences } from "../../words/i18n.js";
import { betName } from "../../words/names.js";
import { exampleText, payLines, paysText, whatWins } from "../../words/stakes.js";
import { clink } from "../calls/sound.js";
import { chosenChip, mayBet } from "../controls/controls.js";
import { action, perform } from "../parts/actions.js";
import { fill, find, findAll, html, mayMove, offset, set, write } from "../parts/dom.js";
import { pileElement } from "../pieces/chips.js";
import { takeSeat } from "../sheets/joining.js";

/** @import { Offer } from "../../types.js" */

const LEFT_TO_RIGHT = ["player_pair", "player", "tie", "banker", "banker_pair"];

/** @param {Offer} offer */
const isOptional = ({ bet }) => !LEFT_TO_RIGHT.includes(bet);

/** @param {number} own @param {number} short Of the minimum. @param {number} goingBack */
function noteText(own, short, goingBack) {
  if (short) return gettext("Add %(more)s more", { more: within(short, 5) });
  if (goingBack) return gettext("Removing…");
  return own >= TOO_LONG_FOR_A_CHIP ? chips(own) : "";
}

/** @param {number} own @param {number} leaving @param {boolean} unconfirmed */
function yoursText(own, leaving, unconfirmed) {
  if (leaving) return gettext("Yours: %(stake)s, not taken back yet.", { stake: chips(leaving) });
  if (!own) return "";
  return unconfirmed
    ? gettext("Yours: %(stake)s, not placed yet.", { stake: chips(own) })
    : gettext("Yours: %(stake)s.", { stake: chips(own) });
}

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
  chip.animate(frames, { duration: stays ? 190 : 620, easing: "ease-out" }).onfinish = () => chip.remove();
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function spots(room) {
  const [element, figure] = [find(".spots"), find(".side-toggle b")];
  /** @type {Set<string>} */
  const explained = new Set();
  let onSideBets = false;
  const toggle = action("side-bets", () => {
    onSideBets = !onSideBets;
    room.redraw();
  });

  /** @param {Offer} offer */
  function spotFor(offer) {
    const spot = html(
      "button",
      {
        class: `spot ${isOptional(offer) ? "optional" : offer.bet}`,
        "data-bet": offer.bet,
        "data-do": `bet-${offer.bet}`,
      },
      html("span", { class: "name" }, betName(offer.bet)),
      html("span", { class: "all" }),
      html("span", { class: "pays" }, paysText(offer)),
      html("span", { class: "own" }),
    );
    set(spot, { title: [...payLines(offer), exampleText(offer)].join("\n") });
    // The sentence says all that the spot shows, and more.
    for (const part of spot.children) set(part, { "aria-hidden": "true" });
    spot.append(html("span", { class: "unseen" }));
    spot.addEventListener("click", () => {
      if (!me(room.state)) return takeSeat(room);
      if (!room.online) return room.tell(gettext("The connection is lost. Reconnecting…"));
      if (!mayBet(room)) return;
      // A spot has no room to say what wins, so its first chip does.
      if (isOptional(offer) && !explained.has(offer.bet)) room.tell(whatWins(offer));
      explained.add(offer.bet);
      const stays = room.slip.add(offer.bet, chosenChip());
      toss(spot, stays);
      if (stays) clink(room);
    });
    return spot;
  }

  return {
    draw(state) {
      const optional = state.table.bets.filter(isOptional);
      const offers = [
        ...LEFT_TO_RIGHT.flatMap((key) => state.table.bets.filter(({ bet }) => bet === key)),
        ...optional,
      ];
      fill(element, offers, () => offers.map(spotFor));
      const guest = me(state);
      const placed = guest ? stakesAt(state, guest.seat) : {};
      const wanted = state.phase === "betting" ? room.slip.bets : placed;
      onSideBets &&= optional.length > 0;
      toggle({ shown: optional.length > 0, pressed: onSideBets });
      set(document.body, { "data-side-bets": onSideBets });
      const unseen = offers.filter((offer) => isOptional(offer) !== onSideBets);
      const onThem = unseen.reduce((total, { bet }) => total + (wanted[bet] ?? 0), 0);
      const { unconfirmed } = room.slip;
      write(figure, onThem ? within(onThem, 5) : "");
      set(figure, { "data-unconfirmed": unseen.some(({ bet }) => unconfirmed.has(bet)) });
      findAll(".spot", element).forEach((spot, index) => {
        const { bet } = offers[index];
        const [own, short] = [wanted[bet] ?? 0, room.slip.shortBy(bet)];
        // A chip that is being taken back stays in sight until it has been.
        const leaving = own ? 0 : (placed[bet] ?? 0);
        const note = noteText(own, short, Math.max((placed[bet] ?? 0) - own, 0));
        write(find(".all", spot), note);
        fill(find(".own", spot), own || leaving, () => (own || leaving ? [pileElement(own || leaving)] : []));
        set(spot, {
          "data-short": short > 0,
          "data-unconfirmed": unconfirmed.has(bet),
          "data-leaving": leaving > 0,
          "data-wins": Boolean(state.result?.winning_bets.includes(bet)),
          "aria-disabled": Boolean(guest) && !mayBet(room) && "true",
        });
        const terms = `${betName(bet)}, ${paysText(offers[index])}, ${exampleText(offers[index])}.`;
        write(find(".unseen", spot), sentences([terms, yoursText(own, leaving, unconfirmed.has(bet)), note]));
      });
    },
    hear({ type }) {
      // Each hand opens on the main bets.
      if (type === "betting" && onSideBets) perform("side-bets");
    },
  };
}

/** The shoe: it slides along the rail to its holder, who deals from it or passes it. */

import { attending, holdsShoe, me, myTurn, SEATS } from "../../state/guests.js";
import { gettext } from "../../words/i18n.js";
import { onSmall, onWide, place, wideScreen } from "../felt/geometry.js";
import { action, perform } from "../parts/actions.js";
import { find, mayMove, set, write } from "../parts/dom.js";

const SLIDE_MS = 450;
const EACH_SEAT_MS = 150;

/** @param {number} seat */
const placesOf = (seat) => ({ wide: onWide(seat, 0.81, 224), small: onSmall(seat, "shoe") });

/**
 * Counter-clockwise, by way of every seat between.
 * @param {HTMLElement} element
 * @param {number} from
 * @param {number} to
 */
function slide(element, from, to) {
  const round = [...SEATS, ...SEATS].slice(SEATS.indexOf(from));
  const frames = round.slice(0, round.indexOf(to) + 1).map((seat) => {
    const { x, y } = placesOf(seat)[wideScreen.matches ? "wide" : "small"];
    return { left: `${x}%`, top: `${y}%` };
  });
  element.animate(frames, { duration: SLIDE_MS + EACH_SEAT_MS * frames.length, easing: "ease-in-out" });
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function shoe(room) {
  const element = find(".shoe");
  const [cutCard, commitment] = [find(".cut-card"), find(".flags .commitment")];
  const draw = action("draw", () => room.ask("draw", { hand: room.state.hand }));
  const pass = action("pass", () => room.ask("pass_shoe", { hand: room.state.hand }));
  // A holder who reaches for the shoe while bets are open wants to get on with it.
  element.addEventListener("click", () => holdsShoe(room.state) && perform("draw", "ready"));
  return {
    draw(state) {
      const { seat } = state.shoe;
      const at = seat === null ? { wide: { x: 62, y: 17 }, small: placesOf(SEATS[0]).small } : placesOf(seat);
      place(element, at.wide, at.small);
      set(element, { hidden: false, "data-seat": seat, "data-mine": holdsShoe(state) });
      draw({ shown: myTurn(state) === "draw" });
      const someoneElse = state.seats.some((guest) => guest !== me(state) && attending(guest));
      pass({ shown: state.phase === "betting" && !state.paused && holdsShoe(state) && someoneElse });
      const rehearsing = state.table.rehearsal && state.shoe.number === 1;
      set(find(".flags .rehearsal"), { hidden: !rehearsing });
      // On show from before the shoe's first bet until its first cards.
      const unplayed = !state.roads.bead.length && !state.dealt.player && !rehearsing;
      set(commitment, { hidden: !unplayed, title: state.shoe.commitment });
      write(commitment, gettext("Commitment %(start)s", { start: state.shoe.commitment.slice(0, 8) }));
      set(cutCard, { hidden: !state.supply.cut_card });
      write(cutCard, state.supply.last_hand ? gettext("Last hand") : gettext("Cut card"));
    },
    hear(message, before) {
      const seat = message.type === "shoe" && message.seat;
      if (seat && before.shoe.seat && mayMove()) slide(element, before.shoe.seat, seat);
    },
  };
}

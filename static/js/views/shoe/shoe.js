/** The shoe: it slides along the rail to its holder, who deals from it or passes it. */

import { attending, holdsShoe, me, myTurn, SEATS } from "../../state/guests.js";
import { gettext } from "../../words/i18n.js";
import { inBox, putAt } from "../felt/geometry.js";
import { action, perform } from "../parts/actions.js";
import { find, mayMove, offset, set, write } from "../parts/dom.js";

const SLIDE_MS = 450;
const EACH_SEAT_MS = 150;

const WITH_THE_CREW = { x: 1010, y: 166 };

/** @param {number} seat */
const guestIn = (seat) => find(`.seat[data-seat="${seat}"] .medal`);

/**
 * Counter-clockwise, by way of every seat between.
 * @param {HTMLElement} element
 * @param {number} from
 * @param {number} to
 */
function slide(element, from, to) {
  const round = [...SEATS, ...SEATS].slice(SEATS.indexOf(from));
  const frames = round.slice(0, round.indexOf(to) + 1).map((seat) => {
    const { x, y } = offset(guestIn(to), guestIn(seat));
    return { transform: `translate(${x}px, ${y}px)` };
  });
  element.animate(frames, { duration: SLIDE_MS + EACH_SEAT_MS * frames.length, easing: "ease-in-out" });
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function shoe(room) {
  const element = find(".shoe");
  const [cutCard, seal] = [find(".cut-card"), find(".shoe-seal")];
  const draw = action("draw", () => room.ask("draw", { hand: room.state.hand }));
  const pass = action("pass", () => room.ask("pass_shoe", { hand: room.state.hand }));
  // A holder who reaches for the shoe while bets are open wants to get on with it.
  element.addEventListener("click", () => holdsShoe(room.state) && perform("draw", "ready"));
  return {
    draw(state) {
      const { seat } = state.shoe;
      putAt(element, state, seat ?? SEATS[0], seat === null ? WITH_THE_CREW : inBox(seat, 0.89, 236));
      set(element, { hidden: false, "data-seat": seat, "data-mine": holdsShoe(state) });
      draw({ shown: myTurn(state) === "draw" });
      const someoneElse = state.seats.some((guest) => guest !== me(state) && attending(guest));
      pass({ shown: state.phase === "betting" && !state.paused && holdsShoe(state) && someoneElse });
      const rehearsing = state.table.rehearsal && state.shoe.number === 1;
      set(find(".flags .rehearsal"), { hidden: !rehearsing });
      set(seal, { title: gettext("Commitment %(start)s", { start: state.shoe.commitment.slice(0, 8) }) });
      set(cutCard, { hidden: !state.supply.cut_card });
      write(cutCard, state.supply.last_hand ? gettext("Last hand") : gettext("Cut card"));
    },
    hear(message, before) {
      const seat = message.type === "shoe" && message.seat;
      if (seat && before.shoe.seat && mayMove()) slide(element, before.shoe.seat, seat);
    },
  };
}

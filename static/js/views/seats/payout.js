/**
 * The Base Dealers take the losing chips, then pay seat by seat. A box that is `data-serving` still
 * shows its chips, and not yet their sum. Each move is made when its time comes,
 * so that a result costs a slow phone no more than any other message.
 */

import { clink } from "../calls/sound.js";
import { work } from "../felt/crew.js";
import { find, findAll, html, mayMove, offset, set, svg } from "../parts/dom.js";
import { pileElement } from "../pieces/chips.js";
import { pileFor } from "./stakes.js";
import { timetable } from "./timetable.js";

/** @import { Payout } from "../../types.js" */
/** @typedef {Payout["dealer"]} Dealer */

/** A move starts a frame or two after its time. */
const LATE_BY_MS = 120;

/** @param {{x: number, y: number}} by */
const moved = ({ x, y }) => `translate(${x}px, ${y}px)`;

/** @param {number} seat */
const boxOf = (seat) => find(`[data-stakes="${seat}"]`);

/** @param {Element} from @param {Dealer} dealer How far it is to the rail in front of them. */
function wayTo(from, dealer) {
  const figure = find(`.crew .${dealer}`);
  const { x, y } = offset(from, figure);
  return { x, y: y + figure.offsetHeight * 0.7 };
}

/**
 * A seat's piles that lose, or those that are paid: of bets that share a pile, one may do either.
 * @param {Payout[]} own
 * @param {boolean} paid
 */
const pilesOf = (own, paid) =>
  findAll(".stake", boxOf(own[0].seat)).filter(
    ({ dataset }) => paid === own.some(({ bet, returned }) => returned && pileFor(bet) === dataset.bet),
  );

/** @param {Element} pile @param {{x: number, y: number}} by @param {KeyframeAnimationOptions} when */
function takeAway(pile, by, when) {
  const frames = { transform: ["none", `${moved(by)} scale(0.6)`], opacity: [1, 1, 1, 1, 0] };
  pile.animate(frames, { ...when, easing: "ease-in-out", fill: "forwards" });
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function payout(room) {
  const layer = find(".travelling");
  /** @type {ReturnType<typeof setTimeout>[]} */
  let timers = [];

  /** @param {number} milliseconds @param {() => void} act */
  const after = (milliseconds, act) => timers.push(setTimeout(act, milliseconds));

  function stop() {
    timers.forEach(clearTimeout);
    timers = [];
    layer.replaceChildren();
    for (const box of findAll("[data-serving]")) set(box, { "data-serving": false });
    for (const winnings of findAll(".winnings")) winnings.remove();
  }

  /**
   * A gloved hand goes out to a pile, and comes back.
   * @param {Dealer} dealer
   * @param {Element} pile
   * @param {number} duration
   * @returns {() => void} Starts it, once all else has been measured.
   */
  function reach(dealer, pile, duration) {
    const [from, to] = [wayTo(layer, dealer), offset(layer, pile)];
    const turned = `rotate(${Math.atan2(from.x - to.x, to.y - from.y)}rad)`;
    const [back, out] = [`${moved(from)} ${turned} scale(0.6)`, `${moved(to)} ${turned}`];
    return () => {
      // A dealer has two hands, and may be paying a whole row of house guests.
      if (findAll(`.${dealer}`, layer).length === 2) return;
      const glove = layer.appendChild(
        html("span", { class: `glove ${dealer}` }, svg("svg", {}, svg("use", { href: "#a-glove" }))),
      );
      const frames = {
        transform: [back, out, back],
        opacity: [0, 1, 1, 1, 1, 0],
        easing: "ease-in-out",
      };
      glove.animate(frames, duration).onfinish = () => glove.remove();
      work(dealer, duration);
    };
  }

  /** @param {Dealer} dealer @param {Payout[][]} seats @param {number} lasts */
  function sweep(dealer, seats, lasts) {
    const lost = seats.flatMap((own) => pilesOf(own, false));
    if (!lost.length) return;
    const ways = lost.map((pile) => ({ pile, by: wayTo(pile, dealer) }));
    ways.sort((a, b) => Math.hypot(b.by.x, b.by.y) - Math.hypot(a.by.x, a.by.y));
    reach(dealer, ways[0].pile, lasts)();
    for (const { pile, by } of ways) takeAway(pile, by, { delay: lasts / 2, duration: lasts / 2 });
    clink(room, lasts / 2000);
  }

  /** @param {Payout[]} own @param {number} travel */
  function pay(own, travel) {
    const [{ seat, dealer }] = own;
    const won = own.filter(({ stake, returned }) => returned > stake);
    const beside = boxOf(seat).querySelector(`.stake[data-bet="${pileFor(won[0]?.bet)}"]`);
    if (!won.length || !beside) return;
    const [from, glove] = [wayTo(beside, dealer), reach(dealer, beside, 2 * travel)];
    // Winnings have no figure and no small change, which after commission would hide the rest.
    const amount = won.reduce((total, { stake, returned }) => total + returned - stake, 0);
    const winnings = pileElement(amount - (amount % room.state.table.minimum) || amount, "");
    winnings.classList.add("winnings");
    beside.prepend(winnings);
    const frames = [{ transform: `${moved(from)} scale(0.6)`, opacity: 0 }, { opacity: 1, offset: 0.2 }, {}];
    winnings.animate(frames, { duration: travel, easing: "ease-in-out" });
    glove();
    clink(room, travel / 1000);
  }

  /** @param {Payout[]} own @param {number} duration */
  function sendHome(own, duration) {
    const home = find(`.seat[data-seat="${own[0].seat}"] .medal`);
    const ways = pilesOf(own, true).map((pile) => ({ pile, by: offset(pile, home) }));
    for (const { pile, by } of ways) takeAway(pile, by, { duration });
  }

  /** @param {Payout[]} payouts */
  function serve(payouts) {
    const { sweep: sweeping, paying, travel } = timetable(room.state, payouts);
    const seats = [...new Set(payouts.map(({ seat }) => seat))].map((seat) =>
      payouts.filter((paid) => paid.seat === seat),
    );
    for (const dealer of new Set(payouts.map((paid) => paid.dealer)))
      after(sweeping.at, () =>
        sweep(
          dealer,
          seats.filter(([paid]) => paid.dealer === dealer),
          sweeping.lasts,
        ),
      );
    for (const own of seats) {
      const [box, { at, leaves, home }] = [boxOf(own[0].seat), paying(own[0].seat)];
      const isPaid = own.some(({ returned }) => returned);
      set(box, { "data-serving": true });
      after((isPaid ? home : sweeping.at + sweeping.lasts) + LATE_BY_MS, () => {
        set(box, { "data-serving": false });
        room.redraw();
      });
      if (!isPaid) continue;
      after(at, () => pay(own, travel));
      after(leaves, () => sendHome(own, travel));
    }
  }

  document.addEventListener("visibilitychange", () => {
    if (!timers.length) return;
    stop();
    room.redraw();
  });
  let drawn = "";
  return {
    // It goes before the views of the seats, which wait for each box to be served.
    draw({ phase, result }) {
      if (phase !== "paying" && timers.length) stop();
      if (result && drawn === "dealing" && room.online && mayMove()) serve(result.payouts);
      drawn = room.online ? phase : "";
    },
  };
}

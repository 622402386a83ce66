// One table, in memory. It has the house's pauses, and sends one event at each step of a hand.

import { setTimeout as sleep } from "node:timers/promises";
import { RETURNS, draws, newShoe, total, winner } from "./baccarat.js";

/** @typedef {Record<string, number>} Bets */
/** @typedef {{ seat: number, name: string, stack: number, bets: Bets, ready: boolean }} Guest */

const SEATS = [1, 2, 3, 5, 6, 7, 8, 9, 10, 11];
const SIDES = /** @type {const} */ (["player", "banker"]);
const [MINIMUM, MAXIMUM, STACK] = [500, 50_000, 100_000_000];
const BETTING_MS = 20_000;
const CUT_CARD = 14;

/** @param {Bets} bets */
const staked = (bets) => Object.values(bets).reduce((sum, stake) => sum + stake, 0);

export class Table {
  /** @type {Map<number, Guest>} */
  seats = new Map();
  shoe = newShoe();
  version = 0;
  hand = 1;
  phase = "betting";
  /** @type {number | null} */
  closesAt = null;
  /** @type {NodeJS.Timeout | undefined} */
  countdown;

  /** @param {(event: string, fields: object) => void} broadcast @param {number} pace */
  constructor(broadcast, pace) {
    this.broadcast = broadcast;
    this.pace = pace;
  }

  snapshot() {
    const { version, hand, phase } = this;
    return { version, hand, phase, closes_at: this.closesAt, seats: [...this.seats.values()] };
  }

  /** @param {string} name @param {number} seat */
  sit(name, seat) {
    if (!SEATS.includes(seat)) throw new Error("no_such_seat");
    if (this.seats.has(seat)) throw new Error("seat_taken");
    const guest = { seat, name, stack: STACK, bets: {}, ready: false };
    this.seats.set(seat, guest);
    this.emit("seat", { seat, guest });
    return guest;
  }

  /** @param {Guest} guest */
  leave({ seat }) {
    this.seats.delete(seat);
    this.emit("seat", { seat, guest: null });
  }

  /** @param {Guest} guest @param {number} hand @param {Bets} bets */
  bet(guest, hand, bets) {
    this.requireOpen(hand);
    for (const [bet, stake] of Object.entries(bets)) {
      const [least, most] = bet === "player" || bet === "banker" ? [MINIMUM, MAXIMUM] : [100, MAXIMUM / 5];
      if (!Object.hasOwn(RETURNS, bet)) throw new Error("unknown_bet");
      if (!Number.isInteger(stake) || stake % 100) throw new Error("bad_amount");
      if (stake < least) throw new Error("below_minimum");
      if (stake > most) throw new Error("above_maximum");
    }
    if (bets.player && bets.banker) throw new Error("both_sides");
    const stack = guest.stack + staked(guest.bets) - staked(bets);
    if (stack < 0) throw new Error("not_enough_chips");
    Object.assign(guest, { stack, bets, ready: false });
    this.showBets(guest);
  }

  /** @param {Guest} guest @param {number} hand */
  ready(guest, hand) {
    this.requireOpen(hand);
    guest.ready = true;
    this.showBets(guest);
    if ([...this.seats.values()].every((other) => other.ready)) this.deal();
  }

  /** @param {number} hand */
  requireOpen(hand) {
    if (this.phase !== "betting" || hand !== this.hand) throw new Error("bets_closed");
  }

  /** @param {Guest} guest */
  showBets({ seat, bets, stack, ready }) {
    if (this.closesAt === null) {
      this.closesAt = Date.now() + BETTING_MS;
      this.countdown = setTimeout(() => this.deal(), BETTING_MS);
    }
    this.emit("bets", { seat, bets, stack, ready, closes_at: this.closesAt });
  }

  async deal() {
    clearTimeout(this.countdown);
    this.phase = "dealing";
    this.closesAt = null;
    await this.step("closed", {}, 2);
    await this.step("dealt", {}, 0.8);
    /** @type {import("./baccarat.js").Cards} */
    const cards = { player: [], banker: [] };
    for (const side of SIDES) {
      await this.turn(cards, side, 0);
      await this.turn(cards, side, side === "player" ? 0.8 : 1.4);
    }
    if (SIDES.every((side) => total(cards[side]) < 8)) {
      for (const side of SIDES) {
        if (draws(side, cards)) {
          await this.step("dealt", { side }, 0.8);
          await this.turn(cards, side, 1.4);
        } else await this.step("stands", { side }, 1.4);
      }
    }
    await this.pay(cards);
    if (this.shoe.length < CUT_CARD) {
      this.shoe = newShoe();
      await this.step("shuffling", {}, 14.5);
    }
    for (const guest of this.seats.values()) guest.ready = false;
    this.phase = "betting";
    this.emit("betting", { hand: ++this.hand });
  }

  /** @param {import("./baccarat.js").Cards} cards @param {"player" | "banker"} side @param {number} then */
  async turn(cards, side, then) {
    await sleep(1000 * this.pace);
    const card = /** @type {string} */ (this.shoe.pop());
    cards[side].push(card);
    await this.step("card", { side, card }, then);
  }

  /** @param {import("./baccarat.js").Cards} cards */
  async pay(cards) {
    this.phase = "paying";
    const payouts = [];
    for (const guest of this.seats.values()) {
      for (const [bet, stake] of Object.entries(guest.bets)) {
        const returned = Math.round(stake * RETURNS[bet](cards));
        guest.stack += returned;
        payouts.push({ seat: guest.seat, bet, stake, returned });
      }
      guest.bets = {};
    }
    const totals = { player_total: total(cards.player), banker_total: total(cards.banker) };
    // Two dealers pay, each their own half of the table.
    const paid = [...new Set(payouts.filter((payout) => payout.returned).map((payout) => payout.seat))];
    const low = paid.filter((seat) => seat <= 6).length;
    const seconds = 3.6 + 0.5 * Math.max(low, paid.length - low);
    await this.step("result", { ...cards, ...totals, winner: winner(cards), payouts }, seconds);
  }

  /** @param {string} event @param {object} fields @param {number} seconds The pause after it, at pace 1. */
  async step(event, fields, seconds) {
    this.emit(event, { hand: this.hand, ...fields });
    if (seconds) await sleep(1000 * seconds * this.pace);
  }

  /** @param {string} event @param {object} fields */
  emit(event, fields) {
    this.broadcast(event, { version: ++this.version, ...fields });
  }
}

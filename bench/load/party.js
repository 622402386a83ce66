// Ten guests who play at one table, and time how long their bets take to reach each other.

import { Client } from "./client.js";
import { movesOfAHand } from "./schedule.js";

/** @typedef {import("./wire.js").Message} Message */
/** @typedef {{ open: boolean, moves: number, sights: number[] }} Span What is being measured. */
/** @typedef {{ at: number, bets: object | null, span: Span | null }} Sent */

const SEATS = [1, 2, 3, 5, 6, 7, 8, 9, 10, 11];
// From the last Ready to the result of a six-card hand, at pace 1.
const LONGEST_DEAL_MS = 15_400;
const GRACE_MS = 5000;

/** @param {object} bets */
const inWords = (bets) => Object.entries(bets).map(([bet, stake]) => `${bet} ${stake}`);

export class Party {
  /** Each guest's moves so far. Every move makes one `bets` event. @type {Sent[][]} */
  sent = SEATS.map(() => []);
  /** How many of each guest's moves each guest has seen. */
  seen = SEATS.map(() => SEATS.map(() => 0));
  /** Each hand's final stakes, as "seat bet stake". @type {Map<number, string[][]>} */
  stakes = new Map();
  /** @type {NodeJS.Timeout | undefined} */
  timer;
  /** @type {{ seed: string, spread: number, apart?: number, hands: number }} */
  plan = { seed: "", spread: 0, hands: 0 };
  begun = 0;
  /** The last hand for which everyone has said Ready, and by when it must have its result. */
  dealing = { hand: 0, by: Infinity };

  /**
   * @param {import("./wire.js").Site} site
   * @param {import("./wire.js").Place & { cookies: string[] }} place
   * @param {Span} span
   */
  constructor(site, place, span) {
    this.span = span;
    this.pace = place.pace;
    this.clients = place.cookies.map(
      (cookie, guest) => new Client(site, place, cookie, (message) => this.hear(guest, message)),
    );
  }

  get connected() {
    return this.clients.every((client) => client.version !== null);
  }

  /** Every command is answered, and everyone has heard all that anyone has. */
  get level() {
    return (
      this.clients.every((client) => !client.unanswered && client.version === this.clients[0].version) &&
      this.seen.every((counts) => counts.every((count, guest) => count === this.sent[guest].length))
    );
  }

  /** A table that had stopped dealing would otherwise only look cheap. */
  get stalled() {
    return performance.now() > this.dealing.by && !this.hasResults;
  }

  get hasResults() {
    return this.clients.every((client) => client.resultDue > this.dealing.hand);
  }

  /** @param {number[]} guests */
  sit(guests) {
    for (const guest of guests) this.clients[guest].send("sit", { seat: SEATS[guest] });
  }

  /**
   * @param {Party["plan"]} plan
   * @param {number} opens Milliseconds until the first hand's bets open. If they opened in the past,
   *   the party joins that hand late: the bets that it has missed are not made.
   */
  play(plan, opens) {
    this.plan = plan;
    this.begun = 0;
    this.beginHand(opens);
  }

  stop() {
    this.plan.hands = 0;
    clearTimeout(this.timer);
  }

  /** @param {number} opens */
  beginHand(opens) {
    if (this.begun >= this.plan.hands) return;
    const { hand } = this.clients[0];
    const moves = movesOfAHand(`${this.plan.seed} ${this.begun++}`, this.plan.spread, this.plan.apart);
    this.stakes.set(
      hand,
      SEATS.map(() => []),
    );
    const due = moves.filter((move) => opens + move.at >= 0 || !move.bets);
    const start = performance.now() + opens;
    // One timer at a time, since Node may run late timers of different lengths out of order.
    const makeThoseDue = () => {
      while (due.length && start + due[0].at <= performance.now()) {
        this.make(hand, due[0]);
        due.shift();
      }
      if (!due.length)
        this.dealing = { hand, by: performance.now() + LONGEST_DEAL_MS * this.pace + GRACE_MS };
      else this.timer = setTimeout(makeThoseDue, Math.ceil(start + due[0].at - performance.now()));
    };
    makeThoseDue();
  }

  /** @param {number} hand @param {import("./schedule.js").Move} move */
  make(hand, { guest, bets }) {
    const span = this.span.open ? this.span : null;
    if (span) span.moves++;
    this.sent[guest].push({ at: performance.now(), bets, span });
    this.clients[guest].send(bets ? "bet" : "ready", bets ? { hand, bets } : { hand });
    const stakes = this.stakes.get(hand);
    if (bets && stakes) stakes[guest] = inWords(bets).map((words) => `${SEATS[guest]} ${words}`);
  }

  /** @param {number} guest @param {Message} message */
  hear(guest, message) {
    if (message.type === "bets") this.see(guest, message);
    else if (message.type === "result") this.checkPayouts(guest, message);
    else if (message.type === "betting" && guest === 0) this.beginHand(0);
  }

  /** @param {number} guest @param {Message} event */
  see(guest, event) {
    const now = performance.now();
    const bettor = SEATS.indexOf(event.seat);
    const move = this.sent[bettor][this.seen[guest][bettor]++];
    if (!move || (move.bets ? `${inWords(move.bets)}` !== `${inWords(event.bets)}` : !event.ready)) {
      this.clients[guest].fault(`seat ${event.seat} was shown a move that it did not make`);
    } else if (move.bets && bettor !== guest) move.span?.sights.push(now - move.at);
  }

  /** @param {number} guest @param {Message} result */
  checkPayouts(guest, { hand, payouts }) {
    const settled = payouts.map((/** @type {Message} */ paid) => `${paid.seat} ${paid.bet} ${paid.stake}`);
    if (`${settled.sort()}` !== `${this.stakes.get(hand)?.flat().sort()}`) {
      this.clients[guest].fault(`hand ${hand} was not settled on the bets that were made`);
    }
  }
}

/**
 * The bets that this guest wants. They show at once, ahead of the table's answer.
 *
 * Every change sends all of them, so only the latest answer matters however slow the line is.
 * A spot below its minimum is held here until more chips bring it up.
 */

import { CHIP, chips } from "../words/amounts.js";
import { gettext } from "../words/i18n.js";
import { betName } from "../words/names.js";
import { betsText, heldText } from "../words/stakes.js";
import { fundsOf, me, stakesAt, sum } from "./guests.js";
import { nextStamp } from "./stamps.js";

/** @import { Heard, Send } from "../net/connection.js" */
/** @import { State } from "./table.js" */
/** @import { Bets, Offer, Stamp } from "../types.js" */

/**
 * @typedef {object} BetRequest
 * @property {number} hand
 * @property {Bets} bets
 * @property {Stamp} stamp
 * @property {Set<string>} unsettled The spots that it, or an unanswered one before it, changes.
 * @property {boolean} lost
 */

/** @param {Bets} a @param {Bets} b */
const differences = (a, b) => Object.keys({ ...a, ...b }).filter((bet) => a[bet] !== b[bet]);

/** @param {Bets} a @param {Bets} b */
const same = (a, b) => !differences(a, b).length;

/** @param {Bets} played */
const tooLate = (played) =>
  sum(played)
    ? gettext("Too late: bets had closed. You have %(bets)s.", { bets: betsText(played) })
    : gettext("Too late: bets had closed. You have no bet on this hand.");

export class Slip {
  /** @type {Bets} */
  bets = {};
  /** @type {Bets[]} */
  #earlier = [];
  /** @type {BetRequest | null} */
  #unanswered = null;
  #hand = 0;
  #table;

  /**
   * @param {object} table
   * @param {State} table.state
   * @param {Send} table.send
   * @param {(reason: string) => void} table.tell
   * @param {() => void} table.redraw
   */
  constructor(table) {
    this.#table = table;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get funds() {
    const guest = me(this.#table.state);
    return guest ? fundsOf(guest) : 0;
  }

  /** The spots whose stake the table has not confirmed, be it an addition or a removal. */
  get unconfirmed() {
    const placed = me(this.#table.state)?.bets ?? {};
    return new Set([...differences(this.bets, placed), ...(this.#unanswered?.unsettled ?? [])]);
  }

  /** @param {string} bet How much more this spot needs before the table will take it. */
  shortBy(bet) {
    return bet in this.bets ? Math.max(this.#offer(bet).minimum - this.bets[bet], 0) : 0;
  }

  /** Why the bets cannot stand as they are, if any is below its minimum. */
  get shortfall() {
    const bet = Object.keys(this.bets).find((key) => this.shortBy(key));
    if (!bet) return null;
    const limit = chips(this.#offer(bet).minimum);
    return gettext("The smallest %(bet)s bet here is %(limit)s.", { bet: betName(bet), limit });
  }

  /**
   * Add as much of a chip as the limit and the stack allow.
   * @param {string} bet
   * @param {number} amount
   * @returns {boolean} Whether any of it stayed.
   */
  add(bet, amount) {
    const staked = this.bets[bet] ?? 0;
    const least = bet === "banker" && this.#table.state.table.even_stakes ? 2 * CHIP : CHIP;
    const spare = Math.floor((this.funds - sum(this.bets)) / least) * least;
    const fits = Math.min(amount, this.#offer(bet).maximum - staked, spare);
    const reason = this.#objection({ ...this.bets, [bet]: staked + amount });
    const added = fits > 0 && this.change({ ...this.bets, [bet]: staked + fits });
    if (reason && (added || fits <= 0)) this.#table.tell(reason);
    return added;
  }

  /**
   * @param {Bets} wanted
   * @returns {boolean} False if they were refused.
   */
  change(wanted) {
    // Bets to repeat are remembered from an earlier day, when the table may have offered others.
    const bets = Object.fromEntries(Object.entries(wanted).filter(([bet]) => this.#offer(bet)));
    const reason = this.#objection(bets);
    if (reason) this.#table.tell(reason);
    else if (!same(bets, this.bets)) {
      this.#earlier.push(this.bets);
      this.#want(bets);
    }
    return !reason;
  }

  double() {
    return this.change(Object.fromEntries(Object.entries(this.bets).map(([bet, stake]) => [bet, stake * 2])));
  }

  undo() {
    const bets = this.#earlier.pop();
    if (bets) this.#want(bets);
  }

  /**
   * Keep up with the table.
   * @param {Heard} [message] The one that has just been applied.
   */
  follow(message) {
    const { state } = this.#table;
    const guest = me(state);
    // Nothing is played in a void hand, so it is all one whether a change arrived.
    if (message?.type === "void") this.#unanswered = null;
    const request = this.#unanswered;
    const open = guest !== undefined && state.phase === "betting" && state.hand === this.#hand;
    if (request && !open) this.#giveUp(request);
    else if (request?.lost && message?.type === "snapshot") this.#send(request);
    if (message?.type === "closed" && guest && this.shortfall) {
      this.#table.tell(gettext("Those chips came back. %(reason)s", { reason: this.shortfall }));
    }
    // Chips held here under one set of limits mean nothing under the next.
    const newTerms =
      (message?.type === "table" && state.closes_at === null) ||
      Object.keys(this.bets).some((bet) => !this.#offer(bet));
    if (!open || newTerms || (!this.#unanswered && !same(this.#legal(), guest.bets))) {
      this.bets = guest?.bets ?? {};
      this.#earlier = [];
      this.#hand = state.hand;
    }
  }

  /**
   * The table takes no more bets from this guest for that hand, so no answer need be waited for.
   * @param {BetRequest} request
   */
  #giveUp(request) {
    const { state } = this.#table;
    const guest = me(state);
    this.#unanswered = null;
    if (state.hand !== request.hand || !["betting", "dealing", "paying"].includes(state.phase)) {
      this.#table.tell(
        gettext("That hand ended before your last change was confirmed. My hands shows what was played."),
      );
    } else if (guest && !same(request.bets, stakesAt(state, guest.seat))) {
      this.#table.tell(tooLate(stakesAt(state, guest.seat)));
    }
  }

  /** @param {string} bet @returns {Offer} */
  #offer(bet) {
    return /** @type {Offer} */ (this.#table.state.table.bets.find((offer) => offer.bet === bet));
  }

  #legal() {
    return Object.fromEntries(Object.entries(this.bets).filter(([bet]) => !this.shortBy(bet)));
  }

  /**
   * What the table would say, known here so that one bad tap cannot undo the good ones after it.
   * @param {Bets} bets
   */
  #objection(bets) {
    if (bets.player && bets.banker) return gettext("Back Player or Banker, not both. Clear one first.");
    const over = Object.keys(bets).find((bet) => bets[bet] > this.#offer(bet).maximum);
    if (over) {
      const limit = chips(this.#offer(over).maximum);
      return gettext("The largest %(bet)s bet here is %(limit)s.", { bet: betName(over), limit });
    }
    return sum(bets) > this.funds
      ? gettext("You have only %(chips)s chips to bet.", { chips: chips(this.funds) })
      : null;
  }

  /** @param {Bets} bets */
  #want(bets) {
    const before = this.#legal();
    this.bets = bets;
    const changed = differences(this.#legal(), before);
    if (changed.length) {
      const unsettled = new Set([...changed, ...(this.#unanswered?.unsettled ?? [])]);
      this.#send({ hand: this.#hand, bets: this.#legal(), stamp: nextStamp(), unsettled, lost: false });
    }
    this.#table.redraw();
  }

  /** @param {BetRequest} request */
  async #send(request) {
    const { hand, bets, stamp } = request;
    this.#unanswered = request;
    request.lost = false;
    const answer = await this.#table.send("bet", { hand, bets, stamp });
    if (this.#unanswered !== request) return;
    request.lost = answer.code === "lost";
    if (request.lost) return;
    this.#unanswered = null;
    const placed = me(this.#table.state)?.bets ?? {};
    // A copy that was sent again is overtaken by the Ready that followed the first.
    const stands = same(bets, placed);
    if (answer.type === "error" && !stands) {
      this.#table.tell(answer.code === "overtaken" ? heldText(placed) : answer.message);
    }
    this.follow();
    this.#table.redraw();
  }
}

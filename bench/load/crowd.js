// More guests than a house can hold. Each plays as soon as they are in, and waits as a browser does.

import { waitMs } from "../../static/js/net/retrying.js";
import { movesOfAHand } from "./schedule.js";
import { connect } from "./wire.js";

/** @import { Message, Place, Site } from "./wire.js" */

const SEATS = [1, 2, 3, 5, 6, 7, 8, 9, 10, 11];
const NO_ROOM = 4413;
const RELOADS_A_SECOND = 5;

const freshTally = () => ({
  /** Milliseconds from a command to its `ok`. @type {number[]} */
  answers: [],
  /** And from opening a socket to being turned away. @type {number[]} */
  refusals: [],
  unavailable: 0,
  reloads: 0,
  /** Sockets of seated guests that the house refused or closed. */
  shutOut: 0,
});
let tally = freshTally();
/** @type {Guest[]} */
const seated = [];

class Guest {
  refused = 0;
  seated = false;
  /** @type {NodeJS.Timeout[]} */
  timers = [];
  /** @type {ReturnType<typeof connect> | undefined} */
  socket;
  /** When each command of this socket was sent. @type {number[]} */
  sentAt = [];

  /** @param {Site} site @param {Place & { cookies: string[] }} place @param {number} number @param {number} apart */
  constructor(site, place, number, apart) {
    this.site = site;
    this.place = place;
    this.number = number;
    this.apart = apart;
  }

  open() {
    const began = performance.now();
    this.timers.forEach(clearTimeout);
    this.socket?.close();
    this.sentAt = [];
    const socket = connect(this.site, this.place, this.place.cookies[this.number], (message) => {
      if (socket !== this.socket) return;
      if (message.type === "lost") this.lose(message.cause, began);
      else this.hear(message);
    });
    this.socket = socket;
  }

  /** @param {string} cause @param {number} began */
  lose(cause, began) {
    this.socket = undefined;
    this.timers.forEach(clearTimeout);
    if (this.seated) tally.shutOut++;
    else if (cause === `close code ${NO_ROOM}`) tally.refusals.push(performance.now() - began);
    this.timers = [setTimeout(() => this.open(), waitMs(NO_ROOM, this.refused++, Math.random()))];
  }

  /** @param {Message} message */
  hear({ type, id, code, hand, phase }) {
    if (type === "error") tally.unavailable += Number(code === "unavailable");
    else if (type === "ok") {
      tally.answers.push(performance.now() - this.sentAt[id - 1]);
      if (!this.seated) seated.push(this);
      this.seated = true;
    } else if (type === "snapshot" && !this.sentAt.length) {
      this.send("sit", { seat: SEATS[this.number] });
      if (phase === "betting") this.play(hand);
    } else if (type === "betting") this.play(hand);
  }

  /** @param {number} hand */
  play(hand) {
    this.timers.forEach(clearTimeout);
    this.timers = movesOfAHand(`${this.place.slug} ${hand}`, 0, this.apart)
      .filter(({ guest }) => guest === this.number)
      .map(({ at, bets }) =>
        setTimeout(() => this.send(bets ? "bet" : "ready", bets ? { hand, bets } : { hand }), at),
      );
  }

  /** @param {string} type @param {object} fields */
  send(type, fields) {
    this.sentAt.push(performance.now());
    this.socket?.send(type, fields);
  }
}

/** @param {number[]} times @param {number} share */
const percentile = (times, share) =>
  Float64Array.from(times).sort()[Math.ceil(times.length * share) - 1] ?? 0;

/** @param {Site} site */
export const crowdOrders = (site) => ({
  /**
   * They come table by table, so many a second. From then on a few of the seated keep reloading.
   * @param {{ places: (Place & { cookies: string[] })[], rate: number, apart: number }} order
   */
  async throng({ places, rate, apart }) {
    const guests = places.flatMap((place) => SEATS.map((_, n) => new Guest(site, place, n, apart)));
    guests.forEach((guest, index) => setTimeout(() => guest.open(), (1000 * index) / rate));
    setInterval(() => {
      if (!seated.length) return;
      seated[Math.floor(Math.random() * seated.length)].open();
      tally.reloads++;
    }, 1000 / RELOADS_A_SECOND);
  },

  /** The figures since the last time. */
  async tally() {
    const { answers, refusals, unavailable, reloads, shutOut } = tally;
    tally = freshTally();
    return {
      seated: seated.length,
      median: percentile(answers, 0.5),
      p99: percentile(answers, 0.99),
      turned_away: refusals.length,
      refusal_median: percentile(refusals, 0.5),
      unavailable,
      reloads,
      shut_out: shutOut,
    };
  },
});

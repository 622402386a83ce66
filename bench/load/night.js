// A night's guests and its TV, which ask for all that their pages do but the styles and scripts.

import { setTimeout as sleep } from "node:timers/promises";
import { Client, Overrun } from "./client.js";
import { movesOfAHand } from "./schedule.js";

/** @import { Message, Site } from "./wire.js" */

const SEATS = [1, 2, 3, 5, 6, 7, 8, 9, 10, 11];
const ROWS = { sheet: 50, tv: 30 };

/** One socket, which keeps the standings that it was last sent. */
class Screen {
  /** @type {Message | undefined} */
  standings;
  messages = 0;
  bytes = 0;

  /** @param {Site} site @param {import("./wire.js").Place} place @param {string | null} cookie */
  constructor(site, place, cookie) {
    this.client = new Client(site, place, cookie, (message) => this.hear(message));
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type !== "standings") return;
    this.standings = message;
    this.messages++;
    this.bytes += JSON.stringify(message).length;
  }
}

/** They play each hand of a tournament, and none outside it. */
class Guest extends Screen {
  seat = 0;
  tag = 0;
  spread = 0;
  played = 0;
  inTournament = false;

  /** @param {Message} message */
  hear(message) {
    super.hear(message);
    const { type, you, tournament, hand, phase } = message;
    if (type === "snapshot") Object.assign(this, { seat: you.seat, tag: you.tag });
    if (type === "snapshot" || type === "tournament") this.inTournament = Boolean(tournament?.hands_left);
    const open = type === "betting" || (type === "snapshot" && phase === "betting");
    if (open && this.inTournament && this.spread && hand > this.played) this.play(hand);
  }

  /** @param {number} hand */
  play(hand) {
    this.played = hand;
    const moves = movesOfAHand(`${this.client.slug} ${hand}`, this.spread);
    for (const { at, bets } of moves.filter(({ guest }) => SEATS[guest] === this.seat))
      setTimeout(() => this.client.send(bets ? "bet" : "ready", bets ? { hand, bets } : { hand }), at);
  }
}

/**
 * @param {Site} site
 * @param {(condition: () => boolean, what: string, patience?: number) => Promise<void>} until
 */
export function nightOrders(site, until) {
  /** @type {Guest[]} */
  let guests = [];
  /** @type {Screen} */
  let tv;

  /** @param {string} night @param {string} name */
  async function arrive(night, name) {
    /** @type {Map<string, string>} */
    const jar = new Map();
    /** @param {string} path @param {object} [body] */
    async function ask(path, body) {
      const cookie = [...jar].map((pair) => pair.join("=")).join("; ");
      const headers = { cookie, "x-csrftoken": jar.get("csrftoken") ?? "" };
      const posted = body && { method: "POST", body: JSON.stringify(body) };
      const response = await fetch(`http://127.0.0.1:${site.port}${path}`, { headers, ...posted });
      if (!response.ok) throw new Overrun(`${path} answered ${response.status}`);
      for (const [key, value] of response.headers.getSetCookie().map((line) => line.split(/[=;]/)))
        jar.set(key, value);
      return response.text();
    }
    await ask(`/nights/${night}/`);
    await ask("/catalog.js");
    await ask("/api/guest", { name });
    const { table, url, seated } = JSON.parse(await ask(`/api/nights/${night}/seat`, {}));
    if (!seated) throw new Error(`${name} was given no seat`);
    await ask(url);
    await ask("/catalog.js");
    return new Guest(site, { slug: table, pace: 0 }, jar.get("guest") ?? null);
  }

  return {
    /** They come at even steps, whether or not those before are in. @param {{ night: string, heads: number, within: number }} order */
    async arrive({ night, heads, within }) {
      tv = new Screen(site, { slug: night, pace: 0, kind: "nights" }, null);
      await until(() => tv.client.version !== null, "the TV's socket");
      tv.client.send("standings", { rows: ROWS.tv });
      const arrivals = Array.from({ length: heads }, async (_, number) => {
        await sleep((within * number) / heads);
        return arrive(night, `Guest ${number + 1}`);
      });
      guests = await Promise.all(arrivals);
      await until(() => guests.every(({ seat }) => seat) && tv.standings?.count === heads, "everyone's seat");
    },

    /** Everyone opens the standings and leaves them open, which is the most that pages ask. @param {{ spread: number }} order */
    async contend({ spread }) {
      for (const guest of guests) {
        guest.spread = spread;
        guest.client.send("standings", { rows: ROWS.sheet });
      }
      await until(() => guests.every(({ standings }) => standings), "the standings");
    },

    /** Wait until every screen has the podium, and check it against the route. @param {{ night: string, patience: number }} order */
    async podium({ night, patience }) {
      await until(() => [tv, ...guests].every((one) => one.standings?.podium.length), "the podium", patience);
      const answer = await fetch(`http://127.0.0.1:${site.port}/api/nights/${night}/standings`);
      const { standings } = /** @type {Message} */ (await answer.json()).tournament;
      for (const guest of guests) {
        const { place, net } = standings.find((/** @type {Message} */ row) => row.tag === guest.tag);
        if (guest.standings?.you.place !== place || guest.standings?.you.net !== net)
          throw new Error(`guest ${guest.tag} was pushed a place that the route does not give`);
        guest.spread = 0;
      }
      return {
        messages: Math.max(...guests.map(({ messages }) => messages)),
        bytes: Math.max(...guests.map(({ bytes }) => bytes)),
      };
    },

    /** Their sockets are about to be closed by the house, which is then no fault. */
    async goodnight() {
      await until(() => guests.every(({ client }) => !client.unanswered), "the last answers");
      for (const { client } of [tv, ...guests]) client.closed = true;
    },
  };
}

// The load generator. Each line on stdin is an order, and each line on stdout is its answer.
//
//     node bench/load/main.js PORT socketio|casino

import { monitorEventLoopDelay } from "node:perf_hooks";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, Overrun, faults } from "./client.js";
import { crowdOrders } from "./crowd.js";
import { nightOrders } from "./night.js";
import { Party } from "./party.js";
import { MOVES_A_HAND } from "./schedule.js";
import { received } from "./wire.js";

/** @typedef {import("./wire.js").Place & { cookies: string[] }} Place */

const PATIENCE_MS = 60_000;
const AT_ONCE = { requests: 4, tables: 4, watchers: 40 };

const site = { port: Number(process.argv[2]), socketio: process.argv[3] === "socketio" };
/** @type {import("./party.js").Span} */
const span = { open: false, moves: 0, sights: [] };
const lateness = monitorEventLoopDelay({ resolution: 10 });
/** @type {Party[]} */
let parties = [];
/** @type {Client[]} */
let watchers = [];
let before = received();

/** @param {() => boolean} condition @param {string} what */
async function until(condition, what, patience = PATIENCE_MS) {
  const deadline = performance.now() + patience;
  while (!faults.length && !condition()) {
    if (performance.now() > deadline) faults.push(new Overrun(`timed out waiting for ${what}`));
    await sleep(5);
  }
  failIfFaulty();
}

/** A refusal leaves a move unmade, which the other seats may notice first. So it is the cause. */
function failIfFaulty() {
  if (faults.length) throw faults.find((fault) => fault instanceof Overrun) ?? faults[0];
}

/**
 * @template T, R
 * @param {T[]} items @param {number} width @param {(item: T) => Promise<R>} work
 */
async function fewAtOnce(items, width, work) {
  /** @type {R[]} */
  const results = [];
  const queue = items.entries();
  const worker = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: width }, worker));
  return results;
}

/** @param {Response} response @param {string} name */
function cookieOf(response, name) {
  const value = `${response.headers.getSetCookie()}`.match(`\\b${name}=([^;]+)`)?.[1];
  if (!value) throw new Error(`${response.url} answered ${response.status} with no ${name} cookie`);
  return value;
}

/** @type {Record<string, (order: any) => Promise<unknown>>} */
const ORDERS = {
  ...crowdOrders(site),
  ...nightOrders(site, until),

  /** New guests' cookies. @param {{ names: string[] }} order */
  async enrol({ names }) {
    const token = cookieOf(await fetch(`http://127.0.0.1:${site.port}/`), "csrftoken");
    const headers = { cookie: `csrftoken=${token}`, "x-csrftoken": token };
    return fewAtOnce(names, AT_ONCE.requests, async (name) => {
      const request = { method: "POST", headers, body: JSON.stringify({ name }) };
      const response = await fetch(`http://127.0.0.1:${site.port}/api/guest`, request);
      await response.arrayBuffer();
      return cookieOf(response, "guest");
    });
  },

  /** @param {{ places: Place[] }} order */
  async seat({ places }) {
    parties = await fewAtOnce(places, AT_ONCE.tables, async (place) => {
      const party = new Party(site, place, span);
      await until(() => party.connected, "snapshots");
      // The first to sit gets the shoe, and the browser's page must be theirs.
      const [first, ...others] = party.clients.keys();
      for (const guests of [[first], others]) {
        party.sit(guests);
        await until(() => party.level, "seats");
      }
      return party;
    });
  },

  /** One more socket at each place, for its guest if it has one. @param {{ places: Place[] }} order */
  async watch({ places }) {
    watchers = await fewAtOnce(places, AT_ONCE.watchers, async (place) => {
      const client = new Client(site, place, place.cookies[0] ?? null);
      await until(() => client.version !== null, "a snapshot");
      return client;
    });
  },

  /**
   * Play until told to stop. The tables close their first bets at even steps through `cycle`.
   * @param {{ seed: number, spread: number, apart?: number, cycle: number }} order
   */
  async play({ seed, spread, apart, cycle }) {
    for (const [index, party] of parties.entries()) {
      const opens = (cycle * (index + 0.5)) / parties.length - spread;
      party.play({ seed: `${seed} ${index}`, spread, apart, hands: Infinity }, opens);
    }
  },

  /**
   * Play so many whole hands, and answer when their last bets are seen or, if `paid`, they are over.
   * @param {{ seed: number, spread: number, hands: number, paid: boolean }} order
   */
  async hands({ seed, spread, hands, paid }) {
    const ends = parties.map((party) => party.clients[0].hand + hands);
    const moves = parties.map((party) => party.sent[0].length + hands * MOVES_A_HAND);
    parties.forEach((party, index) => party.play({ seed: `${seed} ${index}`, spread, hands }, 0));
    for (const [index, party] of parties.entries()) {
      await until(
        () => party.sent.every((sent) => sent.length === moves[index]),
        "the last bets",
        hands * PATIENCE_MS,
      );
      await until(() => party.level && (!paid || party.clients[0].hand === ends[index]), "the last hand");
    }
  },

  /** Wait until bets are open at every table. */
  async nextHand() {
    await until(() => parties.every(({ clients, stakes }) => !stakes.has(clients[0].hand)), "the next hand");
  },

  async begin() {
    Object.assign(span, { open: true, moves: 0, sights: [] });
    before = received();
    lateness.reset();
    lateness.enable();
  },

  /** Stop betting, wait for what is on its way, and give the figures since `begin`. */
  async end() {
    span.open = false;
    lateness.disable();
    const after = received();
    for (const party of parties) party.stop();
    parties.find((party) => party.stalled)?.clients[0].fault("a result is overdue", Overrun);
    for (const party of parties) await until(() => party.level, "everyone to hear everything");
    failIfFaulty();
    if (span.moves && !span.sights.length) throw new Error("no bet was seen");
    const sights = Float64Array.from(span.sights).sort();
    return {
      guest_hands: span.moves / MOVES_A_HAND,
      median: sights[Math.floor(sights.length / 2)] ?? 0,
      p99: sights[Math.ceil(sights.length * 0.99) - 1] ?? 0,
      bytes: after.bytes - before.bytes,
      frames: after.frames - before.frames,
      lateness: Math.max(lateness.percentile(99) / 1e6 - 10, 0),
      version: parties[0]?.clients[0].version ?? 0,
    };
  },

  /** Wait until every guest has the result of each hand for which all said Ready. */
  async results() {
    await until(() => parties.every((party) => party.hasResults), "the results");
  },

  /** Wait until every watcher has heard so much. @param {{ version: number }} order */
  async catchUp({ version }) {
    await until(() => watchers.every((client) => (client.version ?? 0) >= version), "the watchers");
  },

  async leave() {
    for (const client of [...watchers, ...parties.flatMap((party) => party.clients)]) client.close();
    parties = [];
    watchers = [];
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { order, ...fields } = JSON.parse(line);
  const answer = await ORDERS[order](fields).then(
    (value) => ({ value: value ?? null }),
    (error) => ({ fault: error.message, overrun: error instanceof Overrun }),
  );
  console.log(JSON.stringify(answer));
}
process.exit();

import assert from "node:assert/strict";
import { test } from "node:test";

import { isAhead, sceneFor, tableFor } from "../../static/js/state/director.js";
import { unveiled } from "../../static/js/state/podium.js";
import { rackFor } from "../../static/js/state/rack.js";
import { reduce } from "../../static/js/state/table.js";
import { Field } from "../../static/js/views/broadcast/field.js";
import { chaseText, placeText } from "../../static/js/words/places.js";
import { newsBetween } from "../../static/js/words/ticker.js";
import { guest, snapshot } from "./snapshot.js";

const table = (slug, more = {}) => ({
  slug,
  name: slug,
  guests: 4,
  paused: false,
  hands_left: 3,
  at_stake: null,
  last: null,
  ...more,
});
const night = (tables, leaders = {}, pinned = null) => ({
  tables,
  pinned,
  leaders: { tournament: null, podium: [], rows: [], ...leaders },
});
const showing = (slug, phase, bets = {}) => ({
  table: { slug },
  phase,
  hand: 5,
  closes_at: null,
  seats: [{ bets }],
});
const podium = [1, 2, 3].map((place) => ({ place }));
const finished = (every_ms, step = 0) => ({
  tournament: { finished: true, unveiling: { step, at: 1000, every_ms } },
  podium,
});

test("the TV goes to where most is at stake, but never out of a hand", () => {
  const floor = night([table("a"), table("b", { at_stake: 500 }), table("c", { at_stake: 900 })]);
  assert.equal(tableFor(floor, showing("a", "betting", { tie: 800 })), "c");
  assert.equal(tableFor(floor, showing("a", "betting", { tie: 1000 })), "a");
  for (const phase of ["dealing", "paying"])
    assert.equal(tableFor({ ...floor, pinned: "b" }, showing("a", phase)), "a");
});

test("it joins no hand that is nearly over, and is early at a table that bets far more", () => {
  const shown = showing("a", "betting");
  assert.equal(tableFor(night([table("a"), table("b", { at_stake: 500 })]), shown, ["b"]), "a");
  const tables = [table("a", { last: { staked: 100 } }), table("b", { last: { staked: 900 } })];
  assert.equal(tableFor(night(tables, { tournament: {} }), shown), "b");
  assert.equal(tableFor(night(tables), shown), "a");
});

test("a pin holds it, a final outranks the pin, and a table that is done is left", () => {
  const tables = [table("a", { hands_left: 0 }), table("b"), table("c", { guests: 0 })];
  const shown = showing("a", "waiting");
  assert.equal(tableFor(night(tables), shown), "b");
  assert.equal(tableFor(night(tables, {}, "c"), shown), "c");
  assert.equal(tableFor(night(tables, { tournament: { final_table: "a" } }, "c"), shown), "a");
});

test("the scenes follow the evening", () => {
  const [idle, played] = [[table("a")], [table("a", { last: { hand: 4 } })]];
  const scene = (floor, phase, now = 1000) => sceneFor(floor, showing("a", phase), now);
  assert.equal(scene(night(idle), "betting"), "before");
  assert.equal(scene(night(played), "betting"), "table");
  const interval = night(played, { tournament: { awaits_final: true } });
  assert.deepEqual([scene(interval, "paying"), scene(interval, "waiting")], ["table", "interval"]);
  const end = night(played, finished(100));
  assert.deepEqual(
    [scene(end, "paying"), scene(end, "waiting"), scene(end, "waiting", 1400)],
    ["table", "podium", "awards"],
  );
});

test("news of a hand waits until the screen has shown its result", () => {
  const floor = night([table("a", { last: { hand: 5 } })]);
  assert.deepEqual(
    ["dealing", "paying"].map((phase) => isAhead(floor, showing("a", phase))),
    [true, false],
  );
});

test("the podium comes third, second, first, by the clock or by hand", () => {
  const places = (standings, now) => unveiled(standings, now).steps.map(({ place }) => place);
  assert.deepEqual(
    [900, 1099, 1100, 1200, 1300].map((now) => places(finished(100), now)),
    [[], [], [3], [2, 3], [1, 2, 3]],
  );
  assert.deepEqual(places(finished(null, 1), 1e9), [3]);
  assert.equal(unveiled(finished(100), 1130).nextInMs, 70);
  assert.ok(unveiled(finished(0), 0).awards);
});

test("the pages under the leaders reach every one of 400 guests, and start again", () => {
  const [field, seen] = [new Field(), new Set()];
  for (let now = 10_000; now < 300_000; now += 200) {
    const { skip, rows } = field.pageFor("table", 400, now);
    for (let row = skip; row < Math.min(skip + rows, 400); row++) seen.add(row);
  }
  assert.equal(seen.size, 400 - 12);
  assert.ok(field.pageFor("table", 400, 300_000).skip < 300);
});

test("the ticker tells each thing once, and leaves the last hand to the podium", () => {
  const last = {
    hand: 5,
    winner: "banker",
    run: 5,
    staked: 40_000,
    best: { tag: 2, name: "Bo", net: 30_000 },
  };
  const rows = [
    { tag: 2, name: "Bo", net: 9 },
    { tag: 1, name: "Mei", net: 1 },
  ];
  const [before, after] = [night([table("a")]), night([table("a", { last })], { rows })];
  assert.deepEqual(
    newsBetween(before, after).map((news) => news.replace(/[\u2068\u2069]/g, "")),
    ["Banker has won 5 in a row at a", "Bo wins 300 at a", "Bo takes the lead"],
  );
  assert.deepEqual(newsBetween(after, after), []);
  assert.deepEqual(newsBetween(before, night(after.tables, { rows, ...finished(100) })), []);
});

test("a secret bet stays in its owner's state, and is turned over for everyone", () => {
  const own = guest(1, { bets: { banker: 2500 }, stack: 97_500, secret: true });
  const hidden = (seat) => ({
    type: "bets",
    seat,
    bets: {},
    stack: 100_000,
    ready: true,
    closes_at: 9,
    secret: true,
  });
  let state = [hidden(1), hidden(2)].reduce(reduce, reduce(null, snapshot({ seats: [own, guest(2)] })));
  assert.deepEqual(state.seats, [{ ...own, ready: true }, guest(2, { ready: true, secret: true })]);
  state = reduce(state, {
    type: "bets",
    seat: 2,
    bets: { tie: 100 },
    stack: 99_900,
    ready: true,
    closes_at: null,
  });
  assert.deepEqual(state.seats[1], guest(2, { ready: true, bets: { tie: 100 }, stack: 99_900 }));
});

test("a party's rack makes only even stakes", () => {
  assert.deepEqual(
    rackFor({ minimum: 1000, maximum: 50_000, even_stakes: true }),
    [1000, 2000, 5000, 10_000, 50_000],
  );
});

test("a place and a gap are put in words", () => {
  assert.deepEqual(
    [1, 12, 23].map((place) => placeText(place, 40)),
    ["1st of 40", "12th of 40", "23rd of 40"],
  );
  assert.equal(chaseText({ to: "line", ahead: false, by: 12_000 }), "120 below the line");
  assert.equal(chaseText({ to: "lead", ahead: true, by: 0 }), "Level with the lead");
});

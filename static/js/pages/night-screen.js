/** A night on a TV. The night's socket says what to show, and a table's socket shows it. */

import { Connection } from "../net/connection.js";
import { StandingsFeed } from "../net/standings.js";
import { isAhead, sceneFor, tableFor } from "../state/director.js";
import { Field } from "../views/broadcast/field.js";
import { finale } from "../views/broadcast/finale.js";
import { drawFrame } from "../views/broadcast/frame.js";
import { drawLeaders } from "../views/broadcast/leaders.js";
import { drawArrivals, drawFinalists } from "../views/broadcast/lineup.js";
import { ticker } from "../views/broadcast/ticker.js";
import { chime } from "../views/calls/sound.js";
import { line } from "../views/notices/line.js";
import { find, set } from "../views/parts/dom.js";
import { reloadIfOutdated } from "../views/parts/upgrade.js";
import { cheers } from "../views/tournament/cheers.js";
import { watchStart } from "../views/tv/television.js";
import { watchTable } from "./watching.js";

/** @import { Heard } from "../net/connection.js" */
/** @import { NightMessage, StandingsMessage } from "../types.js" */

const LOOK_MS = 200;
const SHORTEST_SHOT_MS = 3000;
// From the close of bets to about the first card's turn.
const JOINS_WITHIN_MS = 3500;

const { slug = "", table: firstTable } = document.body.dataset;
/** @type {NightMessage | undefined} */
let night;
/** @type {StandingsMessage | undefined} */
let page;
/** @type {Heard[]} The night's news, held back until the table on the screen has shown its cards. */
const held = [];
/** @type {Map<string, number>} When the bets of each table that is dealing were seen to close. */
let closedAt = new Map();
let cutAt = -Infinity;

watchStart();
// Only the night's socket says when the line is lost, and a table that closes is simply left.
const room = firstTable
  ? watchTable(firstTable, [(own) => ({ draw: line(own).draw }), cheers], () => {})
  : null;
const feed = new StandingsFeed((...command) => connection.send(...command));
const field = new Field();
const tell = ticker();
const drawFinale = finale(slug, (size) => room && chime(room, size));
const connection = new Connection(`${location.origin.replace("http", "ws")}/ws/nights/${slug}/`, {
  hear(messages) {
    held.push(...messages);
    look();
  },
  began: () => feed.renew(),
  lost: () => set(find(".offline"), { hidden: false }),
  ended: () => location.reload(),
});
setInterval(look, LOOK_MS);

function look() {
  const shown = room?.online ? room.state : null;
  const early = held.findIndex((next) => shown && next.type === "night" && isAhead(next, shown));
  for (const next of held.splice(0, early < 0 ? held.length : early)) {
    if (next.type === "standings") page = next;
    if (next.type !== "night") continue;
    tell(night, next);
    night = next;
    const dealing = next.tables.filter(({ at_stake: stake }) => stake !== null);
    closedAt = new Map(dealing.map(({ slug }) => [slug, closedAt.get(slug) ?? connection.now()]));
  }
  if (!night) return;
  const now = connection.now();
  const scene = sceneFor(night, shown, now);
  if (scene !== "table") reloadIfOutdated(night.build);
  if (!room && night.tables.length) location.reload();
  const missed = [...closedAt].filter(([, at]) => now - at > JOINS_WITHIN_MS).map(([table]) => table);
  const wanted = tableFor(night, shown, missed);
  if (room && wanted && wanted !== room.slug && now - cutAt > SHORTEST_SHOT_MS) {
    cutAt = now;
    room.watch(wanted);
  }
  if (room) room.choices.voice = scene === "table";
  set(document.body, {
    "data-scene": scene,
    "data-cutting": !shown,
    "data-decided": night.leaders.tournament?.finished,
  });
  set(find(".offline"), { hidden: connection.online });
  feed.want(field.pageFor(scene, night.leaders.count, now));
  drawFrame(night, room?.slug, now);
  if (scene === "before") drawArrivals(night.leaders.count, page);
  if (scene === "interval") drawFinalists(night.leaders);
  if (scene === "podium" || scene === "awards") drawFinale(night, scene, now);
  // The last hand's result is the podium's to give.
  if (night.leaders.tournament?.finished && scene !== "awards") return;
  drawLeaders(night.leaders);
  field.draw(page);
}

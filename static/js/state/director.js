/** What a night's TV shows: which scene, and which table. */

import { sum } from "./guests.js";
import { unveiled } from "./podium.js";

/** @import { LiveTable, NightMessage } from "../types.js" */
/** @import { State } from "./table.js" */

/** @typedef {"before" | "table" | "interval" | "podium" | "awards"} Scene */

/** @param {State | null} shown */
const inMidHand = (shown) => shown?.phase === "dealing" || shown?.phase === "paying";

/** @param {LiveTable} table */
const isPlaying = ({ guests, paused, hands_left: left }) => guests > 0 && !paused && left !== 0;

/** @param {LiveTable[]} tables @param {(table: LiveTable) => number} worth */
const best = (tables, worth) => [...tables].sort((a, b) => worth(b) - worth(a))[0];

/**
 * @param {NightMessage} night
 * @param {State | null} shown The table on the screen.
 * @param {string[]} [missed] Tables whose hands are too far on to be worth joining.
 * @returns {string | undefined} The slug of the one that should be.
 */
export function tableFor({ tables, pinned, leaders }, shown, missed = []) {
  const here = tables.find(({ slug }) => slug === shown?.table.slug);
  if (here && inMidHand(shown)) return here.slug;
  const wanted = [leaders.tournament?.final_table, pinned].find((one) =>
    tables.some(({ slug }) => slug === one),
  );
  if (wanted) return wanted;
  const playing = tables.filter(isPlaying);
  const joinable = playing.filter(({ slug, at_stake: stake }) => stake && !missed.includes(slug));
  const dealing = best(joinable, ({ at_stake: stake }) => stake ?? 0);
  const likeliest = best(playing, ({ last, guests }) => last?.staked || guests);
  if (!(here && shown && isPlaying(here))) return (dealing ?? likeliest ?? here ?? tables[0])?.slug;
  const staked = shown.seats.reduce((total, { bets }) => total + sum(bets), 0);
  // While its countdown runs, its bets are still coming in.
  const worth = Math.max(staked, shown.closes_at === null ? 0 : (here.last?.staked ?? 0) / 2);
  if ((dealing?.at_stake ?? 0) > worth) return dealing.slug;
  // A tournament's tables never stop, so it pays to be early at one that bets far more.
  const bolder = (likeliest.last?.staked ?? 0) > 2 * Math.max(staked, here.last?.staked ?? 0);
  return leaders.tournament && bolder && likeliest.at_stake === null ? likeliest.slug : here.slug;
}

/** @param {NightMessage} night @param {State | null} shown @param {number} now @returns {Scene} */
export function sceneFor({ tables, leaders }, shown, now) {
  const { tournament } = leaders;
  const handToFinish = inMidHand(shown) && tables.some(({ slug }) => slug === shown?.table.slug);
  if (tournament?.finished) {
    const { steps, awards } = unveiled(leaders, now);
    if (handToFinish && !steps.length) return "table";
    return awards ? "awards" : "podium";
  }
  if (!tables.length) return "awards";
  if (tournament) return tournament.awaits_final && !handToFinish ? "interval" : "table";
  const begun = tables.some(({ last, at_stake: stake }) => last || stake);
  return begun && (tables.some(isPlaying) || (handToFinish && !shown?.paused)) ? "table" : "before";
}

/**
 * Whether the night's news has a result whose cards the screen has yet to show.
 * @param {NightMessage} night
 * @param {State} shown
 */
export function isAhead({ tables }, shown) {
  const settled = tables.find(({ slug }) => slug === shown.table.slug)?.last?.hand ?? 0;
  return settled > shown.hand || (settled === shown.hand && ["betting", "dealing"].includes(shown.phase));
}

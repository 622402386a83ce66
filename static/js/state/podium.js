/** How much of a podium may be shown. Every screen works it out alike, from the server's clock. */

/** @import { PodiumStep, StandingsMessage } from "../types.js" */

/**
 * @typedef {object} Unveiled
 * @property {PodiumStep[]} steps Those that may be shown.
 * @property {boolean} whole The champion is among them, so nothing is held back.
 * @property {boolean} awards The podium has had its moment.
 * @property {number | null} nextInMs Null if only a message can change this.
 */

/** @param {Pick<StandingsMessage, "tournament" | "podium">} standings @param {number} now @returns {Unveiled} */
export function unveiled({ tournament, podium }, now) {
  const { step = 0, at = 0, every_ms: every = 0 } = tournament?.unveiling ?? {};
  const since = Math.max(now - at, 0);
  const shown = every === 0 ? Infinity : step + (every ? Math.floor(since / every) : 0);
  const awards = shown > podium.length;
  return {
    steps: podium.slice(Math.max(podium.length - shown, 0)),
    whole: shown >= podium.length,
    awards,
    nextInMs: every && !awards ? every - (since % every) : null,
  };
}

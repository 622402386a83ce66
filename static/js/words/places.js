/** How a guest stands in a tournament, in words. */

import { chips } from "./amounts.js";
import { gettext, language, ngettext } from "./i18n.js";

/** @import { Chase, StandingsMessage } from "../types.js" */

/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} place @param {number} count */
export const placeText = (place, count) =>
  gettext("%(place)s of %(count)s", {
    place: language === "en" ? place + ENDINGS[ordinals.select(place)] : place,
    count,
  });

/** @param {number} hands */
export const handsLeftText = (hands) => ngettext("%(count)s hand left", "%(count)s hands left", hands);

/** @param {Chase} chase */
export function chaseText({ to, ahead, by }) {
  const gap = { chips: chips(by) };
  if (to === "lead" && !by) return gettext("Level with the lead");
  if (to === "lead")
    return ahead ? gettext("Ahead by %(chips)s", gap) : gettext("%(chips)s off the lead", gap);
  if (!by) return gettext("Level with the line");
  return ahead ? gettext("%(chips)s above the line", gap) : gettext("%(chips)s below the line", gap);
}

/** @param {StandingsMessage} standings */
export function standingsTitle({ tournament }) {
  if (!tournament) return gettext("Standings");
  if (tournament.finished) return gettext("The podium");
  if (tournament.final_table) return gettext("The final");
  return tournament.final_seats ? gettext("Qualifying") : gettext("Tournament");
}

/** What is being played for. @param {StandingsMessage["tournament"]} tournament */
export function stakeText(tournament) {
  if (!tournament || tournament.finished) return "";
  if (tournament.final_seats && !tournament.final_table)
    return gettext("The best %(count)s go to the final table.", { count: tournament.final_seats });
  return gettext("Most chips after the last hand wins.");
}

/** Over those who are not finalists. @param {StandingsMessage["tournament"]} tournament */
export const lineText = (tournament) =>
  tournament?.final_table ? gettext("Out in qualifying") : gettext("Below the line");

/** What a host can do to the whole night at present, and which of it matters most. */

import { gettext } from "../../words/i18n.js";

/** @import { Night } from "./desk.js" */

/**
 * Unless it has a `panel`, a `sheet` or a `link`, it is an order. One with a `warning` asks first.
 * @typedef {object} Deed
 * @property {string} name
 * @property {string} label
 * @property {string} [icon]
 * @property {string} [warning]
 * @property {boolean} [on] Whether it is so at present, for a switch.
 * @property {boolean} [panel]
 * @property {boolean} [sheet]
 * @property {string} [link]
 */

const FOREMOST = 3;

/** @param {Night} night @returns {Deed[]} */
function tournamentDeeds({ tournament }) {
  if (!tournament) {
    return [
      { name: "start_tournament", label: gettext("Tournament"), icon: "podium", panel: true },
      {
        name: "add_table",
        label: gettext("Another table"),
        icon: "table",
        warning: gettext("It has the same settings, and seats anyone who is waiting."),
      },
    ];
  }
  const end = {
    name: "end_tournament",
    label: gettext("End the tournament"),
    warning: gettext(
      "The podium leaves the screens. The tables deal again, each guest with the chips that they finished on.",
    ),
  };
  const stop = {
    name: "stop_tournament",
    label: gettext("Stop the tournament"),
    warning: gettext("A hand that has begun is played, and counts. No more are dealt."),
  };
  const skip = {
    name: "skip_final",
    label: gettext("Skip the final"),
    warning: gettext("The qualifying round decides the podium, and equal results share a place."),
  };
  const deeds = {
    playing: [stop],
    interval: [{ name: "start_final", label: gettext("Start the final"), panel: true }, skip],
    final: [stop],
    podium: [{ name: "step_podium", label: stepLabel(tournament.next_place) }, end],
    awards: [end],
  };
  return deeds[tournament.act].map((deed) => ({ ...deed, icon: "podium" }));
}

/** @param {number | null} place */
function stepLabel(place) {
  if (!place) return gettext("Show the awards");
  return place === 1 ? gettext("Show the champion") : gettext("Show the next place");
}

/** What the tournament is waiting for its host to do. @param {Night} night */
export const nextStep = (night) =>
  ["interval", "podium", "awards"].includes(night.tournament?.act ?? "")
    ? tournamentDeeds(night)[0]
    : undefined;

/** The most pressing first. @param {Night} night */
function priorities(night) {
  const { paused, waiting, tournament, guests } = night;
  const alone = guests.filter(({ table }) => table).length < 2;
  return [
    paused && "resume",
    nextStep(night)?.name,
    waiting && "add_table",
    ...(alone && !tournament ? ["invite", "settings", "tv"] : []),
    ...(tournament?.finished ? ["tv", "close"] : []),
    ...["pause", "announce", "start_tournament", "tv"],
  ];
}

/** @param {Night} night @param {string} slug @returns {{foremost: Deed[], rest: Deed[]}} */
export function deedsFor(night, slug) {
  /** @type {Deed[]} */
  const all = [
    { name: "invite", label: gettext("Invite"), icon: "invite", sheet: true },
    night.paused
      ? { name: "resume", label: gettext("Resume"), icon: "play" }
      : { name: "pause", label: gettext("Pause"), icon: "pause" },
    { name: "announce", label: gettext("Announce"), icon: "bell", panel: true },
    { name: "lock", label: gettext("Lock out newcomers"), on: night.locked },
    { name: "settings", label: gettext("Settings"), icon: "dials", panel: true },
    ...tournamentDeeds(night),
    { name: "tv", label: gettext("Open the TV"), icon: "screen", link: `/nights/${slug}/screen/` },
    ...(night.screens.length > 1
      ? [{ name: "pin", label: gettext("The table on the TV"), panel: true }]
      : []),
    {
      name: "close",
      label: gettext("Close the night"),
      icon: "close",
      warning: gettext(
        "A hand that has bets on it is finished first. Then everyone sees the results. This cannot be undone.",
      ),
    },
  ];
  const foremost = [...new Set(priorities(night))]
    .flatMap((wanted) => all.filter(({ name }) => name === wanted))
    .slice(0, FOREMOST);
  return { foremost, rest: all.filter((deed) => !foremost.includes(deed)) };
}

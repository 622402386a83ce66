/** Draws standings and a tournament's podium, for a phone or a TV. */

import { unveiled } from "../../state/podium.js";
import { chips, signed, trend } from "../../words/amounts.js";
import { gettext } from "../../words/i18n.js";
import { guestName } from "../../words/names.js";
import { lineText, placeText } from "../../words/places.js";
import { fill, html } from "../parts/dom.js";
import { portraitOf } from "../people/portrait.js";

/** @import { PodiumStep, Standing, StandingsMessage } from "../../types.js" */

// On a small phone, without scrolling.
const ROWS_IN_SIGHT = 10;

/** @param {{name: string, tag: number, house?: string | null, namesake?: boolean}} row */
export const who = (row) =>
  html(
    "span",
    { class: "who" },
    html("bdi", {}, guestName(row)),
    html("small", {}, row.namesake ? `#${row.tag}` : ""),
  );

/** Chips where there is a final, as two rounds' nets would not be in order. @param {Standing} row */
export const scoreText = (row) => (row.chips === undefined ? signed(row.net) : chips(row.chips));

/** @param {Standing} row @param {boolean} [ranked] Whether its place means anything. */
export const rowParts = (row, ranked = true) => [
  ranked ? html("span", { class: "place" }, String(row.place)) : "",
  portraitOf(row),
  who(row),
  html("b", { class: row.chips === undefined ? trend(row.net) : !row.finalist && "muted" }, scoreText(row)),
];

/** The first row under the line between the finalists and the rest. @param {Standing[]} rows */
export function underTheLine(rows) {
  const last = rows.findLastIndex(({ finalist }) => finalist);
  return last < 0 ? undefined : rows[last + 1];
}

/** @param {Standing[]} rows @param {StandingsMessage} standings */
function list(rows, { you, champions, tournament }, kind = "") {
  const cut = underTheLine(rows);
  const item = (/** @type {Standing} */ row) =>
    html(
      "li",
      {
        "aria-current": row.tag === you?.tag && "true",
        "data-heading": row === cut && lineText(tournament),
        "data-out": row.passed_over && !tournament?.final_table,
      },
      ...rowParts(row, !champions),
    );
  return html("ol", { class: `places ${kind}`.trim() }, ...rows.map(item));
}

/** @param {PodiumStep} step */
const stepGuests = ({ count, guests }) => [
  html("div", { class: "faces" }, ...guests.map(portraitOf)),
  ...guests.map(who),
  count > guests.length
    ? html("span", { class: "muted" }, gettext("and %(count)s more", { count: count - guests.length }))
    : "",
];

/** @param {PodiumStep[]} podium @param {PodiumStep[]} [shown] The others stand empty. */
export function podiumElement(podium, shown = podium) {
  /** @param {PodiumStep} step */
  function stepElement(step) {
    const named = shown.includes(step);
    const score = html("b", {}, named ? scoreText(step.guests[0]) : "");
    return html(
      "li",
      { "data-place": step.place, "data-newest": step === shown[0] },
      ...(named ? stepGuests(step) : [html("div", { class: "faces" }, html("i", {}, "?"))]),
      html("div", { class: "step" }, html("span", {}, String(step.place)), score),
    );
  }
  return html("ol", { class: "podium" }, ...podium.map(stepElement));
}

/** @param {PodiumStep | undefined} first */
export const crownText = (first) =>
  (first?.count ?? 1) > 1 ? gettext("Joint champions") : gettext("Champion");

/** The last tournament's winners, over a list that might seem to name another. @param {PodiumStep} champions */
export const crowned = (champions) => [
  html("div", { class: "champions" }, html("h3", {}, crownText(champions)), ...stepGuests(champions)),
  html("h3", { class: "untitled" }, gettext("Net over the whole night")),
];

/** @param {StandingsMessage} standings */
function ownResult({ you, count, guess, podium }) {
  const won = podium[0].count > 1 ? gettext("You share the title!") : gettext("You are the champion!");
  if (!you && !guess) return "";
  return html(
    "p",
    { class: "my-result", role: "status" },
    you ? html("b", {}, you.place === 1 ? won : placeText(you.place, count)) : "",
    guess?.place === 1 ? html("span", {}, gettext("You guessed the champion.")) : "",
  );
}

/**
 * @param {HTMLElement} element
 * @param {StandingsMessage} standings
 * @param {{now: number, most?: number}} how `now` is the server's.
 */
export function drawStandings(element, standings, { now, most = Infinity }) {
  const { count, skip, rows, podium, you, champions } = standings;
  const { steps: shown, whole } = unveiled(standings, now);
  fill(element, whole ? standings : [podium, shown.length], () => {
    if (!count) return [html("p", { class: "muted" }, gettext("Nobody has played yet."))];
    if (!whole)
      return [podiumElement(podium, shown), html("p", { class: "suspense" }, suspenseText(podium, shown))];
    const steps = skip ? [] : podium;
    // Those who share a step with more than it can name are listed too.
    const named = steps.filter(({ count, guests }) => count === guests.length).map(({ place }) => place);
    const listed = rows.filter(({ place }) => !named.includes(place)).slice(0, most);
    const inSight = [...steps.flatMap(({ guests }) => guests), ...listed.slice(0, ROWS_IN_SIGHT)];
    const elsewhere = you && rows.length && !steps.length && !inSight.some(({ tag }) => tag === you.tag);
    return [
      ...(steps.length ? [podiumElement(steps), ownResult(standings)] : []),
      ...(champions ? crowned(champions) : []),
      ...(elsewhere ? [list([you], standings, "own")] : []),
      list(listed, standings),
    ];
  });
}

/** @param {PodiumStep[]} podium @param {PodiumStep[]} shown */
export function suspenseText(podium, shown) {
  const next = podium[podium.length - shown.length - 1]?.place;
  if (next === 1) return gettext("And the champion is…");
  return next === 2 ? gettext("In second place…") : gettext("In third place…");
}

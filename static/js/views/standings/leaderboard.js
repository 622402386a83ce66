/** Draws standings and a tournament's podium, for a phone or a TV. */

import { signed, trend } from "../../words/amounts.js";
import { gettext, ngettext } from "../../words/i18n.js";
import { fill, html } from "../parts/dom.js";

/** @import { PodiumStep, Standing, StandingsMessage } from "../../types.js" */

// On a small phone, without scrolling.
const ROWS_IN_SIGHT = 10;

/** @param {Standing} row */
const who = ({ name, tag, namesake }) =>
  html("span", { class: "who" }, html("bdi", {}, name), html("small", {}, namesake ? `#${tag}` : ""));

/** @param {Standing[]} rows @param {Standing | null} you */
const list = (rows, you, kind = "") =>
  html(
    "ol",
    { class: `places ${kind}`.trim() },
    ...rows.map((row) =>
      html(
        "li",
        { "aria-current": row.tag === you?.tag && "true" },
        html("span", { class: "place" }, String(row.place)),
        who(row),
        html("b", { class: trend(row.net) }, signed(row.net)),
      ),
    ),
  );

/** @param {PodiumStep} step */
const step = ({ place, count, guests }) =>
  html(
    "li",
    { "data-place": place },
    ...guests.map(who),
    count > guests.length
      ? html("span", { class: "muted" }, gettext("and %(count)s more", { count: count - guests.length }))
      : "",
    html("div", { class: "step" }, html("span", {}, String(place)), html("b", {}, signed(guests[0].net))),
  );

/** @param {number} hands */
export const handsLeftText = (hands) => ngettext("%(count)s hand left", "%(count)s hands left", hands);

/** @param {StandingsMessage} standings */
export function standingsTitle({ tournament }) {
  if (!tournament) return gettext("Standings");
  return tournament.finished ? gettext("The podium") : gettext("Tournament");
}

/** @param {HTMLElement} element @param {StandingsMessage} standings @param {{most?: number}} [how] */
export function drawStandings(element, { count, skip, rows, podium, you }, { most = Infinity } = {}) {
  fill(element, [Boolean(count), skip, rows, podium, you], () => {
    if (!count) return [html("p", { class: "muted" }, gettext("Nobody has played yet."))];
    const steps = skip ? [] : podium;
    // Those who share a step with more than it can name are listed too.
    const named = steps.filter(({ count, guests }) => count === guests.length).map(({ place }) => place);
    const listed = rows.filter(({ place }) => !named.includes(place)).slice(0, most);
    const inSight = [...steps.flatMap(({ guests }) => guests), ...listed.slice(0, ROWS_IN_SIGHT)];
    const elsewhere = you && rows.length && !inSight.some(({ tag }) => tag === you.tag);
    return [
      ...(steps.length ? [html("ol", { class: "podium" }, ...steps.map(step))] : []),
      ...(elsewhere ? [list([you], you, "own")] : []),
      list(listed, you),
    ];
  });
}

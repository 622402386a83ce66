/** Draws standings and a tournament's podium, for a phone or a TV. */

import { signed, trend } from "../../words/amounts.js";
import { gettext, ngettext } from "../../words/i18n.js";
import { tagAmong } from "../../words/names.js";
import { fill, html } from "../parts/dom.js";

/** @import { Standing, Standings } from "../../net/standings.js" */

const STEPS = 3;
const NAMES_ON_A_STEP = 4;

/** @param {Standing} row @param {Standing[]} rows */
const who = (row, rows) =>
  html("span", { class: "who" }, html("bdi", {}, row.name), html("small", {}, tagAmong(rows, row)));

/** @param {Standing[]} shown @param {Standing[]} rows @param {number} [you] */
const list = (shown, rows, you) =>
  html(
    "ol",
    { class: "places" },
    ...shown.map((row) =>
      html(
        "li",
        { "aria-current": row.tag === you && "true" },
        html("span", { class: "place" }, String(row.place)),
        who(row, rows),
        html("b", { class: trend(row.net) }, signed(row.net)),
      ),
    ),
  );

/**
 * A step for each of the first three places, with everyone who shares it.
 * @param {Standing[]} rows
 */
function podium(rows) {
  const steps = [1, 2, 3].flatMap((place) => {
    const sharing = rows.filter((row) => row.place === place);
    if (!sharing.length) return [];
    const more = sharing.length - NAMES_ON_A_STEP;
    return html(
      "li",
      { "data-place": place },
      ...sharing.slice(0, NAMES_ON_A_STEP).map((row) => who(row, rows)),
      more > 0 ? html("span", { class: "muted" }, gettext("and %(count)s more", { count: more })) : "",
      html("div", { class: "step" }, html("span", {}, String(place)), html("b", {}, signed(sharing[0].net))),
    );
  });
  return html("ol", { class: "podium" }, ...steps);
}

/** @param {number} hands */
export const handsLeftText = (hands) => ngettext("%(count)s hand left", "%(count)s hands left", hands);

/** @param {Standings} standings */
export function standingsTitle({ tournament }) {
  if (!tournament) return gettext("Standings");
  return tournament.finished ? gettext("The podium") : gettext("Tournament");
}

/**
 * A tournament's standings while there is one, and otherwise the night's or the table's.
 * @param {HTMLElement} element @param {Standings} standings @param {{you?: number, most?: number}} [how]
 */
export function drawStandings(element, { tournament, standings }, { you, most = Infinity } = {}) {
  const rows = tournament?.standings ?? standings;
  fill(element, [rows, tournament?.finished, you], () => {
    if (!rows.length) return [html("p", { class: "muted" }, gettext("Nobody has played yet."))];
    if (!tournament?.finished) return [list(rows.slice(0, most), rows, you)];
    const crowded = (/** @type {Standing} */ row) =>
      rows.filter(({ place }) => place === row.place).length > NAMES_ON_A_STEP;
    const rest = rows.filter((row) => row.place > STEPS || crowded(row));
    return [podium(rows), list(rest.slice(0, most), rows, you)];
  });
}

/** On a shoe's page: this browser's verdict, and what went into the shuffle. */

import { gettext, ngettext, sentences } from "../../words/i18n.js";
import { html, svg } from "../parts/dom.js";

/** @import { ShoeRecord } from "../../fairness/record.js" */
/** @import { Remembered, Verdict } from "../../fairness/witness.js" */

const MARKS = {
  checked: "M7 12.5l3.5 3.5 6.5-7.5",
  differs: "M12 6.5v7M12 17v.5",
  live: "M12 6.5V12l4 2.5",
  rehearsal: "M7.5 12h9",
};

/** @param {Verdict} verdict */
function explanation({ status, seen, contributed }) {
  if (status === "live")
    return gettext("Its seed stays secret until it ends. Then this browser can check it.");
  if (status === "rehearsal") return gettext("The host chose these cards, so there is no shuffle to check.");
  const watched = ngettext(
    "The %(count)s card that it saw at the table is in its place.",
    "All %(count)s cards that it saw at the table are in their places.",
    seen,
  );
  return sentences([
    gettext("This browser shuffled the shoe again from its seed, and got every card in the record."),
    seen
      ? watched
      : gettext("It remembers none of them from the table, so it cannot say that they were dealt there."),
    contributed
      ? gettext("Your own randomness is in the shuffle.")
      : gettext("It has no contribution of its own to look for."),
  ]);
}

/** @param {Verdict} verdict */
export function judgement(verdict) {
  const { status, differences } = verdict;
  const headline = {
    checked: gettext("Shoe checked"),
    differs: gettext("This shoe differs"),
    live: gettext("Still being dealt"),
    rehearsal: gettext("A rehearsal"),
  }[status];
  const drawing = [svg("circle", { cx: 12, cy: 12, r: 11 }), svg("path", { d: MARKS[status] })];
  return [
    html(
      "h2",
      {},
      svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, ...drawing),
      headline,
    ),
    differences.length
      ? html("ul", {}, ...differences.map((sentence) => html("li", {}, sentence)))
      : html("p", {}, explanation(verdict)),
  ];
}

/** @param {string[]} given @param {string | null | undefined} mine */
function contributions(given, mine) {
  if (!given.length) return gettext("None, so the house could have chosen its seed for the order.");
  const count = ngettext("From %(count)s guest", "From %(count)s guests", given.length);
  const lines = given.map((hex) =>
    hex === mine
      ? html("li", { class: "mine" }, html("code", {}, hex), " ", html("b", {}, gettext("This browser's")))
      : html("li", {}, html("code", {}, hex)),
  );
  return html("details", { open: given.length <= 3 }, html("summary", {}, count), html("ol", {}, ...lines));
}

/** @param {ShoeRecord} record @param {Remembered | null} remembered */
export function ingredients({ rehearsal, commitment, seed, cut, cut_by, contributions: given }, remembered) {
  /** @type {(name: string, value: Node | string, meaning?: string) => HTMLElement[]} */
  const row = (name, value, meaning) => [
    html("dt", {}, name),
    html("dd", {}, meaning ? html("p", { class: "muted" }, meaning) : "", value),
  ];
  if (rehearsal) return [];
  const rows = [
    ...row(
      gettext("Commitment"),
      html("code", {}, commitment),
      gettext("The seed's fingerprint (SHA-256), shown before the first bet."),
    ),
    ...row(
      gettext("Seed"),
      seed ? html("code", {}, seed) : gettext("Secret until the shoe ends"),
      gettext("The house's random number for this shuffle."),
    ),
  ];
  if (cut === null) return [...rows, ...row(gettext("The cut"), gettext("Not yet placed"))];
  const placed =
    cut_by === null
      ? gettext("%(cut)s cards in, by the shuffle itself", { cut })
      : gettext("%(cut)s cards in, by seat %(seat)s", { cut, seat: cut_by });
  return [
    ...rows,
    ...row(
      gettext("Contributions"),
      contributions(given, remembered?.contribution),
      gettext("Random numbers from guests' browsers, mixed with the seed."),
    ),
    ...row(gettext("The cut"), placed),
  ];
}

/** Faces in a row: guests as they arrive, and the finalists before they are seated. */

import { gettext, ngettext } from "../../words/i18n.js";
import { find, html, set, write } from "../parts/dom.js";
import { portraitOf } from "../people/portrait.js";
import { scoreText, who } from "../standings/leaderboard.js";
import { arrange } from "./moving.js";

/** @import { StandingsMessage } from "../../types.js" */

/** @param {number} count @param {StandingsMessage | undefined} latest The page with the last to come. */
export function drawArrivals(count, latest) {
  const [faces, rows] = [find(".arrivals ol"), latest?.rows ?? []];
  const here = ngettext("%(count)s guest is here", "%(count)s guests are here", count);
  write(find(".arrivals h2"), count ? here : gettext("Be the first to take a seat"));
  set(faces, { "data-crowd": rows.length > 40 ? "dense" : rows.length > 14 ? "full" : null });
  arrange(faces, rows, (item, row) => item.replaceChildren(portraitOf(row), who(row)));
}

/** @param {StandingsMessage} leaders */
export function drawFinalists({ rows }) {
  const finalists = rows.filter(({ finalist }) => finalist);
  const faces = find(".interval ol");
  faces.style.setProperty(
    "--across",
    String(finalists.length > 4 ? Math.ceil(finalists.length / 2) : finalists.length),
  );
  arrange(faces, finalists, (item, row) =>
    item.replaceChildren(portraitOf(row), who(row), html("b", {}, scoreText(row))),
  );
}

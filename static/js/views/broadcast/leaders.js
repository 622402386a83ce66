/** The top of the standings, with the line for the final. */

import { gettext } from "../../words/i18n.js";
import { standingsTitle } from "../../words/places.js";
import { fill, find, html, set, write } from "../parts/dom.js";
import { crowned, rowParts, underTheLine } from "../standings/leaderboard.js";
import { arrange } from "./moving.js";

/** @param {import("../../types.js").StandingsMessage} leaders */
export function drawLeaders(leaders) {
  const { rows, champions, tournament } = leaders;
  const rail = find(".rail-of-leaders");
  write(find("h2", rail), standingsTitle(leaders));
  fill(find(".crown", rail), champions, () => (champions ? crowned(champions) : []));
  const cut = underTheLine(rows);
  const line = tournament?.final_table ? gettext("Qualifying") : gettext("The line for the final");
  const shown = rows.map((row) => ({ ...row, line: row === cut && line, ranked: !champions }));
  arrange(find(".places", rail), shown, (item, row) => {
    const parts = rowParts(row, row.ranked);
    if (row.backers) parts.splice(-1, 0, html("span", { class: "backers" }, `♥ ${row.backers}`));
    set(item, { "data-heading": row.line, "data-out": row.passed_over });
    item.replaceChildren(...parts);
  });
}

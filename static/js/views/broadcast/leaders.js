/** The top of the standings, with the line for the final. */

import { lineText, standingsTitle } from "../../words/places.js";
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
  const shown = rows.map((row) => ({
    ...row,
    line: row === cut && lineText(tournament),
    ranked: !champions,
  }));
  arrange(find(".places", rail), shown, (item, row) => {
    const parts = rowParts(row, row.ranked);
    if (row.backers) parts.splice(-1, 0, html("span", { class: "backers" }, `♥ ${row.backers}`));
    set(item, { "data-heading": row.line, "data-out": row.passed_over && !tournament?.final_table });
    item.replaceChildren(...parts);
  });
}

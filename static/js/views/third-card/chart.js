/** Lights cells of the third-card chart, which templates/table/chart.html draws from the rules. */

import { findAll, set } from "../parts/dom.js";

/** @param {ParentNode} chart @param {import("../../words/why.js").Ruling[]} rulings */
export function lightChart(chart, rulings) {
  const lit = rulings.map(({ side, total, against }) =>
    side === "player" ? `player-${total}` : `banker-${total}-${against ?? "stood"}`,
  );
  for (const cell of findAll("[data-cell]", chart)) {
    const on = lit.includes(cell.dataset.cell ?? "");
    cell.classList.toggle("lit", on);
    set(cell, { "aria-current": on && "true" });
  }
}

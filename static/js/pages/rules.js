/** The rules page: draws its cards, lights the example on the chart and bends the squeeze. */

import { find, findAll } from "../views/parts/dom.js";
import { bendCard } from "../views/pieces/bend.js";
import { cardElement } from "../views/pieces/cards.js";

const slider = /** @type {HTMLInputElement} */ (find("#bend"));

for (const place of findAll("[data-show]")) {
  const face = place.dataset.show || null;
  const edge = /** @type {import("../types.js").Edge | undefined} */ (place.dataset.bend);
  const card = cardElement(edge ? null : face);
  place.replaceWith(card);
  if (edge) {
    const bend = () => bendCard(card, face, { edge }, slider.valueAsNumber / Number(slider.max));
    slider.addEventListener("input", bend);
    bend();
  }
}

const chart = find("[data-lit]");
for (const cell of chart.dataset.lit?.split(" ") ?? [])
  find(`[data-cell="${cell}"]`, chart).classList.add("lit");

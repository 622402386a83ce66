/** Chips: one with its amount on it, or a pile with the whole amount on top. */

import { chipsFor, DENOMINATIONS } from "../../state/rack.js";
import { onChip } from "../../words/amounts.js";
import { html } from "../parts/dom.js";

const CLAYS = 8;
const TALLEST_PILE = 7;
const FIGURE_SIZES = [0.4, 0.4, 0.37, 0.31, 0.25, 0.215];

/** @param {number} amount */
const clayOf = (amount) =>
  Math.max(
    DENOMINATIONS.findLastIndex((value) => value <= amount),
    0,
  ) % CLAYS;

/** @param {number} amount @param {string} [figure] */
export function chipElement(amount, figure = onChip(amount)) {
  const chip = html("span", { class: "chip", "data-clay": clayOf(amount) }, figure);
  chip.style.setProperty("--figure", String(FIGURE_SIZES[figure.length] ?? 0.19));
  return chip;
}

/** @param {number} amount @param {string} [figure] */
export function pileElement(amount, figure = onChip(amount)) {
  const layers = chipsFor(amount).slice(0, TALLEST_PILE);
  const edges = layers.map((value, index) => {
    const edge = html("span", { class: "edge", "data-clay": clayOf(value) });
    edge.style.setProperty("--layer", String(index));
    return edge;
  });
  const pile = html("span", { class: "pile" }, ...edges, chipElement(layers[layers.length - 1], figure));
  pile.style.setProperty("--layers", String(layers.length));
  return pile;
}

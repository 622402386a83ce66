/** A chip, or a small pile of them, with its amount on top. */

import { DENOMINATIONS } from "../../state/rack.js";
import { onChip } from "../../words/amounts.js";
import { html } from "../parts/dom.js";

const CLAYS = 8;
const FIGURE_SIZES = [0.42, 0.42, 0.38, 0.33, 0.27, 0.23];

/** @param {number} amount */
export function chipElement(amount) {
  const top = Math.max(DENOMINATIONS.filter((value) => value <= amount).length - 1, 0);
  const figure = onChip(amount);
  const pile = Math.min(Math.ceil(amount / DENOMINATIONS[top]), 3);
  const chip = html("span", { class: "chip", "data-clay": top % CLAYS, "data-pile": pile }, figure);
  chip.style.setProperty("--figure", String(FIGURE_SIZES[figure.length] ?? 0.2));
  return chip;
}

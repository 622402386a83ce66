/** A card on the page: face down or face up. */

import { gettext } from "../../words/i18n.js";
import { cardName } from "../../words/names.js";
import { fill, find, html, set } from "../parts/dom.js";
import { cardFace } from "./card-face.js";

/** @param {string | null} [card] Null for one that is face down. */
export function cardElement(card = null) {
  const element = html(
    "div",
    { class: "card", role: "img" },
    html("div", { class: "back" }),
    html("div", { class: "face" }),
  );
  showCard(element, card);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string | null} card
 * @returns {boolean} Whether it changed.
 */
export function showCard(element, card) {
  const changed = (element.dataset.card ?? null) !== card;
  if (element.dataset.edge) element.replaceChildren(find(".back", element), find(".face", element));
  set(element, {
    "data-card": card,
    "data-edge": null,
    "data-corner": null,
    "data-bent": null,
    "data-indexed": null,
    "aria-label": card ? cardName(card) : gettext("face down"),
  });
  fill(find(".face", element), card, () => (card ? [cardFace(card)] : []));
  return changed;
}

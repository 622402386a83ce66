/** A card on the page: face down, bent or face up. */

import { gettext } from "../../words/i18n.js";
import { cardName } from "../../words/names.js";
import { fill, find, html, set } from "../parts/dom.js";
import { cardFace } from "./card-face.js";

/** How far across the card the fold can go: just past the middle pips. */
export const DEEPEST_FOLD = 0.6;
const INDEX_SHOWS_FROM = 0.8;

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
  set(element, {
    "data-card": card,
    "data-edge": null,
    "aria-label": card ? cardName(card) : gettext("face down"),
  });
  fill(find(".face", element), card, () => (card ? [cardFace(card)] : []));
  return changed;
}

/**
 * @param {HTMLElement} element
 * @param {string | null} card Null until its face has arrived.
 * @param {import("../../types.js").Edge} edge
 * @param {number} amount From 0 to 1.
 */
export function bendCard(element, card, edge, amount) {
  fill(find(".face", element), card, () => [card ? cardFace(card) : html("span")]);
  if (element.dataset.edge !== edge) {
    // A fold from another edge starts flat: it must not glide across from the last one.
    set(element, { "data-edge": null });
    element.style.setProperty("--fold", "0%");
    element.getBoundingClientRect();
    set(element, { "data-edge": edge });
    element
      .getAnimations({ subtree: true })
      .forEach((motion) => motion instanceof CSSTransition && motion.finish());
  }
  element.style.setProperty("--fold", `${amount * DEEPEST_FOLD * 100}%`);
  element.style.setProperty(
    "--index",
    String(Math.max(amount - INDEX_SHOWS_FROM, 0) / (1 - INDEX_SHOWS_FROM)),
  );
}

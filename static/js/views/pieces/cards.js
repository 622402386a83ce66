/** A card on the page: face down, bent or face up. */

import { gettext } from "../../words/i18n.js";
import { cardName } from "../../words/names.js";
import { fill, find, html, set } from "../parts/dom.js";
import { cardFace } from "./card-face.js";
import { foldOf } from "./fold.js";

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
    "data-corner": null,
    "aria-label": card ? cardName(card) : gettext("face down"),
  });
  fill(find(".face", element), card, () => (card ? [cardFace(card)] : []));
  return changed;
}

/**
 * @param {HTMLElement} element
 * @param {string | null} card Null until its face has arrived.
 * @param {import("./fold.js").Grip} grip
 * @param {number} amount From 0 to 1.
 */
export function bendCard(element, card, grip, amount) {
  fill(find(".face", element), [card], () => [card ? cardFace(card, { held: true }) : html("span")]);
  /** @param {number} depth */
  const fold = (depth) => {
    const index = Math.max(depth - INDEX_SHOWS_FROM, 0) / (1 - INDEX_SHOWS_FROM);
    for (const [name, value] of Object.entries({ ...foldOf(grip, depth), "--bent": depth, "--index": index }))
      element.style.setProperty(name, String(value));
  };
  if (element.dataset.edge !== grip.edge || element.dataset.corner !== grip.corner) {
    // A fold from another edge starts flat: it must not glide across from the last one.
    fold(0);
    set(element, { "data-edge": grip.edge, "data-corner": grip.corner });
    element
      .getAnimations({ subtree: true })
      .forEach((motion) => motion instanceof CSSTransition && motion.finish());
  }
  fold(amount);
}

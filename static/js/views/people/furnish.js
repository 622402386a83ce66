/** Draws the cards and the faces that a page's markup names. */

import { findAll, set } from "../parts/dom.js";
import { portraitOf, tintOf } from "./portrait.js";
import { cardElement } from "../pieces/cards.js";

const FACE_DOWN = "?";

/** @param {Element} part */
export function furnish(part) {
  for (const hand of findAll("[data-cards]", part)) {
    const cards = hand.dataset.cards?.split(" ") ?? [];
    hand.append(...cards.map((card) => cardElement(card === FACE_DOWN ? null : card)));
  }
  for (const element of findAll("[data-tag][data-portrait]", part)) {
    const { tag, portrait, house } = element.dataset;
    const guest = { tag: Number(tag), portrait: portrait ? Number(portrait) : null, house };
    if (element.matches(".sitter")) element.append(portraitOf(guest));
    else set(element, { "data-tint": tintOf(guest) });
  }
}

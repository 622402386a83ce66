/** Draws the cards and the faces that the lobby's markup names. */

import { findAll } from "../parts/dom.js";
import { portraitOf } from "../people/portrait.js";
import { cardElement } from "../pieces/cards.js";

const FACE_DOWN = "?";

/** @param {Element} part */
export function furnish(part) {
  for (const hand of findAll("[data-cards]", part)) {
    const cards = hand.dataset.cards?.split(" ") ?? [];
    hand.append(...cards.map((card) => cardElement(card === FACE_DOWN ? null : card)));
  }
  for (const sitter of findAll(".sitter[data-tag]", part)) {
    const { tag, portrait, house } = sitter.dataset;
    sitter.append(portraitOf({ tag: Number(tag), portrait: portrait ? Number(portrait) : null, house }));
  }
}

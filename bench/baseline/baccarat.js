// The shoe, the drawing rules and the five standard bets.

import { randomInt } from "node:crypto";

/** @typedef {{ player: string[], banker: string[] }} Cards */

const DECK = [..."A23456789TJQK"].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));

/** @param {string} card */
const value = (card) => "A23456789".indexOf(card[0]) + 1;

/** @param {string[]} cards */
export const total = (cards) => cards.reduce((sum, card) => sum + value(card), 0) % 10;

/** Eight decks, shuffled and burned. */
export function newShoe() {
  const shoe = Array.from({ length: 8 }, () => DECK).flat();
  for (let i = shoe.length - 1; i > 0; i--) {
    const j = randomInt(i + 1);
    [shoe[i], shoe[j]] = [shoe[j], shoe[i]];
  }
  return shoe.slice(1 + (value(shoe[0]) || 10));
}

/** @param {"player" | "banker"} side @param {Cards} cards */
export function draws(side, cards) {
  const has = total(cards[side]);
  if (side === "player" || cards.player.length === 2) return has <= 5;
  const third = value(cards.player[2]);
  if (has === 3) return third !== 8;
  return has <= 2 || (has <= 6 && third >= 2 * has - 6 && third <= 7);
}

/** @param {Cards} cards */
export function winner(cards) {
  const lead = total(cards.player) - total(cards.banker);
  return lead > 0 ? "player" : lead < 0 ? "banker" : "tie";
}

/** @param {string[]} cards */
const isPair = (cards) => cards[0][0] === cards[1][0];

/** What each bet returns for a stake of one. @type {Record<string, (cards: Cards) => number>} */
export const RETURNS = {
  player: (cards) => ({ player: 2, tie: 1, banker: 0 })[winner(cards)],
  banker: (cards) => ({ player: 0, tie: 1, banker: 1.95 })[winner(cards)],
  tie: (cards) => (winner(cards) === "tie" ? 9 : 0),
  player_pair: (cards) => (isPair(cards.player) ? 12 : 0),
  banker_pair: (cards) => (isPair(cards.banker) ? 12 : 0),
};

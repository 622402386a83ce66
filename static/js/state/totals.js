/** What cards count. Who draws and who wins is only ever the server's word. */

/** @type {import("../types.js").Side[]} */
export const SIDES = ["player", "banker"];

/** @param {string} card */
export const valueOf = (card) => "A23456789".indexOf(card[0]) + 1;

/** @param {string[]} cards */
export const totalOf = (cards) => cards.reduce((sum, card) => sum + valueOf(card), 0) % 10;

/** @param {string[]} cards */
export const isNatural = (cards) => cards.length >= 2 && totalOf(cards.slice(0, 2)) >= 8;

/** A shoe's order, from its seed, its contributions and its cut: see docs/fairness.md. */

import { fromHex, hmac, sha256, toHex, utf8 } from "./sha256.js";

const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const DECKS = 8;
const LABEL = utf8("baccarat shuffle 1");
const WORDS = 2 ** 32;

export const CUTS = { least: DECK.length, most: DECK.length * (DECKS - 1) };

/** @param {string} seed */
export const commitment = (seed) => toHex(sha256(fromHex(seed)));

/** @param {string[]} contributions */
export const digest = (contributions) => toHex(sha256(fromHex(contributions.join(""))));

/**
 * Endless 32-bit words.
 * @param {string} seed
 * @param {string} mixed
 * @returns {Generator<number, never>}
 */
export function* stream(seed, mixed) {
  const key = fromHex(seed);
  const message = Uint8Array.from([...LABEL, ...fromHex(mixed), 0, 0, 0, 0]);
  for (let block = 0; ; block++) {
    new DataView(message.buffer).setUint32(message.length - 4, block);
    const words = new DataView(hmac(key, message).buffer);
    for (let at = 0; at < words.byteLength; at += 4) yield words.getUint32(at);
  }
}

/**
 * Words from the uneven top of the range are thrown away.
 * @param {number} bound
 * @param {Iterator<number>} words
 */
export function below(bound, words) {
  const limit = WORDS - (WORDS % bound);
  let word;
  do word = words.next().value;
  while (word >= limit);
  return word % bound;
}

/** @param {string} seed @param {string[]} contributions @param {number | null} placed Null if nobody cut. */
export function shuffled(seed, contributions, placed) {
  const words = stream(seed, digest(contributions));
  const cards = Array.from({ length: DECKS }, () => DECK).flat();
  for (let last = cards.length - 1; last > 0; last--) {
    const other = below(last + 1, words);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  const cut = placed ?? CUTS.least + below(CUTS.most - CUTS.least + 1, words);
  return { cards: [...cards.slice(cut), ...cards.slice(0, cut)], cut };
}

/** What sides, totals, cards, bets and guests are called. */

import { gettext, pgettext } from "./i18n.js";

/** @type {Record<string, string>} The table page carries every bet's label, from the table of bets. */
const labels = JSON.parse(globalThis.document?.getElementById("bet-labels")?.textContent ?? "{}");

/**
 * A side, a winner or a bet.
 * @param {string} key
 * @returns {string}
 */
export function betName(key) {
  /** @type {Record<string, string>} */
  const names = {
    player: gettext("Player"),
    banker: gettext("Banker"),
    tie: gettext("Tie"),
    player_pair: gettext("Player pair"),
    banker_pair: gettext("Banker pair"),
  };
  return names[key] ?? labels[key] ?? key;
}

/**
 * The letter that stands for a winner or a bet on a bead or a small mark.
 * @param {string} key
 * @returns {string}
 */
export function betLetter(key) {
  /** @type {Record<string, string>} */
  const letters = {
    player: pgettext("short for Player", "P"),
    banker: pgettext("short for Banker", "B"),
    tie: pgettext("short for Tie", "T"),
    player_pair: pgettext("short for Player pair", "PP"),
    banker_pair: pgettext("short for Banker pair", "BP"),
  };
  return letters[key] ?? pgettext("short for a side bet", "S");
}

/** @param {number} total */
export const totalName = (total) => (total ? String(total) : gettext("Nothing"));

/** @param {string} card */
export const rankName = (card) => (card[0] === "T" ? "10" : card[0]);

/**
 * For a screen reader.
 * @param {string} card
 */
export function cardName(card) {
  /** @type {Record<string, string>} */
  const words = {
    A: gettext("ace"),
    J: gettext("jack"),
    Q: gettext("queen"),
    K: gettext("king"),
    S: gettext("spades"),
    H: gettext("hearts"),
    D: gettext("diamonds"),
    C: gettext("clubs"),
  };
  return gettext("%(rank)s of %(suit)s", { rank: words[card[0]] ?? rankName(card), suit: words[card[1]] });
}

/** @param {{name: string, house?: string | null}} guest */
export function guestName({ name, house }) {
  /** @type {Record<string, string>} */
  const styles = {
    steady: gettext("Steady"),
    dragon: gettext("Dragon"),
    chop: gettext("Chop"),
    longshot: gettext("Longshot"),
  };
  // A rehearsal's have numbers.
  return house && house in styles ? styles[house] + (name.match(/ \d+/)?.[0] ?? "") : name;
}

/** @typedef {{name: string, looks?: string, tag: number}} Named */

/** @param {Named} one @param {Named} other */
export const namesakes = (one, other) =>
  one.name.normalize("NFKC").toLowerCase() === other.name.normalize("NFKC").toLowerCase();

/** @param {Named} guest */
const likeness = ({ name, looks }) => looks ?? name.toLowerCase();

/**
 * A guest's number, if another of these has the same name, or one that looks like it.
 * @param {Named[]} guests
 * @param {Named} guest
 */
export function tagAmong(guests, guest) {
  const alike = (/** @type {Named} */ other) =>
    namesakes(other, guest) || likeness(other) === likeness(guest);
  return guests.some((other) => other.tag !== guest.tag && alike(other)) ? `#${guest.tag}` : "";
}

/** @param {import("../state/table.js").State} state @param {Named} guest */
export const tagIfNeeded = (state, guest) => tagAmong([...state.seats, ...state.chat], guest);

/** So that a right-to-left name cannot reorder the sentence round it. @param {string} name */
export const fenced = (name) => `\u2068${name}\u2069`;

/**
 * A name to put inside a sentence.
 * @param {import("../state/table.js").State} state
 * @param {Named & {house?: string | null}} guest
 */
export const nameInText = (state, guest) => `${fenced(guestName(guest))} ${tagIfNeeded(state, guest)}`.trim();

/** @param {import("../state/table.js").State} state */
export const tableName = ({ table, tournament }) =>
  tournament?.round === "final" ? gettext("Final table") : table.name;

/** A guest's night is known by its title. @param {import("../state/table.js").State} state */
export const placeName = (state) => (state.table.night?.hosts ? state.table.night.name : tableName(state));

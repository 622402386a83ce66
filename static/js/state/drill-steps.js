/** The questions of one drill hand. Every right answer is the server's word. */

/**
 * @import { Cards, Side, Winner } from "../types.js"
 * @typedef {import("../words/why.js").Ruling & {cell: string}} Ruling
 * @typedef {import("../types.js").OwnWager & {pays: number, won: number, commission_percent: number}} Wager
 * @typedef {Cards & {naturals: Side[], rulings: Ruling[], winner: Winner, wager: Wager}} Exercise
 * @typedef {string | number} Answer One of a step's choices, or an amount of winnings.
 */

/**
 * @typedef {object} Step
 * @property {Side | "result" | "payout"} about
 * @property {Cards} cards Those that are out while it is asked.
 * @property {string[]} choices
 * @property {Answer} answer
 * @property {string} [topic] What to practise if it is missed.
 * @property {Ruling} [ruling]
 */

export const NATURAL = "natural";

/** @param {Exercise} exercise @returns {Step[]} */
export function stepsOf({ player, banker, rulings, winner, wager }) {
  const opening = { player: player.slice(0, 2), banker: banker.slice(0, 2) };
  const first = [NATURAL, "draws", "stands"];
  /** @type {Step[]} */
  const draws = rulings.map((ruling) => ({
    about: ruling.side,
    cards: ruling.side === "player" ? opening : { ...opening, player },
    choices: ruling.side === "player" ? first : ["draws", "stands"],
    answer: ruling.draws ? "draws" : "stands",
    topic: ruling.cell,
    ruling,
  }));
  if (!draws.length)
    draws.push({ about: "player", cards: opening, choices: first, answer: NATURAL, topic: NATURAL });
  const cards = { player, banker };
  const paid = wager.won > 0 ? wager.returned - wager.stake : wager.won < 0 ? "loses" : "pushes";
  return [
    ...draws,
    { about: "result", cards, choices: ["player", "tie", "banker"], answer: winner },
    { about: "payout", cards, choices: ["loses", "pushes"], answer: paid },
  ];
}

/**
 * Winnings of 0 are true of a bet that loses or pushes.
 * @param {Step} step
 * @param {Answer} given
 */
export const isRight = ({ answer }, given) => given === answer || (given === 0 && typeof answer === "string");

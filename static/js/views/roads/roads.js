/**
 * Draws roads from the marks that the server has laid out.
 * Each mark has a letter or a shape as well as its colour.
 */

import { outcomeText } from "../../words/calls.js";
import { gettext } from "../../words/i18n.js";
import { betLetter } from "../../words/names.js";
import { fillEach, findAll, html, set, svg } from "../parts/dom.js";

/** @import { Bead, BigMark, Colour, DerivedMark, Side } from "../../types.js" */

/**
 * @typedef {{col: number, row: number}} Cell
 * @typedef {"big_eye" | "small" | "cockroach"} DerivedRoad
 */

const ROWS = 6;
const CELL = 20;

/** @param {Side[]} pairs */
const pairDots = (pairs) =>
  pairs.map((side) => {
    const corner = side === "banker" ? -6.4 : 6.4;
    return svg("circle", { class: `pair-dot ${side}`, cx: corner, cy: corner, r: 2.9 });
  });

/** @param {number} ties */
function tieSlash(ties) {
  if (!ties) return [];
  const count = ties > 1 ? [svg("text", { class: "ties", y: 4.2 }, String(ties))] : [];
  return [svg("path", { class: "tie-slash", d: "M-7.5 7.5L7.5-7.5" }), ...count];
}

/** @param {BigMark} mark */
const bigMark = ({ side, ties, pairs }) => [
  svg("circle", { class: `ring-mark ${side}`, r: 7.4 }),
  ...(ties > 1 ? [] : [svg("text", { class: `letter ${side}`, y: 3.2 }, betLetter(side))]),
  ...tieSlash(ties),
  ...pairDots(pairs),
];

/**
 * Red marks are round, and blue ones square or broken.
 * @param {DerivedRoad} road
 * @param {Colour} colour
 */
export function derivedMark(road, colour) {
  const side = colour === "red" ? "banker" : "player";
  if (road === "cockroach") {
    return svg("path", {
      class: `slash ${side}`,
      d: colour === "red" ? "M-7 7L7-7" : "M-7.5 7.5l6-6M1.5-1.5l6-6",
    });
  }
  const half = road === "small" ? 7.5 : 6.6;
  const shape = { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: colour === "red" ? half : 2.5 };
  return svg("rect", { class: `${road === "small" ? "dot" : "ring-mark thick"} ${side}`, ...shape });
}

/**
 * Only the marks that are new are made: a whole shoe's would stall a phone as each hand is paid.
 * @template {Cell} T
 * @param {HTMLElement} road
 * @param {T[]} marks
 * @param {(mark: T) => SVGElement[]} draw
 */
function drawGrid(road, marks, draw) {
  // A spare column and row show where the next mark may go.
  const columns = Math.max(0, ...marks.map(({ col }) => col)) + 2;
  const rows = Math.min(Math.max(0, ...marks.map(({ row }) => row)) + 2, ROWS);
  const grid = road.querySelector("svg") ?? road.appendChild(svg("svg", { "aria-hidden": "true" }));
  set(grid, { viewBox: `0 0 ${columns * CELL} ${ROWS * CELL}`, preserveAspectRatio: "xMinYMin" });
  road.style.setProperty("--rows", String(rows));
  grid.style.setProperty("--columns", String(columns));
  fillEach(grid, marks, (mark) => {
    const transform = `translate(${(mark.col + 0.5) * CELL} ${(mark.row + 0.5) * CELL})`;
    return svg("g", { class: "mark", transform }, ...draw(mark));
  });
}

/**
 * @param {HTMLElement} road
 * @param {BigMark[]} marks
 * @param {number} [ties] The shoe's ties, which wait in the first cell until there is a mark.
 */
export function drawBigRoad(road, marks, ties = 0) {
  if (marks.length) drawGrid(road, marks, bigMark);
  else drawGrid(road, ties ? [{ col: 0, row: 0, ties }] : [], () => tieSlash(ties));
}

/** @param {HTMLElement} road @param {DerivedRoad} name @param {DerivedMark[]} marks */
export const drawDerivedRoad = (road, name, marks) =>
  drawGrid(road, marks, ({ colour }) => [derivedMark(name, colour)]);

/** @param {...SVGElement} shapes */
export const oneCell = (...shapes) =>
  svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": "true" }, ...shapes);

/** @param {Bead} hand */
const bead = (hand) =>
  html(
    "button",
    {
      class: "bead",
      "data-hand": hand.hand,
      "aria-label": gettext("Hand %(hand)s: %(outcome)s", { hand: hand.hand, outcome: outcomeText(hand) }),
    },
    oneCell(
      svg("circle", { class: `dot ${hand.winner}`, r: 8.4 }),
      svg("text", { class: "letter on-bead", y: 3.5 }, betLetter(hand.winner)),
      ...pairDots(hand.pairs),
    ),
  );

/** @param {Element} road @param {Bead[]} hands */
export function drawBeads(road, hands) {
  const plate = road.firstElementChild ?? road.appendChild(html("div", { class: "beads" }));
  fillEach(plate, hands, bead);
  // Tab stops at the newest. The arrow keys reach the rest.
  findAll(".bead", plate).forEach((one, index) =>
    set(one, { tabindex: index === hands.length - 1 ? 0 : -1 }),
  );
}

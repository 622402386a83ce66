/**
 * Where things lie on the table. The wide table is drawn 1400 by 640: a place on it is a distance
 * `along` the ten boxes (0 to 10) and a `radius` from the table's spine. The phone's small oval
 * has places of its own, in percent.
 */

import { SEATS } from "../../state/guests.js";

/** @typedef {{x: number, y: number}} Point */

export const WIDE = { width: 1400, height: 640, left: 375, right: 1025, middle: 325 };
export const FELT_RADIUS = 241;
const FIRST_ANGLE = 130;
const BOXES_ON_AN_END = 3;
const BOXES_ALONG_THE_FRONT = 4;

/** @type {Record<string, [number, number]>} Each printed band's inner and outer radius. */
export const BANDS = {
  pair: [79, 109],
  tie: [109, 139],
  banker: [139, 172],
  player: [172, 205],
  number: [205, FELT_RADIUS],
};

/**
 * @type {Record<string, {band: string, from: number, to: number, chip: number}>} Each bet's part of a box.
 */
export const CELLS = {
  player: { band: "player", from: 0, to: 1, chip: 0.5 },
  banker: { band: "banker", from: 0, to: 1, chip: 0.76 },
  tie: { band: "tie", from: 0, to: 1, chip: 0.5 },
  player_pair: { band: "pair", from: 0, to: 0.5, chip: 0.25 },
  banker_pair: { band: "pair", from: 0.5, to: 1, chip: 0.75 },
};

export const OTHER_BETS = { band: "number", chip: 0.24 };

/** The low side of the small oval: each seat, its stake and the shoe beside it. */
const SMALL_LOW_SIDE = [
  { seat: [27, 13], stake: [31, 32], shoe: [17.5, 10] },
  { seat: [9.5, 35], stake: [26, 44], shoe: [8, 14.5] },
  { seat: [9.5, 63], stake: [26, 55.5], shoe: [10, 82] },
  { seat: [24, 87], stake: [26.5, 67], shoe: [32.6, 84] },
  { seat: [41.3, 87], stake: [42, 67], shoe: [50, 84] },
];

/** When a guest gets the wide table, as frame/frame.css has it. */
export const wideScreen = matchMedia(
  "(min-width: 900px) and (min-height: 600px) and (orientation: landscape)",
);

/** @param {number} along @param {number} radius @returns {Point} */
export function point(along, radius) {
  if (along > SEATS.length / 2) {
    const { x, y } = point(SEATS.length - along, radius);
    return { x: WIDE.width - x, y };
  }
  if (along > BOXES_ON_AN_END) {
    const box = (WIDE.right - WIDE.left) / BOXES_ALONG_THE_FRONT;
    return { x: WIDE.left + (along - BOXES_ON_AN_END) * box, y: WIDE.middle + radius };
  }
  const angle = ((FIRST_ANGLE + (along * (270 - FIRST_ANGLE)) / BOXES_ON_AN_END) * Math.PI) / 180;
  return { x: WIDE.left + radius * Math.cos(angle), y: WIDE.middle - radius * Math.sin(angle) };
}

/**
 * The path from one place in a box to another, at one radius.
 * @param {number} from
 * @param {number} to
 * @param {number} radius
 */
export function edge(from, to, radius) {
  const [start, end] = [point(from, radius), point(to, radius)];
  const straight = Math.abs((from + to - SEATS.length) / 2) < BOXES_ALONG_THE_FRONT / 2;
  const way = straight ? "L" : `A${radius} ${radius} 0 0 ${from < to ? 0 : 1} `;
  return `${start.x} ${start.y}${way}${end.x} ${end.y}`;
}

/**
 * @param {number} seat
 * @param {number} across From 0 to 1.
 * @param {number} radius
 * @returns {Point} In percent.
 */
export function onWide(seat, across, radius) {
  const { x, y } = point(SEATS.indexOf(seat) + across, radius);
  return { x: (x / WIDE.width) * 100, y: (y / WIDE.height) * 100 };
}

/**
 * @param {number} seat
 * @param {"seat" | "stake" | "shoe"} what
 * @returns {Point} In percent.
 */
export function onSmall(seat, what) {
  const index = SEATS.indexOf(seat);
  const low = index < SMALL_LOW_SIDE.length;
  const [x, y] = SMALL_LOW_SIDE[low ? index : SEATS.length - 1 - index][what];
  return { x: low ? x : 100 - x, y };
}

/** @param {number} seat */
export function plateOnWide(seat) {
  const atTheSide = [1, 2, 10, 11].includes(seat);
  return onWide(seat, 0.5, atTheSide ? 318 : [3, 9].includes(seat) ? 296 : 276);
}

/**
 * Give an element both its places; the style sheet uses one.
 * @param {HTMLElement} element
 * @param {Point} wide
 * @param {Point} [small]
 */
export function place(element, wide, small = wide) {
  element.classList.add("placed");
  const places = { "--wide-x": wide.x, "--wide-y": wide.y, "--small-x": small.x, "--small-y": small.y };
  for (const [name, percent] of Object.entries(places)) element.style.setProperty(name, `${percent}%`);
  return element;
}

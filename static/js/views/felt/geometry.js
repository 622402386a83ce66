/**
 * Where things lie on the table. The whole table is drawn 1400 by 740: a place on it is a distance
 * `along` the ten boxes (0 to 10) and a `radius` from the table's spine. A phone shows the table from
 * its guest's seat, so there a place is a chair, counted from theirs, which felt.css puts on the rail.
 */

import { me, SEATS } from "../../state/guests.js";
import { set } from "../parts/dom.js";

/** @typedef {{x: number, y: number}} Point */

const WIDE = { width: 1400, left: 375, right: 1025, middle: 387 };
const FIRST_ANGLE = 130;
const BOXES_ON_AN_END = 3;
const BOXES_ALONG_THE_FRONT = 4;
const A_WATCHERS_SEAT = 6;

/** @type {Record<string, [number, number]>} Each printed band's inner and outer radius. */
export const BANDS = {
  pair: [79, 109],
  tie: [109, 139],
  banker: [139, 172],
  player: [172, 205],
  number: [205, 241],
  plain: [158, 234],
};

/**
 * @type {Record<string, {band: string, from: number, to: number, chip: number}>} Each bet's part of a box.
 */
export const CELLS = {
  player: { band: "player", from: 0, to: 1, chip: 0.24 },
  banker: { band: "banker", from: 0, to: 1, chip: 0.78 },
  tie: { band: "tie", from: 0, to: 1, chip: 0.5 },
  player_pair: { band: "pair", from: 0, to: 0.5, chip: 0.2 },
  banker_pair: { band: "pair", from: 0.5, to: 1, chip: 0.8 },
};

export const OTHER_BETS = { band: "number", chip: 0.2 };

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

/** @param {number} seat @param {number} across From 0 to 1. @param {number} radius */
export const inBox = (seat, across, radius) => point(SEATS.indexOf(seat) + across, radius);

/** Where a seat's guest is. Those at the ends sit further out, to leave room for their names. */
export const chairOf = (/** @type {number} */ seat) =>
  inBox(seat, 0.5, [1, 2, 10, 11].includes(seat) ? 292 : 276);

/** The properties that hold each point: a seat's guest, the middle of its box, and a bet's band. */
const POINTS = {
  wide: { x: "--wide-x", y: "--wide-y" },
  plain: { x: "--plain-x", y: "--plain-y" },
  band: { x: "--band-x", y: "--band-y" },
};

/**
 * Tell the stylesheets of a point on the whole table.
 * @param {HTMLElement} element
 * @param {keyof typeof POINTS} name
 * @param {Point} at
 */
export function mark(element, name, at) {
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const [property, value] = [POINTS[name][axis], at[axis].toFixed(1)];
    if (element.style.getPropertyValue(property) !== value) element.style.setProperty(property, value);
  }
  return element;
}

/**
 * Put an element at a seat, in every layout.
 * @param {HTMLElement} element
 * @param {import("../../state/table.js").State} state
 * @param {number} seat
 * @param {Point} [onWide] If it is not just where the guest is.
 */
export function putAt(element, state, seat, onWide = chairOf(seat)) {
  const own = me(state)?.seat;
  const chair = (SEATS.indexOf(seat) - SEATS.indexOf(own ?? A_WATCHERS_SEAT) + SEATS.length) % SEATS.length;
  // Chair 0 is on the near rail, and nobody else's is put there.
  set(element, { "data-chair": chair || (own ? 0 : SEATS.length) });
  mark(element, "wide", onWide);
}

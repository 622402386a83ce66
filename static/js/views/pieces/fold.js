/**
 * The geometry of a card that is peeled from an edge or a corner. The back ends at a straight fold,
 * and the part that was lifted lies over it, face up. Lengths are in card widths, from its centre.
 */

/** @import { Edge } from "../../types.js" */

/** @typedef {{edge: Edge, corner?: Edge}} Grip Two edges make a corner. */

const HEIGHT = 1.4;
/** How far across the card the fold can go: just past the middle pips. */
const DEEPEST = { edge: 0.6, corner: 0.52 };
/** Below 1, the first of a pull goes furthest, and so soon crosses the blank margin. */
const EAGERNESS = 0.75;
/** As pieces.css has it: wide enough that only the fold cuts the card. */
const WINDOW_WIDTH = 2;
/** How far across the card a finger goes to bend it fully. A card can be as wide as its phone. */
const FULL_PULL = { edge: 0.8, corner: 0.62 };
/** A pull is from a corner if its lesser direction is this much of its greater. */
const SLANT = 0.45;

/** @type {Record<Edge, [number, number]>} */
const INWARD = { left: [1, 0], right: [-1, 0], top: [0, 1], bottom: [0, -1] };

/** The direction of the pull, and the card's breadth that way. */
function pullOf(/** @type {Grip} */ { edge, corner }) {
  const [dx, dy] = INWARD[edge].map((part, axis) => part + (corner ? INWARD[corner][axis] : 0));
  const [x, y] = [dx / Math.hypot(dx, dy), dy / Math.hypot(dx, dy)];
  return { x, y, breadth: Math.abs(x) + Math.abs(y) * HEIGHT };
}

/**
 * What a finger has hold of, from the way that it first moves.
 * @param {number} dx
 * @param {number} dy
 * @returns {Grip}
 */
export function gripOf(dx, dy) {
  /** @type {Edge[]} */
  const edges = [dy > 0 ? "top" : "bottom", dx > 0 ? "left" : "right"];
  const [edge, corner] = Math.abs(dx) > Math.abs(dy) ? edges.reverse() : edges;
  const slant = Math.min(Math.abs(dx), Math.abs(dy)) / Math.max(Math.abs(dx), Math.abs(dy));
  return slant > SLANT ? { edge, corner } : { edge };
}

/**
 * How far a finger that has moved so many card widths has bent the card, where 1 is fully.
 * @param {Grip} grip
 * @param {number} dx
 * @param {number} dy
 */
export function amountOf(grip, dx, dy) {
  const { x, y, breadth } = pullOf(grip);
  return (dx * x + dy * y) / (breadth * FULL_PULL[grip.corner ? "corner" : "edge"]);
}

/** @param {number} share */
const percent = (share) => `${(share * 100).toFixed(2)}%`;

/** @param {number} amount From 0 to 1, as is the share of its deepest that the fold then has. */
export const shareOf = (amount) => amount ** EAGERNESS;

/**
 * The transform of each layer that draws the fold. For one grip each is linear in its depth, so that a
 * transition between two bends is a true bend all the way.
 * @param {Grip} grip
 * @param {number} amount From 0 to 1.
 */
export function foldOf(grip, amount) {
  const { x, y, breadth } = pullOf(grip);
  const depth = breadth * shareOf(amount) * DEEPEST[grip.corner ? "corner" : "edge"];
  const [at, angle] = [depth - breadth / 2, Math.round((Math.atan2(y, x) * 180) / Math.PI)];
  const turn = (/** @type {number} */ times) => `rotate(${times * angle}deg)`;
  // Peeled from an edge, it slides, so that what is left of it stays in the middle.
  const slid = grip.corner ? 0 : depth / 2;
  return {
    window: `${turn(1)} translateX(${percent((at - slid) / WINDOW_WIDTH)})`,
    sheet: `translateX(${percent(-at)}) ${turn(-1)}`,
    // The face is the back's mirror image, and a fold mirrors it again: the two make a turn.
    flap: `translate(${percent(2 * at * x)}, ${percent((2 * at * y) / HEIGHT)}) ${turn(2)}`,
    curl: `${turn(-1)} translateX(${percent(-at)}) scaleX(${depth.toFixed(4)})`,
  };
}

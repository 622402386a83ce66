/**
 * The geometry of a card that is peeled from an edge or a corner. The back ends at a straight fold,
 * and the part that was lifted lies over it, face up. Lengths are in card widths, from its centre.
 */

/** @import { Edge } from "../../types.js" */

/** @typedef {{edge: Edge, corner?: Edge}} Grip Two edges make a corner. */

const HEIGHT = 1.4;
/** How far across the card the fold can go: just past the middle pips. */
const DEEPEST = 0.6;
// Further than any corner, so that only the fold cuts the card or its shadow.
const FAR = 2;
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

/** All that lies more than `from` along the direction (x, y), as a clip path. */
function beyond(/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ from) {
  const corners = [
    [from, -FAR],
    [from, FAR],
    [FAR, FAR],
    [FAR, -FAR],
  ].map(([along, across]) => [along * x - across * y, along * y + across * x]);
  return `polygon(${corners.map(([px, py]) => `${percent(px + 0.5)} ${percent(py / HEIGHT + 0.5)}`)})`;
}

/**
 * The custom properties that draw the fold. For one grip each is linear in `amount`, so that a
 * transition between two bends is a true bend all the way.
 * @param {Grip} grip
 * @param {number} amount From 0 to 1.
 */
export function foldOf(grip, amount) {
  const { x, y, breadth } = pullOf(grip);
  const at = breadth * (amount * DEEPEST - 0.5);
  // The face is the back's mirror image, and a fold mirrors it again: the two make a turn.
  const turn = 2 * Math.atan2(y, x);
  return {
    "--fold": percent(amount * DEEPEST),
    "--flat": beyond(x, y, at),
    "--lifted": beyond(x, -y, -at),
    "--over": `translate(${percent(2 * at * x)}, ${percent((2 * at * y) / HEIGHT)}) rotate(${turn.toFixed(4)}rad)`,
    "--recentred": `translate(${percent((-x * (at + breadth / 2)) / 2)}, ${percent((-y * (at + breadth / 2)) / 2 / HEIGHT)})`,
    "--to-fold": `${Math.atan2(-x, -y).toFixed(4)}rad`,
  };
}

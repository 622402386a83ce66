/** The drawing of a card's face, 250 by 350. */

import { rankName } from "../../words/names.js";
import { svg } from "../parts/dom.js";

export const FACE_BOX = "-125 -175 250 350";

/** @type {Record<string, string>} Each about 100 across, round the origin. */
const SUITS = {
  S:
    "M0-50C16-28 46-12 46 10C46 24 36 32 25 32C16 32 8 27 4 20C5 34 9 43 17 50" +
    "H-17C-9 43-5 34-4 20C-8 27-16 32-25 32C-36 32-46 24-46 10C-46-12-16-28 0-50Z",
  H:
    "M0 48C-18 24-47 4-47-20C-47-36-36-46-24-46C-12-46-3-38 0-27" +
    "C3-38 12-46 24-46C36-46 47-36 47-20C47 4 18 24 0 48Z",
  D: "M0-52Q17-22 40 0Q17 22 0 52Q-17 22-40 0Q-17-22 0-52Z",
  C:
    "M0-50a22 22 0 1 1-.1 0ZM-26-11a22 22 0 1 1-.1 0ZM26-11a22 22 0 1 1-.1 0Z" +
    "M-9-10H9L4 16C5 32 9 43 17 50H-17C-9 43-5 32-4 16Z",
};

/** @type {Record<string, [number[], number[]]>} The heights of the side pips, and of the middle ones. */
const PIPS = {
  2: [[], [-105, 105]],
  3: [[], [-105, 0, 105]],
  4: [[-105, 105], []],
  5: [[-105, 105], [0]],
  6: [[-105, 0, 105], []],
  7: [[-105, 0, 105], [-52]],
  8: [
    [-105, 0, 105],
    [-52, 52],
  ],
  9: [[-105, -35, 35, 105], [0]],
  T: [
    [-105, -35, 35, 105],
    [-70, 70],
  ],
};

const [GOLD, NAVY, SKIN] = ["var(--gold-dark)", "var(--card-blue)", "var(--skin)"];

/** @type {Record<string, {hair: string, hat: string}>} */
const COURT = {
  K: {
    hair: "M-25-96H25V-66Q20-42 0-34Q-20-42-25-66Z",
    hat: "M-24-94L-30-126L-14-111L0-130L14-111L30-126L24-94Z",
  },
  Q: {
    hair: "M-22-98H22Q30-70 36-48H-36Q-30-70-22-98Z",
    hat: "M-22-94L-25-114Q-16-106-12-119Q-5-111 0-126Q5-111 12-119Q16-106 25-114L22-94Z",
  },
  J: {
    hair: "M-24-96H24Q30-72 22-64H-22Q-30-72-24-96Z",
    hat: "M-27-92Q-30-116 0-116Q12-116 20-111Q26-128 42-128Q40-112 27-104V-92Z",
  },
};

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
const pip = (suit, x, y, scale) =>
  svg("path", {
    d: SUITS[suit],
    transform: `translate(${x} ${y}) scale(${scale} ${y > 0 ? -scale : scale})`,
  });

/** @param {() => SVGElement} half */
const bothWays = (half) => [half(), svg("g", { transform: "rotate(180)" }, half())];

/** @param {string} card */
function figure([rank, suit]) {
  const { hair, hat } = COURT[rank];
  return svg(
    "g",
    {},
    svg("path", { d: "M-62 0V-22Q-56-46-20-52H20Q56-46 62-22V0Z" }),
    svg("path", { d: "M-34-49L-12 0H12L34-49L20-52H-20Z", fill: NAVY, stroke: GOLD, "stroke-width": 4 }),
    svg("path", { d: hair, fill: rank === "K" ? "var(--card-edge)" : "var(--hair)" }),
    svg("ellipse", { cy: -78, rx: 17, ry: 21, fill: SKIN }),
    svg("path", { d: "M-11-82h7m8 0h7M-4-67q4 3 8 0", fill: "none", stroke: NAVY, "stroke-width": 2.4 }),
    svg("path", { d: hat, fill: rank === "J" ? NAVY : GOLD }),
    svg("g", { fill: GOLD }, pip(suit, 0, -19, 0.2)),
    pip(suit, -45, -112, 0.26),
  );
}

/** @param {string} card */
function body(card) {
  const [rank, suit] = card;
  if (rank === "A") return [pip(suit, 0, 0, 1.15)];
  if (rank in COURT) {
    const frame = {
      x: -63,
      y: -136,
      width: 126,
      height: 272,
      fill: "var(--paper-dark)",
      stroke: NAVY,
      "stroke-width": 3,
    };
    return [svg("rect", frame), ...bothWays(() => figure(card))];
  }
  const [sides, middle] = PIPS[rank];
  return [
    ...sides.flatMap((y) => [pip(suit, -39, y, 0.47), pip(suit, 39, y, 0.47)]),
    ...middle.map((y) => pip(suit, 0, y, 0.47)),
  ];
}

/** @param {string} card */
export function cardFace(card) {
  const [rank, suit] = card;
  const narrow = rank === "T" ? { textLength: 48, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = () =>
    svg(
      "g",
      { class: "index" },
      svg("text", { x: -95, y: -116, ...narrow }, rankName(card)),
      pip(suit, -95, -87, 0.32),
    );
  const attributes = {
    viewBox: FACE_BOX,
    class: "HD".includes(suit) ? "red" : null,
    "aria-hidden": "true",
  };
  return svg("svg", attributes, ...body(card), ...bothWays(index));
}

/** A guest's portrait, and the colours that are theirs. */

import { lookOf } from "../../state/looks.js";
import { svg } from "../parts/dom.js";
import { AUTOMATA } from "./automata.js";
import { BLACK, dot, DRESSES, EXTRAS, FACES, HAIRS } from "./wardrobe.js";

/** @import { Sitter } from "../../state/looks.js" */
/** @import { Shape } from "./wardrobe.js" */

/** @type {Shape[]} */
const FRAME = [
  [BLACK, dot(0, 60, 54), 2.5],
  ["var(--tint)", dot(0, 60, 57), 5],
];

/** A rehearsal's house guests share four faces, so they have colours. @param {Sitter} guest */
const isNumbered = ({ name = "" }) => /\d/.test(name);

/** For `data-tint`, which sets `--tint`. @param {Sitter} guest */
export const tintOf = (guest) => (guest.house && !isNumbered(guest) ? "house" : lookOf(guest).tint);

/** For `data-skin`, which sets `--skin-tone`. @param {Sitter} guest */
export const skinOf = (guest) => (guest.house ? "house" : lookOf(guest).skin);

/** @param {Shape[]} shapes */
const paths = (shapes) =>
  shapes
    .filter(([, d]) => d)
    .map(([paint, d, width]) =>
      svg("path", width ? { d, fill: "none", stroke: paint, "stroke-width": width } : { d, fill: paint }),
    );

/** @param {Sitter} guest */
function person(guest) {
  const { hair, dye, extra, dress, face } = lookOf(guest);
  const [under, over] = HAIRS[hair];
  const shapes = [...under, ...DRESSES[dress], ...FACES[face], ...over, ...EXTRAS[extra]];
  return [svg("g", { "data-dye": dye }, ...paths(shapes))];
}

/** @param {string} house */
function automaton(house) {
  const half = AUTOMATA[house] ?? AUTOMATA.steady;
  return [svg("g", { class: "unlit", transform: "matrix(-1 0 0 1 .3 0)" }, ...paths(half)), ...paths(half)];
}

/** As wide and high as `--portrait`. @param {Sitter} guest */
export function portraitOf(guest) {
  const attributes = {
    class: "portrait",
    viewBox: "-58 2 116 116",
    "aria-hidden": "true",
    "data-tint": tintOf(guest),
    "data-skin": skinOf(guest),
  };
  const figure = guest.house ? automaton(guest.house) : person(guest);
  return svg("svg", attributes, ...figure, ...paths(FRAME));
}

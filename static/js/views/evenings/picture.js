/** The results as a picture, drawn from the page itself, so that it has the same words and faces. */

import { breadth, gettext } from "../../words/i18n.js";
import { find, findAll } from "../parts/dom.js";

const [WIDTH, HEIGHT] = [1080, 1350];
const MIDDLE = WIDTH / 2;
const FLOOR = 960;
const ONE_LINE = 28;
/** @type {Record<string, {x: number, rise: number, metal: string}>} */
const STEPS = {
  1: { x: MIDDLE, rise: 250, metal: "gold-lit" },
  2: { x: MIDDLE - 300, rise: 190, metal: "silver" },
  3: { x: MIDDLE + 300, rise: 150, metal: "bronze" },
};

/** @param {string} name */
const property = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

/** @param {string} selector @param {ParentNode} [within] */
const textOf = (selector, within) => find(selector, within).textContent?.trim() ?? "";

/**
 * Centred, and as small as it must be to fit.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {{x?: number, y: number, size: number, room?: number, colour?: string, face?: string}} how
 */
function print(pen, text, { x = MIDDLE, y, size, room = 900, colour = "ivory", face = "serif" }) {
  pen.font = `${size}px ${property(face)}`;
  const fitted = Math.max(Math.min(size, (size * room) / pen.measureText(text).width), size * 0.4);
  pen.font = `${fitted}px ${property(face)}`;
  pen.fillStyle = property(colour);
  pen.fillText(text, x, y, room);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLElement} portrait
 * @param {number} x Of its centre, as is `y`.
 * @param {number} y
 * @param {number} size
 */
function drawPortrait(pen, portrait, x, y, size) {
  const {
    width,
    x: left,
    y: top,
  } = /** @type {SVGSVGElement} */ (/** @type {Element} */ (portrait)).viewBox.baseVal;
  pen.save();
  pen.beginPath();
  pen.arc(x, y, size / 2, 0, 2 * Math.PI);
  pen.clip();
  for (const colour of [getComputedStyle(portrait).backgroundColor, property("shadow")]) {
    pen.fillStyle = colour;
    pen.fill();
  }
  pen.translate(x - size / 2, y - size / 2);
  pen.scale(size / width, size / width);
  pen.translate(-left, -top);
  for (const part of findAll("path", portrait)) {
    const { fill, stroke, strokeWidth } = getComputedStyle(part);
    const path = new Path2D(part.getAttribute("d") ?? "");
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: parseFloat(strokeWidth) });
    if (fill !== "none") pen.fill(path);
    if (stroke !== "none") pen.stroke(path);
  }
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen */
function drawTable(pen) {
  const lamp = pen.createRadialGradient(MIDDLE, 480, 60, MIDDLE, 600, 900);
  lamp.addColorStop(0, property("baize-lit"));
  lamp.addColorStop(1, property("baize-deep"));
  pen.fillStyle = property("leather");
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  Object.assign(pen, { fillStyle: lamp, strokeStyle: property("gold-dark"), lineWidth: 2 });
  for (const inset of [28, 48]) {
    pen.beginPath();
    pen.roundRect(inset, inset, WIDTH - 2 * inset, HEIGHT - 2 * inset, 100 - inset);
    pen.fill();
    pen.stroke();
  }
}

/** @param {CanvasRenderingContext2D} pen @param {HTMLElement} step */
function drawStep(pen, step) {
  const { x, rise, metal } = STEPS[step.dataset.place ?? ""];
  const [top, faces] = [FLOOR - rise, findAll(".portrait", step)];
  pen.fillStyle = property("leather");
  pen.fillRect(x - 142, top, 284, rise);
  pen.fillStyle = property(metal);
  pen.fillRect(x - 142, top, 284, 8);
  print(pen, textOf(".step span", step), { x, y: top + rise / 2 + 8, size: 80, colour: metal });
  print(pen, textOf(".step b", step), { x, y: top + rise / 2 + 56, size: 38, room: 260, face: "plain" });
  const names = findAll(".who", step).map(({ textContent }) => textContent);
  print(pen, names.join(" · "), { x, y: top - 26, size: 50, room: 280 });
  const size = Math.min(step.dataset.place === "1" ? 240 : 180, 280 / faces.length);
  faces.forEach((face, index) =>
    drawPortrait(pen, face, x + size * (index - (faces.length - 1) / 2), top - 90 - size / 2, size),
  );
}

/** @param {CanvasRenderingContext2D} pen @param {HTMLElement[]} awards */
function drawAwards(pen, awards) {
  const room = Math.min(920 / awards.length, 300);
  awards.forEach((award, index) => {
    const at = { x: MIDDLE + room * (index - (awards.length - 1) / 2), room: room - 16 };
    drawPortrait(pen, find(".portrait", award), at.x, 1050, 96);
    print(pen, textOf("h3", award), { ...at, y: 1138, size: 32, colour: "gold-lit" });
    print(pen, textOf(".who", award), { ...at, y: 1176, size: 28, face: "plain" });
    print(pen, textOf("b", award), { ...at, y: 1210, size: 24, face: "plain", colour: "baize-pale" });
  });
}

/** A long one takes two lines, and a logo stands beside it. @param {CanvasRenderingContext2D} pen @param {string} title */
function drawTitle(pen, title) {
  const logo = /** @type {HTMLImageElement | null} */ (document.querySelector("img.logo"));
  const scale = logo?.naturalWidth ? Math.min(200 / logo.naturalWidth, 110 / logo.naturalHeight) : 0;
  const [width, height] = [scale * (logo?.naturalWidth ?? 0), scale * (logo?.naturalHeight ?? 0)];
  if (logo && scale) pen.drawImage(logo, 110, 150 - height / 2, width, height);
  const taken = width && width + 50;
  const at = { x: MIDDLE + taken / 2, room: 880 - taken, colour: "gold-lit" };
  if (breadth(title) <= ONE_LINE) return print(pen, title, { ...at, y: 180, size: 84 });
  const gap = title.includes(" ") ? " " : "";
  const parts = gap ? title.split(gap) : [...title];
  const half = Math.ceil(parts.length / 2);
  print(pen, parts.slice(0, half).join(gap), { ...at, y: 135, size: 58 });
  print(pen, parts.slice(half).join(gap), { ...at, y: 195, size: 58 });
}

export function drawPicture() {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { textAlign: "center", lineCap: "round", lineJoin: "round" });
  drawTable(pen);
  drawTitle(pen, textOf("h1"));
  print(pen, textOf(".occasion"), { y: 245, size: 34 });
  print(pen, textOf("[data-leading] h2").toUpperCase(), { y: 335, size: 32, colour: "gold" });
  for (const step of findAll("[data-leading] .podium > li")) drawStep(pen, step);
  drawAwards(pen, findAll(".awards li"));
  print(pen, gettext("Play chips only"), { y: 1275, size: 22, colour: "gold", face: "plain" });
  return canvas;
}

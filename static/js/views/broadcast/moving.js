/** A list whose rows keep their elements, and glide when their order changes. */

import { html, mayMove } from "../parts/dom.js";

const GLIDE = { duration: 900, easing: "ease-in-out" };

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * @template {{tag: number}} T
 * @param {HTMLElement} list
 * @param {T[]} rows
 * @param {(item: HTMLElement, row: T) => void} draw
 */
export function arrange(list, rows, draw) {
  const key = JSON.stringify(rows);
  if (drawnFrom.get(list) === key) return;
  drawnFrom.set(list, key);
  const old = /** @type {HTMLElement[]} */ ([...list.children]);
  const before = new Map(
    old.map((item) => [Number(item.dataset.tag), { item, x: item.offsetLeft, y: item.offsetTop }]),
  );
  const items = rows.map(({ tag }) => before.get(tag)?.item ?? html("li", { "data-tag": tag }));
  items.forEach((item, index) => draw(item, rows[index]));
  list.replaceChildren(...items);
  if (!mayMove()) return;
  items.forEach((item, index) => {
    const was = before.get(rows[index].tag);
    if (!was) item.animate({ opacity: [0, 1, 1], scale: [0.3, 1.12, 1] }, 500);
    else if (was.x !== item.offsetLeft || was.y !== item.offsetTop)
      item.animate({ translate: [`${was.x - item.offsetLeft}px ${was.y - item.offsetTop}px`, "0 0"] }, GLIDE);
  });
}

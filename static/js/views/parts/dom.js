/** Making and changing elements. Text only ever goes in as text. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @param {Element} element
 * @param {Attributes} attributes `false` and null remove one.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value == null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** @param {string} tag @param {Attributes} [attributes] @param {...(Node | string)} children */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} [attributes] @param {...(Node | string)} children */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement} */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
export const findAll = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector)),
];

/** An open sheet covers everything outside it, and a closed one hides everything inside. */
export const uppermost = () => findAll("dialog[open]").at(-1) ?? document.body;

/** @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();
/** @type {WeakMap<Element, string>} */
const madeFrom = new WeakMap();

/**
 * Replace an element's children, unless they were last made from the same data.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => (Node | string)[]} make
 * @returns {boolean} Whether they were replaced.
 */
export function fill(element, data, make) {
  const key = JSON.stringify(data ?? null);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  const focused = findAll("button", element).findIndex((button) => button === document.activeElement);
  element.replaceChildren(...make());
  // A keyboard keeps its place.
  if (focused >= 0)
    findAll("button", element)
      .slice(0, focused + 1)
      .at(-1)
      ?.focus({ preventScroll: true });
  return true;
}

/**
 * Give an element one child for each item, and keep those that were made from the same item.
 * @template T
 * @param {Element} element
 * @param {T[]} items
 * @param {(item: T) => Element} make
 */
export function fillEach(element, items, make) {
  const children = [...element.children];
  for (const spare of children.slice(items.length)) spare.remove();
  items.forEach((item, index) => {
    const [old, key] = [children[index], JSON.stringify(item)];
    if (old && madeFrom.get(old) === key) return;
    const child = make(item);
    madeFrom.set(child, key);
    if (old) old.replaceWith(child);
    else element.append(child);
  });
}

/** Whether an animation would be seen, and is welcome. */
export const mayMove = () => !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * How far `to` is from `from`, centre to centre.
 * @param {Element} from
 * @param {Element} to
 */
export function offset(from, to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  return { x: b.x + b.width / 2 - a.x - a.width / 2, y: b.y + b.height / 2 - a.y - a.height / 2 };
}

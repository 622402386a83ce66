/** What this browser remembers between visits. One that forbids storage remembers nothing. */

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`baccarat.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`baccarat.${name}`, JSON.stringify(value));
  } catch {
    // The choice still holds until the page is closed.
  }
}

/**
 * Hear when another tab may have changed something.
 * @param {string} name
 * @param {() => void} changed
 */
export function follow(name, changed) {
  addEventListener("storage", ({ key }) => key === `baccarat.${name}` && changed());
  // A tab that was frozen has heard nothing.
  document.addEventListener("visibilitychange", () => document.hidden || changed());
}

/** Translation, through the catalogue that Django serves. */

/** @typedef {Record<string, string | number>} Values */

/** @returns {any} Absent under Node, where the tests read English. */
const catalogue = () => /** @type {any} */ (globalThis).django;

export const language = globalThis.document?.documentElement.lang ?? "en";

/** @param {string} text @param {Values} values */
const fill = (text, values) =>
  text.includes("%(") ? text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name])) : text;

/** @param {string} text @param {Values} [values] @returns {string} */
export function gettext(text, values = {}) {
  return fill(catalogue()?.gettext(text) ?? text, values);
}

/**
 * For English that the server sends: its strings are in the catalogue too.
 * @param {string} text
 */
export const translated = (text) => gettext(text);

/** @param {string} context @param {string} text @returns {string} */
export function pgettext(context, text) {
  return catalogue()?.pgettext(context, text) ?? text;
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 * @returns {string}
 */
export function ngettext(one, many, count, values = {}) {
  const text = catalogue()?.ngettext(one, many, count) ?? (count === 1 ? one : many);
  return fill(text, { count, ...values });
}

/** @param {Intl.ListFormatType} type */
const listFormat = (type) => new Intl.ListFormat(language === "en" ? "en-GB" : language, { type });
const LISTS = { conjunction: listFormat("conjunction"), disjunction: listFormat("disjunction") };

/** @param {string[]} items @param {keyof typeof LISTS} [type] */
export const listOf = (items, type = "conjunction") => LISTS[type].format(items);

/**
 * How wide a text is, in Latin letters: a Chinese character is two.
 * @param {string} text
 */
export const breadth = (text) => text.replace(/[\u2e80-\uffef]/g, "  ").length;

/** Chinese puts no space between sentences. */
export const BETWEEN_SENTENCES = language.startsWith("zh") ? "" : " ";

/** @param {string[]} said */
export const sentences = (said) => said.filter(Boolean).join(BETWEEN_SENTENCES);

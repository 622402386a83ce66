/** Forms that are sent by script: reading and filling their fields, and saying why one failed. */

import { CHIP } from "../../words/amounts.js";
import { find, findAll, html, write } from "./dom.js";
import { unlessPending } from "./pending.js";

// Another tap would start the next page loading all over again, but a guest may also stop it.
const LEAVING_MS = 10_000;

/** Keeps a button pending while its page is left. */
export const leaving = () => new Promise((resolve) => setTimeout(resolve, LEAVING_MS));

/**
 * @param {HTMLElement} form It has an `.error`.
 * @param {(button: HTMLButtonElement) => Promise<unknown>} work
 */
export function onSubmit(form, work) {
  const problem = find(".error", form);
  // A browser cannot point at a field that is folded away.
  form.addEventListener("invalid", ({ target }) => unfold(/** @type {Element} */ (target)), true);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = /** @type {HTMLButtonElement} */ (event.submitter ?? find("button:not([type])", form));
    unlessPending(button, async () => {
      write(problem, "");
      try {
        await work(button);
      } catch (error) {
        write(problem, /** @type {Error} */ (error).message);
        problem.scrollIntoView({ block: "nearest" });
      }
    });
  });
}

/** @param {Element} field */
const unfold = (field) => field.closest("details")?.setAttribute("open", "");

/** @param {HTMLElement} form */
const fieldsOf = (form) => /** @type {HTMLInputElement[]} */ (findAll("input[name], select[name]", form));

/**
 * As the server takes them: one with `data-chips` is typed in chips, and sent in hundredths.
 * @param {HTMLElement} form
 * @returns {Record<string, any>}
 */
export function valuesOf(form) {
  /** @param {HTMLInputElement} field */
  function read({ type, checked, value, dataset }) {
    if (type === "checkbox") return checked;
    if ("chips" in dataset) return Number(value) * CHIP;
    return type === "number" || "number" in dataset ? Number(value) : value;
  }
  const given = fieldsOf(form).filter(({ type, checked }) => type !== "radio" || checked);
  return Object.fromEntries(given.map((field) => [field.name, read(field)]));
}

/** @param {HTMLElement} form @param {Record<string, any>} values */
export function fillIn(form, values) {
  for (const field of fieldsOf(form).filter(({ name }) => name in values)) {
    const value = values[field.name];
    const text = String("chips" in field.dataset ? value / CHIP : value);
    if (field.type === "checkbox") field.checked = value;
    else if (field.type === "radio") field.checked = field.value === text;
    else {
      // Admin, or a program, may have chosen what no menu offers.
      const menu = field instanceof HTMLSelectElement ? [...field.options] : null;
      if (menu?.every((option) => option.value !== text)) field.append(html("option", {}, text));
      field.value = text;
    }
  }
}

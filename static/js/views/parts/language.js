/** The choice of language takes effect as soon as it is made. */

import { findAll } from "./dom.js";

export function watchLanguage() {
  for (const form of /** @type {HTMLFormElement[]} */ (findAll("form.language"))) {
    form.addEventListener("change", () => form.submit());
  }
}

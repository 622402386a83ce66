/** The host's sheet shows one panel at a time. */

import { find, findAll, set, write } from "../parts/dom.js";
import { onSubmit } from "../parts/forms.js";

export class Panels {
  current = "home";
  #dialog;
  /** @type {() => Promise<unknown>} */
  #ifSure = async () => {};

  /** @param {HTMLElement} dialog */
  constructor(dialog) {
    this.#dialog = dialog;
    for (const back of findAll("[data-panel-to]", dialog))
      back.addEventListener("click", () => this.show("home"));
    onSubmit(this.named("sure"), () => this.#ifSure());
  }

  /** @param {string} name */
  named(name) {
    return find(`[data-panel="${name}"]`, this.#dialog);
  }

  /** @param {string} name @param {string} [title] */
  show(name, title) {
    this.current = name;
    const [panel, heading] = [this.named(name), find("h2", this.#dialog)];
    for (const other of findAll("[data-panel]", this.#dialog)) set(other, { hidden: other !== panel });
    for (const problem of findAll(".error", panel)) write(problem, "");
    set(find("header [data-panel-to]", this.#dialog), { hidden: !panel.matches("form") });
    write(heading, title ?? panel.dataset.title ?? "");
    this.#dialog.scrollTop = 0;
    // The button that led here is hidden now.
    (name === "announce" ? find("input", panel) : heading).focus();
  }

  /** @param {string} label @param {string} warning @param {() => Promise<unknown>} act */
  confirm(label, warning, act) {
    this.#ifSure = act;
    write(find(".warning", this.named("sure")), warning);
    write(find(".primary", this.named("sure")), label);
    this.show("sure", label);
  }
}

/** Turning the pages of standings that are too long to send whole. */

import { gettext } from "../../words/i18n.js";
import { find, findAll, set, write } from "../parts/dom.js";

export class Pager {
  #skip = 0;
  #count = 0;
  #sheet;
  #rows;
  #turned;

  /** @param {HTMLElement} sheet @param {number} rows On a page. @param {() => void} turned */
  constructor(sheet, rows, turned) {
    this.#sheet = sheet;
    this.#rows = rows;
    this.#turned = turned;
    for (const button of findAll("[data-turn]", sheet))
      button.addEventListener("click", () => this.turnTo(this.#skip + rows * Number(button.dataset.turn)));
  }

  get page() {
    return { skip: this.#skip, rows: this.#rows };
  }

  /** @param {number} skip */
  turnTo(skip) {
    const last = Math.max(Math.ceil(this.#count / this.#rows) - 1, 0) * this.#rows;
    this.#skip = Math.max(Math.min(skip, last), 0);
    this.#sheet.scrollTop = 0;
    this.#turned();
  }

  /** @param {import("../../types.js").StandingsMessage} standings */
  show({ count, skip, rows }) {
    this.#count = count;
    // The list has shrunk, as it does when a tournament begins.
    if (this.#skip && this.#skip >= count) this.turnTo(count);
    const [first, last] = [skip + 1, skip + rows.length];
    set(find(".pager", this.#sheet), { hidden: !rows.length || count <= this.#rows });
    write(
      find(".pager span", this.#sheet),
      gettext("%(first)s to %(last)s of %(count)s", { first, last, count }),
    );
    set(find('[data-turn="-1"]', this.#sheet), { "aria-disabled": !skip && "true" });
    set(find('[data-turn="1"]', this.#sheet), { "aria-disabled": last >= count && "true" });
  }

  forget() {
    this.#skip = 0;
    set(find(".pager", this.#sheet), { hidden: true });
  }
}

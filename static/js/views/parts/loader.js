/** Fetches what a view shows. A failure is said in place, with a way to try again. */

import { call } from "../../net/api.js";
import { gettext } from "../../words/i18n.js";
import { html } from "./dom.js";
import { unlessPending } from "./pending.js";

export class Loader {
  /** Where a failure is said. The view puts it on the page. */
  trouble = html("div", { class: "trouble", role: "alert" });
  #asked = 0;

  /**
   * Only the latest request counts, in whatever order the answers come.
   * @param {string} path
   * @param {(answer: any) => void} show
   */
  async load(path, show) {
    const number = ++this.#asked;
    const outcome = await call(path).then(
      (answer) => () => {
        this.trouble.replaceChildren();
        show(answer);
      },
      (error) => () => this.#complain(error.message, () => this.load(path, show)),
    );
    if (number === this.#asked) outcome();
  }

  /** Forget any request that is out, and any failure. */
  reset() {
    this.#asked += 1;
    this.trouble.replaceChildren();
  }

  /** @param {string} reason @param {() => Promise<void>} again */
  #complain(reason, again) {
    const button = html("button", { class: "button" }, gettext("Try again"));
    button.addEventListener("click", () => unlessPending(button, again));
    this.trouble.replaceChildren(html("p", { class: "error" }, reason), button);
    this.trouble.scrollIntoView({ block: "nearest" });
  }
}

/** The buttons beside a link: to copy it, and to share it where the device can. */

import { gettext } from "../../words/i18n.js";
import { find, findAll } from "./dom.js";

/** @param {(words: string) => void} tell */
export function watchLinks(tell) {
  for (const row of findAll(".link")) {
    const input = /** @type {HTMLInputElement} */ (find("input", row));
    find("[data-copy]", row).addEventListener("click", () => {
      input.select();
      // The clipboard's own interface is withheld on plain HTTP, which is where a party runs.
      tell(
        document.execCommand("copy")
          ? gettext("Link copied.")
          : gettext("The link is selected. Copy it from there."),
      );
    });
    for (const share of findAll("[data-share]", row)) {
      share.hidden = !navigator.share;
      // It fails when the guest thinks better of it.
      share.addEventListener("click", () => navigator.share({ url: input.value }).catch(() => {}));
    }
  }
}

/** The trainee's score, and their weak cells on the chart and in words. */

import { answersToClear } from "../../state/drill-record.js";
import { topicText } from "../../words/drill-words.js";
import { gettext, ngettext } from "../../words/i18n.js";
import { find, findAll, html, write } from "../parts/dom.js";

/** @param {import("../../state/drill-record.js").Score} score */
export function drawScore({ asked, right, run, weak }) {
  const tally =
    run > 1
      ? gettext("%(right)s of %(asked)s right, %(run)s in a row", { right, asked, run })
      : gettext("%(right)s of %(asked)s right", { right, asked });
  write(find("#score"), asked ? tally : gettext("Call it, then pay it."));
  for (const cell of findAll("#chart [data-cell]"))
    cell.classList.toggle("weak", (cell.dataset.cell ?? "") in weak);
  const items = Object.entries(weak)
    .sort(([, a], [, b]) => b - a)
    .map(([topic, weight]) => {
      const left = ngettext(
        "%(count)s right answer to go",
        "%(count)s right answers to go",
        answersToClear(weight),
      );
      return html("li", {}, html("span", {}, topicText(topic)), " ", html("small", {}, left));
    });
  find("#weak").replaceChildren(...items);
  write(
    find("#weak-note"),
    items.length
      ? gettext("These come up more often. On the chart, their corners are turned down.")
      : gettext("None now. A draw that you miss comes up more often, until you have it."),
  );
}

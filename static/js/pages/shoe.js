/** A shoe's page: fetches its record, checks it against what this browser saw, and lays it out. */

import { checkShoe } from "../fairness/check.js";
import { rememberedShoe } from "../fairness/witness.js";
import { call } from "../net/api.js";
import { recall } from "../state/remembered.js";
import { find, html, set } from "../views/dom.js";
import { laidOut } from "../views/shoe-layout.js";
import { ingredients, judgement } from "../views/shoe-proof.js";

const link = /** @type {HTMLAnchorElement} */ (find("#record"));
const [verdictBox, baize] = [find("#verdict"), find("#laid-out")];
// Before the record is fetched, so that the record is never the older of the two.
const remembered = rememberedShoe(recall(`shoes.${link.dataset.table}`, null), Number(link.dataset.shoe));

call(link.href).then(
  (record) => {
    const verdict = checkShoe(record, remembered);
    set(verdictBox, { "data-status": verdict.status });
    verdictBox.replaceChildren(...judgement(verdict));
    find("#ingredients").replaceChildren(...ingredients(record, remembered));
    baize.replaceChildren(...laidOut(record));
    baize.hidden = false;
  },
  (error) => verdictBox.replaceChildren(html("p", { class: "error" }, error.message)),
);

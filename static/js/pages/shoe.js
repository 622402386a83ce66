/** A shoe's page: fetches its record, checks it against what this browser saw, and lays it out. */

import { checkShoe } from "../fairness/check.js";
import { rememberedShoe } from "../fairness/witness.js";
import { recall } from "../state/remembered.js";
import { find, set } from "../views/parts/dom.js";
import { Loader } from "../views/parts/loader.js";
import { laidOut } from "../views/record/shoe-layout.js";
import { ingredients, judgement } from "../views/record/shoe-proof.js";

const link = /** @type {HTMLAnchorElement} */ (find("#record"));
const [verdictBox, baize] = [find("#verdict"), find("#laid-out")];
// Before the record is fetched, so that the record is never the older of the two.
const remembered = rememberedShoe(recall(`shoes.${link.dataset.table}`, null), Number(link.dataset.shoe));

const loader = new Loader();
verdictBox.append(loader.trouble);
loader.load(link.href, (record) => {
  const verdict = checkShoe(record, remembered);
  set(verdictBox, { "data-status": verdict.status });
  verdictBox.replaceChildren(...judgement(verdict));
  find("#ingredients").replaceChildren(...ingredients(record, remembered));
  baize.replaceChildren(...laidOut(record));
  baize.hidden = false;
});

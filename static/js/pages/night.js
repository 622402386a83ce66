/** A night's door: takes a name, and leads to a seat wherever there is room. */

import { giveName } from "../net/naming.js";
import { askForSeat, STILL_TO_SIT } from "../net/night-seat.js";
import { remember } from "../state/remembered.js";
import { find, write } from "../views/parts/dom.js";
import { leaving, onSubmit } from "../views/parts/forms.js";
import { furnish } from "../views/people/furnish.js";

const form = /** @type {HTMLFormElement} */ (find("form.door"));
const input = /** @type {HTMLInputElement} */ (find("#name", form));
const say = (/** @type {string} */ words) => write(find(".error", form), words);
// A guest who is known, and has already said that they want a seat.
const sentOn = location.hash === STILL_TO_SIT && Boolean(input.value);

furnish(form);
onSubmit(form, async () => {
  await giveName(input.value, say);
  const { url } = await askForSeat(form.dataset.slug ?? "", { waiting: say });
  remember("welcomed", true);
  // Or Back would seat them again.
  if (sentOn) location.replace(url);
  else location.assign(url);
  await leaving();
});
if (sentOn) form.requestSubmit();
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

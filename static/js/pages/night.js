/** A night's door: takes a name, and leads to a seat wherever there is room. */

import { giveName } from "../net/naming.js";
import { askForSeat } from "../net/night-seat.js";
import { remember } from "../state/remembered.js";
import { find, set, write } from "../views/parts/dom.js";

const form = find("form.door");
const input = /** @type {HTMLInputElement} */ (find("#name", form));
const say = (/** @type {string} */ words) => write(find(".error", form), words);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  set(find("button", form), { disabled: true });
  try {
    await giveName(input.value, say);
    const { url } = await askForSeat(form.dataset.slug ?? "", { waiting: say });
    remember("welcomed", true);
    location.assign(url);
  } catch (error) {
    say(/** @type {Error} */ (error).message);
  }
  set(find("button", form), { disabled: false });
});

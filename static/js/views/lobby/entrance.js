/** Play now: a name if there is none yet, and then straight to a seat. */

import { call } from "../../net/api.js";
import { giveName } from "../../net/naming.js";
import { STILL_TO_SIT } from "../../net/night-seat.js";
import { remember } from "../../state/remembered.js";
import { gettext } from "../../words/i18n.js";
import { find, write } from "../parts/dom.js";
import { unlessPending } from "../parts/pending.js";

const READING_MS = 2500;
// Another tap would start the table's page loading all over again, but a guest may also stop it.
const LEAVING_MS = 10_000;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function watchEntrance() {
  const [button, word] = [find(".play"), find(".entrance .word")];
  const dialog = /** @type {HTMLDialogElement} */ (find(".asking"));
  const input = /** @type {HTMLInputElement} */ (find("input", dialog));
  let named = button.hasAttribute("data-named");

  /** @param {string} words */
  const say = (words) => write(word, words);
  /** @param {string} words */
  const object = (words) => write(find(".error", dialog), words);

  function askName() {
    object("");
    dialog.showModal();
  }

  async function play() {
    say("");
    try {
      const { url, seated } = await call("/api/play", {}, say);
      remember("welcomed", true);
      say(seated ? "" : gettext("No seat is free just now. You can watch while you wait."));
      if (!seated) await pause(READING_MS);
      // Only a socket can hold a place in a queue.
      location.assign(seated ? url : url + STILL_TO_SIT);
      await pause(LEAVING_MS);
    } catch (error) {
      const { cause, message } = /** @type {Error} */ (error);
      if (cause !== "no_guest") return say(message);
      named = false;
      askName();
    }
  }

  async function sendName() {
    try {
      await giveName(input.value, object);
    } catch (error) {
      return object(/** @type {Error} */ (error).message);
    }
    named = true;
    // They may have thought better of it while they waited.
    if (!dialog.open) return;
    dialog.close();
    unlessPending(button, play);
  }

  button.addEventListener("click", () => unlessPending(button, named ? play : askName));
  find(".quiet", dialog).addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    unlessPending(find(".primary", dialog), sendName);
  });
}

/** Play now, and Start a table: a name if there is none yet, and then straight on. */

import { call } from "../../net/api.js";
import { giveName } from "../../net/naming.js";
import { STILL_TO_SIT } from "../../net/night-seat.js";
import { remember } from "../../state/remembered.js";
import { gettext } from "../../words/i18n.js";
import { find, write } from "../parts/dom.js";
import { leaving } from "../parts/forms.js";
import { unlessPending } from "../parts/pending.js";

const READING_MS = 2500;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function watchEntrance() {
  const [button, word] = [find(".play"), find(".entrance .word")];
  const dialog = /** @type {HTMLDialogElement} */ (find(".asking"));
  const input = /** @type {HTMLInputElement} */ (find("input", dialog));
  const starter = document.querySelector(".ways .start");
  const submit = find(".primary", dialog);
  const takeASeat = submit.textContent ?? "";
  /** What follows the name. @type {() => unknown} */
  let next = play;
  let named = button.hasAttribute("data-named");

  /** @param {string} words */
  const say = (words) => write(word, words);
  /** @param {string} words */
  const object = (words) => write(find(".error", dialog), words);

  const start = () => location.assign("/start/");

  /** @param {typeof next} then */
  function askName(then) {
    next = then;
    write(submit, then === play ? takeASeat : gettext("Use this name"));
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
      await leaving();
    } catch (error) {
      const { cause, message } = /** @type {Error} */ (error);
      if (cause !== "no_guest") return say(message);
      named = false;
      askName(play);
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
    unlessPending(button, next);
  }

  button.addEventListener("click", () => unlessPending(button, named ? play : () => askName(play)));
  starter?.addEventListener("click", () => (named ? start() : askName(start)));
  find(".quiet", dialog).addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    unlessPending(submit, sendName);
  });
}

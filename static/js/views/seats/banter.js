/** Words at a seat: a guest's own, or a house guest's at a result. */

import { houseReaction } from "../../state/reactions.js";
import { nameInText } from "../../words/names.js";
import { reactions } from "../../words/reactions.js";
import { putAt } from "../felt/geometry.js";
import { find, html, mayMove, set } from "../parts/dom.js";

const SHOWN_MS = 4000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * @param {import("../../state/table.js").State} state
 * @param {number} seat
 * @param {string} name
 * @param {string} words
 * @param {number} [milliseconds]
 */
export function sayAt(state, seat, name, words, milliseconds = SHOWN_MS) {
  const bubble = find(".bubble");
  bubble.replaceChildren(html("span", {}, html("b", {}, name), " ", html("bdi", {}, words)));
  putAt(bubble, state, seat);
  set(bubble, { hidden: false, "data-by": seat });
  clearTimeout(timer);
  timer = setTimeout(() => set(bubble, { hidden: true }), milliseconds);
  if (mayMove())
    find(`.seat[data-seat="${seat}"] .medal`).animate({ rotate: ["0deg", "-9deg", "7deg", "0deg"] }, 520);
}

/** @returns {import("../../pages/room.js").View} */
export const banter = () => ({
  hear(message, _, state) {
    const said = message.type === "result" && houseReaction(message, state.seats);
    // A person is never talked over.
    if (said && find(".bubble").hidden)
      sayAt(state, said.guest.seat, nameInText(state, said.guest), reactions()[said.reaction], SHOWN_MS / 2);
  },
});

/** When the final begins every page goes there, and when it is ended the gallery goes back to its seats. */

import { askForSeat } from "../../net/night-seat.js";
import { me } from "../../state/guests.js";
import { recall, remember } from "../../state/remembered.js";
import { gettext } from "../../words/i18n.js";
import { buzz } from "../notices/nudge.js";
import { sheet } from "../sheets/sheets.js";

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function final(room) {
  const key = `gallery.${room.slug}`;
  let [leaving, welcomed] = [false, false];

  /** @param {string} night */
  async function findSeat(night) {
    remember(key, false);
    try {
      const { table, url } = await askForSeat(night, { newcomer: true });
      if (table !== room.slug) location.replace(url);
    } catch (error) {
      room.tell(/** @type {Error} */ (error).message);
    }
  }

  return {
    draw(state) {
      const { tournament, table, you } = state;
      if (leaving || !table.night) return;
      if (!tournament?.final_table) {
        welcomed = false;
        if (recall(key, false)) findSeat(table.night.slug);
      } else if (tournament.final_table !== room.slug) {
        leaving = true;
        location.replace(`/tables/${tournament.final_table}/`);
      } else if (!welcomed) {
        welcomed = true;
        remember(key, !me(state) && you.stack != null);
        if (tournament.hands_left !== tournament.hands) return;
        sheet("standings").close();
        if (me(state)) buzz();
        if (me(state)) room.tell(gettext("You are at the final table, with equal stacks."));
      }
    },
  };
}

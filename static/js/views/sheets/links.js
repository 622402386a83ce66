/** Links to hand on: the table's invitation, and the private one that moves a guest. */

import { call } from "../../net/api.js";
import { action } from "../parts/actions.js";
import { find, set } from "../parts/dom.js";
import { watchLinks } from "../parts/sharing.js";
import { openSheet, sheet } from "./sheets.js";

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function links(room) {
  watchLinks((words) => room.tell(words));

  const move = action("move", async () => {
    try {
      const { link, qr_code } = await call(`/api/tables/${room.slug}/move`, {});
      set(find("input", sheet("move")), { value: link });
      set(find("img", sheet("move")), { src: qr_code });
      openSheet("move");
    } catch (error) {
      room.tell(/** @type {Error} */ (error).message);
    }
  });

  return {
    draw({ you }) {
      move({ shown: Boolean(you.tag) });
      if (!you.tag) sheet("move").close();
    },
  };
}

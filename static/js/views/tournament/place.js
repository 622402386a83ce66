/** A contestant always knows where they stand. */

import { isSecretHand, me } from "../../state/guests.js";
import { unveiled } from "../../state/podium.js";
import { gettext } from "../../words/i18n.js";
import { chaseText, placeText } from "../../words/places.js";
import { find, set, write } from "../parts/dom.js";

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function place(room) {
  const plaque = find(".my-place");
  return {
    draw({ tournament }) {
      const { standings } = room;
      const told = tournament && standings?.tournament && unveiled(standings, room.connection.now()).whole;
      const you = told ? standings.you : null;
      set(plaque, { hidden: !you, "data-ahead": standings?.chase?.ahead });
      write(find("b", plaque), you && standings ? placeText(you.place, standings.count) : "");
      write(find("span", plaque), you && standings?.chase ? chaseText(standings.chase) : "");
    },
    hear(message, before, after) {
      if (isSecretHand(after) && !isSecretHand(before) && me(after) && message.type === "betting")
        room.tell(gettext("Secret bets: nobody sees yours until bets close."));
    },
  };
}

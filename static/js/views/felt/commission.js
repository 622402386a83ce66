/** The numbered commission boxes in front of each Base Dealer. */

import { guestAt, SEATS } from "../../state/guests.js";
import { within } from "../../words/amounts.js";
import { fill, find, html, set } from "../parts/dom.js";

/** @returns {import("../../pages/room.js").View} */
export function commission() {
  const element = find(".commission");
  return {
    draw(state) {
      const owed = SEATS.map((seat) => guestAt(state, seat)?.owed ?? 0);
      set(element, { hidden: !state.table.commission_boxes && !owed.some(Boolean) });
      fill(element, owed, () => {
        const boxes = SEATS.map((seat, index) =>
          html(
            "span",
            { "data-owed": seat },
            html("i", {}, String(seat)),
            owed[index] ? html("b", {}, within(owed[index], 5)) : "",
          ),
        );
        const half = SEATS.length / 2;
        return [html("div", {}, ...boxes.slice(0, half)), html("div", {}, ...boxes.slice(half))];
      });
    },
  };
}

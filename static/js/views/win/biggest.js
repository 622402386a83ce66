/** On a TV, the person who gained most on the hand. */

import { biggestWinner } from "../../state/wins.js";
import { signed } from "../../words/amounts.js";
import { nameInText } from "../../words/names.js";
import { fill, find, html, set } from "../parts/dom.js";
import { portraitOf } from "../people/portrait.js";

/** @returns {import("../../pages/room.js").View} */
export function biggest() {
  const element = find(".moment");
  return {
    draw(state) {
      const best = biggestWinner(state.result?.payouts ?? [], state.seats);
      set(element, { hidden: !best, "data-size": 1 });
      fill(element, best && [best.guest.tag, best.net], () => {
        if (!best) return [];
        const words = [html("p", {}, nameInText(state, best.guest)), html("b", {}, signed(best.net, 9))];
        return [html("div", { class: "plaque" }, portraitOf(best.guest), ...words)];
      });
    },
  };
}

/** The printing on the wide table: a numbered box for each seat, with a band for each bet. */

import { me, SEATS } from "../../state/guests.js";
import { gettext } from "../../words/i18n.js";
import { betName } from "../../words/names.js";
import { paysText } from "../../words/stakes.js";
import { perform } from "../parts/actions.js";
import { fill, find, findAll, svg } from "../parts/dom.js";
import { BANDS, CELLS, edge, point } from "./geometry.js";

/** @param {number} from @param {number} to @param {string} band */
const outline = (from, to, band) => `M${edge(from, to, BANDS[band][1])}L${edge(to, from, BANDS[band][0])}Z`;

/** @param {number} index @param {string} band @param {string} words */
function printed(index, band, words) {
  const id = `band-${index}-${band}`;
  const [inner, outer] = BANDS[band];
  return svg(
    "g",
    { class: `print ${band}` },
    svg("path", { d: outline(index, index + 1, band), class: "rule" }),
    svg("path", { id, d: `M${edge(index, index + 1, (inner + outer) / 2 + 4.5)}` }),
    svg("text", {}, svg("textPath", { href: `#${id}`, startOffset: "50%" }, words)),
  );
}

/** @param {number} seat @param {number} index @param {import("../../types.js").Offer[]} offers */
function box(seat, index, offers) {
  const { x, y } = point(index + 0.5, 223);
  const tie = offers.find((offer) => offer.bet === "tie");
  return svg(
    "g",
    { class: "box", "data-box": seat },
    ...Object.entries(CELLS).map(([bet, { band, from, to }]) =>
      svg("path", { class: `cell ${bet}`, "data-cell": bet, d: outline(index + from, index + to, band) }),
    ),
    svg("path", { class: "plain", d: outline(index, index + 1, "plain") }),
    printed(index, "pair", gettext("Pair Plus")),
    printed(index, "tie", `${betName("tie")} ${tie ? paysText(tie) : ""}`),
    printed(index, "banker", betName("banker")),
    printed(index, "player", betName("player")),
    svg("text", { class: "number", x, y: y + 8 }, String(seat)),
  );
}

/** @returns {import("../../pages/room.js").View} */
export function felt() {
  const boxes = find(".boxes");
  boxes.addEventListener("click", ({ target }) => {
    const bet = /** @type {Element} */ (target).closest(".mine .cell")?.getAttribute("data-cell");
    if (bet) perform(`bet-${bet}`);
  });
  return {
    draw(state) {
      const offers = state.table.bets;
      fill(boxes, offers, () => SEATS.map((seat, index) => box(seat, index, offers)));
      for (const element of findAll(".box", boxes)) {
        element.classList.toggle("mine", Number(element.dataset.box) === me(state)?.seat);
      }
    },
  };
}

/** The shoe's roads, counts and ask-the-road, wherever the page shows them. */

import { SIDES } from "../../state/totals.js";
import { gettext, listOf } from "../../words/i18n.js";
import { betLetter, betName } from "../../words/names.js";
import { action } from "../parts/actions.js";
import { fill, find, findAll, html, mayMove, set } from "../parts/dom.js";
import { showPlayed } from "../third-card/why.js";
import { derivedMark, drawBeads, drawBigRoad, drawDerivedRoad, oneCell } from "./roads.js";

/** @import { Roads, Side } from "../../types.js" */
/** @import { DerivedRoad } from "./roads.js" */

/** @type {DerivedRoad[]} */
const DERIVED = ["big_eye", "small", "cockroach"];

const MARKED_AFTER_MS = 300;

/** @type {Record<string, number>} */
const BEAD_STEPS = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -6, ArrowRight: 6 };

/** @param {HTMLElement} road @param {Roads} roads */
function drawRoad(road, roads) {
  const derived = DERIVED.find((name) => name === road.dataset.road);
  if (derived) drawDerivedRoad(road, derived, roads[derived]);
  else if (road.dataset.road === "big") drawBigRoad(road, roads.big, roads.counts.tie);
  else drawBeads(road, roads.bead);
}

/** @param {Roads} roads */
const counts = ({ counts: all }) =>
  ["banker", "player", "tie", "banker_pair", "player_pair"].map((key) =>
    html(
      "span",
      { class: `count ${key}`, title: betName(key) },
      html("b", { "aria-hidden": "true" }, betLetter(key)),
      html("span", { class: "unseen" }, betName(key)),
      String(all[key]),
    ),
  );

/** @param {Roads} roads @param {Side} side */
function ask(roads, side) {
  const names = { red: gettext("red"), blue: gettext("blue"), none: gettext("no mark") };
  const next = DERIVED.map((road) => ({ road, colour: roads.ask[side][road] }));
  const label = gettext("If %(side)s wins next, the three small roads add: %(marks)s.", {
    side: betName(side),
    marks: listOf(next.map(({ colour }) => names[colour ?? "none"])),
  });
  return html(
    "span",
    { class: `ask ${side}`, role: "img", "aria-label": label, title: label },
    html("b", {}, `${betLetter(side)}?`),
    ...next.map(({ road, colour }) => (colour ? oneCell(derivedMark(road, colour)) : oneCell())),
  );
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function scoreboard(room) {
  const roads = findAll("[data-road]");
  /** @type {Map<Element, string>} How far into which shoe each road is drawn. */
  const shown = new Map();
  const board = find(".board");
  const pin = action("pinned", () => room.toggle("pinned"));
  for (const dialog of new Set(roads.map((road) => road.closest("dialog"))))
    dialog?.addEventListener("opened", () => room.redraw());

  for (const plate of findAll('[data-road="bead"]')) {
    plate.addEventListener("click", ({ target }) => {
      const number = Number(/** @type {Element} */ (target).closest(".bead")?.getAttribute("data-hand"));
      const hand = room.state.roads.bead.find((played) => played.hand === number);
      if (hand) showPlayed(hand);
    });
    plate.addEventListener("keydown", (event) => {
      const beads = findAll(".bead", plate);
      const here = beads.indexOf(/** @type {HTMLElement} */ (event.target));
      const next = beads[here + BEAD_STEPS[event.key]];
      if (!next) return;
      event.preventDefault();
      for (const other of beads) set(other, { tabindex: other === next ? 0 : -1 });
      next.focus();
    });
  }

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let marking;

  function draw() {
    marking = void clearTimeout(marking);
    const { roads: all, shoe, table } = room.state;
    const stage = `${table.slug} ${shoe.number} ${all.bead.length}`;
    const { pinned } = room.choices;
    pin({ pressed: pinned });
    set(board, { hidden: !all.bead.length, "data-pinned": pinned });
    const inSight = (/** @type {HTMLElement} */ road) =>
      board.contains(road) ? pinned || road.dataset.road === "big" : road.closest("dialog[open]");
    for (const road of roads.filter((road) => shown.get(road) !== stage && inSight(road))) {
      drawRoad(road, all);
      set(road, { "data-bare": !road.querySelector("svg > *") });
      shown.set(road, stage);
    }
    for (const tally of findAll(".tally")) {
      fill(tally, stage, () => [
        html("span", { class: "counts" }, ...counts(all)),
        html(
          "span",
          { class: "asks", hidden: !all.ask.banker.big_eye && !all.ask.player.big_eye },
          ...[...SIDES].reverse().map((side) => ask(all, side)),
        ),
      ]);
    }
  }

  return {
    draw({ phase }) {
      // A moment after the result, so that a slow phone need not draw both at once.
      if (phase === "paying" && shown.size && mayMove()) marking ??= setTimeout(draw, MARKED_AFTER_MS);
      else draw();
    },
  };
}

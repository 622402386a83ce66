/** The moment of a guest's win: its sum and its cause, with bells and a buzz as their chips are paid. */

import { me } from "../../state/guests.js";
import { recall, remember } from "../../state/remembered.js";
import { runAfter, winOf } from "../../state/wins.js";
import { signed } from "../../words/amounts.js";
import { gettext } from "../../words/i18n.js";
import { betName } from "../../words/names.js";
import { chime } from "../calls/sound.js";
import { buzz } from "../notices/nudge.js";
import { fill, find, html, mayMove, set, svg } from "../parts/dom.js";
import { timetable } from "../seats/timetable.js";

/** @import { Run, Win } from "../../state/wins.js" */

/** For each size of win. */
const FLECKS = [0, 8, 14];
const BUZZES = [[40], [40, 60, 70], [50, 60, 50, 60, 160]];

/** @param {Win} won */
function causeText(won) {
  if (won.cause === "long_odds") return gettext("%(bet)s comes in", { bet: betName(won.bet) });
  if (won.cause === "run") return gettext("%(count)s wins in a row", { count: won.wins });
  return won.cause === "natural" ? gettext("A natural") : gettext("You win");
}

/** Gold leaf, thrown evenly round a circle and unevenly far. */
function flecks(/** @type {number} */ count) {
  return Array.from({ length: count }, (_, index) => {
    const fleck = html("span", { class: "fleck" });
    fleck.style.setProperty("--way", `${(index + 0.5) / count}turn`);
    fleck.style.setProperty("--throw", String(0.6 + ((index * 7) % 5) / 8));
    return fleck;
  });
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function win(room) {
  const [element, key] = [find(".moment"), `run.${room.slug}`];
  /** @type {Run} */
  let run = recall(key, { hand: 0, wins: 0 });
  /** @type {ReturnType<typeof setTimeout> | undefined} Set while the guest waits to be paid. */
  let waiting;
  let drawn = "";

  function current() {
    const { result, you } = room.state;
    const played = you.last_played;
    if (!played || played.hand !== result?.hand || !me(room.state)) return null;
    return winOf(played, run.hand === played.hand && run.tag === you.tag ? run.wins : 1);
  }

  /** @param {Win | null} won */
  function show(won) {
    set(element, { hidden: !won, "data-size": won?.size });
    set(find("main"), { "data-moment": Boolean(won) });
    fill(element, won, () => {
      if (!won) return [];
      const sum = signed(won.net, 9);
      const crest = svg("svg", {}, svg("use", { href: "#the-crest" }));
      const plaque = html(
        "div",
        { class: "plaque" },
        crest,
        html("p", {}, causeText(won)),
        html("b", {}, sum),
      );
      plaque.style.setProperty("--digits", String(sum.length));
      return [...flecks(mayMove() ? FLECKS[won.size - 1] : 0), plaque];
    });
  }

  function celebrate() {
    waiting = undefined;
    const won = current();
    show(won);
    if (!won || document.hidden) return;
    chime(room, won.size);
    buzz(BUZZES[won.size - 1]);
  }

  document.addEventListener("visibilitychange", () => {
    if (waiting === undefined) return;
    clearTimeout(waiting);
    celebrate();
  });
  return {
    draw({ phase }) {
      // A result that has only just come is for `hear` to stage.
      const isNews = phase === "paying" && drawn === "dealing";
      drawn = phase;
      show(waiting === undefined && !isNews ? current() : null);
    },
    hear(message, before, after) {
      const played = after.you.last_played;
      if (message.type === "snapshot" && waiting === undefined) show(current());
      if (message.type !== "result" || played?.hand !== message.hand) return;
      remember(key, (run = runAfter(run, before.you, played)));
      clearTimeout(waiting);
      const seat = me(after)?.seat;
      if (!seat || !mayMove()) return celebrate();
      waiting = setTimeout(celebrate, timetable(after, message.payouts).paying(seat).lands);
      show(null);
    },
  };
}

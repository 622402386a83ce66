/** What stays round every scene: the title, the logo, the tables, and the host's words. */

import { breadth, gettext } from "../../words/i18n.js";
import { handsLeftText } from "../../words/places.js";
import { ANNOUNCEMENT_MS } from "../notices/notices.js";
import { fill, find, findAll, html, set, write } from "../parts/dom.js";

/** @import { LiveTable, NightMessage } from "../../types.js" */

const TABLES_NAMED = 5;

/** @param {LiveTable} table */
function progress({ paused, hand, hands_left: left }) {
  if (paused) return gettext("Paused");
  if (left === null) return gettext("Hand %(hand)s", { hand });
  return left ? handsLeftText(left) : gettext("Table finished");
}

/** @param {NightMessage} night @param {string | undefined} onScreen */
function tableLines({ tables, leaders }, onScreen) {
  const others = tables.filter(({ slug, guests }) => slug !== onScreen && guests);
  if (leaders.tournament?.final_table) return [];
  if (others.length <= TABLES_NAMED) return others.map((table) => [table.name, progress(table)]);
  const playing = tables.filter(({ guests, hands_left: left }) => guests && left !== 0);
  return [[gettext("Tables playing"), `${playing.length} / ${tables.length}`]];
}

/** @param {NightMessage} night @param {string | undefined} onScreen @param {number} now */
export function drawFrame(night, onScreen, now) {
  const { name, logo, felt, announcement, rehearsal } = night;
  write(find("h1 bdi"), name);
  set(find("h1"), { "data-length": ["short", "long"][Math.floor(breadth(name) / 24)] ?? "longest" });
  set(document.documentElement, { "data-felt": felt === "green" ? null : felt });
  for (const picture of findAll(".logo")) set(picture, { src: logo, hidden: !logo });
  set(find(".broadcast .rehearsing"), { hidden: !rehearsal });
  const lines = tableLines(night, onScreen);
  fill(find(".night-tables"), lines, () =>
    lines.map(([table, state]) => html("li", {}, html("bdi", {}, table), html("b", {}, state))),
  );
  set(find(".announcement"), { hidden: !announcement || now > announcement.at + ANNOUNCEMENT_MS });
  write(find(".announcement bdi"), announcement?.text ?? "");
}

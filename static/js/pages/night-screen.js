/** A night on a TV: its standings, its tables and the way in. */

import { followStandings } from "../net/standings.js";
import { ANNOUNCEMENT_MS } from "../views/notices/notices.js";
import { fill, find, html, set, write } from "../views/parts/dom.js";
import { reloadIfOutdated } from "../views/parts/upgrade.js";
import { drawStandings, handsLeftText, standingsTitle } from "../views/standings/leaderboard.js";
import { watchStart } from "../views/tv/television.js";
import { gettext, ngettext } from "../words/i18n.js";

const ROWS = 30;
const ROWS_UNDER_A_PODIUM = 9;
const TABLES = 8;

/** @param {import("../net/standings.js").NightTable} table */
function progress({ paused, hand, hands_left: left }) {
  if (paused) return gettext("Paused");
  if (left === null) return gettext("Hand %(hand)s", { hand });
  return left ? handsLeftText(left) : gettext("Table finished");
}

watchStart();
followStandings(
  `/api/nights/${document.body.dataset.slug}/standings`,
  () => true,
  (night) => {
    set(find(".offline"), { hidden: Boolean(night) });
    if (!night) return;
    reloadIfOutdated(night.build);
    write(find("h1 bdi"), night.name);
    const { announcement, now = 0, tables, tournament } = night;
    const rows = (tournament?.standings ?? night.standings).length;
    set(find(".way-in"), { hidden: !tables.length });
    write(find(".leaders h2"), standingsTitle(night));
    drawStandings(find(".standings"), night, { most: tournament?.finished ? ROWS_UNDER_A_PODIUM : ROWS });
    set(find(".standings"), { "data-columns": tournament?.finished ? 3 : Math.min(Math.ceil(rows / 10), 3) });
    fill(find(".night-tables"), tables, () =>
      tables
        .slice(0, TABLES)
        .map((table) =>
          html(
            "li",
            {},
            html("bdi", {}, table.name),
            html("b", {}, progress(table)),
            html("span", { class: "muted" }, ngettext("%(count)s guest", "%(count)s guests", table.guests)),
          ),
        ),
    );
    set(find(".announcement"), { hidden: !announcement || now - announcement.at > ANNOUNCEMENT_MS });
    write(find(".announcement bdi"), announcement?.text ?? "");
  },
)();

/** A night on a TV: its standings, its tables and the way in. */

import { Connection } from "../net/connection.js";
import { StandingsFeed } from "../net/standings.js";
import { ANNOUNCEMENT_MS } from "../views/notices/notices.js";
import { fill, find, html, set, write } from "../views/parts/dom.js";
import { reloadIfOutdated } from "../views/parts/upgrade.js";
import { drawStandings, handsLeftText, standingsTitle } from "../views/standings/leaderboard.js";
import { watchStart } from "../views/tv/television.js";
import { gettext, ngettext } from "../words/i18n.js";

/** @import { NightMessage, NightTable, StandingsMessage } from "../types.js" */

const ROWS = 30;
const ROWS_UNDER_A_PODIUM = 9;
const TABLES = 8;

/** @param {NightTable} table */
function progress({ paused, hand, hands_left: left }) {
  if (paused) return gettext("Paused");
  if (left === null) return gettext("Hand %(hand)s", { hand });
  return left ? handsLeftText(left) : gettext("Table finished");
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let announcing;

/** @param {NightMessage} night */
function showNight({ name, build, now, tables, announcement }) {
  reloadIfOutdated(build);
  write(find("h1 bdi"), name);
  set(find(".way-in"), { hidden: !tables.length });
  const shown = tables.slice(0, TABLES);
  fill(find(".night-tables"), shown, () =>
    shown.map((table) =>
      html(
        "li",
        {},
        html("bdi", {}, table.name),
        html("b", {}, progress(table)),
        html("span", { class: "muted" }, ngettext("%(count)s guest", "%(count)s guests", table.guests)),
      ),
    ),
  );
  const left = announcement ? announcement.at + ANNOUNCEMENT_MS - now : 0;
  set(find(".announcement"), { hidden: left <= 0 });
  write(find(".announcement bdi"), announcement?.text ?? "");
  clearTimeout(announcing);
  if (left > 0) announcing = setTimeout(() => set(find(".announcement"), { hidden: true }), left);
}

/** @param {StandingsMessage} standings */
function showStandings(standings) {
  const finished = standings.tournament?.finished;
  write(find(".leaders h2"), standingsTitle(standings));
  drawStandings(find(".standings"), standings, { most: finished ? ROWS_UNDER_A_PODIUM : ROWS });
  set(find(".standings"), { "data-columns": finished ? 3 : Math.min(Math.ceil(standings.count / 10), 3) });
}

watchStart();
const feed = new StandingsFeed((...command) => connection.send(...command));
const connection = new Connection(
  `${location.origin.replace("http", "ws")}/ws/nights/${document.body.dataset.slug}/`,
  {
    hear(messages) {
      set(find(".offline"), { hidden: true });
      for (const message of messages) {
        if (message.type === "night") showNight(message);
        else if (message.type === "standings") showStandings(message);
      }
    },
    began: () => feed.renew(),
    lost: () => set(find(".offline"), { hidden: false }),
    ended: () => location.reload(),
  },
);
feed.want({ skip: 0, rows: ROWS });

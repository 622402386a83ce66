/** The standings at a table: in a sheet on a guest's page, and always in sight on a TV. */

import { StandingsFeed } from "../../net/standings.js";
import { unveiled } from "../../state/podium.js";
import { gettext } from "../../words/i18n.js";
import { handsLeftText, stakeText, standingsTitle } from "../../words/places.js";
import { fill, find, set, write } from "../parts/dom.js";
import { openSheet } from "../sheets/sheets.js";
import { drawStandings } from "./leaderboard.js";
import { Pager } from "./pager.js";

const ROWS_A_PAGE = 50;
// A TV lists those who are not on the podium, and twelve can be.
const MOST_ON_A_PODIUM = 12;
const OVERDUE_MS = 3000;

/** @param {import("../../types.js").Tournament} tournament */
function flagText({ round, hands_left: left }) {
  if (!left) return gettext("Table finished");
  return round === "final" ? `${gettext("Final")} · ${handsLeftText(left)}` : handsLeftText(left);
}

/** @param {import("../../types.js").StandingsMessage} standings */
function aboutText({ tournament, you, champions }) {
  if (tournament?.awaits_final && you?.passed_over)
    return gettext("The host has given your seat in the final to the next in line.");
  if (tournament?.awaits_final && you)
    return you.finalist
      ? gettext("You are in the final. Your phone will take you there.")
      : gettext("The final is next, and you have a seat in the gallery.");
  if (tournament) return stakeText(tournament);
  return champions ? "" : gettext("By net result. Fresh stacks and gifts are not winnings.");
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function standings(room) {
  const [panel, flag] = [find(":is(#standings-sheet, .leaders) .standings"), find(".hands-left")];
  const dialog = panel.closest("dialog");
  const most = Number(panel.dataset.most ?? Infinity);
  const feed = new StandingsFeed((...command) => room.send(...command));
  const pager = dialog && new Pager(dialog, ROWS_A_PAGE, follow);
  let presented = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let nextStep;
  let overdue = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let patience;

  function wanted() {
    if (!room.state || document.hidden) return null;
    if (!pager) return { skip: 0, rows: most + MOST_ON_A_PODIUM };
    if (dialog?.open) return pager.page;
    // Enough for their own place, and to learn that the podium has come.
    const { tournament, phase } = room.state;
    return tournament || phase === "waiting" ? { skip: 0, rows: 0 } : null;
  }

  function follow() {
    feed.want(wanted());
    if (!wanted()) room.standings = null;
    // A TV has its banner.
    if (dialog) set(find(".error", dialog), { hidden: !(room.state && (overdue || !room.online)) });
  }

  /** @param {import("../../types.js").StandingsMessage} latest */
  function show(latest) {
    const { tournament } = latest;
    if (latest.rows.length || !latest.count) {
      clearTimeout(patience);
      overdue = false;
    }
    write(find("h2", dialog ?? panel.parentElement ?? document), standingsTitle(latest));
    const now = room.connection.now();
    const { steps, whole, nextInMs } = unveiled(latest, now);
    room.standings = latest;
    drawStandings(panel, latest, { now, most });
    pager?.show(whole ? latest : { ...latest, rows: [] });
    set(document.body, { "data-podium": Boolean(tournament?.finished) });
    if (dialog) write(find(".about", dialog), aboutText(latest));
    // The last hand is paid in full view first.
    const waits = room.state.phase === "paying" && !(tournament?.finished && steps.length);
    // Again for the champion, in case it was closed during the wait.
    const moment = tournament?.finished ? `podium ${whole}` : tournament?.awaits_final && "interval";
    if (dialog && moment && !waits && presented !== `${moment} ${tournament?.number}`) {
      presented = `${moment} ${tournament?.number}`;
      if (!dialog.open) openSheet("standings");
      pager?.turnTo(0);
    }
    clearTimeout(nextStep);
    if (nextInMs) nextStep = setTimeout(() => room.standings && show(room.standings), nextInMs);
    room.redraw();
  }

  dialog?.addEventListener("opened", () => {
    clearTimeout(patience);
    patience = setTimeout(() => {
      overdue = true;
      follow();
    }, OVERDUE_MS);
    // It may have been open already, and then nothing would come.
    feed.renew();
    follow();
  });
  dialog?.addEventListener("close", () => {
    if (dialog.open) return;
    clearTimeout(patience);
    overdue = false;
    // They would be out of date by the next time.
    fill(panel, null, () => []);
    pager?.forget();
    follow();
  });
  document.addEventListener("visibilitychange", follow);

  return {
    draw({ tournament }) {
      set(flag, { hidden: !tournament });
      if (tournament) write(flag, flagText(tournament));
      follow();
    },
    began: () => feed.renew(),
    hear(message) {
      if (message.type === "standings" && wanted()) show(message);
      else if (message.type === "waiting" && room.standings) show(room.standings);
    },
  };
}

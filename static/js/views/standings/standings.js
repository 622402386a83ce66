/** The standings at a table: in a sheet on a guest's page, and always in sight on a TV. */

import { StandingsFeed } from "../../net/standings.js";
import { gettext } from "../../words/i18n.js";
import { fill, find, set, write } from "../parts/dom.js";
import { openSheet } from "../sheets/sheets.js";
import { drawStandings, handsLeftText, standingsTitle } from "./leaderboard.js";
import { Pager } from "./pager.js";

const ROWS_A_PAGE = 50;
// A TV lists those who are not on the podium, and twelve can be.
const MOST_ON_A_PODIUM = 12;
const OVERDUE_MS = 3000;

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function standings(room) {
  const [panel, flag] = [find(".standings"), find(".hands-left")];
  const dialog = panel.closest("dialog");
  const most = Number(panel.dataset.most ?? Infinity);
  const feed = new StandingsFeed((...command) => room.send(...command));
  const pager = dialog && new Pager(dialog, ROWS_A_PAGE, follow);
  let celebrated = 0;
  let overdue = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let patience;

  function wanted() {
    if (!room.state || document.hidden) return null;
    if (!pager) return { skip: 0, rows: most + MOST_ON_A_PODIUM };
    if (dialog?.open) return pager.page;
    // Enough to learn that the podium has come.
    return room.state.phase === "waiting" ? { skip: 0, rows: 0 } : null;
  }

  function follow() {
    feed.want(wanted());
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
    drawStandings(panel, latest, { most });
    pager?.show(latest);
    set(document.body, { "data-podium": Boolean(tournament?.finished) });
    if (dialog && tournament?.finished && celebrated !== tournament.number) {
      celebrated = tournament.number;
      if (!dialog.open) openSheet("standings");
      pager?.turnTo(0);
    }
    follow();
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
      if (tournament)
        write(flag, tournament.hands_left ? handsLeftText(tournament.hands_left) : gettext("Table finished"));
      follow();
    },
    began: () => feed.renew(),
    hear(message) {
      if (message.type === "standings" && wanted()) show(message);
    },
  };
}

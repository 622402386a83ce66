/** The standings at a table: in a sheet on a guest's page, and always in sight on a TV. */

import { followStandings } from "../../net/standings.js";
import { gettext } from "../../words/i18n.js";
import { find, html, set, write } from "../parts/dom.js";
import { openSheet } from "../sheets/sheets.js";
import { drawStandings, handsLeftText, standingsTitle } from "./leaderboard.js";

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function standings(room) {
  const [panel, flag] = [find(".standings"), find(".hands-left")];
  const dialog = panel.closest("dialog");
  const most = Number(panel.dataset.most ?? Infinity);
  const stale = html("p", { class: "error", role: "alert" });
  // A TV has its banner.
  if (dialog) panel.before(stale);
  let celebrated = 0;

  const wanted = () =>
    Boolean(room.state) && (dialog?.open || (room.online && (!dialog || room.state.phase === "waiting")));
  const ask = followStandings(`/api/tables/${room.slug}/standings`, wanted, (latest) => {
    write(stale, latest ? "" : gettext("The standings cannot be reached. Trying again…"));
    if (!latest) return;
    const { tournament } = latest;
    write(find("h2", dialog ?? panel.parentElement ?? document), standingsTitle(latest));
    drawStandings(panel, latest, { you: room.state.you.tag, most });
    set(document.body, { "data-podium": Boolean(tournament?.finished) });
    if (dialog && tournament?.finished && celebrated !== tournament.number) {
      celebrated = tournament.number;
      openSheet("standings");
    }
  });
  dialog?.addEventListener("opened", ask);

  return {
    draw({ tournament }) {
      set(flag, { hidden: !tournament });
      if (tournament)
        write(flag, tournament.hands_left ? handsLeftText(tournament.hands_left) : gettext("Table finished"));
    },
    hear({ type }) {
      if (["snapshot", "result", "waiting", "tournament"].includes(type)) ask();
    },
  };
}

/** The lobby: draws each table's big road, and keeps the list fresh. */

import { freshPage } from "../net/api.js";
import { find, findAll, html, write } from "../views/parts/dom.js";
import { drawBigRoad, showNewest } from "../views/roads/roads.js";
import { gettext } from "../words/i18n.js";

const REFRESH_MS = 5000;

function drawRoads() {
  for (const road of findAll("[data-marks]")) {
    drawBigRoad(road, JSON.parse(road.dataset.marks ?? "[]"));
    showNewest(road);
  }
}

const stale = html("p", { class: "stale error", role: "alert" });
find(".tables").before(stale);
let listed = find(".tables").innerHTML;
drawRoads();
addEventListener("resize", drawRoads);

async function refresh() {
  const page = await freshPage().catch(() => null);
  write(stale, page ? "" : gettext("The house cannot be reached, so this list may be out of date."));
  const tables = page?.querySelector(".tables");
  if (!tables || tables.innerHTML === listed) return;
  listed = tables.innerHTML;
  find(".tables").replaceWith(tables);
  drawRoads();
}

let asking = false;
setInterval(async () => {
  // A list replaced under a keyboard would lose its place.
  if (asking || document.hidden || find(".tables").contains(document.activeElement)) return;
  asking = true;
  await refresh();
  asking = false;
}, REFRESH_MS);

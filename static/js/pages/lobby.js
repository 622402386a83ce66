/** The lobby: draws each table's big road, and keeps the list fresh. */

import { find, findAll } from "../views/dom.js";
import { drawBigRoad, showNewest } from "../views/roads.js";

const REFRESH_MS = 5000;

function drawRoads() {
  for (const road of findAll("[data-marks]")) {
    drawBigRoad(road, JSON.parse(road.dataset.marks ?? "[]"));
    showNewest(road);
  }
}

let listed = find(".tables").innerHTML;
drawRoads();
addEventListener("resize", drawRoads);

setInterval(async () => {
  // A list replaced under a keyboard would lose its place.
  if (document.hidden || find(".tables").contains(document.activeElement)) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const tables = find(".tables", new DOMParser().parseFromString(await response.text(), "text/html"));
  if (tables.innerHTML === listed) return;
  listed = tables.innerHTML;
  find(".tables").replaceWith(tables);
  drawRoads();
}, REFRESH_MS);

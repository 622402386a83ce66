/** A table on a TV. */

import { line } from "../views/notices/line.js";
import { notices } from "../views/notices/notices.js";
import { standings } from "../views/standings/standings.js";
import { cheers } from "../views/tournament/cheers.js";
import { watchStart } from "../views/tv/television.js";
import { watchTable } from "./watching.js";

const inNight = document.querySelector(".cheers");

watchStart();
watchTable(document.body.dataset.slug ?? "", [line, standings, notices, ...(inNight ? [cheers] : [])]);

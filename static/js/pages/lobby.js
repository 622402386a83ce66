/** The lobby. */

import { watchEntrance } from "../views/lobby/entrance.js";
import { watchTables } from "../views/lobby/tables.js";
import { find } from "../views/parts/dom.js";
import { furnish } from "../views/people/furnish.js";

watchEntrance();
furnish(find(".foyer"));
watchTables();
// Back may bring the page out of the browser's memory, from before the guest had a name or a seat.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

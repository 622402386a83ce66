/** The table page, in a night. */

import { cheers } from "../views/tournament/cheers.js";
import { final } from "../views/tournament/final.js";
import { gallery } from "../views/tournament/gallery.js";
import { place } from "../views/tournament/place.js";
import { room } from "./table.js";

for (const view of [place, final, gallery, cheers]) room.add(view);
export { room };

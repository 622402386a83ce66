/** The table page, at a guest's night. */

import { hosting } from "../views/hosting/hosting.js";
import { room } from "./night-table.js";

room.add(hosting);

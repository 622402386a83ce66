/** What every page but the table needs. */

import { watchLanguage } from "../views/parts/language.js";
import { watchTaps } from "../views/parts/taps.js";

watchLanguage();
watchTaps();

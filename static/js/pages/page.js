/** What every page but the table needs. */

import { watchLanguage } from "../views/language.js";
import { watchTaps } from "../views/taps.js";

watchLanguage();
watchTaps();

/** What every page but the table needs. */

import { watchLanguage } from "../views/language.js";

watchLanguage();

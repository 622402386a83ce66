/** What a guest can say with one tap. House guests say the same things. */

import { gettext } from "./i18n.js";

/** @returns {Record<string, string>} */
export const reactions = () => ({
  good_luck: gettext("Good luck!"),
  monkey: gettext("Monkey!"),
  nice_hand: gettext("Nice hand!"),
  so_close: gettext("So close!"),
  thanks: gettext("Thanks!"),
});

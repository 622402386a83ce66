/** Why a side drew or stood, in a sentence. */

import { gettext } from "./i18n.js";
import { betName, totalName } from "./names.js";

/**
 * One look at the chart. `against` is the value of Player's third card, for Banker's ruling.
 * @typedef {{side: import("../types.js").Side, total: number, against: number | null, draws: boolean}} Ruling
 */

/** @param {number} total */
function bankersRow(total) {
  /** @type {Record<number, string>} */
  const rows = {
    3: gettext("on 3 it draws against anything but an 8"),
    4: gettext("on 4 it draws against 2 to 7"),
    5: gettext("on 5 it draws against 4 to 7"),
    6: gettext("on 6 it draws only against 6 or 7"),
    7: gettext("on 7 it never draws"),
  };
  return rows[total] ?? gettext("on 2 or less it always draws");
}

/** @param {Ruling} ruling */
export function rulingText({ side, total: points, against, draws }) {
  const total = totalName(points);
  if (side === "player") {
    return draws
      ? gettext("Player has %(total)s and draws: on 5 or less it always does.", { total })
      : gettext("Player has %(total)s and stands: on 6 or 7 it always does.", { total });
  }
  if (against === null) {
    return draws
      ? gettext("Banker has %(total)s and draws: when Player stands, it draws on 5 or less.", { total })
      : gettext("Banker has %(total)s and stands: when Player stands, it stands on 6 or 7.", { total });
  }
  const values = { total, third: totalName(against), rule: bankersRow(points) };
  return draws
    ? gettext("Player's third card counts %(third)s, so Banker draws with %(total)s: %(rule)s.", values)
    : gettext("Player's third card counts %(third)s, so Banker stands with %(total)s: %(rule)s.", values);
}

/** @param {import("../types.js").Side} side @param {number} total */
export const naturalText = (side, total) =>
  gettext("%(side)s has a natural %(total)s, so nobody draws.", { side: betName(side), total });

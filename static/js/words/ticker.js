/** What a night's TV finds worth telling. */

import { chips } from "./amounts.js";
import { gettext } from "./i18n.js";
import { betName, fenced, guestName } from "./names.js";

/** @import { LiveTable, NightMessage } from "../types.js" */

const A_RUN = 4;
// Of the table's average stake.
const A_BIG_WIN = 1.5;

/** @param {{name: string, house?: string}} guest */
const named = (guest) => fenced(guestName(guest));

/** @param {LiveTable} table @param {NightMessage} night */
function feats({ name, slug, guests, last }, { leaders }) {
  if (!last) return [];
  const table = slug === leaders.tournament?.final_table ? gettext("the final table") : name;
  const { best, run, winner, staked } = last;
  const told = [];
  if (run >= A_RUN)
    told.push(
      gettext("%(side)s has won %(run)s in a row at %(table)s", { side: betName(winner), run, table }),
    );
  if (best && best.net >= (A_BIG_WIN * staked) / Math.max(guests, 2))
    told.push(
      gettext("%(name)s wins %(chips)s at %(table)s", { name: named(best), chips: chips(best.net), table }),
    );
  return told;
}

/** @param {NightMessage} night */
function leaderOf({ leaders }) {
  const [first, second] = leaders.rows;
  return second && first.net > second.net ? first : undefined;
}

/** The oldest first. @param {NightMessage} before @param {NightMessage} after */
export function newsBetween(before, after) {
  // The podium has its own way of telling.
  if (after.leaders.tournament?.finished) return [];
  const settled = after.tables.filter(
    ({ slug, last }) => last?.hand !== before.tables.find((table) => table.slug === slug)?.last?.hand,
  );
  const leader = settled.length && !after.leaders.champions ? leaderOf(after) : undefined;
  const overtook = leader && leader.tag !== leaderOf(before)?.tag;
  return [
    ...settled.flatMap((table) => feats(table, after)),
    ...(overtook ? [gettext("%(name)s takes the lead", { name: named(leader) })] : []),
  ];
}

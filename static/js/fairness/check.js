/** Holds a shoe's record against its own seed, and against what this browser saw. */

import { gettext, ngettext } from "../words/i18n.js";
import { betName } from "../words/names.js";
import { played } from "./record.js";
import { firstFault, named } from "./replay.js";
import { digest } from "./shuffle.js";

/** @import { ShoeRecord } from "./record.js" */
/** @import { Remembered, Verdict } from "./witness.js" */

const MOST_TOLD = 12;

/** @param {ShoeRecord} record @param {Remembered | null} [remembered] @returns {Verdict} */
export function checkShoe(record, remembered = null) {
  const places = Object.values(remembered?.cards ?? {}).map(
    (hand) => new Set(hand.map(([side, index]) => side + index)),
  );
  const seen = places.reduce((sum, hand) => sum + hand.size, remembered?.burns.length ? 1 : 0);
  try {
    const found = [...differences(record, remembered)];
    const untold = found.splice(MOST_TOLD).length;
    if (untold)
      found.push(
        ngettext("There is %(count)s more difference.", "There are %(count)s more differences.", untold),
      );
    const otherwise = record.rehearsal ? "rehearsal" : record.seed === null ? "live" : "checked";
    const contributed = record.contributions.some((one) => one === remembered?.contribution);
    return { status: found.length ? "differs" : otherwise, differences: found, seen, contributed };
  } catch {
    // The record is the house's word, and may have any shape at all.
    return {
      status: "differs",
      differences: [gettext("The shoe's record cannot be read.")],
      seen,
      contributed: false,
    };
  }
}

/** @param {ShoeRecord} record @param {Remembered | null} remembered */
function* differences(record, remembered) {
  if (record.rehearsal) {
    if (remembered && !remembered.rehearsal)
      yield gettext("The record calls this shoe a rehearsal, but the table did not.");
    return;
  }
  const fault = record.seed === null ? null : firstFault(record);
  if (fault) yield fault;
  if (!remembered) return;

  const other = remembered.commitments.find((shown) => shown !== record.commitment);
  if (other) {
    // It is another shoe, so listing its cards as well would add nothing.
    yield gettext(
      "This browser was shown the commitment %(seen)s, but the record has %(listed)s. Either the shoe was swapped, or the host has started this table afresh.",
      { seen: other, listed: record.commitment },
    );
  } else if (record.seed !== null) {
    yield* inTheShuffle(record, remembered);
    yield* inTheCards(record, remembered);
  } else if (remembered.ended)
    yield gettext("This shoe has ended, but the house has not published its seed.");
}

/** @param {ShoeRecord} record @param {Remembered} remembered */
function* inTheShuffle({ contributions, cut, cut_by }, remembered) {
  if (remembered.contribution && !contributions.includes(remembered.contribution)) {
    yield gettext("The table accepted this browser's contribution, but the record leaves it out.");
  }
  if (
    remembered.seals.some(
      (seal) => seal.digest !== digest(contributions) || seal.contributions !== contributions.length,
    )
  ) {
    yield gettext("The record's contributions are not those that the table showed at the cut.");
  }
  const listed = String(cut);
  if (remembered.cut !== null && remembered.cut !== cut) {
    yield gettext("You cut the shoe at %(seen)s, but the record has the cut at %(listed)s.", {
      seen: remembered.cut,
      listed,
    });
  }
  for (const seal of remembered.seals) {
    if (seal.cut !== cut) {
      yield gettext("The table showed the cut at %(seen)s, but the record has it at %(listed)s.", {
        seen: String(seal.cut),
        listed,
      });
    } else if (seal.cut_by !== cut_by)
      yield gettext("The record and the table disagree about who placed the cut.");
  }
}

/** @param {ShoeRecord} record @param {Remembered} remembered */
function* inTheCards(record, remembered) {
  const burned = record.burn ? [record.burn.card] : [];
  for (const card of remembered.burns.filter((shown) => shown !== burned[0])) {
    const values = { seen: named([card]), listed: named(burned) };
    yield gettext("The burn: this browser saw %(seen)s turned, but the record has %(listed)s.", values);
  }
  const entries = new Map(played(record).map((entry) => [String(entry.hand), entry]));
  for (const [hand, sightings] of Object.entries(remembered.cards)) {
    const entry = entries.get(hand);
    if (!entry) {
      yield gettext("Hand %(hand)s: this browser saw it dealt, but the record leaves it out.", { hand });
      continue;
    }
    for (const [side, index, card] of sightings.filter(
      ([side, index, card]) => entry[side][index] !== card,
    )) {
      yield gettext(
        "Hand %(hand)s: this browser saw %(seen)s as card %(place)s for %(side)s, but the record has %(listed)s.",
        {
          hand,
          seen: named([card]),
          place: index + 1,
          side: betName(side),
          listed: named(entry[side].slice(index, index + 1)),
        },
      );
    }
    for (const winner of remembered.winners[hand] ?? []) {
      const seen = betName(winner);
      if (!("winner" in entry))
        yield gettext("Hand %(hand)s: this browser saw it settled, but the record calls it void.", { hand });
      else if (winner !== entry.winner) {
        const values = { hand, seen, listed: betName(entry.winner) };
        yield gettext(
          "Hand %(hand)s: this browser saw it given to %(seen)s, but the record says %(listed)s.",
          values,
        );
      }
    }
  }
}

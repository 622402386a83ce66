/** Deals a finished shoe again from its seed, and holds its record against that. */

import { SIDES, totalOf } from "../state/totals.js";
import { gettext, listOf } from "../words/i18n.js";
import { betName, cardName, totalName } from "../words/names.js";
import { burnOf, CUT_CARD_AT, deal, winnerOf } from "./chart.js";
import { checksum, sizeOf } from "./record.js";
import { commitment, CUTS, digest, shuffled } from "./shuffle.js";

/** @import { ShoeRecord, VoidHand } from "./record.js" */
/** @import { Result } from "../types.js" */

const HEX = /^[0-9a-f]{64}$/;

/** @param {string[]} a @param {string[]} b */
const same = (a, b) => a.length === b.length && a.every((card, index) => card === b[index]);

/** @param {string[]} cards */
export const named = (cards) => listOf(cards.map(cardName)) || gettext("no card");

/**
 * Where two runs of cards first part.
 * @param {string[]} listed
 * @param {string[]} dealt
 * @param {number} start
 */
function parting(listed, dealt, start) {
  let at = 0;
  while (listed[at] === dealt[at]) at++;
  return {
    place: start + at + 1,
    listed: named(listed.slice(at, at + 1)),
    dealt: named(dealt.slice(at, at + 1)),
  };
}

/**
 * The first thing that is wrong, since all that follows it may be out of step.
 * @param {ShoeRecord} record
 */
export const firstFault = (record) => faults(record).next().value ?? null;

/** @param {ShoeRecord} record @returns {Generator<string, undefined>} */
function* faults(record) {
  const { seed, contributions, cut, cut_by, burn, rest } =
    /** @type {{[F in keyof ShoeRecord]: NonNullable<ShoeRecord[F]>}} */ (record);
  if (!HEX.test(seed) || commitment(seed) !== record.commitment)
    yield gettext("The seed does not match the commitment.");
  if (!contributions.every((one) => HEX.test(one)) || digest(contributions) !== record.digest) {
    yield gettext("The contributions do not match their digest.");
  }
  const { cards: order, cut: cutAt } = shuffled(seed, contributions, cut_by === null ? null : cut);
  if (cut !== cutAt || !Number.isInteger(cut) || cut < CUTS.least || cut > CUTS.most) {
    yield gettext("The cut at %(cut)s is not one that this shoe could have had.", { cut });
  }

  const [burned, listed] = [burnOf(order), [burn.card, ...(burn.cards ?? [])]];
  if (!same(listed, burned)) {
    yield same(rest, order.slice(-rest.length))
      ? gettext(
          "The burn: card %(place)s of the shoe is %(dealt)s, but the record has %(listed)s.",
          parting(listed, burned, 0),
        )
      : gettext(
          "The seed and the contributions, with the cut at %(cut)s, do not give the cards in the record.",
          { cut },
        );
  }
  if (burn.count !== burned.length - 1)
    yield gettext("The burn: its count does not follow from its first card.");

  const { position, finished } = yield* handFaults(record, order, burned.length);
  if (rest.length !== order.length - position) {
    yield gettext("The undealt cards: the hands leave %(left)s, but the record lists %(listed)s.", {
      left: order.length - position,
      listed: rest.length,
    });
  }
  if (!same(rest, order.slice(position))) {
    const where = parting(rest, order.slice(position), position);
    yield gettext(
      "The undealt cards: card %(place)s of the shoe is %(dealt)s, but the record has %(listed)s.",
      where,
    );
  }
  if (finished !== (record.ending === "last_hand")) {
    yield finished
      ? gettext("The ending: the record says that the shoe ended early, but its last hand was dealt.")
      : gettext("The ending: the record says that the last hand was dealt, but the shoe ended early.");
  }
  yield* checksumFaults(record);
}

/** @param {ShoeRecord} record @param {string[]} order @param {number} position */
function* handFaults(record, order, position) {
  const [hands, voids] = [[...record.hands], [...record.voids]];
  const { first, last } = record.numbers ?? { first: 1, last: 0 };
  let finished = false;
  for (let hand = first; hand <= last; hand++) {
    const entry = [hands, voids].find((list) => list[0]?.hand === hand)?.shift();
    if (!entry) {
      yield gettext("Hand %(hand)s is missing from its place in the record.", { hand });
      break;
    }
    if (finished) yield gettext("Hand %(hand)s comes after the shoe's last hand.", { hand });
    const ahead = order.slice(position);
    yield* "spent" in entry ? voidFaults(entry, ahead) : settledFaults(entry, ahead);
    finished = sizeOf(entry) > 0 && position >= CUT_CARD_AT;
    position += sizeOf(entry);
  }
  for (const { hand } of [...hands, ...voids])
    yield gettext("Hand %(hand)s does not belong where the record has it.", { hand });
  return { position, finished };
}

/** @param {Result | VoidHand} entry @param {import("../types.js").Side} side @param {string[]} dealt */
function* sideFaults(entry, side, dealt) {
  if (!same(entry[side], dealt)) {
    const values = { hand: entry.hand, side: betName(side), dealt: named(dealt), listed: named(entry[side]) };
    yield gettext("Hand %(hand)s: the shoe gives %(side)s %(dealt)s, but the record has %(listed)s.", values);
  }
}

/** @param {Result} entry @param {string[]} ahead */
function* settledFaults(entry, ahead) {
  const [{ hand }, dealt] = [entry, deal(ahead)];
  for (const side of SIDES) {
    yield* sideFaults(entry, side, dealt[side]);
    const [total, listed] = [totalOf(dealt[side]), entry[`${side}_total`]];
    if (listed !== total) {
      const values = { hand, side: betName(side), total: totalName(total), listed: totalName(listed) };
      yield gettext("Hand %(hand)s: %(side)s has %(total)s, but the record says %(listed)s.", values);
    }
  }
  if (entry.winner !== winnerOf(dealt)) {
    const values = { hand, winner: betName(winnerOf(dealt)), listed: betName(entry.winner) };
    yield gettext("Hand %(hand)s: the cards give it to %(winner)s, but the record says %(listed)s.", values);
  }
}

/** @param {VoidHand} entry @param {string[]} ahead */
function* voidFaults(entry, ahead) {
  const [{ hand, spent }, dealt] = [entry, deal(ahead)];
  const shown = entry.player.length + entry.banker.length;
  const possible = spent === 0 || (spent >= 4 && spent <= dealt.player.length + dealt.banker.length);
  if (!possible || shown > spent)
    yield gettext("Hand %(hand)s cannot have been called off with that many cards out.", { hand });
  const [listed, taken] = [entry.cards ?? [], ahead.slice(0, spent)];
  if (!same(listed, taken)) {
    const values = { hand, dealt: named(taken), listed: named(listed) };
    yield gettext("Hand %(hand)s took %(dealt)s from the shoe, but the record has %(listed)s.", values);
  }
  for (const side of SIDES) yield* sideFaults(entry, side, dealt[side].slice(0, entry[side].length));
}

/**
 * What the cards cannot vouch for.
 * @param {ShoeRecord} record
 */
function* checksumFaults(record) {
  const { table, shoe, ending, cut_by, numbers, hands, terms, voids, prices, checksums } = record;
  if ((prices?.length ? checksum(prices) : null) !== (record.prices_checksum ?? null))
    yield gettext("The prices of the bets were changed after the record was written.");
  for (const hand of new Set([...hands, ...terms, ...voids].map((entry) => entry.hand))) {
    if (
      checksum([...hands, ...terms, ...voids].filter((entry) => entry.hand === hand)) !== checksums?.[hand]
    ) {
      yield gettext(
        "Hand %(hand)s: its bets, payouts or other details were changed after the record was written.",
        { hand },
      );
    }
  }
  if (checksum({ table, shoe, ending, cut_by, numbers }) !== checksums?.heading) {
    yield gettext(
      "The shoe's table, numbers, ending or cutting seat were changed after the record was written.",
    );
  }
}

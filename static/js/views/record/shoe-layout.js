/** A whole shoe on the baize, in order. Its cards are bare indexes: there are hundreds. */

import { CUT_CARD_AT } from "../../fairness/chart.js";
import { played, sizeOf } from "../../fairness/record.js";
import { SIDES } from "../../state/totals.js";
import { gettext, ngettext } from "../../words/i18n.js";
import { betName, cardName, rankName, totalName } from "../../words/names.js";
import { html } from "../parts/dom.js";

/** @import { ShoeRecord, VoidHand } from "../../fairness/record.js" */
/** @import { Result } from "../../types.js" */

/** @type {Record<string, string>} U+FE0E keeps a phone from drawing them as emoji. */
const SUITS = { S: "♠\uFE0E", H: "♥\uFE0E", D: "♦\uFE0E", C: "♣\uFE0E" };

/** @param {string | null} card Null for one that is still face down. */
const tile = (card) =>
  card
    ? html(
        "span",
        { class: "tile", role: "img", "aria-label": cardName(card), "data-card": card },
        `${rankName(card)}\n${SUITS[card[1]]}`,
      )
    : html("span", { class: "tile", role: "img", "aria-label": gettext("face down") });

const cutCard = () => html("span", { class: "cut-card" }, gettext("Cut card"));

/** @param {...Node} cards */
const row = (...cards) => html("div", { class: "tiles" }, ...cards);

/** @param {string} title @param {string} note @param {...Node} content */
const part = (title, note, ...content) =>
  html("section", {}, html("header", {}, html("h2", {}, title), html("p", {}, note)), ...content);

/** @param {Result} hand */
function settled(hand) {
  const sides = SIDES.map((side) =>
    html(
      "div",
      { class: `half ${side}`, "data-won": hand.winner === side },
      row(...hand[side].map(tile)),
      html("p", {}, `${betName(side)} `, html("b", {}, totalName(hand[`${side}_total`]))),
    ),
  );
  const outcome = {
    player: gettext("Player wins"),
    banker: gettext("Banker wins"),
    tie: gettext("Tie hand"),
  }[hand.winner];
  return [html("strong", { class: hand.winner }, outcome), ...sides];
}

/** @param {VoidHand} hand */
function voided({ player, banker, spent, cards }) {
  // As they left the shoe: alternately at first, and then whichever side drew.
  const seen = [player[0], banker[0], player[1], banker[1], ...player.slice(2), ...banker.slice(2)];
  const faces = cards ?? Array.from({ length: spent }, (_, index) => seen[index] ?? null);
  return [
    html("strong", {}, gettext("Void")),
    html(
      "div",
      { class: "whole" },
      row(...faces.map(tile)),
      html("p", {}, spent ? gettext("Stakes went back") : gettext("No card was dealt")),
    ),
  ];
}

/** @param {ShoeRecord} record @param {number} position How many cards were out before the first hand. */
function hands(record, position) {
  const items = played(record).flatMap((entry) => {
    const start = position;
    position += sizeOf(entry);
    const number = html("h3", {}, gettext("Hand %(hand)s", { hand: entry.hand }));
    const item = html(
      "li",
      { id: `hand-${entry.hand}` },
      number,
      ...("winner" in entry ? settled(entry) : voided(entry)),
    );
    if (record.rehearsal || start > CUT_CARD_AT || position <= CUT_CARD_AT) return [item];
    const before = start === CUT_CARD_AT;
    const when = before
      ? gettext("It came out before the last hand.")
      : gettext("It came out during hand %(hand)s.", { hand: entry.hand });
    const marker = html("li", { class: "marker" }, cutCard(), html("p", {}, when));
    return before ? [marker, item] : [item, marker];
  });
  return html("ol", { class: "hands" }, ...items);
}

/** @param {NonNullable<ShoeRecord["burn"]>} burn */
function burned({ card, count, cards }) {
  const note = ngettext(
    "The turned card burns %(count)s more card.",
    "The turned card burns %(count)s more cards.",
    count,
  );
  const section = part(
    gettext("The burn"),
    note,
    row(tile(card), ...(cards ?? Array(count).fill(null)).map(tile)),
  );
  section.className = "burn";
  return section;
}

/** @param {ShoeRecord} record @param {string[]} rest @param {number} position */
function undealt({ ending, rehearsal }, rest, position) {
  const why = {
    last_hand: gettext("The shoe ran to its last hand."),
    host: gettext("The host ended the shoe early."),
    closed: gettext("The table closed before the shoe's last hand."),
  };
  const cards = rest.map(tile);
  if (!rehearsal && position <= CUT_CARD_AT) cards.splice(CUT_CARD_AT - position, 0, cutCard());
  return part(
    ngettext("%(count)s card not dealt", "%(count)s cards not dealt", rest.length),
    ending ? why[ending] : "",
    row(...cards),
  );
}

/** @param {ShoeRecord} record */
export function laidOut(record) {
  const { burn, rest, ending } = record;
  const [first, all] = [burn ? 1 + burn.count : 0, played(record)];
  const none = ending
    ? gettext("This shoe ended before any hand was played.")
    : gettext("No hand has been settled yet.");
  const count = ngettext("%(count)s hand", "%(count)s hands", all.length);
  return [
    ...(burn ? [burned(burn)] : []),
    all.length
      ? part(count, gettext("Cards go to Player and Banker in turn."), hands(record, first))
      : part(gettext("No hands"), none),
    ...(rest
      ? [
          undealt(
            record,
            rest,
            all.reduce((out, entry) => out + sizeOf(entry), first),
          ),
        ]
      : []),
  ];
}

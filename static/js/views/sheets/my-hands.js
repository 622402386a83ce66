/** My hands: each hand that this guest bet on here, with its cards and the running result. */

import { chips, signed, trend } from "../../words/amounts.js";
import { gettext, sentences } from "../../words/i18n.js";
import { betName } from "../../words/names.js";
import { wagerText, winnersFirst } from "../../words/stakes.js";
import { find, html, set, write } from "../parts/dom.js";
import { Loader } from "../parts/loader.js";
import { unlessPending } from "../parts/pending.js";
import { bothSides, showPlayed } from "../third-card/why.js";
import { sheet } from "./sheets.js";

/** @import { OwnHand, OwnWager } from "../../types.js" */

/**
 * @typedef {{net: number, running: number, running_expected: number}} Figures
 * @typedef {Omit<OwnHand, "pairs"> & Figures} Row
 * @typedef {{hands: Row[], more: boolean, net?: number, expected?: number, forfeited?: number}} Page
 */

const CHANGE_THE_LIST = ["result", "adjusted", "forfeit", "snapshot"];

/** @param {OwnWager} wager */
function wagerLine(wager) {
  const { bet, stake, returned, commission } = wager;
  const backed = gettext("%(stake)s on %(bet)s", { stake: chips(stake), bet: betName(bet) });
  const paid = gettext("after %(commission)s commission", { commission: chips(commission) });
  return html(
    "span",
    { class: "wager" },
    html("span", { "aria-hidden": "true" }, backed, " ", commission ? html("small", {}, paid) : ""),
    html(
      "span",
      { class: trend(returned - stake), "aria-hidden": "true" },
      returned === stake ? gettext("push") : signed(returned - stake),
    ),
    html("span", { class: "unseen" }, wagerText(wager)),
  );
}

/** @param {Row} row */
function entry(row) {
  const button = html(
    "button",
    { "data-reversed": row.reversed },
    html("b", {}, gettext("Hand %(hand)s", { hand: row.hand })),
    html(
      "b",
      { class: row.reversed ? null : trend(row.net) },
      row.reversed ? gettext("Reversed") : signed(row.net),
    ),
    html("div", { class: "both-sides" }, ...bothSides(row)),
    html("div", { class: "wagers" }, ...winnersFirst(row.bets).map(wagerLine)),
    html("span", { class: "muted" }, gettext("Running %(net)s", { net: signed(row.running) })),
    html("span", { class: "muted" }, gettext("Expected %(net)s", { net: signed(row.running_expected) })),
  );
  button.addEventListener("click", () => showPlayed(row));
  return html("li", {}, button);
}

/** @param {Page} page */
const summary = ({ net = 0, expected = 0, forfeited = 0 }) =>
  sentences([
    gettext("Your bets at this table came to %(net)s. On average, the same bets come to %(expected)s.", {
      net: signed(net),
      expected: signed(expected),
    }),
    forfeited ? gettext("You also forfeited %(chips)s.", { chips: chips(forfeited) }) : "",
  ]);

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function myHands(room) {
  const dialog = sheet("hands");
  const [list, more, note] = [find("ol", dialog), find(".more", dialog), find(".empty", dialog)];
  const [path, lookingUp] = [`/api/tables/${room.slug}/my-hands`, note.textContent ?? ""];
  const [newest, earlier] = [new Loader(), new Loader()];
  list.before(newest.trouble);
  list.after(earlier.trouble);
  let oldest = 0;

  /** @param {Page} page */
  function add(page) {
    list.append(...page.hands.map(entry));
    oldest = page.hands.at(-1)?.hand ?? oldest;
    set(more, { hidden: !page.more });
    write(
      note,
      list.children.length ? summary(page) : gettext("The hands that you bet on will be listed here."),
    );
  }

  function empty() {
    earlier.reset();
    list.replaceChildren();
    set(more, { hidden: true });
    write(note, lookingUp);
  }

  /** @param {Page} page */
  function begin(page) {
    empty();
    add(page);
  }

  const load = () => (room.state?.you.tag ? newest.load(path, begin) : begin({ hands: [], more: false }));

  dialog.addEventListener("opened", () => {
    newest.reset();
    empty();
    load();
  });
  more.addEventListener("click", () =>
    unlessPending(more, () => earlier.load(`${path}?before=${oldest}`, add)),
  );
  return {
    hear({ type }) {
      if (CHANGE_THE_LIST.includes(type) && dialog.open && dialog.scrollTop === 0) load();
    },
  };
}

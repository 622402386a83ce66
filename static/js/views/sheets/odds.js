/** The odds of each bet on offer, asked for only while someone is looking. */

import { stakedOn } from "../../state/guests.js";
import { chips } from "../../words/amounts.js";
import { gettext, language } from "../../words/i18n.js";
import { betName } from "../../words/names.js";
import { exampleText, payLines } from "../../words/stakes.js";
import { find, findAll, html, write } from "../parts/dom.js";
import { Loader } from "../parts/loader.js";
import { sheet } from "./sheets.js";

/** @import { State } from "../../state/table.js" */
/** @import { Offer } from "../../types.js" */

/**
 * @typedef {{win: number, edge: number}} Odds
 * @typedef {{bet: string, name: string, fresh: Odds, now: Odds | null}} Figures
 */

const percent = new Intl.NumberFormat(language, { style: "percent", minimumFractionDigits: 2 });

const roughly = new Intl.NumberFormat(language, { style: "percent", minimumFractionDigits: 1 });

/** @param {Offer} offer @param {Figures | undefined} figures */
const chance = (offer, figures) =>
  html(
    "li",
    { class: offer.bet },
    html("span", {}, betName(offer.bet)),
    html("b", {}, figures ? roughly.format(figures.fresh.win) : "–"),
    exampleText(offer),
  );

/** @param {Figures[]} figures */
function cheapestText(figures) {
  const [{ bet, fresh }] = [...figures].sort((a, b) => a.fresh.edge - b.fresh.edge);
  return gettext("Every bet loses in the long run. %(bet)s loses least: %(edge)s of what is staked.", {
    bet: betName(bet),
    edge: percent.format(fresh.edge / 100),
  });
}

/** @param {Odds | null | undefined} odds */
const cells = (odds) =>
  (odds
    ? [odds.win, odds.edge / 100].map((share) => percent.format(share).replace("-", "−"))
    : ["–", "–"]
  ).map((text) => html("td", {}, text));

/** @param {Offer} offer @param {Figures | undefined} figures */
const rows = (offer, figures) =>
  html(
    "tbody",
    {},
    html(
      "tr",
      {},
      html("th", { scope: "row" }, betName(offer.bet)),
      ...cells(figures?.fresh),
      ...cells(figures?.now),
    ),
    html(
      "tr",
      {},
      html(
        "td",
        { colspan: 5, class: "lines" },
        ...payLines(offer).map((line) => html("div", {}, line)),
        html("p", {}, exampleText(offer), html("b", { "data-staked": offer.bet })),
      ),
    ),
  );

/** @param {number | null} unseen */
const unseenText = (unseen) =>
  unseen === null
    ? gettext("A rehearsal's cards are set in advance, so it has no odds of its own.")
    : gettext("This shoe: the %(count)s cards that nobody has seen, before the hand in play.", {
        count: unseen,
      });

/**
 * All that the odds depend on.
 * @param {State} state
 */
const grounds = ({ table, shoe, hand, roads, supply }) =>
  JSON.stringify([table.bets, shoe.number, hand, roads.bead.length, supply.burn]);

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function odds(room) {
  const dialog = sheet("odds");
  const [table, note] = [find("table", dialog), find(".unseen-cards", dialog)];
  const [chances, cheapest] = [find(".chances", dialog), find(".cheapest", dialog)];
  const counting = cheapest.textContent ?? "";
  const loader = new Loader();
  cheapest.after(loader.trouble);
  let askedOn = "";
  /** @type {Figures[]} */
  let figures = [];

  /** @param {Offer} offer By name, so that one game's figures are never shown with another's pays. */
  const figuresOf = (offer) => figures.find(({ name }) => name === offer.name);

  function list() {
    const offers = room.state.table.bets;
    const main = ["player", "tie", "banker"].flatMap((key) => offers.filter(({ bet }) => bet === key));
    chances.replaceChildren(...main.map((offer) => chance(offer, figuresOf(offer))));
    table.replaceChildren(find("thead", table), ...offers.map((offer) => rows(offer, figuresOf(offer))));
    showStakes();
  }

  function showStakes() {
    for (const figure of findAll("[data-staked]", table)) {
      const total = stakedOn(room.state, figure.dataset.staked ?? "");
      write(figure, total ? gettext("%(total)s on the table", { total: chips(total) }) : "");
    }
  }

  dialog.addEventListener("opened", () => {
    [askedOn, figures] = ["", []];
    loader.reset();
    write(cheapest, counting);
    write(note, "");
    room.redraw();
  });
  return {
    draw(state) {
      if (!dialog.open) return;
      if (askedOn === grounds(state)) return showStakes();
      askedOn = grounds(state);
      list();
      loader.load(`/api/tables/${room.slug}/odds`, ({ unseen, bets }) => {
        figures = bets;
        list();
        write(cheapest, cheapestText(bets));
        write(note, unseenText(unseen));
      });
    },
  };
}

/** The drill's hand: its cards, the question, and the mark for an answer. */

import { isRight } from "../../state/drill-steps.js";
import { SIDES, totalOf } from "../../state/totals.js";
import { cardsText, choiceText, questionText, reasonText, stepName } from "../../words/drill-words.js";
import { gettext } from "../../words/i18n.js";
import { totalName } from "../../words/names.js";
import { find, findAll, html, svg, write } from "../parts/dom.js";
import { cardElement } from "../pieces/cards.js";
import { lightChart } from "../third-card/chart.js";

/**
 * @import { Answer, Exercise, Step } from "../../state/drill-steps.js"
 * @typedef {{exercise: Exercise, steps: Step[], at: number, given: Answer[]}} Attempt
 */

/** @param {boolean} right */
const tone = (right) => (right ? "right" : "wrong");

/** @param {boolean} right */
const markText = (right) => (right ? gettext("Right.") : gettext("Not so."));

/** @param {boolean} right */
function markIcon(right) {
  const attributes = {
    class: `icon ${tone(right)}`,
    viewBox: "0 0 24 24",
    role: "img",
    "aria-label": markText(right),
  };
  return svg("svg", attributes, svg("path", { d: right ? "M4 13l5 5L20 6" : "M5 5l14 14M19 5L5 19" }));
}

/** @param {Attempt} attempt */
function drawCards({ exercise, steps, at, given }) {
  const { about, cards } = steps[at];
  const answered = at < given.length;
  const called = about === "payout" || (about === "result" && answered);
  for (const side of SIDES) {
    const place = find(`#felt .${side}`);
    const held = find(".held", place);
    if (!given.length) held.replaceChildren();
    held.append(...cards[side].slice(held.childElementCount).map((card) => cardElement(card)));
    write(find("b", place), answered || called ? totalName(totalOf(cards[side])) : "");
    place.classList.toggle("won", called && exercise.winner === side);
  }
}

/** @param {Attempt} attempt */
function drawProgress({ steps, at, given }) {
  // Banker's step is listed until the first answer, or its absence would give a natural away.
  /** @type {Step["about"][]} */
  const listed = given.length ? steps.map((step) => step.about) : ["player", "banker", "result", "payout"];
  const items = listed.map((about, index) => {
    const mark = index < given.length ? [markIcon(isRight(steps[index], given[index]))] : [];
    return html("li", { "aria-current": index === at && "step" }, ...mark, stepName(about));
  });
  find("#progress").replaceChildren(...items);
}

/** @param {Step} step @param {Answer | undefined} given */
function drawChoices(step, given) {
  const answered = given !== undefined;
  const buttons = step.choices.map((choice, index) => {
    const attributes = {
      type: "button",
      class: `button ${choice}`,
      "data-choice": choice,
      disabled: answered,
    };
    const button = html("button", attributes, choiceText(step, choice));
    if (answered && (choice === step.answer || choice === given)) {
      button.classList.add(tone(choice === step.answer));
      button.prepend(markIcon(choice === step.answer));
    } else if (!answered && step.about !== "payout") {
      button.setAttribute("aria-keyshortcuts", String(index + 1));
      button.prepend(html("kbd", { "aria-hidden": "true" }, String(index + 1)));
    }
    return button;
  });
  find("#choices").replaceChildren(...(answered && step.about === "payout" ? [] : buttons));
}

/** The lit row under its headings, for screens on which the chart itself is out of sight. */
function excerpt() {
  return findAll("#chart table:has(.lit)").map((table) => {
    const rows = findAll("tr:first-child, tr:has(.lit)", table).map((row) => row.cloneNode(true));
    return html("table", { class: table.className }, ...rows);
  });
}

/** @param {Attempt} attempt */
export function drawAttempt(attempt) {
  const { exercise, steps, at } = attempt;
  const [step, given] = [steps[at], attempt.given.at(at)];
  const answered = given !== undefined;
  drawCards(attempt);
  drawProgress(attempt);
  drawChoices(step, given);
  const cards = step.about === "payout" ? "" : `${cardsText(step)} `;
  find("#question").replaceChildren(
    html("span", { class: "unseen" }, cards),
    questionText(step, exercise.wager),
  );
  find("#payout").hidden = answered || step.about !== "payout";
  lightChart(find("#chart"), answered && step.ruling ? [step.ruling] : []);
  find("#excerpt").replaceChildren(...excerpt());
  const verdict = find("#verdict");
  verdict.replaceChildren();
  if (answered) {
    const right = isRight(step, given);
    verdict.append(
      html("strong", { class: tone(right) }, markText(right)),
      " ",
      reasonText(step, exercise, given),
    );
  }
  find("#next").hidden = !answered;
  write(find("#next"), at + 1 < steps.length ? gettext("Go on") : gettext("Next hand"));
}

/** The dealer's drill: fetches hands, takes answers and keeps the score. */

import { call } from "../net/api.js";
import { readAmount } from "../state/drill-amount.js";
import { FRESH, marked, restored } from "../state/drill-record.js";
import { NATURAL, isRight, stepsOf } from "../state/drill-steps.js";
import { follow, recall, remember } from "../state/remembered.js";
import { drawAttempt } from "../views/drill/drill-hand.js";
import { drawScore } from "../views/drill/drill-score.js";
import { find, findAll, set, write } from "../views/parts/dom.js";
import { isPending, pending } from "../views/parts/pending.js";
import { gettext } from "../words/i18n.js";

const TOPICS = [NATURAL, ...findAll("#chart [data-cell]").map((cell) => cell.dataset.cell ?? "")];
const next = find("#next");
const winnings = /** @type {HTMLInputElement} */ (find("#winnings"));
const cover = /** @type {HTMLInputElement} */ (find("#cover"));

let score = FRESH;
/** @type {import("../views/drill/drill-hand.js").Attempt | null} */
let attempt = null;

/** Read afresh each time, since another tab may have added to it. */
const stored = () => restored(recall("drill", score), TOPICS);

/** @param {typeof score} latest */
function keep(latest) {
  score = latest;
  remember("drill", score);
  drawScore(score);
}

/** @param {string} complaint */
function complain(complaint) {
  write(find("#unreadable"), complaint);
  set(winnings, { "aria-invalid": Boolean(complaint) && "true" });
}

/** @param {NonNullable<typeof attempt>} current */
function ask(current) {
  attempt = current;
  winnings.value = "";
  complain("");
  drawAttempt(attempt);
  // Never a button, or a held Enter would answer for the trainee.
  (attempt.steps[attempt.at].about === "payout" ? winnings : find("#question")).focus({
    preventScroll: true,
  });
  find("#felt").scrollIntoView({ block: "nearest" });
}

async function deal() {
  write(find("#trouble"), "");
  const weak = Object.entries(score.weak).map(([topic, weight]) => `${topic}:${weight}`);
  try {
    const exercise = await pending([next], call(`/api/drill?weak=${weak.join(",")}`));
    ask({ exercise, steps: stepsOf(exercise), at: 0, given: [] });
  } catch (error) {
    write(find("#trouble"), /** @type {Error} */ (error).message);
    if (!attempt) write(find("#question"), "");
    write(next, gettext("Try again"));
    next.hidden = false;
    next.scrollIntoView({ block: "nearest" });
  }
}

/** @param {import("../state/drill-steps.js").Answer} given */
function answer(given) {
  if (!attempt || attempt.given.length > attempt.at) return;
  const step = attempt.steps[attempt.at];
  attempt.given.push(given);
  keep(marked(stored(), step.topic, isRight(step, given)));
  drawAttempt(attempt);
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest" });
}

next.addEventListener("click", () => {
  if (attempt && attempt.at + 1 < attempt.steps.length) ask({ ...attempt, at: attempt.at + 1 });
  else if (!isPending(next)) deal();
});

find("#choices").addEventListener("click", ({ target }) => {
  const choice = /** @type {Element} */ (target).closest("button")?.dataset.choice;
  if (choice) answer(choice);
});

find("#payout").addEventListener("submit", (event) => {
  event.preventDefault();
  const amount = readAmount(winnings.value);
  if (amount !== null) return answer(amount);
  complain(gettext("Type the winnings in figures, such as 80 or 23.75."));
  winnings.focus();
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
  // A held Enter would skip the reason.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  findAll("[aria-keyshortcuts]")
    .find((button) => button.getAttribute("aria-keyshortcuts") === event.key)
    ?.click();
});

function coverChart() {
  find("#chart").classList.toggle("covered", cover.checked);
  remember("drill-covered", cover.checked);
}

cover.checked = recall("drill-covered", false);
cover.addEventListener("change", coverChart);
find("#reset").addEventListener("click", () => {
  if (confirm(gettext("Forget your score and your weak spots?"))) keep(FRESH);
});

coverChart();
keep(stored());
follow("drill", () => drawScore((score = stored())));
write(find("#question"), gettext("Dealing…"));
deal();

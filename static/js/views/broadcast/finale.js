/** The end: third, second and first, and then the awards. */

import { call } from "../../net/api.js";
import { unveiled } from "../../state/podium.js";
import { gettext } from "../../words/i18n.js";
import { fill, find, html, mayMove, write } from "../parts/dom.js";
import { portraitOf } from "../people/portrait.js";
import { crownText, podiumElement, suspenseText, who } from "../standings/leaderboard.js";

/** @import { NightMessage, PodiumStep, Standing, StandingsMessage } from "../../types.js" */

/** @typedef {{tag: number, name: string, portrait: number | null, house: string, label: string, text: string}} Award */

const ASK_AGAIN_MS = 15_000;
const CONFETTI = 70;
const NAMES_ON_A_STEP = 4;

/** A night that closes needs a podium even if it had no tournament. @param {Standing[]} rows @returns {PodiumStep[]} */
const podiumOf = (rows) =>
  [1, 2, 3]
    .map((place) => rows.filter((row) => row.place === place))
    .filter((sharing) => sharing.length)
    .map((sharing) => ({
      place: sharing[0].place,
      count: sharing.length,
      guests: sharing.slice(0, NAMES_ON_A_STEP),
    }));

/** @param {Award} award */
const awardElement = (award) =>
  html("li", {}, portraitOf(award), html("h3", {}, award.label), who(award), html("b", {}, award.text));

function throwConfetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = html("i", { "data-tint": index % 12 });
    piece.style.setProperty("--across", String(Math.random()));
    piece.style.setProperty("--late", String(Math.random()));
    return piece;
  });
  find(".confetti").replaceChildren(...pieces);
}

/** @param {string} slug The night's. @param {(size: number) => void} ring */
export function finale(slug, ring) {
  const stage = find(".finale");
  /** @type {{awards: Award[], standings: Standing[], tournaments: {standings: Standing[]}[]} | undefined} */
  let results;
  let askedAt = -Infinity;

  /** @param {StandingsMessage} leaders */
  function podiumFor({ tournament, podium }) {
    if (tournament?.finished) return podium;
    const held = results?.tournaments.findLast(({ standings }) => standings.length) ?? results;
    return podiumOf(held?.standings ?? []);
  }

  /** @param {NightMessage} night @param {"podium" | "awards"} scene @param {number} now */
  return ({ leaders }, scene, now) => {
    if (now - askedAt > ASK_AGAIN_MS) {
      askedAt = now;
      call(`/api/nights/${slug}/results`).then(
        (answer) => (results = answer),
        () => {},
      );
    }
    const podium = podiumFor(leaders);
    const { steps, whole } = unveiled({ ...leaders, podium }, now);
    const titled = leaders.tournament || leaders.champions;
    const over = titled ? crownText(podium[0]) : gettext("The night's best");
    write(find("h2", stage), whole ? over : suspenseText(podium, steps));
    const stepped = fill(find(".plinths", stage), [podium, steps.length], () => [
      podiumElement(podium, steps),
    ]);
    if (stepped && steps.length && scene === "podium") {
      ring(whole ? 3 : 1);
      if (whole && mayMove()) throwConfetti();
    }
    const awards = scene === "awards" ? (results?.awards ?? []) : [];
    fill(find(".awards", stage), awards, () => awards.map(awardElement));
  };
}

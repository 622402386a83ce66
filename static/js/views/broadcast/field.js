/** Everyone below the leaders, a page at a time, round and round. */

import { fillEach, find, html } from "../parts/dom.js";
import { rowParts } from "../standings/leaderboard.js";

/** @import { Scene } from "../../state/director.js" */

// As many as a night's message has.
const LEADERS = 12;
const A_PAGE = 10;
const PAGE_MS = 5000;
const FACES = 60;

export class Field {
  #skip = LEADERS;
  #turnedAt = 0;
  #underAPodium = false;

  /** The page to follow. @param {Scene} scene @param {number} count @param {number} now */
  pageFor(scene, count, now) {
    if (scene === "before") return { skip: Math.max(count - FACES, 0), rows: FACES };
    // The leaders have no list of their own beside the awards.
    this.#underAPodium = scene === "awards";
    const from = this.#underAPodium ? 0 : LEADERS;
    if (now - this.#turnedAt > PAGE_MS || this.#skip < from) {
      const next = this.#turnedAt ? this.#skip + A_PAGE : 0;
      this.#skip = next < count ? Math.max(next, from) : from;
      this.#turnedAt = now;
    }
    return { skip: this.#skip, rows: A_PAGE };
  }

  /** @param {import("../../types.js").StandingsMessage | undefined} page */
  draw(page) {
    if (!page || page.skip !== this.#skip || page.rows.length > A_PAGE) return;
    // Under a champion, and with no heading, the night's net would seem to name another.
    const rows = (page.champions && this.#underAPodium ? [] : page.rows).map((row) => ({
      row,
      ranked: !page.champions,
    }));
    fillEach(find(".field .places"), rows, ({ row, ranked }) => html("li", {}, ...rowParts(row, ranked)));
  }
}

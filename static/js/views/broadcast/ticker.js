/** The line of news at the foot of the screen. */

import { stakeText } from "../../words/places.js";
import { newsBetween } from "../../words/ticker.js";
import { find, html } from "../parts/dom.js";

/** @import { NightMessage } from "../../types.js" */

const KEPT = 4;

export function ticker() {
  const line = find(".ticker");
  /** @param {NightMessage | undefined} before @param {NightMessage} after */
  return (before, after) => {
    const about = stakeText(after.leaders.tournament);
    // Another round's news would mislead.
    if (!before || about !== stakeText(before.leaders.tournament))
      line.replaceChildren(...(about ? [html("li", {}, about)] : []));
    else for (const news of newsBetween(before, after)) line.prepend(html("li", {}, news));
    for (const stale of [...line.children].slice(KEPT)) stale.remove();
  };
}

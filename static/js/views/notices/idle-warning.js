/** Counts down to the moment when a guest who is doing nothing makes way for the queue. */

import { me } from "../../state/guests.js";
import { gettext } from "../../words/i18n.js";
import { action } from "../parts/actions.js";
import { find, set, uppermost, write } from "../parts/dom.js";

const TICK_MS = 200;

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function idleWarning(room) {
  const banner = find(".idle-warning");
  const stay = action("stay", () => {
    const { seat } = room.state.you;
    return seat && room.ask("sit", { seat });
  });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function draw() {
    const standsAt = me(room.state)?.stands_at;
    clearTimeout(timer);
    set(banner, { hidden: !standsAt });
    stay({ shown: Boolean(standsAt) });
    if (!standsAt) return;
    if (banner.parentElement !== uppermost()) uppermost().append(banner);
    const seconds = Math.max(Math.ceil((standsAt - room.connection.now()) / 1000), 0);
    write(
      find("p", banner),
      gettext("Someone is waiting. Your seat goes to them in %(seconds)s s.", { seconds }),
    );
    timer = setTimeout(draw, TICK_MS);
  }
  return { draw };
}

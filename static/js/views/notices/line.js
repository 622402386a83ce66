/** Says plainly when the connection is lost, and reloads a page that an upgrade has outdated. */

import { RENAMED } from "../../net/connection.js";
import { me, sum } from "../../state/guests.js";
import { gettext } from "../../words/i18n.js";
import { find, set } from "../parts/dom.js";
import { reloadIfOutdated } from "../parts/upgrade.js";

const GUEST_CHANGED = 4401;
const TOO_MANY_SOCKETS = 4409;
const NO_ROOM = 4413;
// A reconnection quicker than this is not worth a banner.
const GRACE_MS = 700;

/** @param {number} code The socket's, as it closed. */
function cause(code) {
  if (code === TOO_MANY_SOCKETS) return gettext("You have too many tabs open. Close one to play here.");
  if (code === NO_ROOM) return gettext("The house is full. Waiting for a place…");
  return gettext("The connection is lost. Reconnecting…");
}

/** The socket closes alike for a move, for a seat that the host gave back, and for an erasure. */
const goneText = () =>
  document.querySelector("#move-sheet input[value]")
    ? gettext("Your seat and stacks have moved to another device.")
    : gettext("Your seat and stacks are no longer in this browser. If that is a surprise, ask the host.");

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function line(room) {
  const banner = find(".offline");
  let moved = false;
  return {
    lost(code) {
      if (code === RENAMED) return;
      moved ||= code === GUEST_CHANGED;
      if (banner.textContent !== cause(code)) banner.textContent = cause(code);
      setTimeout(() => set(banner, { hidden: room.online }), GRACE_MS);
    },
    hear({ type }, _, { you }) {
      if (type !== "snapshot") return;
      if (moved && !you.tag) room.tell(goneText());
      moved = false;
    },
    draw(state) {
      set(document.body, {
        "data-joined": true,
        "data-phase": state.phase,
        "data-online": room.online,
        "data-paused": state.paused,
        "data-seated": Boolean(me(state)),
      });
      if (room.online) set(banner, { hidden: true });
      const betweenHands = state.phase === "betting" && !sum(room.slip.bets);
      if (room.online && betweenHands) reloadIfOutdated(state.build);
    },
  };
}

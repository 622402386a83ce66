/** The status line: which table this is, and how this guest stands. */

import { me, sum } from "../../state/guests.js";
import { chips, signed, trend } from "../../words/amounts.js";
import { gettext, ngettext } from "../../words/i18n.js";
import { find, findAll, set, write } from "../parts/dom.js";

/** @param {number} milliseconds */
function duration(milliseconds) {
  const minutes = Math.floor(milliseconds / 60_000);
  return minutes < 60
    ? gettext("%(minutes)s min", { minutes })
    : gettext("%(hours)s h %(minutes)s min", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/** @param {string} name @param {string} text */
const show = (name, text) => findAll(`[data-fact="${name}"]`).forEach((element) => write(element, text));

/** @returns {import("../../pages/room.js").View} */
export function facts() {
  return {
    draw({ table, shoe, hand, supply, watchers, queue }) {
      show("name", table.name);
      show("limits", `${chips(table.minimum)}–${chips(table.maximum)}`);
      show("hand", gettext("hand %(hand)s · shoe %(shoe)s", { shoe: shoe.number, hand }));
      show("cards", ngettext("%(count)s card left", "%(count)s cards left", supply.cards_left));
      show("watchers", watchers ? gettext("%(count)s watching", { count: watchers }) : "");
      show("locked", table.locked ? gettext("The table is locked to newcomers.") : "");
      show("queue", queue.length ? gettext("%(count)s in the queue", { count: queue.length }) : "");
    },
  };
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function bar(room) {
  return {
    draw(state) {
      const { you } = state;
      const guest = me(state);
      // Chips that are being taken back are not the guest's again until the table says so.
      const stack = guest ? room.slip.funds - Math.max(sum(room.slip.bets), sum(guest.bets)) : you.stack;
      set(find(".bar .me"), { hidden: stack == null });
      show("stack", chips(stack ?? 0));
      show("net", signed(you.net ?? 0));
      show(
        "played",
        duration((you.played_ms ?? 0) + (guest ? Math.max(room.connection.now() - state.now, 0) : 0)),
      );
      for (const net of findAll('[data-fact="net"]')) set(net, { class: trend(you.net ?? 0) });
      show(
        "owed",
        guest?.owed
          ? gettext("Besides your stack, %(chips)s is set aside for the commission box.", {
              chips: chips(guest.owed),
            })
          : "",
      );
    },
  };
}

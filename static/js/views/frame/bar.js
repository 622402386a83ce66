/** The status line: which table this is, and how this guest stands. */

import { me, payoutsTo, sum } from "../../state/guests.js";
import { CHIP, chips, signed, trend } from "../../words/amounts.js";
import { gettext, ngettext } from "../../words/i18n.js";
import { placeName, tableName } from "../../words/names.js";
import { handsLeftText } from "../../words/places.js";
import { find, findAll, mayMove, set, write } from "../parts/dom.js";
import { timetable } from "../seats/timetable.js";

const COUNTS_UP_MS = 600;
const A_FIGURE_MS = 50;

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
    draw(state) {
      const { table, shoe, hand, supply, watchers, queue, tournament } = state;
      show("name", placeName(state));
      set(document.documentElement, { "data-felt": table.night?.felt });
      for (const logo of findAll(".logo")) set(logo, { src: table.night?.logo, hidden: !table.night?.logo });
      show("table", tableName(state));
      show("left", tournament?.hands_left ? handsLeftText(tournament.hands_left) : "");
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
  /** @type {{hand: number, amount: number, homeAt: number} | null} Chips on their way to the stack. */
  let coming = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function showStack() {
    const { state, slip } = room;
    const guest = me(state);
    // Chips that are being taken back are not the guest's again until the table says so.
    const stack = guest ? slip.funds - Math.max(sum(slip.bets), sum(guest.bets)) : state.you.stack;
    const since = performance.now() - (coming?.homeAt ?? 0);
    if (!mayMove() || state.result?.hand !== coming?.hand || since >= COUNTS_UP_MS) coming = null;
    const short = coming
      ? Math.ceil((coming.amount * Math.min(1 - since / COUNTS_UP_MS, 1)) / CHIP) * CHIP
      : 0;
    const text = chips(Math.max((stack ?? 0) - Math.min(short, coming?.amount ?? 0), 0));
    set(find(".bar .me"), { hidden: stack == null });
    show("stack", text);
    for (const own of findAll(".seat[data-mine] .stack"))
      own.style.setProperty("--digits", String(text.length));
    clearTimeout(timer);
    if (coming) timer = setTimeout(showStack, Math.max(-since, A_FIGURE_MS));
  }

  document.addEventListener("visibilitychange", () => coming && showStack());
  return {
    hear(message) {
      const { state } = room;
      if (message.type !== "result" || !me(state)) return;
      const own = payoutsTo(message.payouts, state.you);
      const amount = own.reduce((total, { returned, owed }) => total + returned - owed, 0);
      if (!amount) return;
      const homeAt = performance.now() + timetable(state, message.payouts).paying(own[0].seat).home;
      coming = { hand: message.hand, amount, homeAt };
      showStack();
    },
    draw(state) {
      const { you } = state;
      const guest = me(state);
      showStack();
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

/** What the host has said or done: announcements, gifts, reversals, and a tournament's charges. */

import { me, sum } from "../../state/guests.js";
import { chips, signed } from "../../words/amounts.js";
import { gettext } from "../../words/i18n.js";
import { nameInText } from "../../words/names.js";
import { announce } from "../calls/announcer.js";
import { find, set, write } from "../parts/dom.js";

/** @import { Heard } from "../../net/connection.js" */
/** @import { AdjustedEvent, HostedEvent } from "../../types.js" */

export const ANNOUNCEMENT_MS = 60_000;

/** @param {AdjustedEvent} message */
function adjustedText({ kind, amount, hand }) {
  if (kind === "reversal" && hand)
    return gettext("The host has reversed hand %(hand)s: %(net)s to you.", { hand, net: signed(amount) });
  return amount > 0
    ? gettext("The host has given you %(chips)s.", { chips: chips(amount) })
    : gettext("The host has taken %(chips)s from your stack.", { chips: chips(-amount) });
}

/** @param {HostedEvent} message @param {import("../../state/table.js").State} state */
function hostedText(message, state) {
  const { act, amount = 0 } = message;
  const values = { name: nameInText(state, message), chips: chips(Math.abs(amount)) };
  const mine = message.tag === state.you.tag;
  if (act === "hand_over") return mine ? "" : gettext("The host has given %(name)s their seat back.", values);
  if (act !== "gift")
    return mine ? gettext("You are now a host.") : gettext("%(name)s is now a host.", values);
  // At a seat, `adjusted` has told them.
  if (mine && state.you.seat) return "";
  return amount > 0
    ? gettext("The host has given %(name)s %(chips)s.", values)
    : gettext("The host has taken %(chips)s from %(name)s.", values);
}

/** @param {Heard} message @param {import("../../state/table.js").State} before */
function ownNews(message, before) {
  const { type } = message;
  const { you, tournament } = before;
  if (you.seat === null) return "";
  const staked = sum(me(before)?.bets ?? {});
  if (type === "void" && staked) {
    const values = { hand: message.hand, chips: chips(staked) };
    return gettext("The host has called off hand %(hand)s. Your %(chips)s is back in your stack.", values);
  }
  if (type === "tournament" && message.tournament?.hands_left && !tournament) {
    return gettext(
      "The tournament begins, with equal stacks. Bet at least the minimum on every hand, or forfeit it.",
    );
  }
  const box = type === "commission" && message.boxes.find(({ seat }) => seat === you.seat);
  if (box)
    return gettext("The Base Dealer collects your commission of %(chips)s.", { chips: chips(box.amount) });
  if (!("seat" in message) || message.seat !== you.seat) return "";
  if (type === "forfeit")
    return gettext("You forfeit %(chips)s: every hand needs the minimum.", { chips: chips(message.amount) });
  return type === "adjusted" ? adjustedText(message) : "";
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function notices(room) {
  const banner = find(".announcement");
  let dismissed = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  banner.addEventListener("click", () => {
    dismissed = room.state.announcement?.at ?? 0;
    room.redraw();
  });
  // A toast goes below the banner, whose height follows its words.
  new ResizeObserver(() =>
    document.body.style.setProperty("--announcement-height", `${banner.offsetHeight}px`),
  ).observe(banner);
  return {
    draw({ announcement }) {
      const left =
        announcement && announcement.at !== dismissed
          ? announcement.at + ANNOUNCEMENT_MS - room.connection.now()
          : 0;
      set(banner, { hidden: left <= 0 });
      write(find("bdi", banner), announcement?.text ?? "");
      clearTimeout(timer);
      if (left > 0) timer = setTimeout(() => room.redraw(), left);
    },
    hear(message, before) {
      const news = message.type === "hosted" ? hostedText(message, before) : ownNews(message, before);
      if (news) room.tell(news);
      if (message.type !== "announcement") return;
      const said = gettext("The host says: %(text)s", { text: message.text });
      if (document.querySelector("dialog[open]")) room.tell(said);
      else announce(said);
    },
  };
}

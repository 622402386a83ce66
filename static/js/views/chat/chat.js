/** Chat and quick reactions. Muting a guest is this browser's own affair. */

import { Outbox } from "../../state/outbox.js";
import { follow, recall, remember } from "../../state/remembered.js";
import { gettext } from "../../words/i18n.js";
import { nameInText, tagIfNeeded } from "../../words/names.js";
import { reactions } from "../../words/reactions.js";
import { announce } from "../calls/announcer.js";
import { action } from "../parts/actions.js";
import { fill, find, html, set, write } from "../parts/dom.js";
import { tintOf } from "../people/portrait.js";
import { sayAt } from "../seats/banter.js";
import { openSheet, sheet } from "../sheets/sheets.js";

/** @import { State } from "../../state/table.js" */
/** @import { ChatLine } from "../../types.js" */

const roomForChat = matchMedia("(min-width: 1280px) and (min-height: 600px) and (orientation: landscape)");

/** @param {{text?: string, reaction?: string | null}} line */
const wordsOf = ({ text = "", reaction }) => reactions()[reaction ?? ""] ?? text;

/** @param {import("../../state/outbox.js").Words} words */
const unsentEntry = (words) =>
  html("p", { class: "unsent" }, html("bdi", {}, wordsOf(words)), " ", html("i", {}, gettext("Sending…")));

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function chat(room) {
  const [panel, log, badge] = [find(".chat"), find(".chat .log"), find(".unread")];
  const input = /** @type {HTMLInputElement} */ (find("input", panel));
  /** @type {Record<number, string>} The names of muted guests, by tag. */
  let muted = recall("muted", {});
  const readKey = `chat-read.${room.slug}`;
  /** @type {number | null} The time of the newest line that has been in sight. */
  let readUpTo = recall(readKey, null);

  follow("muted", () => {
    muted = recall("muted", muted);
    room.redraw();
  });
  follow(readKey, () => {
    readUpTo = recall(readKey, readUpTo);
    room.redraw();
  });

  /** @param {State} state @param {ChatLine[]} lines Those that are not muted. */
  function countUnread(state, lines) {
    const newest = state.chat.at(-1)?.at ?? 0;
    const inSight = !document.hidden && (roomForChat.matches || sheet("chat").open);
    // What was said before a guest first came is no news to them.
    if (readUpTo === null || (inSight && readUpTo < newest)) remember(readKey, (readUpTo = newest));
    return lines.filter(({ tag, at }) => tag !== state.you.tag && at > (readUpTo ?? 0)).length;
  }

  const toNewest = () => log.scrollTo(0, log.scrollHeight);
  const settle = () => {
    sheet("chat").close();
    find(roomForChat.matches ? ".chat-dock" : "#chat-sheet .content").append(panel);
    toNewest();
  };
  roomForChat.addEventListener("change", settle);
  settle();

  const open = action("chat", () => {
    if (roomForChat.matches) return input.focus();
    openSheet("chat");
    room.redraw();
    toNewest();
  });

  const outbox = new Outbox(room, ({ text = "" }) => (input.value ||= text));

  /** @param {import("../../state/outbox.js").Words} words @returns {boolean} Whether they are on their way. */
  function say(words) {
    const named = Boolean(room.state?.you.tag);
    if (named) outbox.say(words);
    else openSheet("welcome");
    toNewest();
    return named;
  }

  find("form", panel).addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim() && say({ text: input.value })) input.value = "";
  });
  input.addEventListener("keydown", ({ key }) => key === "Escape" && input.blur());
  for (const [reaction, words] of Object.entries(reactions())) {
    const button = html("button", { type: "button" }, words);
    button.addEventListener("click", () => say({ reaction }));
    find(".reactions", panel).append(button);
  }

  /** @param {number} tag @param {string} name @param {string} label */
  function muteButton(tag, name, label) {
    const spoken = muted[tag] ? label : gettext("Mute %(name)s", { name });
    const button = html("button", { class: "mute", "aria-label": spoken }, label);
    button.addEventListener("click", () => {
      if (muted[tag]) delete muted[tag];
      else muted[tag] = name;
      remember("muted", muted);
      room.redraw();
    });
    return button;
  }

  /** @param {State} state @param {number} tag @param {string} name */
  const lastHeard = (state, tag, name) => state.chat.findLast((line) => line.tag === tag) ?? { tag, name };

  /** @param {State} state @param {ChatLine} line */
  function entry(state, line) {
    const who = html(
      "b",
      { "data-tint": tintOf(line) },
      html("bdi", {}, line.name),
      " ",
      tagIfNeeded(state, line),
    );
    const mute = line.tag === state.you.tag ? "" : muteButton(line.tag, line.name, gettext("Mute"));
    return html("div", { class: "line" }, html("p", {}, who, " ", html("bdi", {}, wordsOf(line))), mute);
  }

  return {
    draw(state) {
      open({});
      const placeholder = state.you.muted
        ? gettext("The host has muted you.")
        : input.getAttribute("aria-label");
      set(input, { placeholder });
      const lines = state.chat.filter(({ tag }) => !muted[tag]);
      const names = state.seats.map(({ name }) => name);
      let atNewest = false;
      fill(log, [lines.length, lines.at(-1), muted, state.you.tag, names, outbox.unsent], () => {
        // Not at every draw, since it lays out the whole page.
        atNewest = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
        return [
          ...(lines.length || outbox.unsent.length
            ? []
            : [html("p", { class: "muted" }, gettext("Nobody has spoken yet."))]),
          ...lines.map((line) => entry(state, line)),
          ...outbox.unsent.map(unsentEntry),
          ...Object.entries(muted).map(([tag, name]) =>
            muteButton(
              Number(tag),
              name,
              gettext("Unmute %(name)s", { name: nameInText(state, lastHeard(state, Number(tag), name)) }),
            ),
          ),
        ];
      });
      if (atNewest) toNewest();
      const unread = countUnread(state, lines);
      write(badge, unread ? String(Math.min(unread, 99)) : "");
    },
    hear(message) {
      if (message.type === "snapshot") outbox.resend();
      if (message.type !== "chat" || muted[message.tag]) return;
      const name = nameInText(room.state, message);
      if (message.tag !== room.state.you.tag) {
        announce(gettext("%(name)s says: %(text)s", { name, text: wordsOf(message) }));
      } else if (message.reaction) sheet("chat").close();
      if (message.seat) sayAt(room.state, message.seat, name, wordsOf(message));
    },
  };
}

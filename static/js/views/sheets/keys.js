/** Keyboard shortcuts, and the sheet that lists them. */

import { gettext } from "../../words/i18n.js";
import { betName } from "../../words/names.js";
import { perform } from "../parts/actions.js";
import { find, findAll, html } from "../parts/dom.js";
import { openSheet } from "./sheets.js";

/** @typedef {{shown: string, keys: string[], does: string, act: (key: string) => unknown}} Shortcut */

/**
 * @param {string} shown
 * @param {string} does
 * @param {Shortcut["act"]} act
 * @param {string[]} [keys]
 * @returns {Shortcut}
 */
const shortcut = (shown, does, act, keys = [shown.toLowerCase()]) => ({ shown, does, act, keys });

/** @param {string} shown @param {string} bet */
const betOn = (shown, bet) =>
  shortcut(shown, gettext("Bet on %(bet)s", { bet: betName(bet) }), () => perform(`bet-${bet}`));

/** @returns {Shortcut[]} */
const shortcuts = () => [
  shortcut("1–5", gettext("Choose a chip"), (key) => findAll(".rack input")[Number(key) - 1]?.click(), [
    ..."12345",
  ]),
  betOn("P", "player"),
  betOn("B", "banker"),
  betOn("T", "tie"),
  betOn("Shift+P", "player_pair"),
  betOn("Shift+B", "banker_pair"),
  shortcut("E", gettext("Side bets"), () => perform("side-bets")),
  shortcut("U", gettext("Undo"), () => perform("undo")),
  shortcut("C", gettext("Clear"), () => perform("clear")),
  shortcut("R", gettext("Repeat"), () => perform("repeat")),
  shortcut("D", gettext("Double"), () => perform("double")),
  shortcut(
    gettext("Space, G"),
    gettext("Ready, cut, deal or turn the card"),
    () => perform("turn", "cut", "draw", "ready"),
    [" ", "enter", "g"],
  ),
  shortcut("← ↑ → ↓", gettext("Bend the card"), () => {}, []),
  shortcut("S", gettext("Pass the shoe"), () => perform("pass")),
  shortcut("J", gettext("Take a seat"), () => perform("sit")),
  shortcut("Z", gettext("Sit out"), () => perform("sit-out")),
  shortcut("Shift+L", gettext("Stand up"), () => perform("leave")),
  shortcut("F", gettext("Take a fresh stack"), () => perform("fresh")),
  shortcut("A", gettext("Add company"), () => perform("company")),
  shortcut("W", gettext("Why that card?"), () => perform("why")),
  shortcut("O", gettext("Roads"), () => openSheet("roads")),
  shortcut("H", gettext("My hands"), () => openSheet("hands")),
  shortcut("L", gettext("Standings"), () => openSheet("standings")),
  shortcut("X", gettext("Odds"), () => openSheet("odds")),
  shortcut("K", gettext("Check the shoe"), () => openSheet("proof")),
  shortcut("/", gettext("Chat"), () => perform("chat")),
  shortcut("I", gettext("Invite"), () => openSheet("invite")),
  shortcut("M", gettext("Sound"), () => perform("sound")),
  shortcut("N", gettext("Menu"), () => openSheet("menu")),
  shortcut("?", gettext("Keyboard shortcuts"), () => openSheet("keys")),
];

/**
 * Whether a key does something of its own to what has the focus.
 * @param {string} key
 * @param {Element} focused
 */
function presses(key, focused) {
  const controls = { " ": "button", enter: "button, a" }[key];
  const inSight = focused.getClientRects().length > 0;
  return Boolean(controls && focused.matches(controls)) && inSight && !focused.hasAttribute("aria-disabled");
}

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function keys(room) {
  const all = shortcuts();
  find("#keys-sheet dl").append(
    ...all.map(({ shown, does }) =>
      html("div", {}, html("dt", {}, html("kbd", {}, shown)), html("dd", {}, does)),
    ),
  );

  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("input:not([type=radio]), select") || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    if (!room.state || !room.choices.keys || presses(key, target) || event.repeat) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const name = event.shiftKey && /^[a-z]$/.test(key) ? `shift+${key}` : key;
    const found = all.find((candidate) => candidate.keys.includes(name));
    if (!found) return;
    event.preventDefault();
    found.act(key);
  });
  return {};
}

/** The guests in a host's sheet: the list, their requests for a seat, and what can be done about one. */

import { chips } from "../../words/amounts.js";
import { gettext } from "../../words/i18n.js";
import { fenced, tagAmong } from "../../words/names.js";
import { fill, fillEach, find, html, set } from "../parts/dom.js";
import { fillIn, onSubmit, valuesOf } from "../parts/forms.js";
import { portraitOf } from "../people/portrait.js";

/** @import { Comer, Desk, Named, Night } from "./desk.js" */
/** @import { Panels } from "./panels.js" */

/** @param {Comer} guest @param {number} tables */
function aboutText({ host, removed, muted, table, here }, tables) {
  const where = table ? (tables > 1 ? table : "") : here ? gettext("Watching") : gettext("Gone");
  const facts = [
    host && gettext("Host"),
    where,
    table && !here && gettext("Away"),
    muted && gettext("Muted"),
  ];
  return removed ? gettext("Removed") : facts.filter(Boolean).join(" · ");
}

/** @param {Comer & {number: string}} guest @param {number} tables */
const summary = (guest, tables) => [
  portraitOf(guest),
  html(
    "span",
    { class: "particulars" },
    html("span", {}, html("bdi", {}, guest.name), ` ${guest.number}`),
    html("small", { class: "muted" }, aboutText(guest, tables)),
  ),
  html("b", {}, guest.chips === null ? "" : chips(guest.chips)),
];

/**
 * @param {Desk} desk
 * @param {Panels} panels
 * @param {(attributes: import("../parts/dom.js").Attributes, act: () => unknown, ...inside: (Node | string)[]) => HTMLElement} button
 * @param {() => number | undefined} ownTag
 * @returns {(night: Night) => void} Draws them.
 */
export function comers(desk, panels, button, ownTag) {
  const [home, panel] = [panels.named("home"), panels.named("guest")];
  let chosen = 0;

  /** @param {Named} guest */
  function choose({ tag, name }) {
    chosen = tag;
    if (!desk.night) return;
    fillIn(panel, { amount: desk.night.settings.stack });
    draw(desk.night);
    panels.show("guest", name);
  }

  /** @param {Night["requests"][number]} request */
  function requestElement({ tag, name, wants }) {
    const names = { name: `${fenced(name)} #${tag}`, other: `${fenced(wants.name)} #${wants.tag}` };
    return html(
      "div",
      { class: "request" },
      html(
        "p",
        {},
        gettext("%(name)s says that they were %(other)s, and asks for that seat and its chips.", names),
      ),
      html("p", { class: "error" }, wants.here ? gettext("That guest is still here.") : ""),
      html(
        "div",
        { class: "row" },
        button({ class: "button" }, () => desk.order("decline", { tag }), gettext("Decline")),
        button({ class: "button primary" }, () => desk.order("approve", { tag }), gettext("Hand it over")),
      ),
    );
  }

  /** @param {Comer} guest */
  function deedsAbout({ tag, name, table, host, muted, removed }) {
    /** @param {string} action @param {boolean} on @param {string} label */
    const toggle = (action, on, label) =>
      button(
        { class: "switch", "aria-pressed": String(on) },
        () => desk.order(action, { tag, on: !on }),
        label,
      );
    const warning = gettext(
      "%(name)s is stood up, and cannot come back to this night unless you let them. Their result stands.",
      { name: fenced(name) },
    );
    const remove = () => desk.order("remove", { tag, on: true }).then(() => panels.show("home"));
    if (removed)
      return [button({}, () => desk.order("remove", { tag, on: false }), gettext("Let them back in"))];
    if (tag === ownTag()) return [toggle("co_host", host, gettext("Host"))];
    return [
      toggle("mute", muted, gettext("Muted")),
      toggle("co_host", host, gettext("Host")),
      ...(table ? [button({}, () => desk.order("stand_up", { tag }), gettext("Stand them up"))] : []),
      button({ class: "down" }, () => panels.confirm(gettext("Remove"), warning, remove), gettext("Remove")),
    ];
  }

  /** @param {Night} night */
  function draw({ guests, requests, tables, tournament }) {
    const numbered = guests.map((guest) => ({ ...guest, number: tagAmong(guests, guest) }));
    fillEach(find(".requests", home), requests, requestElement);
    const list = find(".comers", home);
    fill(list, [numbered, tables], () =>
      numbered.map((guest) => button({}, () => choose(guest), ...summary(guest, tables))),
    );
    const guest = numbered.find(({ tag }) => tag === chosen);
    if (!guest) return;
    fill(find(".about", panel), guest, () => summary(guest, tables));
    fill(find(".list", panel), { ...guest, chips: 0 }, () => deedsAbout(guest));
    for (const part of [find(".gift", panel), find(".gift + p", panel)])
      set(part, { hidden: guest.chips === null || Boolean(tournament) });
  }

  onSubmit(panel, ({ value }) => {
    const { amount } = valuesOf(panel);
    return desk.order("give", { tag: chosen, amount: value === "take" ? -amount : amount });
  });
  return draw;
}

/** The sheet from which a guest runs their night, and the offer to take over one that has no host. */

import { TO_INVITE } from "../../net/night-seat.js";
import { gettext, ngettext } from "../../words/i18n.js";
import { action } from "../parts/actions.js";
import { fill, find, html, set, svg, write } from "../parts/dom.js";
import { fillIn, onSubmit, valuesOf } from "../parts/forms.js";
import { unlessPending } from "../parts/pending.js";
import { openSheet, sheet } from "../sheets/sheets.js";
import { comers } from "./comers.js";
import { deedsFor, nextStep } from "./deeds.js";
import { Desk } from "./desk.js";
import { Panels } from "./panels.js";
import { rounds, tournamentWanted } from "./rounds.js";

/** @import { Room, View } from "../../pages/room.js" */
/** @import { Deed } from "./deeds.js" */
/** @import { Night } from "./desk.js" */

// The socket tells only of this table. These are for the night's others.
const WHILE_OPEN_MS = 4000;
const WHILE_HOSTING_MS = 20_000;
const WITH_NO_HOST_IN_SIGHT_MS = 60_000;
const SOONEST_MS = 500;
const NEWS = ["snapshot", "table", "tournament", "queue"];

/** @param {Night} night */
const standingText = ({ guests, tables, waiting, paused }) =>
  [
    paused && gettext("Paused"),
    ngettext("%(count)s guest", "%(count)s guests", guests.filter(({ table }) => table).length),
    tables > 1 && ngettext("%(count)s table", "%(count)s tables", tables),
    waiting && gettext("%(count)s in the queue", { count: waiting }),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Room} room @returns {View} */
export function hosting(room) {
  const dialog = sheet("host");
  const [desk, panels] = [new Desk(dialog.dataset.night ?? "", show), new Panels(dialog)];
  const home = panels.named("home");
  const drawComers = comers(desk, panels, button, () => room.state.you.tag);
  const tournament = rounds(desk, panels, button);
  const opener = action("host", () => openSheet("host"));
  let stale = true;
  let calls = 0;
  let stage = "";

  const hosts = () => room.state.table.night?.hosts ?? [];
  const isHost = () => hosts().includes(room.state.you.tag ?? 0);

  /** @param {import("../parts/dom.js").Attributes} attributes @param {() => unknown} act @param {...(Node | string)} inside */
  function button(attributes, act, ...inside) {
    const element = html("button", { type: "button", ...attributes }, ...inside);
    const tried = async () => act();
    element.addEventListener("click", () =>
      unlessPending(element, () => tried().catch((error) => room.tell(error.message))),
    );
    return element;
  }

  /** @param {string} name @param {object} [fields] */
  async function orderAndLeave(name, fields) {
    await desk.order(name, fields);
    dialog.close();
    // Nothing at this table would show it.
    if (name === "add_table") room.tell(gettext("Another table is open."));
  }

  /** @param {Deed} deed */
  function perform({ name, label, warning, on, panel, sheet }) {
    if (sheet) return openSheet(name);
    // The tournament's next step is also offered over the standings.
    if ((warning || panel) && !dialog.open) openSheet("host");
    if (warning) return panels.confirm(label, warning, () => orderAndLeave(name));
    if (!panel) return desk.order(name, on === undefined ? {} : { on: !on });
    const { title, settings } = desk.night ?? {};
    fillIn(panels.named(name), { ...settings, title, text: "" });
    if (name === "start_tournament") tournament.plan();
    return panels.show(name);
  }

  /** @param {Deed} deed @param {boolean} asTile */
  function deedElement(deed, asTile) {
    const { icon, label, link, on } = deed;
    const inside = [asTile ? svg("svg", { class: "icon" }, svg("use", { href: `#i-${icon}` })) : "", label];
    if (link) return html("a", { href: link, target: "_blank" }, ...inside);
    const look = on === undefined ? {} : { class: "switch", "aria-pressed": String(on) };
    return button(look, () => perform(deed), ...inside);
  }

  function show() {
    const { night, trouble } = desk;
    const waiting = night?.host ? night.requests.length : Number(night?.may_take_over ?? 0);
    write(find('.bar [data-do="host"] .calls'), waiting ? String(waiting) : "");
    if (waiting > calls && !dialog.open)
      room.tell(
        night?.host
          ? gettext("A guest is asking for their seat back.")
          : gettext("The hosts have gone. You may take over."),
      );
    calls = waiting;
    room.redraw();
    write(find(".standing", home), trouble || (night?.host ? standingText(night) : ""));
    const step = night?.host ? nextStep(night) : undefined;
    fill(find(".next-step", sheet("standings")), step, () =>
      step ? [button({ class: "button primary" }, () => perform(step), step.label)] : [],
    );
    if (!night?.host) return;
    tournament.draw(night);
    const { foremost, rest } = deedsFor(night, desk.slug);
    fill(find(".foremost", home), foremost, () => foremost.map((deed) => deedElement(deed, true)));
    fill(find(".rest", home), rest, () => rest.map((deed) => deedElement(deed, false)));
    drawComers(night);
  }

  function patienceMs() {
    // The podium may be stepping on by itself.
    if (isHost() && desk.night?.tournament?.act === "podium") return 2 * SOONEST_MS;
    if (isHost()) return stale ? SOONEST_MS : dialog.open ? WHILE_OPEN_MS : WHILE_HOSTING_MS;
    if (desk.night?.host || (calls && stale)) return SOONEST_MS;
    const inSight = room.state.seats.some(({ tag, away }) => !away && hosts().includes(tag));
    return room.state.you.seat && !inSight ? WITH_NO_HOST_IN_SIGHT_MS : Infinity;
  }

  function look() {
    if (!room.state || !room.online || document.hidden) return;
    const patience = patienceMs();
    if (patience === Infinity || performance.now() - desk.askedAt < patience) return;
    stale = false;
    desk.refresh();
  }

  for (const name of ["announce", "settings", "start_tournament", "start_final"]) {
    const read = name === "start_tournament" ? tournamentWanted : valuesOf;
    onSubmit(panels.named(name), () => orderAndLeave(name, read(panels.named(name))));
  }
  const takeOver = find("[data-take-over]", dialog);
  takeOver.addEventListener("click", () =>
    unlessPending(takeOver, () => desk.takeOver().catch((error) => room.tell(error.message))),
  );
  dialog.addEventListener("opened", () => {
    panels.show(isHost() ? "home" : "vacant");
    desk.refresh();
  });
  setInterval(look, SOONEST_MS);

  return {
    draw() {
      const mayOpen = isHost() || Boolean(desk.night?.may_take_over);
      opener({ shown: mayOpen });
      set(document.body, { "data-hosting": mayOpen });
      if (dialog.open && !mayOpen) dialog.close();
      if (dialog.open && isHost() && panels.current === "vacant") panels.show("home");
      if (location.hash !== TO_INVITE) return;
      history.replaceState(history.state, "", location.pathname);
      openSheet("invite");
    },
    hear(message) {
      const { type } = message;
      // Another table's last hand can bring the next step.
      const now = type === "standings" ? JSON.stringify(message.tournament) : stage;
      stale ||= now !== stage;
      stage = now;
      stale ||= NEWS.includes(type) || (type === "seat" && (dialog.open || !isHost()));
    },
  };
}

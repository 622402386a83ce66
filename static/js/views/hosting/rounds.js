/** The host's panels for a tournament: its length, its finalists, and the table on the TV. */

import { gettext } from "../../words/i18n.js";
import { guestName } from "../../words/names.js";
import { fill, find, findAll, html } from "../parts/dom.js";
import { fillIn, valuesOf } from "../parts/forms.js";
import { portraitOf } from "../people/portrait.js";

/** @import { Desk, Night } from "./desk.js" */

/** As `start_tournament` takes them. @param {HTMLElement} form */
export function tournamentWanted(form) {
  const { minutes, final_seats: seats, final_hands: hands, ...rest } = valuesOf(form);
  return { ...rest, final: seats ? { seats, hands } : null };
}

/**
 * @param {Desk} desk
 * @param {import("./panels.js").Panels} panels
 * @param {(attributes: import("../parts/dom.js").Attributes, act: () => unknown, ...inside: (Node | string)[]) => HTMLElement} button
 */
export function rounds(desk, panels, button) {
  const form = panels.named("start_tournament");

  function plan() {
    const { minutes } = valuesOf(form);
    fillIn(form, desk.night?.plans.find((one) => one.minutes === Number(minutes)) ?? {});
  }
  for (const length of findAll("[name=minutes]", form)) length.addEventListener("change", plan);

  /** @param {NonNullable<Night["tournament"]>["finalists"][number]} guest */
  function finalist(guest) {
    const { tag, here, replaced } = guest;
    const label = replaced ? gettext("Put back") : gettext("Replace");
    const swap = button(
      { class: "button" },
      () => desk.order("replace_finalist", { tag, on: !replaced }),
      label,
    );
    const state = replaced ? gettext("Replaced") : here ? "" : gettext("Away");
    const name = html("bdi", {}, guestName(guest));
    return html("li", {}, portraitOf(guest), name, html("small", {}, state), here && !replaced ? "" : swap);
  }

  /** @param {string | null} table @param {string} name @param {boolean} chosen */
  const screen = (table, name, chosen) =>
    button(
      { class: "switch", "aria-pressed": String(chosen) },
      () => desk.order("pin", { table: chosen ? null : table }),
      name,
    );

  return {
    plan,
    /** @param {Night} night */
    draw({ tournament, screens }) {
      const finalists = tournament?.finalists ?? [];
      fill(find("ol", panels.named("start_final")), finalists, () => finalists.map(finalist));
      fill(find(".list", panels.named("pin")), screens, () => [
        screen(null, gettext("Wherever most is at stake"), !screens.some(({ pinned }) => pinned)),
        ...screens.map(({ slug, name, pinned }) => screen(slug, name, pinned)),
      ]);
    },
  };
}

/** What a guest chooses now and then: sitting out, company, the squeeze, sound and keys. */

import { me } from "../../state/guests.js";
import { gettext } from "../../words/i18n.js";
import { action } from "../parts/actions.js";
import { findAll, set } from "../parts/dom.js";
import { openSheet, sheet } from "./sheets.js";

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function menu(room) {
  /** @param {import("../../net/connection.js").Asking} command */
  const askAndClose = async (...command) => (await room.ask(...command)) && sheet("menu").close();
  const leave = action("leave", () => {
    const warning = gettext(
      "If you stand up, you forfeit the minimum for every hand left, and cannot come back in. Stand up?",
    );
    return (!room.state.tournament?.hands_left || confirm(warning)) && askAndClose("leave");
  });
  const sitOut = action("sit-out", () => room.ask("sit_out", { out: !me(room.state)?.sitting_out }));
  const squeezes = action("squeezes", () => room.ask("squeezes", { on: !me(room.state)?.squeezes }));
  const offer = action("offer-company", () => room.ask("company", { on: true }));
  const invite = action("company", () => askAndClose("company", { on: true }));
  const dismiss = action("no-company", () => askAndClose("company", { on: false }));
  const choices = /** @type {const} */ (["sound", "voice", "keys"]).map((choice) => ({
    choice,
    show: action(choice, () => room.toggle(choice)),
  }));
  const portrait = action("portrait", () => openSheet("portrait"));
  const groups = findAll("details", sheet("menu"));
  sheet("menu").addEventListener("opened", () => groups.forEach((group) => set(group, { open: false })));

  return {
    draw(state) {
      const guest = me(state);
      const seated = guest !== undefined;
      const company = state.seats.some(({ house }) => house);
      const mayInvite = seated && !state.paused && state.table.company_allowed && !company;
      leave({ shown: seated && !guest.leaving });
      sitOut({ shown: seated, pressed: Boolean(guest?.sitting_out) });
      squeezes({ shown: seated && state.table.squeeze !== "off", pressed: Boolean(guest?.squeezes) });
      offer({ shown: mayInvite && state.phase === "betting" && state.seats.length === 1 });
      invite({ shown: mayInvite });
      dismiss({ shown: seated && company });
      for (const { choice, show } of choices) {
        show({ shown: choice !== "voice" || "speechSynthesis" in window, pressed: room.choices[choice] });
      }
      portrait({ shown: Boolean(state.you.tag) });
    },
  };
}

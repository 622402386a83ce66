/** A guest who has lost their browser asks the host for their old seat and stack. */

import { gettext } from "../words/i18n.js";
import { nameInText } from "../words/names.js";
import { action } from "./actions.js";
import { fill, find, html, write } from "./dom.js";
import { openSheet, sheet } from "./sheets.js";

/** @param {import("../pages/room.js").Room} room @returns {import("../pages/room.js").View} */
export function claim(room) {
  const dialog = sheet("claim");
  const open = action("claim", () => openSheet("claim"));

  /** @param {string} words @param {object} fields */
  function choice(words, fields) {
    const button = html("button", { class: "button" }, words);
    button.addEventListener("click", () => room.ask("claim", fields));
    return button;
  }

  return {
    draw(state) {
      const { tag, name = "", claim: asked } = state.you;
      const away = state.seats.filter((guest) => guest.away && guest.tag !== tag);
      open({ shown: Boolean(tag) });
      fill(find(".choices", dialog), [away.map((guest) => [guest.seat, guest.name]), name], () => [
        ...away.map((guest) =>
          choice(
            gettext("I am %(name)s in seat %(seat)s", { name: nameInText(state, guest), seat: guest.seat }),
            { seat: guest.seat },
          ),
        ),
        choice(gettext("I played earlier under this name"), {}),
      ]);
      const waiting = gettext("The host has been asked. Tell them that you are guest #%(tag)s.", {
        tag: tag ?? "",
      });
      write(find(".asked", dialog), asked ? waiting : "");
    },
    hear({ type, you }, before) {
      if (type !== "snapshot") return;
      // A night's link sends here someone whose name is that of a guest who has vanished.
      if (location.hash === "#claim") {
        history.replaceState(history.state, "", location.pathname);
        if (you.tag && !you.seat) openSheet("claim");
      }
      if (!before.you.claim || you.claim) return;
      if (you.elsewhere && you.tag !== before.you.tag) return location.assign(`/tables/${you.elsewhere}/`);
      dialog.close();
      room.tell(you.tag === before.you.tag ? gettext("The host has said no.") : gettext("Welcome back."));
    },
  };
}

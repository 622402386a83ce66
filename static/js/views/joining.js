/** Giving a name, taking a seat, and hearing why one was lost. */

import { call } from "../net/api.js";
import { me, seatToOffer } from "../state/guests.js";
import { recall, remember } from "../state/remembered.js";
import { gettext } from "../words/i18n.js";
import { action } from "./actions.js";
import { find, set, write } from "./dom.js";
import { openSheet, sheet } from "./sheets.js";

/** @import { Room, View } from "../pages/room.js" */

/** @type {number | "any" | null} The seat to take once the socket knows who this guest is. */
let wanted = null;

/**
 * @param {Room} room
 * @param {number} [seat] Any, if none is given.
 */
export async function takeSeat(room, seat) {
  if (!room.state.you.tag) {
    wanted = seat ?? "any";
    // Just after a name is given, the socket that knows it is still on its way.
    return room.online ? openSheet("welcome") : undefined;
  }
  // Another tab may have found one already.
  if (!seat && me(room.state)) return;
  const choice = seat ?? seatToOffer(room.state);
  if (!choice) return room.tell(gettext("Every seat is taken. You can watch until one is free."));
  const answer = await room.send("sit", { seat: choice });
  // A party scans the same code at the same moment, and all are offered the same seat.
  if (answer.code === "seat_taken" && !seat && seatToOffer(room.state) !== choice) await takeSeat(room);
  else if (answer.type === "error") room.tell(answer.message);
}

/** @param {Room} room @returns {View} */
export function joining(room) {
  const dialog = sheet("welcome");
  const input = /** @type {HTMLInputElement} */ (find("input", dialog));
  const [submit, problem] = [find(".primary", dialog), find(".error", dialog)];
  const sit = action("sit", () => takeSeat(room));
  const rename = action("rename", () => {
    wanted = null;
    input.value = room.state.you.name ?? "";
    openSheet("welcome");
  });
  let sending = false;
  let greeted = false;

  dialog.addEventListener("opened", () => {
    write(problem, "");
    write(submit, wanted && seatToOffer(room.state) ? gettext("Take a seat") : gettext("Use this name"));
    set(find(".hint", dialog), { hidden: Boolean(room.state.you.tag) });
    set(find(".button[data-close]", dialog), { hidden: Boolean(room.state.you.tag) });
  });
  dialog.addEventListener("close", () => {
    remember("welcomed", true);
    if (dialog.returnValue !== "named") wanted = null;
    dialog.returnValue = "";
  });
  find("form", dialog).addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    try {
      await call("/api/guest", { name: input.value });
      dialog.close("named");
      room.connection.reopen();
    } catch (error) {
      write(problem, /** @type {Error} */ (error).message);
    }
    sending = false;
  });

  return {
    draw(state) {
      sit({ shown: !me(state) });
      rename({ shown: Boolean(state.you.tag) });
      for (const label of document.querySelectorAll('[data-do="sit"] span')) {
        write(label, seatToOffer(state) ? gettext("Take a seat") : gettext("The table is full"));
      }
    },
    hear(message, before) {
      if (message.type === "seat" && message.seat === before.you.seat) {
        if (message.reason === "idle")
          room.tell(gettext("You were stood up after ten hands without a bet. Your stack is kept."));
      }
      if (message.type !== "snapshot") return;
      if (!greeted && !message.you.tag && !recall("welcomed", false)) takeSeat(room);
      else if (message.you.tag && wanted) {
        takeSeat(room, wanted === "any" ? undefined : wanted);
        wanted = null;
      } else if (before.version < message.version && me(before) && message.you.tag && !message.you.seat) {
        room.tell(gettext("Your seat was given up while you were away. Your stack is kept."));
      }
      greeted = true;
    },
  };
}

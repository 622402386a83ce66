/** Giving a name, taking a seat, and hearing why one was lost. */

import { call } from "../net/api.js";
import { me, placeInQueue, seatToOffer } from "../state/guests.js";
import { recall, remember } from "../state/remembered.js";
import { gettext } from "../words/i18n.js";
import { tagAmong } from "../words/names.js";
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
  if (!choice) return void room.ask("queue", { on: true });
  const answer = await room.send("sit", { seat: choice });
  // A party scans the same code at the same moment, and all are offered the same seat.
  if (answer.code === "seat_taken" && !seat && seatToOffer(room.state) !== choice) await takeSeat(room);
  else if (answer.type === "error") room.tell(answer.message);
}

/** @param {import("../types.js").State} state */
function sitText(state) {
  if (placeInQueue(state)) return gettext("Leave the queue");
  return seatToOffer(state) ? gettext("Take a seat") : gettext("Queue for a seat");
}

/** @param {string} reason */
function stoodUpText(reason) {
  /** @type {Record<string, string>} */
  const texts = {
    idle: gettext("You were stood up after ten hands without a bet. Your stack is kept."),
    host: gettext("The host has stood you up. Your stack is kept."),
    elsewhere: gettext("You and your stack have moved to another table."),
  };
  return texts[reason];
}

/** @param {Room} room @returns {View} */
export function joining(room) {
  const dialog = sheet("welcome");
  const input = /** @type {HTMLInputElement} */ (find("input", dialog));
  const [submit, problem] = [find(".primary", dialog), find(".error", dialog)];
  const sit = action("sit", () =>
    placeInQueue(room.state) ? room.ask("queue", { on: false }) : takeSeat(room),
  );
  const rename = action("rename", () => {
    wanted = null;
    input.value = room.state.you.name ?? "";
    openSheet("welcome");
  });
  let sending = false;
  let greeted = false;

  dialog.addEventListener("opened", () => {
    write(problem, "");
    write(submit, wanted ? sitText(room.state) : gettext("Use this name"));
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
      const elsewhere = !me(state) && state.you.elsewhere;
      // Someone with a seat in the night can neither queue nor leave a tournament for this table.
      sit({ shown: !me(state) && !(elsewhere && (state.tournament || !seatToOffer(state))) });
      set(find(".my-table"), { hidden: !elsewhere, href: elsewhere ? `/tables/${elsewhere}/` : null });
      rename({ shown: Boolean(state.you.tag) });
      for (const label of document.querySelectorAll('[data-do="sit"] span')) {
        write(label, sitText(state));
      }
    },
    hear(message, before) {
      if (message.type === "seat" && message.seat === before.you.seat) {
        if (stoodUpText(message.reason)) room.tell(stoodUpText(message.reason));
      }
      if (message.type !== "snapshot") return;
      if (!greeted && !message.you.tag && !recall("welcomed", false)) takeSeat(room);
      else if (message.you.tag && wanted) {
        // A guest of the same name who is away may well be this one, in a new browser.
        const twin = tagAmong(
          room.state.seats.filter(({ away }) => away),
          message.you,
        );
        if (twin && wanted === "any") openSheet("claim");
        else takeSeat(room, wanted === "any" ? undefined : wanted);
        wanted = null;
      } else if (before.version < message.version && me(before) && message.you.tag && !message.you.seat) {
        room.tell(
          message.you.elsewhere
            ? stoodUpText("elsewhere")
            : gettext("Your seat was given up while you were away. Your stack is kept."),
        );
      }
      greeted = true;
    },
  };
}

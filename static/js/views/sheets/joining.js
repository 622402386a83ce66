/** Giving a name, and taking a seat or a place in the queue. */

import { RENAMED } from "../../net/connection.js";
import { giveName } from "../../net/naming.js";
import { STILL_TO_SIT } from "../../net/night-seat.js";
import { barred, me, placeInQueue, seatToOffer } from "../../state/guests.js";
import { recall, remember } from "../../state/remembered.js";
import { gettext } from "../../words/i18n.js";
import { namesakes } from "../../words/names.js";
import { barredText, sitText } from "../../words/seating.js";
import { action } from "../parts/actions.js";
import { find, set, write } from "../parts/dom.js";
import { isPending, pending } from "../parts/pending.js";
import { openSheet, sheet } from "./sheets.js";

/** @import { You } from "../../types.js" */

/** @import { Room, View } from "../../pages/room.js" */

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
  if (barred(room.state)) return room.tell(barredText(room.state));
  const choice = seat ?? seatToOffer(room.state);
  if (!choice) return void (await room.ask("queue", { on: true }));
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
  const sit = action("sit", () =>
    placeInQueue(room.state) ? room.ask("queue", { on: false }) : takeSeat(room),
  );
  const rename = action("rename", () => {
    wanted = null;
    input.value = room.state.you.name ?? "";
    openSheet("welcome");
  });
  let greeted = false;

  dialog.addEventListener("opened", () => {
    write(problem, "");
    write(find(".barred", dialog), room.state.you.tag ? "" : barredText(room.state));
    write(submit, wanted && !barred(room.state) ? sitText(room.state) : gettext("Use this name"));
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
    if (isPending(submit)) return;
    try {
      const named = giveName(input.value, (why) => write(problem, why));
      await pending([submit], named);
      dialog.close("named");
      room.connection.reopen(RENAMED);
    } catch (error) {
      write(problem, /** @type {Error} */ (error).message);
    }
  });

  return {
    draw(state) {
      const elsewhere = !me(state) && barred(state) !== "final" && state.you.elsewhere;
      // Someone with a seat in the night can neither queue nor leave a tournament for this table.
      const stuck = barred(state) || (elsewhere && (state.tournament || !seatToOffer(state)));
      sit({ shown: placeInQueue(state) > 0 || !(me(state) || stuck) });
      set(find(".my-table"), { hidden: !elsewhere, href: elsewhere ? `/tables/${elsewhere}/` : null });
      // A guest's night is locked as a whole.
      const others = state.table.night && !state.table.night.hosts && state.table.night;
      const night = barred(state) === "locked" && !elsewhere && !placeInQueue(state) && others;
      set(find(".my-night"), { hidden: !night, href: night ? `/nights/${night.slug}/` : null });
      rename({ shown: Boolean(state.you.tag) });
      for (const label of document.querySelectorAll('[data-do="sit"] span')) {
        write(label, sitText(state));
      }
    },
    hear({ type }, _, { you }) {
      if (type !== "snapshot") return;
      if (location.hash === STILL_TO_SIT) {
        history.replaceState(history.state, "", location.pathname);
        takeSeat(room);
      } else if (!greeted && !you.tag && !recall("welcomed", false)) takeSeat(room);
      else if (you.tag && wanted) {
        // A guest of the same name who is away may well be this one, in a new browser.
        const twin = room.state.seats.some(
          (other) => other.away && other.tag !== you.tag && namesakes(other, /** @type {You} */ (you)),
        );
        if (twin && wanted === "any") openSheet("claim");
        else takeSeat(room, wanted === "any" ? undefined : wanted);
        wanted = null;
      }
      greeted = true;
    },
  };
}

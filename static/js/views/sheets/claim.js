/** A guest who has lost their browser asks the host for their old seat and stack. */

import { askForSeat } from "../../net/night-seat.js";
import { barred, me, placeInQueue, seatToOffer } from "../../state/guests.js";
import { gettext } from "../../words/i18n.js";
import { nameInText } from "../../words/names.js";
import { action } from "../parts/actions.js";
import { fill, find, html, write } from "../parts/dom.js";
import { pending } from "../parts/pending.js";
import { takeSeat } from "./joining.js";
import { openSheet, sheet } from "./sheets.js";

/** @import { Room, View } from "../../pages/room.js" */

/** @param {import("../../state/table.js").State} state */
const wantsSeat = (state) =>
  Boolean(state.you.tag) && !(me(state) || state.you.elsewhere || placeInQueue(state));

/**
 * Seat a guest who is nobody but themselves: here, or wherever the night has room.
 * @param {Room} room
 */
async function seatNewcomer(room) {
  const { night } = room.state.table;
  if (!wantsSeat(room.state)) return;
  if (!night || (seatToOffer(room.state) && !barred(room.state))) return takeSeat(room);
  try {
    const { table, url, seated } = await askForSeat(night.slug, { newcomer: true });
    if (table !== room.slug && (seated || barred(room.state))) location.replace(url);
    else if (!seated) await takeSeat(room);
  } catch (error) {
    room.tell(/** @type {Error} */ (error).message);
  }
}

/** @param {Room} room @returns {View} */
export function claim(room) {
  const dialog = sheet("claim");
  // Unless they opened it themselves, the sheet stands between a guest and the seat they asked for.
  let inTheWay = true;
  let asking = false;
  // A guest who hosts hands over the seat, and the asker stays who they are.
  let handed = false;
  const open = action("claim", () => {
    if (!room.state.you.tag) return takeSeat(room);
    inTheWay = false;
    return openSheet("claim");
  });
  const newHere = action("new-here", () => {
    inTheWay = false;
    return seatNewcomer(room);
  });
  dialog.addEventListener("close", () => {
    if (inTheWay && !asking && !room.state.you.claim) seatNewcomer(room);
    inTheWay = true;
  });

  /** @param {string} words @param {object} fields */
  function choice(words, fields) {
    const button = html("button", { class: "button" }, words);
    button.addEventListener("click", async () => {
      asking = true;
      await pending([button], room.ask("claim", fields));
      asking = false;
    });
    return button;
  }

  return {
    draw(state) {
      const { tag, name = "", claim: asked } = state.you;
      const away = state.seats.filter((guest) => guest.away && guest.tag !== tag);
      // At a locked table, nothing else asks a guest who has lost their browser for a name.
      open({ shown: Boolean(tag || barred(state)) });
      newHere({ shown: wantsSeat(state) });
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
    hear(message, before, { you }) {
      handed ||= message.type === "hosted" && message.act === "hand_over" && message.tag === you.tag;
      if (message.type !== "snapshot") return;
      // A night's link sends here someone whose name is that of a guest who has vanished.
      if (location.hash === "#claim") {
        history.replaceState(history.state, "", location.pathname);
        if (you.tag && !you.seat) openSheet("claim");
      }
      if (!before.you.claim || you.claim) return;
      const refused = you.tag === before.you.tag && !handed;
      handed = false;
      if (you.elsewhere && !refused) return location.assign(`/tables/${you.elsewhere}/`);
      if (dialog.open) inTheWay = false;
      dialog.close();
      room.tell(refused ? gettext("The host has said no.") : gettext("Welcome back."));
      if (refused && !(barred(room.state) && !room.state.table.night)) seatNewcomer(room);
    },
  };
}

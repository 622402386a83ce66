/** Those who watch a final: how the finalists stand, and their guess at the champion. */

import { barred, fundsOf } from "../../state/guests.js";
import { chips } from "../../words/amounts.js";
import { gettext } from "../../words/i18n.js";
import { guestName } from "../../words/names.js";
import { fill, fillEach, find, html, set, write } from "../parts/dom.js";
import { unlessPending } from "../parts/pending.js";
import { portraitOf } from "../people/portrait.js";
import { openSheet, sheet } from "../sheets/sheets.js";
import { who } from "../standings/leaderboard.js";

/** @param {import("../../state/table.js").State} state */
const contenders = ({ seats }) =>
  seats
    .map((seat) => ({
      tag: seat.tag,
      name: seat.name,
      portrait: seat.portrait,
      house: seat.house,
      funds: fundsOf(seat),
    }))
    .sort((a, b) => b.funds - a.funds);

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function gallery(room) {
  const [row, dialog] = [find(".gallery"), sheet("guess")];
  const opener = find(".guess", row);
  opener.addEventListener("click", () => {
    if (!room.standings?.tournament?.guessing || room.standings.you?.finalist) return openSheet("standings");
    openSheet(room.state.you.tag ? "guess" : "welcome");
  });

  /** @param {import("../../types.js").Seat} finalist @param {boolean} picked */
  function choice(finalist, picked) {
    const stack = html("small", {}, chips(finalist.stack));
    const button = html(
      "button",
      { "aria-pressed": String(picked) },
      portraitOf(finalist),
      who(finalist),
      stack,
    );
    const guess = async () => (await room.ask("guess", { tag: finalist.tag })) && dialog.close();
    button.addEventListener("click", () => unlessPending(button, guess));
    return button;
  }

  return {
    draw(state) {
      const { guess, tournament, you } = room.standings ?? {};
      const watching = barred(state) === "final";
      const guessing = watching && tournament?.guessing && !you?.finalist;
      set(row, { hidden: !watching });
      fillEach(find(".contenders ol"), watching ? contenders(state) : [], (one) =>
        html("li", {}, portraitOf(one), who(one), html("b", {}, chips(one.funds))),
      );
      set(opener, { class: `button guess${guessing && !guess ? " primary" : ""}` });
      const idle = guessing ? gettext("Guess the champion") : gettext("Standings");
      write(opener, guess ? gettext("Your pick: %(name)s", { name: guestName(guess) }) : idle);
      if (!guessing) return dialog.close();
      const shown = state.seats.map(({ tag, name, portrait, stack }) => [tag, name, portrait, stack]);
      fill(find(".finalists", dialog), [shown, guess?.tag], () =>
        state.seats.map((seat) => choice(seat, seat.tag === guess?.tag)),
      );
    },
  };
}

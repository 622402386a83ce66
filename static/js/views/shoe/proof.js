/** This browser's part in a fair shoe: it adds randomness, remembers what it saw, and checks the end. */

import { checkShoe } from "../../fairness/check.js";
import * as witness from "../../fairness/witness.js";
import { call } from "../../net/api.js";
import { me } from "../../state/guests.js";
import { amendShoeMemory, shoeMemory } from "../../state/shoe-memory.js";
import { gettext, sentences } from "../../words/i18n.js";
import { announce } from "../calls/announcer.js";
import { fill, find, html, set, write } from "../parts/dom.js";
import { openSheet, sheet } from "../sheets/sheets.js";

/** @import { State } from "../../state/table.js" */

const SHOWS_NOTHING_NEW = ["bets", "call", "seat", "chat", "bend", "heartbeat"];
// A good verdict stays on the table for the new shoe's first hands. A bad one stays.
const HANDS_ON_SHOW = 2;

/** @param {{status: string, shoe: number}} verdict */
const verdictText = ({ status, shoe }) =>
  status === "checked" ? gettext("Shoe checked") : gettext("Shoe %(shoe)s differs", { shoe });

/**
 * A browser can speak only for itself: its guest may have contributed from another.
 * @param {State} state
 * @param {boolean} contributed
 * @param {boolean} refused
 */
function sealText(state, contributed, refused) {
  const { seal, table, shoe } = state;
  if (table.rehearsal && shoe.number === 1)
    return gettext("This shoe is a rehearsal: its cards were set in advance.");
  const elsewhere = gettext("If you sat down on another device, that one can look for yours.");
  if (!seal) {
    if (contributed)
      return gettext("Your browser has added its own randomness. The order is fixed at the cut.");
    if (refused) return sentences([gettext("The table takes one contribution from each guest."), elsewhere]);
    return me(state)
      ? gettext("Your browser is adding its own randomness…")
      : gettext("Take a seat before the cut, and your browser adds its own randomness.");
  }
  const values = { count: seal.contributions, cut: String(seal.cut) };
  if (contributed)
    return gettext("Contributions from guests: %(count)s, with yours. Cut after card %(cut)s.", values);
  const listed = gettext("Contributions from guests: %(count)s. Cut after card %(cut)s.", values);
  if (!seal.contributions) return listed;
  return sentences([
    listed,
    gettext("This browser remembers adding none."),
    ...(state.you.tag ? [elsewhere] : []),
  ]);
}

/** @param {{shoe: number, seen: number}} verdict */
const matchText = ({ shoe, seen: count }) =>
  count
    ? gettext("Shoe %(shoe)s matches its commitment, and the %(count)s cards that this browser saw.", {
        shoe,
        count,
      })
    : gettext("Shoe %(shoe)s matches its commitment. This browser saw none of its cards.", { shoe });

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function proof(room) {
  const { slug } = room;
  const [dialog, flag] = [sheet("proof"), find(".verdict")];
  let verdict = witness.latestVerdict(shoeMemory(slug));
  let [contributedTo, refusedBy] = [0, 0];
  let [due, checking] = [false, false];
  dialog.addEventListener("opened", () => room.redraw());

  /**
   * An offer whose answer was lost is made again, even after the cut: `ok` means that it counts.
   * @param {State} state
   */
  async function contribute({ seal, shoe: { number: shoe } }) {
    contributedTo = shoe;
    const entropy = witness.offer(shoeMemory(slug), shoe) ?? (seal ? null : witness.newEntropy());
    if (!entropy || witness.contribution(shoeMemory(slug), shoe)) return;
    amendShoeMemory(slug, (memory) => witness.withOffer(memory, shoe, entropy));
    const { type, code } = await room.send("contribute", { shoe, entropy });
    if (type === "ok") amendShoeMemory(slug, (memory) => witness.withContribution(memory, shoe, entropy));
    else if (code === "shoe_is_cut") refusedBy = shoe;
    else contributedTo = 0;
    if (dialog.open) room.redraw();
  }

  async function checkEnded() {
    if (checking) return;
    due = false;
    const numbers = witness.unchecked(shoeMemory(slug), room.state);
    if (!numbers.length) return;
    checking = true;
    try {
      for (const shoe of numbers) {
        // Before the record is fetched: what is learned meanwhile may be newer than it.
        const remembered = witness.rememberedShoe(shoeMemory(slug), shoe);
        const found = checkShoe(await call(`/api/tables/${slug}/shoes/${shoe}`), remembered);
        amendShoeMemory(slug, (memory) => witness.withVerdict(memory, shoe, found));
        if (found.status === "checked") announce(verdictText({ ...found, shoe }));
        if (found.status === "differs") openSheet("proof");
      }
    } catch {
      // The record could not be fetched. It is asked for again at the next hand.
    }
    checking = false;
    verdict = witness.latestVerdict(shoeMemory(slug));
    room.redraw();
  }

  /** @param {State} state */
  function drawSheet(state) {
    const { number, commitment } = state.shoe;
    const page = (/** @type {number} */ shoe, /** @type {string} */ text) =>
      html("a", { class: "button", href: `/tables/${slug}/shoes/${shoe}/`, target: "_blank" }, text);
    write(find("h3", dialog), gettext("Shoe %(shoe)s, in play", { shoe: number }));
    write(find("code", dialog), commitment);
    const contributed = Boolean(witness.contribution(shoeMemory(slug), number));
    write(find(".seal", dialog), sealText(state, contributed, refusedBy === number));
    const judged = verdict?.status === "rehearsal" ? null : verdict;
    fill(find(".judged", dialog), [judged, number], () => [
      judged ? html("h3", { class: judged.status === "checked" ? "up" : "down" }, verdictText(judged)) : "",
      judged?.status === "checked"
        ? html("p", {}, matchText(judged))
        : html(
            "ul",
            { class: "reasons" },
            ...(judged?.differences ?? []).map((text) => html("li", {}, text)),
          ),
      number > 1
        ? page(
            judged?.shoe ?? number - 1,
            gettext("See shoe %(shoe)s laid out", { shoe: judged?.shoe ?? number - 1 }),
          )
        : "",
    ]);
  }

  return {
    draw(state) {
      const fresh = verdict?.shoe === state.shoe.number - 1 && state.roads.bead.length < HANDS_ON_SHOW;
      const shown = verdict?.status === "differs" || (verdict?.status === "checked" && fresh);
      set(flag, { hidden: !shown, "data-status": verdict?.status });
      write(flag, verdict ? verdictText(verdict) : "");
      if (dialog.open) drawSheet(state);
    },
    hear(message, _, after) {
      if (!SHOWS_NOTHING_NEW.includes(message.type))
        amendShoeMemory(slug, (memory) => witness.witnessed(memory, message, after));
      // The check waits for the end of the frame, whichever message that is.
      due ||= ["snapshot", "call"].includes(message.type);
      if (after !== room.state) return;
      if (me(after) && contributedTo !== after.shoe.number) contribute(after);
      if (due && after.phase !== "dealing") checkEnded();
    },
  };
}

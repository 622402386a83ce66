/** The squeeze. One guest bends a card up by finger, mouse or arrow key, and every screen shows it. */

import { me, myTurn, squeezer } from "../../state/guests.js";
import { helpFor } from "../../words/help.js";
import { gettext } from "../../words/i18n.js";
import { betName, nameInText } from "../../words/names.js";
import { cardOnFelt } from "../hand/hand.js";
import { action, perform } from "../parts/actions.js";
import { fill, find, html, mayMove, set, write } from "../parts/dom.js";
import { pending } from "../parts/pending.js";
import { portraitOf, skinOf } from "../people/portrait.js";
import { bendCard } from "../pieces/bend.js";
import { cardElement, showCard } from "../pieces/cards.js";
import { amountOf, gripOf } from "../pieces/fold.js";
import { burnFuse } from "./fuse.js";
import { reveal } from "./reveal.js";

/** @import { State } from "../../state/table.js" */
/** @import { Edge } from "../../types.js" */
/** @import { Grip } from "../pieces/fold.js" */

const A_TAP_MOVES_PX = 12;
const TURNS_WHEN_LET_GO_AT = 0.9;
const SEND_EVERY_MS = 80;
const KEY_STEP = 0.2;

/** @type {Record<string, Edge>} An arrow pulls the edge that it points away from. */
const KEY_EDGES = { ArrowUp: "bottom", ArrowDown: "top", ArrowLeft: "right", ArrowRight: "left" };

/** @param {State} state */
const whichCard = ({ hand, squeeze }) => squeeze && { hand, side: squeeze.side, index: squeeze.index };

/** @param {State} state */
const whose = (state) => (squeezer(state) && squeezer(state) === me(state) ? "mine" : "theirs");

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function squeeze(room) {
  const [area, held, fuse] = [find(".hand"), find(".held"), find(".held .fuse")];
  const [frame, name, help] = [find(".squeezing"), find(".squeezer"), find(".squeezing .help")];
  const card = cardElement();
  held.prepend(card);
  let key = "null";
  let until = 0;
  /** @type {Grip & {amount: number} | null} */
  let bend = null;
  /** @type {{pointer: number, x: number, y: number, width: number, grip: Grip | null} | null} */
  let finger = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let sending;
  let dragged = false;
  let lifting = false;

  const isMine = () => myTurn(room.state) === "squeeze";
  const show = () => bend && bendCard(card, room.state.squeeze?.face ?? null, bend, bend.amount);

  /**
   * The table may turn the card first, which is no fault of the guest's.
   * @param {"lift" | "turn"} type
   */
  async function handle(type) {
    const which = whichCard(room.state);
    if (which) await room.send(type, which);
  }

  const turnButton = action("turn", () => pending([held], handle("turn")));
  const turn = () => perform("turn");

  /** Or the space bar would press whichever button the focus was left on. */
  const takeFocus = () =>
    document.activeElement?.matches("body > :not(dialog) :is(button, a)") &&
    held.focus({ preventScroll: true });

  async function lift() {
    lifting = true;
    await handle("lift");
    lifting = false;
  }

  /** @param {Grip} grip @param {number} amount */
  function pull(grip, amount) {
    if (!lifting && !room.state.squeeze?.face) lift();
    bend = { ...grip, amount: Math.round(Math.min(Math.max(amount, 0), 1) * 1000) / 1000 };
    show();
    sending ??= setTimeout(() => {
      sending = undefined;
      const which = whichCard(room.state);
      if (which && bend && isMine())
        room.connection.post("bend", { ...which, ...bend, amount: Number(bend.amount.toFixed(2)) });
    }, SEND_EVERY_MS);
  }

  held.addEventListener("pointerdown", (event) => {
    // A second thumb only steadies the card.
    if (!isMine() || !event.isPrimary || event.button !== 0) return;
    dragged = false;
    held.setPointerCapture(event.pointerId);
    finger = {
      pointer: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      width: held.offsetWidth,
      grip: null,
    };
  });
  held.addEventListener("pointermove", (event) => {
    if (finger?.pointer !== event.pointerId) return;
    const [dx, dy] = [event.clientX - finger.x, event.clientY - finger.y];
    if (!finger.grip && Math.hypot(dx, dy) < A_TAP_MOVES_PX) return;
    dragged = true;
    finger.grip ??= gripOf(dx, dy);
    pull(finger.grip, amountOf(finger.grip, dx / finger.width, dy / finger.width));
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    held.addEventListener(ending, ({ pointerId }) => {
      if (finger?.pointer !== pointerId) return;
      if (!finger.grip && ending === "pointerup") turn();
      else if (bend && bend.amount >= TURNS_WHEN_LET_GO_AT) turn();
      else if (bend) pull(bend, 0);
      finger = null;
    });
  }
  // A click with no press before it is a keyboard's or a screen reader's.
  held.addEventListener("click", ({ detail }) => detail === 0 && !dragged && turn());
  document.addEventListener("keydown", (event) => {
    const edge = KEY_EDGES[event.key];
    dragged = false;
    if (
      !edge ||
      !room.state ||
      !isMine() ||
      /** @type {Element} */ (event.target).closest("input, select, dialog")
    )
      return;
    event.preventDefault();
    takeFocus();
    if (bend?.edge === edge && bend.amount >= 1) turn();
    else pull({ edge }, (bend?.edge === edge ? bend.amount : 0) + KEY_STEP);
  });

  /**
   * A house guest bends the card where it lies, in the time that the Stickperson would take.
   * @param {State} state
   */
  function bendOnFelt({ squeeze: now }) {
    const lying = now && cardOnFelt(now.side, now.index);
    if (!now?.until || !lying || !mayMove()) return;
    set(lying, { "data-smooth": true });
    lying.style.setProperty("--bend-time", `${Math.max(now.until - room.connection.now(), 0) * 0.9}ms`);
    bendCard(lying, now.face, { edge: now.index % 2 ? "right" : "bottom" }, 0.8);
  }

  return {
    draw(state) {
      const guest = squeezer(state);
      // In a pause the card is put down, since it covers the call that says so.
      const byPerson = state.squeeze && !guest?.house && !state.paused ? state.squeeze : null;
      const next = JSON.stringify(whichCard(state));
      const isNew = next !== key;
      if (isNew) {
        [key, bend, finger, dragged] = [next, null, null, false];
        showCard(card, null);
        if (guest?.house) bendOnFelt(state);
        else if (byPerson && mayMove())
          card.animate([{ scale: 0.5, opacity: 0 }, {}], { duration: 260, easing: "ease-out" });
      }
      set(area, { "data-held": byPerson && `${byPerson.side}-${byPerson.index}` });
      const side = byPerson ? betName(byPerson.side) : "";
      set(find("main"), { "data-squeeze": byPerson && whose(state) });
      set(frame, {
        hidden: !byPerson,
        class: `squeezing ${byPerson?.side ?? ""}`,
        "data-whose": whose(state),
        "data-skin": guest && skinOf(guest),
      });
      fill(name, [side, guest?.tag, guest?.name, guest?.portrait], () =>
        guest
          ? [
              portraitOf(guest),
              html("bdi", {}, nameInText(state, guest)),
              html("b", {}, gettext("for %(side)s", { side })),
            ]
          : [],
      );
      write(help, byPerson ? helpFor(state, byPerson.side) : "");
      set(held, {
        "aria-disabled": !isMine() && "true",
        "aria-label": isMine()
          ? gettext("Turn %(side)s's card", { side })
          : gettext("%(side)s's card, face down", { side }),
      });
      set(card, { "data-smooth": !isMine() });
      turnButton({ shown: isMine() });
      if (isNew && isMine()) takeFocus();
      show();
      set(fuse, { hidden: !byPerson?.until });
      if ((byPerson?.until ?? 0) !== until) {
        until = byPerson?.until ?? 0;
        burnFuse(fuse, until - room.connection.now());
      }
    },
    hear(message, before) {
      if (message.type === "card" && before.squeeze && !squeezer(before)?.house)
        reveal(
          message.card,
          cardOnFelt(message.side, before.squeeze.index),
          whose(before),
          before.table.pace,
        );
      if (message.type !== "bend") return;
      const { hand, side, index, edge, corner, amount } = message;
      if (JSON.stringify({ hand, side, index }) !== key) return;
      bend = { edge, corner, amount };
      show();
    },
  };
}

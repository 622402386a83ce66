/** The squeeze. One guest bends a card up by finger, mouse or arrow key, and every screen shows it. */

import { myTurn, squeezer } from "../../state/guests.js";
import { gettext } from "../../words/i18n.js";
import { betName } from "../../words/names.js";
import { cardOnFelt } from "../hand/hand.js";
import { action, perform } from "../parts/actions.js";
import { find, mayMove, set } from "../parts/dom.js";
import { pending } from "../parts/pending.js";
import { bendCard, cardElement, DEEPEST_FOLD, showCard } from "../pieces/cards.js";

/** @import { State } from "../../state/table.js" */
/** @import { Edge } from "../../types.js" */

const A_TAP_MOVES_PX = 8;
const TURNS_WHEN_LET_GO_AT = 0.9;
const SEND_EVERY_MS = 45;
const KEY_STEP = 0.2;

/** @type {Record<string, Edge>} An arrow pulls the edge that it points away from. */
const KEY_EDGES = { ArrowUp: "bottom", ArrowDown: "top", ArrowLeft: "right", ArrowRight: "left" };

/** @param {number} dx @param {number} dy @returns {Edge} */
function edgePulled(dx, dy) {
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "left" : "right";
  return dy > 0 ? "top" : "bottom";
}

/**
 * The bar that shortens as a guest's time runs out.
 * @param {HTMLElement} fuse
 * @param {number} milliseconds
 */
export function burnFuse(fuse, milliseconds) {
  if (mayMove()) fuse.animate([{ scale: "1 1" }, { scale: "0 1" }], Math.max(milliseconds, 0));
}

/** @param {State} state */
const whichCard = ({ hand, squeeze }) => squeeze && { hand, side: squeeze.side, index: squeeze.index };

/** @param {import("../../pages/room.js").Room} room @returns {import("../../pages/room.js").View} */
export function squeeze(room) {
  const [area, held, fuse] = [find(".hand"), find(".held"), find(".held .fuse")];
  const card = cardElement();
  held.prepend(card);
  let key = "null";
  let until = 0;
  /** @type {{edge: Edge, amount: number} | null} */
  let bend = null;
  /** @type {{pointer: number, x: number, y: number, edge: Edge | null} | null} */
  let grip = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let sending;
  let dragged = false;
  let lifting = false;

  const isMine = () => myTurn(room.state) === "squeeze";
  const show = () => bend && bendCard(card, room.state.squeeze?.face ?? null, bend.edge, bend.amount);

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

  /** @param {Edge} edge @param {number} amount */
  function pull(edge, amount) {
    if (!lifting && !room.state.squeeze?.face) lift();
    bend = { edge, amount: Math.round(Math.min(Math.max(amount, 0), 1) * 100) / 100 };
    show();
    sending ??= setTimeout(() => {
      sending = undefined;
      const which = whichCard(room.state);
      if (which && bend && isMine()) room.connection.post("bend", { ...which, ...bend });
    }, SEND_EVERY_MS);
  }

  held.addEventListener("pointerdown", (event) => {
    // A second thumb only steadies the card.
    if (!isMine() || !event.isPrimary || event.button !== 0) return;
    dragged = false;
    held.setPointerCapture(event.pointerId);
    grip = { pointer: event.pointerId, x: event.clientX, y: event.clientY, edge: null };
  });
  held.addEventListener("pointermove", (event) => {
    if (grip?.pointer !== event.pointerId) return;
    const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
    if (!grip.edge && Math.hypot(dx, dy) < A_TAP_MOVES_PX) return;
    dragged = true;
    grip.edge ??= edgePulled(dx, dy);
    const { width, height } = held.getBoundingClientRect();
    const pulled = { left: dx / width, right: -dx / width, top: dy / height, bottom: -dy / height }[
      grip.edge
    ];
    // The lifted edge follows the finger, and the fold goes half as far.
    pull(grip.edge, pulled / (2 * DEEPEST_FOLD));
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    held.addEventListener(ending, ({ pointerId }) => {
      if (grip?.pointer !== pointerId) return;
      if (!grip.edge && ending === "pointerup") turn();
      else if (bend && bend.amount >= TURNS_WHEN_LET_GO_AT) turn();
      else if (bend) pull(bend.edge, 0);
      grip = null;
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
    else pull(edge, (bend?.edge === edge ? bend.amount : 0) + KEY_STEP);
  });

  /**
   * A house guest bends the card where it lies, in the time that the Stickperson would take.
   * @param {State} state
   */
  function bendOnFelt({ squeeze: now }) {
    const lying = now && cardOnFelt(now.side, now.index);
    if (!now?.until || !lying || !mayMove()) return;
    lying.style.setProperty("--bend-time", `${Math.max(now.until - room.connection.now(), 0) * 0.9}ms`);
    bendCard(lying, now.face, now.index % 2 ? "right" : "bottom", 0.8);
  }

  return {
    draw(state) {
      const byPerson = state.squeeze && !squeezer(state)?.house ? state.squeeze : null;
      const next = JSON.stringify(whichCard(state));
      const isNew = next !== key;
      if (isNew) {
        [key, bend, grip, dragged] = [next, null, null, false];
        showCard(card, null);
        if (!byPerson) bendOnFelt(state);
        else if (mayMove())
          card.animate([{ scale: 0.5, opacity: 0 }, {}], { duration: 220, easing: "ease-out" });
      }
      set(area, { "data-held": byPerson && `${byPerson.side}-${byPerson.index}` });
      const side = byPerson ? betName(byPerson.side) : "";
      set(held, {
        hidden: !byPerson,
        class: `held ${byPerson?.side ?? ""}`,
        "aria-disabled": !isMine() && "true",
        "aria-label": isMine()
          ? gettext("Turn %(side)s's card", { side })
          : gettext("%(side)s's card, face down", { side }),
      });
      turnButton({ shown: isMine() });
      if (isNew && isMine()) takeFocus();
      show();
      set(fuse, { hidden: !byPerson?.until });
      if (byPerson?.until && byPerson.until !== until) {
        until = byPerson.until;
        burnFuse(fuse, until - room.connection.now());
      }
    },
    hear(message) {
      if (message.type !== "bend") return;
      const { hand, side, index, edge, amount } = message;
      if (JSON.stringify({ hand, side, index }) !== key) return;
      bend = { edge, amount };
      show();
    },
  };
}

/**
 * A double tap does one thing. For a moment after a tap, an unseen guard lies under the finger and
 * takes the second half, whatever the first has put there.
 *
 * A control inside `data-repeats` takes every tap, for as long as it keeps that mark.
 */

import { html, uppermost } from "./dom.js";

const DOUBLE_TAP_MS = 500;
// Not text or a field, where a double click selects a word.
const CONTROLS = "a, button, label, summary, svg, [data-open], .guest-card";

export function watchTaps() {
  const guard = html("div", { class: "tap-guard" });
  /** @type {Element | null} */
  let tapped = null;
  /** @type {Element | null} */
  let repeating = null;
  let recent = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function place() {
    // A tap on a sheet itself does nothing, unless it closes it.
    const harmless = repeating?.hasAttribute("data-repeats") || tapped?.matches("dialog[open]");
    if (!recent || harmless) guard.remove();
    else if (guard.parentElement !== uppermost()) uppermost().append(guard);
  }

  function raise() {
    recent = true;
    place();
    clearTimeout(timer);
    timer = setTimeout(() => {
      recent = false;
      place();
    }, DOUBLE_TAP_MS);
  }

  /** @param {MouseEvent} click One with no `detail` is a key's or a script's. */
  function follow({ target, detail, clientX, clientY }) {
    if (!detail || !(target instanceof Element)) return;
    const control = target.matches("dialog") ? target : target.closest(CONTROLS);
    if (!control) return;
    [tapped, repeating] = [control, target.closest("[data-repeats]")];
    Object.assign(guard.style, { left: `${clientX}px`, top: `${clientY}px` });
    raise();
  }

  addEventListener("click", follow, true);
  // The first half may have put the focus in a field.
  guard.addEventListener("mousedown", (event) => event.preventDefault());
  new MutationObserver((changes) => {
    // On a slow line the change comes with the answer, and an impatient finger may be on its way.
    if (changes.some(({ target, attributeName }) => target === tapped && attributeName === "aria-busy"))
      raise();
    else place();
  }).observe(document.body, { subtree: true, attributeFilter: ["open", "data-repeats", "aria-busy"] });
}

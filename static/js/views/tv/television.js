/** A TV's one click, which browsers demand before sound and full screen. After it, no hand is needed. */

import { find, set } from "../parts/dom.js";

const keepAwake = () => navigator.wakeLock?.request().catch(() => {});

export function watchStart() {
  const button = find(".start");
  document.addEventListener("click", () => {
    set(button, { hidden: true });
    set(document.body, { "data-started": true });
    document.documentElement.requestFullscreen?.().catch(() => {});
    keepAwake();
  });
  document.addEventListener("visibilitychange", () => document.hidden || keepAwake());
}

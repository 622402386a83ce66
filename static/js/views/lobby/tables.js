/** The lobby's list of tables, kept fresh. */

import { freshPage } from "../../net/api.js";
import { gettext } from "../../words/i18n.js";
import { find, html, write } from "../parts/dom.js";
import { furnish } from "../people/furnish.js";

const REFRESH_MS = 5000;

export function watchTables() {
  const list = find(".tables");
  const stale = html("p", { class: "stale error", role: "alert" });
  /** @type {WeakMap<Element, string>} Each entry as the server wrote it. */
  const written = new WeakMap();
  let busy = false;

  /**
   * Draws the entries that have changed, each in a task of its own, so that Play now stays quick.
   * @param {Element[]} entries
   */
  async function show(entries) {
    for (const spare of [...list.children].slice(entries.length)) spare.remove();
    for (const [index, entry] of entries.entries()) {
      const old = list.children[index];
      // One that was replaced under a keyboard would lose its place.
      const inUse = old !== entry && old?.contains(document.activeElement);
      if (inUse || written.get(old) === entry.outerHTML) continue;
      written.set(entry, entry.outerHTML);
      furnish(entry);
      if (!old) list.append(entry);
      else if (old !== entry) old.replaceWith(entry);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  async function refresh() {
    const page = await freshPage().catch(() => null);
    write(stale, page ? "" : gettext("The house cannot be reached, so this list may be out of date."));
    const fresh = page?.querySelector(".tables");
    if (fresh) await show([...fresh.children]);
  }

  /** @param {() => Promise<void>} work */
  function unlessBusy(work) {
    if (busy) return;
    busy = true;
    work().finally(() => (busy = false));
  }

  list.before(stale);
  unlessBusy(() => show([...list.children]));
  setInterval(
    () => document.hidden || list.contains(document.activeElement) || unlessBusy(refresh),
    REFRESH_MS,
  );
}

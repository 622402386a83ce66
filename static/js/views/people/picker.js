/** Changing my portrait. */

import { call } from "../../net/api.js";
import { lookOf, numberOf, OPTIONS } from "../../state/looks.js";
import { gettext } from "../../words/i18n.js";
import { find, findAll, write } from "../parts/dom.js";
import { unlessPending } from "../parts/pending.js";
import { sheet } from "../sheets/sheets.js";
import { portraitOf } from "./portrait.js";

/** @import { Feature } from "../../state/looks.js" */

/**
 * @param {{state: {you: {tag?: number, portrait?: number}}, tell: (words: string) => void}} room
 * @returns {import("../../pages/room.js").View}
 */
export function picker(room) {
  const dialog = sheet("portrait");
  const [save, problem] = [find(".primary", dialog), find(".error", dialog)];
  const swatches = /** @type {HTMLInputElement[]} */ (findAll("[name=tint]", dialog));
  let look = lookOf({ tag: 0 });

  /** The feature that the arrows step through. */
  function chosen() {
    const input = /** @type {HTMLInputElement} */ (find("[name=feature]:checked", dialog));
    return { feature: /** @type {Feature} */ (input.value), name: input.labels?.[0].textContent ?? "" };
  }

  /** @param {Partial<typeof look>} [changes] */
  function show(changes) {
    look = { ...look, ...changes };
    const { feature, name } = chosen();
    const place = { feature: name, number: look[feature] + 1, count: OPTIONS[feature] };
    find(".sitting", dialog).replaceChildren(portraitOf({ tag: 0, portrait: numberOf(look) }));
    write(find(".easel p", dialog), gettext("%(feature)s: %(number)s of %(count)s", place));
    write(problem, "");
    swatches[look.tint].checked = true;
  }

  async function send() {
    const portrait = numberOf(look);
    write(problem, "");
    try {
      await call("/api/guest/portrait", { portrait });
      // What was changed meanwhile is not saved yet.
      if (portrait === numberOf(look)) dialog.close();
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (!dialog.open) return room.tell(message);
      write(problem, message);
      problem.scrollIntoView({ block: "nearest" });
    }
  }

  dialog.addEventListener("opened", () => {
    const { tag, portrait } = room.state.you;
    show(lookOf({ tag: tag ?? 0, portrait }));
  });
  dialog.addEventListener("change", () => show({ tint: swatches.findIndex(({ checked }) => checked) }));
  for (const arrow of findAll("[data-step]", dialog)) {
    arrow.addEventListener("click", () => {
      const { feature } = chosen();
      const count = OPTIONS[feature];
      show({ [feature]: (look[feature] + Number(arrow.dataset.step) + count) % count });
    });
  }
  find(".surprise", dialog).addEventListener("click", () =>
    show(lookOf({ tag: Math.floor(Math.random() * 2 ** 31) })),
  );
  save.addEventListener("click", () => unlessPending(save, send));

  return {};
}

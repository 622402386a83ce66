/** What the pages of results, clubs and guests share: faces, dates, sheets, and starting the next thing. */

import { startNight } from "../../net/night-seat.js";
import { once } from "../../net/orders.js";
import { language } from "../../words/i18n.js";
import { toast } from "../notices/toast.js";
import { findAll, write } from "../parts/dom.js";
import { leaving, onSubmit, valuesOf } from "../parts/forms.js";
import { unlessPending } from "../parts/pending.js";
import { watchLinks } from "../parts/sharing.js";
import { furnish } from "../people/furnish.js";
import { watchSheets } from "../sheets/sheets.js";

/**
 * A failure is said in a toast.
 * @param {string} selector
 * @param {(button: HTMLElement) => Promise<unknown>} act
 */
export function onPress(selector, act) {
  for (const button of findAll(selector))
    button.addEventListener("click", () =>
      unlessPending(button, () => act(button).catch((error) => toast(error.message))),
    );
}

/** @param {string} [address] With none, the same page as it is now. */
export function goTo(address) {
  if (address) location.assign(address);
  else location.reload();
  return leaving();
}

export function watchPage() {
  furnish(document.body);
  watchSheets();
  watchLinks(toast);
  // The server's day may not be the guest's.
  const dates = new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, { dateStyle: "medium" });
  for (const time of findAll("time"))
    write(time, dates.format(new Date(time.getAttribute("datetime") ?? "")));
  onPress("[data-next-night]", ({ dataset: { title, after, inClub: club } }) =>
    startNight({ title, after, club }).then(leaving),
  );
  for (const form of findAll("[data-founding]"))
    onSubmit(form, async () => {
      const { url } = await once("/api/clubs", { ...valuesOf(form), night: form.dataset.night });
      await goTo(`${url}season/`);
    });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

/** Start a table: one screen, and then a seat and the link. */

import { giveName } from "../net/naming.js";
import { startNight } from "../net/night-seat.js";
import { once } from "../net/orders.js";
import { remember } from "../state/remembered.js";
import { PRESETS, presetText } from "../views/hosting/presets.js";
import { find, findAll, write } from "../views/parts/dom.js";
import { fillIn, leaving, onSubmit, valuesOf } from "../views/parts/forms.js";
import { unlessPending } from "../views/parts/pending.js";
import { gettext, language } from "../words/i18n.js";

const form = find("form.starting");
const name = /** @type {HTMLInputElement | null} */ (form.querySelector("#name"));
const day = new Intl.DateTimeFormat(language, { weekday: "long" }).format();

for (const choice of /** @type {HTMLInputElement[]} */ (findAll("[name=preset]", form))) {
  write(find("small", choice.parentElement ?? form), presetText(choice.value));
  choice.addEventListener("change", () => fillIn(form, PRESETS[choice.value]));
}
fillIn(form, { title: gettext("%(day)s baccarat", { day }), ...PRESETS[valuesOf(form).preset] });

/** @param {string} why */
const say = (why) => write(find(".error", form), why);

async function introduce() {
  if (name) await giveName(name.value, say);
  remember("welcomed", true);
}

async function rehearse() {
  await introduce();
  const { url } = await once("/api/nights", { title: valuesOf(form).title, rehearsal: true });
  location.assign(`${url}screen/`);
  await leaving();
}

const rehearsal = find("[data-rehearse]", form);
rehearsal.addEventListener("click", () =>
  unlessPending(rehearsal, () => rehearse().catch((error) => say(error.message))),
);
onSubmit(form, async () => {
  const { preset, club, ...wanted } = valuesOf(form);
  await introduce();
  await startNight({ ...wanted, club: club || null });
  await leaving();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

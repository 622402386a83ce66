/** A club's page. */

import { once } from "../net/orders.js";
import { goTo, onPress, watchPage } from "../views/evenings/page.js";
import { find, findAll, set } from "../views/parts/dom.js";
import { onSubmit, valuesOf } from "../views/parts/forms.js";

/** @param {object} fields */
const order = (fields) => once(`/api/clubs/${find("[data-club]").dataset.club}/host`, fields);

watchPage();
for (const form of findAll("form[data-action]"))
  onSubmit(form, () => order({ action: form.dataset.action, ...valuesOf(form) }).then(() => goTo()));
onPress("[data-co-host]", async (button) => {
  const on = button.getAttribute("aria-pressed") !== "true";
  await order({ action: "co_host", tag: Number(button.dataset.coHost), on });
  set(button, { "aria-pressed": String(on) });
});

/** Signing in with a phrase, typed or from a link. */

import { call } from "../net/api.js";
import { goTo, watchPage } from "../views/evenings/page.js";
import { watchSwitching } from "../views/own/switching.js";
import { find, write } from "../views/parts/dom.js";
import { onSubmit } from "../views/parts/forms.js";
import { openSheet, sheet } from "../views/sheets/sheets.js";
import { gettext } from "../words/i18n.js";
import { fenced } from "../words/names.js";

const form = /** @type {HTMLFormElement} */ (find("form.door"));
const input = /** @type {HTMLInputElement} */ (find("#phrase"));
const next = new URLSearchParams(location.search).get("next")?.match(/^\/nights\/[-\w]+\/$/)?.[0];

/** @param {{ask?: boolean}} [how] */
const offer = (how) => call("/api/guest/sign-in", { phrase: input.value, ...how });
const signIn = () => offer().then(() => goTo(next ?? "/me/"));

function takeFromLink() {
  if (!location.hash) return;
  input.value = location.hash.slice(1);
  // Out of the history, and of any address that is shared by mistake.
  history.replaceState(history.state, "", location.pathname + location.search);
  form.requestSubmit();
}

watchPage();
watchSwitching();
onSubmit(find("form", sheet("instead")), signIn);
onSubmit(form, async () => {
  const { tag, name = "" } = form.dataset;
  const owner = tag ? await offer({ ask: true }) : null;
  if (!owner || owner.tag === Number(tag)) return signIn();
  const names = { name: fenced(name), other: fenced(owner.name) };
  const question = gettext("This browser plays as %(name)s. Play as %(other)s instead?", names);
  write(find(".warning", sheet("instead")), question);
  return openSheet("instead");
});
addEventListener("hashchange", takeFromLink);
takeFromLink();

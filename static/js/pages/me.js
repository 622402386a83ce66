/** A guest's own page. */

import { call } from "../net/api.js";
import { goTo, watchPage } from "../views/evenings/page.js";
import { toast } from "../views/notices/toast.js";
import { watchSwitching } from "../views/own/switching.js";
import { find, set, write } from "../views/parts/dom.js";
import { onSubmit } from "../views/parts/forms.js";
import { picker } from "../views/people/picker.js";
import { openSheet, sheet } from "../views/sheets/sheets.js";

const { tag, portrait } = find(".self .sitter").dataset;
const you = { tag: Number(tag), portrait: portrait ? Number(portrait) : undefined };
const [asking, taken] = [find("form", sheet("phrase")), find(".taken", sheet("phrase"))];

function offerPhrase() {
  if (location.hash !== "#phrase") return;
  history.replaceState(history.state, "", location.pathname);
  openSheet("phrase");
}

watchPage();
watchSwitching();
picker({ state: { you }, tell: toast });
sheet("portrait").addEventListener("close", () => goTo());
sheet("phrase").addEventListener("close", () => taken.hidden || goTo());
onSubmit(asking, async () => {
  const { phrase, link, qr_code } = await call("/api/guest/phrase", {});
  write(find(".phrase", taken), phrase);
  set(find("input", taken), { value: link });
  set(find("img", taken), { src: qr_code });
  [asking.hidden, taken.hidden] = [true, false];
  find(".phrase", taken).focus();
});
onSubmit(find("form", sheet("others")), () => call("/api/guest/sign-out-others", {}).then(() => goTo()));
onSubmit(find("form", sheet("erase")), () =>
  call("/api/guest/erase", { tag: you.tag }).then(() => goTo("/")),
);
addEventListener("hashchange", offerPhrase);
offerPhrase();

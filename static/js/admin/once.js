// One intent acts once. The server refuses a key that has acted: this keeps a form to its key, and
// spares the host that refusal after a double tap.

const BUSY_MS = 5000;

// Back and reload fetch the page again, and without this its form would come with a new key.
const key = document.querySelector("form.order [name=key]")?.getAttribute("value");
if (key) {
  const address = new URL(location.href);
  address.searchParams.set("key", key);
  history.replaceState(null, "", address);
}

// A second sending would abandon the first one's answer, and with it a log-in's cookie.
addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post" || event.defaultPrevented) return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  // The answer may never come.
  setTimeout(() => form.removeAttribute("aria-busy"), BUSY_MS);
});

// A page out of the back-forward cache holds keys that may have been used.
addEventListener("pageshow", (event) => event.persisted && location.reload());

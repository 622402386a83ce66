// Keeps a page's `data-live` parts up to date. They are mended in place rather than replaced, so
// that a tap under way, an open fold, the focus and a selection all survive. What is typed lies outside them.

const EVERY_MS = 2000;
const PATIENCE_MS = 10_000;

/**
 * Whether one can be mended into the other. A form that does something else is another form.
 * @param {Node} shown
 * @param {Node} fresh
 */
function isSame(shown, fresh) {
  if (!(shown instanceof Element && fresh instanceof Element)) {
    return shown.nodeName === fresh.nodeName;
  }
  return (
    shown.nodeName === fresh.nodeName &&
    ["id", "action"].every((name) => shown.getAttribute(name) === fresh.getAttribute(name))
  );
}

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
function mend(shown, fresh) {
  // A form keeps its one-use key, so that two taps either side of a refresh still act once.
  if (shown instanceof HTMLFormElement) return;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    const value = fresh.getAttribute(name);
    if (value === null) shown.removeAttribute(name);
    else if (value !== shown.getAttribute(name)) shown.setAttribute(name, value);
  }
  const spare = [...shown.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const index = spare.findIndex((old) => isSame(old, node));
    if (index < 0) return node;
    const [old] = spare.splice(index, 1);
    if (old instanceof Element && node instanceof Element) mend(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old;
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, index) => {
    if (shown.childNodes[index] !== node) shown.insertBefore(node, shown.childNodes[index] ?? null);
  });
}

async function refresh() {
  const response = await fetch(location.href, {
    headers: { "X-Live": "1" },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.redirected) return location.assign(response.url); // To the log-in page.
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // On a slow line, Pause would turn into Resume under a host who is still pressing it.
  if (document.querySelector("form[aria-busy]")) return;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const shown = document.getElementById(fresh.id);
    if (shown) mend(shown, fresh);
  }
}

async function keepFresh() {
  if (!document.hidden) {
    const answered = await refresh().then(
      () => true,
      () => false,
    );
    document.getElementById("stale")?.toggleAttribute("hidden", answered);
  }
  setTimeout(keepFresh, EVERY_MS);
}

setTimeout(keepFresh, EVERY_MS);

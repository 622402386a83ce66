/**
 * Runs a page's modules once all else has come, or leaves the page saying that it did not load.
 *
 * That notice is in every page, in sight until this script hides it. The script holds up the parser
 * and comes after the stylesheet, so the notice shows if either fails, and never while one is slow.
 * It is no module and imports nothing.
 */
{
  const PATIENCE_MS = 12_000;

  const root = document.documentElement;
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const [ownAddress, isSecondTry] = script.src.split("?");
  const build = new URL("..", ownAddress).href;
  const retrySeconds = Number(script.dataset.retry);
  /** @type {Set<string>} */
  const failed = new Set();

  /** A cache may hold a failure, even of a file that is yet to be missed. @param {string} address */
  async function fetchAfresh(address) {
    const cache = failed.has(address) ? "reload" : "no-cache";
    const response = await fetch(address, { cache, signal: AbortSignal.timeout(PATIENCE_MS) });
    await response.blob();
    return response;
  }

  /** The browser's own error page, or a proxy's, would have no way back. So the house is asked first. */
  async function tryAgain() {
    const button = document.querySelector(".unloaded button");
    if (!button || button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    const page = await fetchAfresh(location.href).catch(() => null);
    if (page && page.status < 500) {
      const files = [
        ...failed,
        ...[...document.querySelectorAll("link")].map(({ href }) => href),
        ...performance.getEntriesByType("resource").map(({ name }) => name),
      ];
      await Promise.allSettled([...new Set(files)].filter((file) => file.startsWith(build)).map(fetchAfresh));
      location.reload();
    } else button.removeAttribute("aria-busy");
  }

  /** @param {string} address */
  function fail(address) {
    failed.add(address);
    root.removeAttribute("data-starting");
  }

  /** A file that did not come, or a module that threw as it started. @param {Event} event */
  function noteFailure(event) {
    const { target } = event;
    if (target instanceof HTMLLinkElement && target.rel !== "icon") fail(target.href);
    else if (target instanceof HTMLScriptElement) fail(target.src);
    else if (event instanceof ErrorEvent && event.filename.startsWith(build)) fail(event.filename);
  }

  /** @param {HTMLLinkElement} link */
  function run({ href }) {
    const module = Object.assign(document.createElement("script"), {
      type: "module",
      async: false,
      src: href,
    });
    document.head.append(module);
    return new Promise((resolve) => (module.onload = module.onerror = resolve));
  }

  async function start() {
    const notice = /** @type {HTMLFormElement} */ (document.querySelector(".unloaded"));
    notice.addEventListener("submit", (event) => {
      event.preventDefault();
      tryAgain();
    });
    const modules = /** @type {NodeListOf<HTMLLinkElement>} */ (
      document.querySelectorAll("link[data-start]")
    );
    if (!failed.size) await Promise.all([...modules].map(run));
    if (failed.size) {
      if (retrySeconds) setInterval(tryAgain, 1000 * retrySeconds);
      // The first try had no script to clear the cache with.
      if (isSecondTry) tryAgain();
    } else {
      removeEventListener("error", noteFailure, true);
      notice.remove();
      root.removeAttribute("data-starting");
    }
  }

  if (isSecondTry) {
    const address = new URL(location.href);
    address.searchParams.delete("again");
    history.replaceState(history.state, "", address);
    fetchAfresh(ownAddress).catch(() => {});
  }
  root.setAttribute("data-starting", "");
  if (!getComputedStyle(root).getPropertyValue("--styled"))
    fail(/** @type {HTMLLinkElement} */ (document.querySelector("link[rel=stylesheet]")).href);
  addEventListener("error", noteFailure, true);
  document.addEventListener("DOMContentLoaded", start);
}

/** A page that an upgrade has outdated loads itself again. */

/** @param {string | undefined} build The server's. A release that does not say is left alone. */
export function reloadIfOutdated(build) {
  // Once for each build: two releases behind one address must not reload a page for ever.
  if (!build || [document.body.dataset.build, history.state?.build].includes(build)) return;
  history.replaceState({ ...history.state, build }, "");
  location.reload();
}

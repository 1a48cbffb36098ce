// Tells an open tab of the static site when its host has another version.

import { loading } from "../engine/local.js";
import { button } from "../widgets/controls.js";
import { fill } from "../widgets/dom.js";

/** Whether the host's list of files lacks this one. With no list to be had, nothing is new. */
async function outdated() {
  try {
    /** @type {string[]} */
    const listed = await (await fetch("site-files.json", { cache: "no-cache" })).json();
    return !listed.some((name) => import.meta.url.endsWith(name));
  } catch {
    return false;
  }
}

/** The copy for use offline would bring this version back, so it goes if the host is in reach. */
async function renew() {
  if (await outdated()) await (await navigator.serviceWorker?.getRegistration())?.unregister();
  location.reload();
}

/** @param {HTMLElement} banner */
export function watchVersions(banner) {
  async function look() {
    if (document.hidden || !banner.hidden || !(await outdated())) return;
    banner.hidden = false;
    fill(banner, "A new version is ready.", button("Reload", renew, { kind: "quiet" }));
  }
  for (const kind of ["ready", "failed"]) loading.addEventListener(kind, look);
  document.addEventListener("visibilitychange", look);
  setInterval(look, 10 * 60_000);
}

// The static site's first moments: progress while Python loads, then a copy for use offline.

import { loading } from "../engine/local.js";
import { h } from "../widgets/dom.js";

/** @param {HTMLElement} banner */
export function watchLoading(banner) {
  const bar = h("progress", { max: 1, value: 0, "aria-label": "Loading" });
  banner.append(h("span", {}, "Loading the calculator. You can start meanwhile."), bar);
  banner.hidden = false;
  loading.addEventListener("progress", (event) => {
    banner.hidden = false;
    bar.value = 0.9 * /** @type {CustomEvent} */ (event).detail; // Starting is the last tenth.
  });
  loading.addEventListener("failed", () => (banner.hidden = true));
  loading.addEventListener("ready", () => {
    banner.hidden = true;
    // Only now, so that the copy comes from the browser's cache and nothing is fetched twice.
    // A browser that refuses, as in a private window, still has the site online.
    navigator.serviceWorker?.register("offline.js").catch(console.warn);
  });
}

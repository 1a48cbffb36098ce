// The one rules picker, above every screen.

import { byId } from "../widgets/dom.js";

/** @param {string} rules */
export function showRules(rules) {
  byId("rules").textContent = rules || "Standard";
}

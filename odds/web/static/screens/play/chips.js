// Drawn chips.

import { h, svg } from "../../widgets/dom.js";

export const DENOMINATIONS = [1, 5, 25, 100, 500];
const TALLEST = 5;

/** @param {string} kind A denomination, or "free". @param {string} [label] */
export function chip(kind, label = "") {
  const ring = (/** @type {string} */ name, /** @type {number} */ r) =>
    svg("circle", { class: name, cx: 24, cy: 24, r, pathLength: 48 });
  return svg(
    "svg",
    { class: `casino-chip chip-${kind}`, viewBox: "0 0 48 48", "aria-hidden": true },
    ring("clay", 23),
    ring("spots", 20),
    ring("inlay", 14),
    svg("text", { x: 24, y: 24 }, label),
  );
}

/** The largest chips that come near an amount. The figure beside them says how much. @param {number} amount */
export function pile(amount) {
  const chips = [];
  let left = Math.max(amount, 1);
  for (const worth of [...DENOMINATIONS].reverse())
    for (; left >= worth && chips.length < TALLEST; left -= worth) chips.push(chip(String(worth)));
  return h("span", { class: "pile" }, chips);
}

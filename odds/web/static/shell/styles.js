// Screens' own style sheets. Only those of the screen on show apply, so their names cannot clash.

import { h } from "../widgets/dom.js";

const OFF = "not all";
/** @type {Map<string, {link: HTMLLinkElement, loaded: Promise<unknown>}>} */
const sheets = new Map();

/** @param {string} name */
export function loadStyles(name) {
  if (!sheets.has(name)) {
    const href = new URL(`../styles/${name}`, import.meta.url);
    const link = h("link", { rel: "stylesheet", href, media: OFF });
    const loaded = new Promise((done) => (link.onload = link.onerror = done));
    sheets.set(name, { link, loaded });
    document.head.append(link);
  }
  return sheets.get(name)?.loaded;
}

/** @param {string[]} names */
export function useStyles(names) {
  for (const [name, { link }] of sheets) link.media = names.includes(name) ? "all" : OFF;
}

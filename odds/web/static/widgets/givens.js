// What bears on an answer but is entered out of its sight. It is shown beside it, and removed there.

import { go } from "../shell/address.js";
import { fill, h, icon, ICONS, steadied } from "./dom.js";

/** @typedef {[words: string, keys: string[]]} Given With the keys of the address that hold it. */

/** @param {Given} given */
function chip([words, keys]) {
  const onclick = steadied(() => go(Object.fromEntries(keys.map((key) => [key, null]))));
  const attributes = { type: "button", class: "button chip", "aria-label": `Remove: ${words}` };
  return h("button", { ...attributes, onclick }, words, icon(ICONS.close));
}

export class Givens {
  element = h("div", { class: "givens chips", role: "group", "aria-label": "Also given" });

  /** @param {(Given | false | null | undefined | "")[]} givens */
  show(givens) {
    fill(
      this.element,
      givens.map((given) => given && chip(given)),
    );
  }
}

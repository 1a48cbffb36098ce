import { h } from "../widgets/dom.js";

/** @param {HTMLElement} root */
export function mount(root) {
  root.append(h("h1", {}, "Hand"));
  return { update() {} };
}

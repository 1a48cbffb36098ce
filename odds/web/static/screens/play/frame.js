// What the four screens under Play share: their links, a notice, and the keyboard.

import { link } from "../../shell/address.js";
import { h } from "../../widgets/dom.js";
import { load } from "./store.js";

const PARTS = { play: "Play", drills: "Drills", progress: "Progress", friends: "Friends" };

/** @param {keyof typeof PARTS} open */
export function parts(open) {
  const links = Object.entries(PARTS).map(([name, label]) =>
    // The open one is no link, or a stray tap on it would leave a friends' table.
    h("a", name === open ? { "aria-current": "page" } : { href: link(name) }, label),
  );
  return [
    h("h1", { class: "unseen" }, PARTS[open]),
    h("nav", { class: "parts", "aria-label": "Ways to play" }, links),
  ];
}

/** Why nothing is being saved, if that is so. */
export function storageNotice() {
  const { fault, damaged } = load();
  const mend = damaged && [" ", h("a", { href: link("progress") }, "Download or clear it")];
  return fault && h("p", { class: "problem", role: "alert" }, fault, mend);
}

/**
 * A key presses the button under `root` that names it in aria-keyshortcuts.
 * @param {HTMLElement} root @returns {() => void} Stops listening.
 */
export function listenForKeys(root) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const key = event.key === "Enter" ? event.key : event.key.toLowerCase();
    const ownKey = key === "Enter" && target.closest("a, button, summary");
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || ownKey) return;
    if (document.querySelector("dialog[open]") || target.closest("input:not([type=radio]), select"))
      return;
    for (const button of root.querySelectorAll("button")) {
      if (button.getAttribute("aria-keyshortcuts")?.split(" ").includes(key)) {
        event.preventDefault();
        return button.click();
      }
    }
  }
  addEventListener("keydown", press);
  return () => removeEventListener("keydown", press);
}

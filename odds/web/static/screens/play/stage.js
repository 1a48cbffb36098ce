// A table over its coach and buttons, which stay under the thumb however tall the table grows.

import { h } from "../../widgets/dom.js";
import { Coach } from "./coach.js";
import { Dock } from "./dock.js";
import { Felt } from "./felt.js";

export class Stage {
  felt = new Felt();
  coach = new Coach();
  dock = new Dock();
  #bar = h("progress", { "aria-label": "Dealing" });
  #controls = h("div", { class: "controls" }, this.coach.element, this.dock.element);
  element = h("div", { class: "stage" }, this.#bar, this.felt.element, this.#controls);

  constructor() {
    new ResizeObserver(() => this.#uncover()).observe(this.element);
    const redrawn = new MutationObserver(() => this.#uncover());
    redrawn.observe(this.felt.element.children[0], { childList: true });
  }

  get busy() {
    return this.element.ariaBusy === "true";
  }

  set busy(busy) {
    this.element.ariaBusy = String(busy);
    this.#bar.removeAttribute("value");
  }

  /** @param {number} share */
  onProgress = (share) => (this.#bar.value = share);

  /** The player's own cards lie lowest, where the buttons would cover them. */
  #uncover() {
    const own = this.element.querySelector(".own .held[aria-current]") ?? this.felt.element;
    const covered = own.getBoundingClientRect().bottom - this.#controls.getBoundingClientRect().top;
    if (covered > 1 && !this.element.closest(".inviting")) scrollBy(0, Math.ceil(covered));
  }
}

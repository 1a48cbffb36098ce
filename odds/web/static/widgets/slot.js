// A place for an answer. It shows progress, and takes only the answer to its newest question.

import { ask, Refusal } from "../engine/ask.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";

/**
 * @typedef {import("./dom.js").Children} Children
 * @typedef {(question: import("../engine/ask.js").Question) => Promise<any>} Ask
 * @typedef {Record<string, Pick<import("./controls.js").Field, "complain">>} Fields
 */

export class Slot {
  #asking = new AbortController();
  #key = "";
  #bar = h("progress", { max: 1, "aria-label": "Working it out" });
  #body = h("div", { class: "slot-body stack" });
  element = h("div", { class: "slot" }, this.#bar, this.#body);

  /** @param {Fields} [fields] By their keys in the question, for messages that name one. */
  constructor(fields = {}) {
    this.fields = fields;
  }

  /** Stop any work, and show this. @param {Children[]} children */
  put(...children) {
    this.#asking.abort();
    this.#key = "";
    this.element.ariaBusy = "false";
    for (const field of Object.values(this.fields)) field.complain("");
    fill(this.#body, ...children);
  }

  /**
   * Show what `work` makes, unless a newer call comes first. The same `key` is not worked twice.
   * @param {unknown} key @param {(ask: Ask) => Promise<Children>} work
   */
  async show(key, work) {
    const written = JSON.stringify(key);
    if (written === this.#key) return;
    this.#key = written;
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    this.#bar.removeAttribute("value");
    this.element.ariaBusy = "true";
    /** @param {number} share */
    const onProgress = (share) => signal.aborted || (this.#bar.value = share);
    try {
      const children = await work((question) => ask(question, { signal, onProgress }));
      if (signal.aborted) return;
      this.put(children);
      this.#key = written;
    } catch (error) {
      if (!signal.aborted) this.#fail(/** @type {Error} */ (error), () => this.show(key, work));
    }
  }

  /** @param {Error} error @param {() => void} retry */
  #fail(error, retry) {
    const field = error instanceof Refusal && this.fields[error.field ?? ""];
    if (field) {
      this.put(h("p", { class: "empty" }, "There is no answer until the marked entry is changed."));
      field.complain(error.message);
    } else {
      const again = !(error instanceof Refusal) && h("p", {}, button("Try again", retry));
      this.put(h("p", { class: "problem", role: "alert" }, error.message), again);
    }
  }
}

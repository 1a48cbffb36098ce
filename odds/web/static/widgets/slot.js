// A place for an answer. It shows progress, and takes only the answer to its newest question.

import { ask, Refusal } from "../engine/ask.js";
import { setup } from "../engine/setup.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";

/**
 * @typedef {import("./dom.js").Children} Children
 * @typedef {(question: import("../engine/ask.js").Question) => Promise<any>} Ask
 * @typedef {Record<string, {label?: string, complain: (message: string) => void}>} Fields
 */

/** The library names an entry by its key, as in “decks left”. */
const NAMED = /“[a-z][a-z\d ]*”/g;
/** A rule goes by its bare key, as in max_hands, and so does a bad number. What the visitor typed is in quotes. */
const BARE_KEY = /(?<![\w'])[a-z]+(_[a-z\d]+)+|^[a-z]+(?= must )/g;
const keyOf = (/** @type {string} */ name) => name.slice(1, -1).replaceAll(" ", "_");

/** The library's words, with each entry called by its label here. @param {string} text @param {Fields} [fields] */
export function relabelled(text, fields = {}) {
  const labels = Object.fromEntries(setup.rules.map((rule) => [rule.name, rule.label]));
  const called = (/** @type {string} */ key) => {
    const label = fields[key]?.label ?? labels[key];
    return label && `“${label}”`;
  };
  return text
    .replace(NAMED, (name) => called(keyOf(name)) ?? name)
    .replace(BARE_KEY, (key) => called(key) ?? key);
}

/** The keys at which two questions differ. @param {any} one @param {any} other */
function differences(one, other) {
  const keys = Object.keys({ ...one, ...other });
  return keys.filter((key) => JSON.stringify(one?.[key]) !== JSON.stringify(other?.[key]));
}

export class Slot {
  #asking = new AbortController();
  #key = "";
  /** @type {unknown} */
  #last;
  #bar = h("progress", { max: 1, "aria-label": "Working it out" });
  #body = h("div", { class: "slot-body stack" });
  element = h("div", { class: "slot" }, this.#bar, this.#body);

  /**
   * @param {Fields} [fields] By their keys in the question, for messages that name one.
   * @param {{fresh?: boolean}} [how] `fresh` hides the last answer while the next is worked out.
   */
  constructor(fields = {}, { fresh = false } = {}) {
    this.element.classList.toggle("fresh", fresh);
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
   * It is usually the question.
   * @param {unknown} key @param {(ask: Ask) => Promise<Children>} work
   */
  async show(key, work) {
    const written = JSON.stringify(key);
    if (written === this.#key) return;
    const changed = differences(this.#last, key);
    this.#key = written;
    this.#last = key;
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
      if (signal.aborted) return;
      this.#fail(/** @type {Error} */ (error), changed, () => this.show(key, work));
      if (error instanceof Refusal) this.#key = written;
    }
  }

  /**
   * The field that the library names, or else the one whose change brought the refusal,
   * or else the one called `otherwise`.
   * @param {Refusal} refusal @param {string[]} changed
   */
  #culprit({ field, message }, changed) {
    const named = [...message.matchAll(NAMED)].map(([name]) => keyOf(name));
    const suspects = [field ?? "", ...named, changed.length === 1 ? changed[0] : "", "otherwise"];
    return suspects.map((key) => this.fields[key]).find(Boolean);
  }

  /** @param {Error} error @param {string[]} changed @param {() => void} retry */
  #fail(error, changed, retry) {
    const message = relabelled(error.message, this.fields);
    const field = error instanceof Refusal && this.#culprit(error, changed);
    if (field) {
      this.put(h("p", { class: "empty" }, "There is no answer until the marked entry is changed."));
      field.complain(message);
    } else {
      const again = !(error instanceof Refusal) && h("p", {}, button("Try again", retry));
      this.put(h("p", { class: "problem", role: "alert" }, message), again);
    }
  }
}

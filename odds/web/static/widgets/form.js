// Fields whose values live in the address, each under its key in the question.

import { go } from "../shell/address.js";

/**
 * @typedef {import("./controls.js").Field} Field
 * @typedef {(onChange: (value: string) => void) => Field} Maker
 */

export class Form {
  /** @type {Record<string, Field>} */
  fields = {};
  /** Each key's value when the address has none. @type {Record<string, string>} */
  usual = {};

  /**
   * @param {string} key @param {Maker} make
   * @param {string} [usual] Its value when the address has none.
   * @param {import("../shell/address.js").Changes} [also] What else a change to it changes.
   */
  add(key, make, usual = "", also = {}) {
    this.usual[key] = usual;
    this.fields[key] = make((value) =>
      go({ ...also, [key]: value === this.usual[key] ? null : value }),
    );
    return this.fields[key].element;
  }

  /** Show what the address holds, and return it without the blanks. @param {URLSearchParams} params */
  read(params) {
    /** @type {Record<string, string>} */
    const values = {};
    for (const [key, field] of Object.entries(this.fields)) {
      const value = params.get(key) || this.usual[key];
      const beingRetyped =
        !params.get(key) && !field.get() && field.element.contains(document.activeElement);
      if (!beingRetyped) field.set(value);
      if (value) values[key] = value;
    }
    return values;
  }

  /**
   * The entries in folds, which may be shut, that are not at their usual values. Call it after `read`.
   * @param {URLSearchParams} params @returns {import("./givens.js").Given[]}
   */
  folded(params) {
    return Object.entries(this.fields)
      .filter(([key, { element }]) => params.get(key) && element.closest("details"))
      .map(([key, { label, element }]) => {
        const chosen = element.querySelector("select")?.selectedOptions[0]?.text;
        const isSwitch = element.classList.contains("switch");
        return [isSwitch ? label : `${label}: ${chosen ?? params.get(key)}`, [key]];
      });
  }
}

/** The game's part of any question. @param {URLSearchParams} params */
export const rulesIn = (params) => ({ rules: params.get("rules") || undefined });

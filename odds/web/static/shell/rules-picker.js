// The rules picker: presets, shorthand, and a form made from the rules' declarations.

import { setup } from "../engine/setup.js";
import {
  button,
  fold,
  segmented,
  selectField,
  switchField,
  textField,
  worded,
} from "../widgets/controls.js";
import { capitalised, fill, h } from "../widgets/dom.js";
import { openSheet } from "../widgets/sheet.js";
import { relabelled } from "../widgets/slot.js";
import { inFull, readGame } from "./rules.js";

/**
 * @typedef {import("../engine/setup.js").Declaration} Declaration
 * @typedef {import("../engine/setup.js").Settings} Settings
 * @typedef {import("../widgets/controls.js").Field} Field
 */

/** The most letters that fit side by side on a phone. */
const ROW_LETTERS = 24;

/** @param {Declaration} rule @param {(value: string | boolean) => void} onChange */
function ruleField(rule, onChange) {
  const { label, help: hint, choices, abbreviations, examples } = rule;
  if (typeof rule.default === "boolean")
    return switchField(label, { hint, onChange: (on) => onChange(Boolean(on)) });
  if (!choices.length) return textField(label, { hint, onChange, suggestions: examples });
  if (choices.length < 5 && choices.join("").length <= ROW_LETTERS)
    return segmented(label, worded(choices), { hint, onChange });
  /** @type {import("../widgets/controls.js").Choices} */
  const options = worded(choices).map(([value, words]) => [
    value,
    abbreviations[value] ? `${words} (${abbreviations[value]})` : words,
  ]);
  return selectField(label, options, { hint, onChange });
}

/** A rule's value as its field holds it. @param {Settings[string]} value */
const asText = (value) =>
  typeof value === "boolean" ? (value ? "1" : "") : String(value ?? "off");

/** @param {string[]} words */
export const inWords = (words) =>
  h(
    "ul",
    { class: "rule-words" },
    words.map((each) => h("li", {}, each)),
  );

class Picker {
  /** Changes that the library has not yet accepted. @type {Settings} */
  #changes = {};
  #turn = 0;
  /** The shorthand that was last put in its field. What is typed after it overrules it. */
  #offered = "";
  /** The newest reading. It gives the field that was refused, if one was. @type {Promise<Field | undefined>} */
  #reading;

  /** @param {string} text @param {(name: string) => void} onPick */
  constructor(text, onPick) {
    this.text = text;
    this.onPick = onPick;
    this.chosen = h("div", { class: "chosen stack", role: "status" });
    this.shorthand = textField("Shorthand", {
      hint: "As players write it, such as “2D H17 DAS LS 6:5”.",
      onChange: (typed) => this.#start(typed, { offered: this.#offered }),
    });
    this.presets = setup.presets.map((preset) => {
      const chip = button(preset.title, () => this.#start(preset.name), {
        class: "button chip",
        title: capitalised(preset.purpose),
        "aria-pressed": false,
      });
      return { ...preset, chip };
    });
    this.rules = setup.rules.map((rule) => {
      const field = ruleField(rule, (value) => {
        this.#changes[rule.name] = value;
        this.#reading = this.#read(field, this.text, this.#changes);
      });
      return { ...rule, field };
    });
    this.shorthand.set(text);
    this.#reading = this.#read(this.shorthand, text, {}, false);
  }

  get #fields() {
    return [this.shorthand, ...this.rules.map((rule) => rule.field)];
  }

  /** @param {string} text @param {Settings} [more] */
  #start(text, more = {}) {
    this.#changes = {};
    this.#reading = this.#read(this.shorthand, text, more);
  }

  /** @param {Field} edited Where a refusal is shown. @param {string} text @param {Settings} changes */
  async #read(edited, text, changes, picks = true) {
    const turn = ++this.#turn;
    const game = await readGame(text, changes).catch((/** @type {Error} */ error) => error);
    if (turn !== this.#turn) return;
    for (const field of this.#fields) field.complain("");
    if (game instanceof Error) {
      edited.complain(relabelled(game.message));
      return edited;
    }
    [this.text, this.#changes] = [game.name, {}];
    this.#show(game);
    if (picks) this.onPick(game.name);
  }

  /** Waits for all that was typed. If any of it is refused, it goes to that field. */
  async accepted() {
    for (const field of this.#fields) field.flush?.();
    const refused = await this.#reading;
    refused?.element.querySelector("input")?.focus();
    refused?.element.scrollIntoView({ block: "center" });
    return !refused;
  }

  /** What is being typed stays as it is typed. @param {import("./rules.js").Game} game */
  #show(game) {
    const { title, shorthand, settings, words } = game;
    const typing = (/** @type {Field} */ field) => field.element.querySelector("[type=text]:focus");
    if (!typing(this.shorthand)) this.shorthand.set((this.#offered = inFull(game)));
    for (const { name, field } of this.rules) if (!typing(field)) field.set(asText(settings[name]));
    for (const each of this.presets) each.chip.ariaPressed = String(each.shorthand === shorthand);
    const preset = this.presets.find((each) => each.shorthand === shorthand);
    const purpose = preset && h("p", { class: "hint" }, `${capitalised(preset.purpose)}.`);
    fill(this.chosen, h("h3", {}, `In force: ${title}`), purpose, inWords(words));
  }

  /** @param {string} label @param {string} kind */
  chips(label, kind) {
    const chips = this.presets.filter((each) => each.kind === kind).map((each) => each.chip);
    return h(
      "div",
      { class: "field", role: "group", "aria-label": label },
      h("span", { class: "label" }, label),
      h("div", { class: "chips" }, chips),
    );
  }

  /** @param {boolean} variant */
  form(variant) {
    return this.rules.filter((rule) => rule.variant === variant).map((rule) => rule.field.element);
  }
}

/**
 * `onPick` hears each set of rules that the library accepts, as a preset's name or shorthand.
 * @param {string} title @param {string} text @param {(name: string) => void} onPick
 */
export function openRulesPicker(title, text, onPick) {
  const picker = new Picker(text, onPick);
  const done = async () => (await picker.accepted()) && sheet.close();
  const sheet = openSheet(
    title,
    picker.chips("Blackjack", "blackjack"),
    picker.chips("Variants", "variant"),
    picker.chosen,
    picker.shorthand.element,
    fold("Rule by rule", picker.form(false)),
    fold("House rules of the variants", picker.form(true)),
    picker.chips("Simplified games, for programmers and classes", "study"),
    h("div", { class: "sheet-foot" }, button("Done", done, { kind: "primary" })),
  );
  // Refused text is pointed out once, and after that it can be given up.
  sheet.dismiss = () => {
    sheet.dismiss = sheet.close;
    return done();
  };
}

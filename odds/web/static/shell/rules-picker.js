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
import { h } from "../widgets/dom.js";
import { openSheet } from "../widgets/sheet.js";
import { readGame } from "./rules.js";

/**
 * @typedef {import("../engine/setup.js").Declaration} Declaration
 * @typedef {import("../engine/setup.js").Settings} Settings
 * @typedef {import("../widgets/controls.js").Field} Field
 */

/** The most letters that fit side by side on a phone. */
const ROW_LETTERS = 24;

/** @param {Declaration} rule @param {(value: string | boolean) => void} onChange */
function ruleField({ label, help: hint, choices, default: usual }, onChange) {
  if (typeof usual === "boolean")
    return switchField(label, { hint, onChange: (on) => onChange(Boolean(on)) });
  if (!choices.length) return textField(label, { hint, onChange });
  const fits = choices.length < 5 && choices.join("").length <= ROW_LETTERS;
  return (fits ? segmented : selectField)(label, worded(choices), { hint, onChange });
}

/** A rule's value as its field holds it. @param {Settings[string]} value */
const asText = (value) =>
  typeof value === "boolean" ? (value ? "1" : "") : String(value ?? "off");

class Picker {
  /** Changes that the library has not yet accepted. @type {Settings} */
  #changes = {};
  #turn = 0;

  /** @param {string} text @param {(name: string) => void} onPick */
  constructor(text, onPick) {
    this.text = text;
    this.onPick = onPick;
    this.notes = h("p", { class: "hint", role: "status" });
    this.shorthand = textField("Shorthand", {
      hint: "As players write it, such as “2D H17 DAS LS 6:5”.",
      onChange: (typed) => this.#start(typed),
    });
    this.presets = setup.presets.map((preset) => {
      const chip = button(preset.title, () => this.#start(preset.name), {
        class: "button chip",
        title: preset.shorthand,
        "aria-pressed": false,
      });
      return { ...preset, chip };
    });
    this.rules = setup.rules.map((rule) => {
      const field = ruleField(rule, (value) => {
        this.#changes[rule.name] = value;
        this.#read(field);
      });
      return { ...rule, field };
    });
    this.shorthand.set(text);
    this.#read(this.shorthand, false);
  }

  /** @param {string} text */
  #start(text) {
    this.#changes = {};
    this.#read(this.shorthand, true, text);
  }

  /** @param {Field} edited Where a refusal is shown. @param {boolean} [picks] */
  async #read(edited, picks = true, text = this.text) {
    const turn = ++this.#turn;
    const fields = [this.shorthand, ...this.rules.map((rule) => rule.field)];
    const game = await readGame(text, this.#changes).catch((/** @type {Error} */ error) => error);
    if (turn !== this.#turn) return;
    for (const field of fields) field.complain("");
    if (game instanceof Error) return edited.complain(game.message);
    [this.text, this.#changes] = [game.name, {}];
    this.#show(game);
    if (picks) this.onPick(game.name);
  }

  /** What is being typed stays as it is typed. @param {import("./rules.js").Game} game */
  #show({ name, shorthand, settings, notes = [] }) {
    /** @param {Field} field @param {string} value */
    const show = (field, value) =>
      field.element.querySelector("[type=text]:focus") || field.set(value);
    show(this.shorthand, shorthand);
    for (const rule of this.rules) show(rule.field, asText(settings[rule.name]));
    for (const preset of this.presets) preset.chip.ariaPressed = String(preset.name === name);
    this.notes.textContent = notes.join(" ");
  }

  /** @param {string} label @param {boolean} variant */
  chips(label, variant) {
    const chips = this.presets
      .filter((preset) => preset.variant === variant)
      .map((preset) => preset.chip);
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
  const sheet = openSheet(
    title,
    picker.chips("Blackjack", false),
    picker.chips("Variants", true),
    picker.shorthand.element,
    picker.notes,
    fold("Rule by rule", picker.form(false)),
    fold("House rules of the variants", picker.form(true)),
    h(
      "div",
      { class: "sheet-foot" },
      button("Done", () => sheet.close(), { kind: "primary" }),
    ),
  );
}

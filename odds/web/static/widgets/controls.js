// Labelled controls. Each has a place beside it for the library's message.

import { capitalised, h, icon, newId } from "./dom.js";

/**
 * @typedef {import("./dom.js").Children} Children
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {string} label
 * @property {() => string} get
 * @property {(value: string) => void} set
 * @property {(message: string) => void} complain An empty message clears it.
 * @property {() => void} [flush] Report what is being typed, without waiting for a pause.
 * @typedef {{hint?: Children, onChange?: (value: string) => void}} Options
 * @typedef {[value: string, label: string][]} Choices
 */

const TYPING_MS = 450;

/**
 * @param {Children} label @param {() => void} onclick
 * @param {{kind?: "primary" | "quiet", icon?: string} & import("./dom.js").Attributes} [options]
 */
export function button(label, onclick, { kind, icon: path, ...attributes } = {}) {
  const all = { type: "button", class: `button ${kind ?? ""}`, onclick, ...attributes };
  return h("button", all, path && icon(path), label);
}

/** The hint and the message under a control. @param {HTMLElement} control @param {Children} hint */
function notes(control, hint) {
  const help = h("p", { class: "hint", id: newId() }, hint);
  const problem = h("p", { class: "problem", id: newId(), role: "alert" });
  control.setAttribute("aria-describedby", `${help.id} ${problem.id}`);
  /** @param {string} message */
  function complain(message) {
    problem.textContent = message;
    control.ariaInvalid = message ? "true" : null;
    if (message) control.closest("details")?.setAttribute("open", "");
  }
  return { lines: [help, problem], complain };
}

/**
 * @param {string} label @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control @param {Children} hint
 * @returns {Field}
 */
export function labelled(label, control, hint) {
  control.id = newId();
  const { lines, complain } = notes(control, hint);
  const element = h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    lines,
  );
  return {
    element,
    label,
    complain,
    get: () => control.value,
    set: (value) => (control.value = value),
  };
}

/**
 * Reports its text when typing pauses, on Enter and on leaving. With `rows` it takes many lines.
 * @param {string} label
 * @param {Options & {suggestions?: string[]} & import("./dom.js").Attributes} [options]
 * @returns {Field}
 */
export function textField(label, { hint, onChange, suggestions = [], ...attributes } = {}) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = attributes.rows
    ? h("textarea", { ...plain, ...attributes })
    : h("input", { type: "text", ...plain, ...attributes });
  let timer = 0;
  function report() {
    const typed = timer;
    clearTimeout(timer);
    timer = 0;
    if (typed && input.isConnected) onChange?.(input.value.trim());
  }
  input.addEventListener("change", report);
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(report, TYPING_MS);
  });
  /** What is being typed is never overwritten. @param {string} value */
  function set(value) {
    if (!timer && input.value.trim() !== value) input.value = value;
  }
  const field = { ...labelled(label, input, hint), set, flush: report };
  if (suggestions.length) {
    const list = h(
      "datalist",
      { id: newId() },
      suggestions.map((value) => h("option", { value })),
    );
    input.setAttribute("list", list.id);
    field.element.append(list);
  }
  return field;
}

/** @param {string} label @param {Choices} choices @param {Options} [options] @returns {Field} */
export function selectField(label, choices, { hint, onChange } = {}) {
  const options = choices.map(([value, words]) => h("option", { value }, words));
  const select = h("select", { onchange: () => onChange?.(select.value) }, options);
  const other = h("option");
  /** A link may hold a value that is not on the list. @param {string} value */
  function set(value) {
    other.remove();
    if (!choices.some(([each]) => each === value))
      select.append(Object.assign(other, { value, text: value }));
    select.value = value;
  }
  return { ...labelled(label, select, hint), set };
}

/** A switch, whose value is "1" or "". @param {string} label @param {Options} [options] @returns {Field} */
export function switchField(label, { hint, onChange } = {}) {
  const get = () => (input.checked ? "1" : "");
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "checkbox", role: "switch", onchange: () => onChange?.(get()) });
  const field = labelled(label, input, hint);
  field.element.classList.add("switch");
  return { ...field, get, set: (value) => (input.checked = Boolean(value)) };
}

/** A few choices, all in view. @param {string} label @param {Choices} choices @param {Options} [options] @returns {Field} */
export function segmented(label, choices, { hint, onChange } = {}) {
  const name = newId();
  const radios = choices.map(([value]) =>
    h("input", { type: "radio", name, value, onchange: () => onChange?.(value) }),
  );
  const group = h(
    "div",
    { class: "segments", role: "radiogroup", "aria-labelledby": name },
    choices.map(([, words], at) => h("label", {}, radios[at], h("span", {}, words))),
  );
  const { lines, complain } = notes(group, hint);
  return {
    element: h(
      "div",
      { class: "field" },
      h("span", { class: "label", id: name }, label),
      group,
      lines,
    ),
    label,
    complain,
    get: () => radios.find((radio) => radio.checked)?.value ?? "",
    set: (value) => radios.forEach((radio) => (radio.checked = radio.value === value)),
  };
}

/** A part that opens on request. @param {Children} summary @param {Children[]} children */
export function fold(summary, ...children) {
  return h(
    "details",
    { class: "fold" },
    h("summary", {}, summary),
    h("div", { class: "stack" }, ...children),
  );
}

/** Choices that are the library's own words. @param {string[]} values @returns {Choices} */
export const worded = (values) =>
  values.map((value) => [value, capitalised(value.replace(/-(?=[a-z])/g, " "))]);

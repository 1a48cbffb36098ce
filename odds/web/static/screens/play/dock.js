// The controls under the thumb: a bet, a choice of plays, or a number.

import { button } from "../../widgets/controls.js";
import { capitalised, fill, guarded, h, icon, ICONS } from "../../widgets/dom.js";
import { chip, DENOMINATIONS } from "./chips.js";

/** @typedef {import("../../widgets/dom.js").Children} Children */

const LARGE = ["hit", "stand"];
const KEYPAD = [..."12345-67890."];

/** @param {Children} label @param {string} key @param {() => void} onclick @param {object} [more] */
export function keyed(label, key, onclick, more = {}) {
  const cap = h("kbd", { "aria-hidden": true }, key === "Enter" ? "↵" : key);
  return button([h("span", {}, label), cap], onclick, { "aria-keyshortcuts": key, ...more });
}

/** @param {Children[]} children */
const line = (...children) => h("div", { class: "line" }, ...children);

export class Dock {
  element = h("div", { class: "dock", role: "group", "aria-label": "Your move", tabindex: -1 });
  #mode = "";

  constructor() {
    // A button that was clicked, not reached by keyboard, must not keep Enter for itself.
    this.element.addEventListener("click", ({ detail, target }) => {
      if (detail && /** @type {Element} */ (target).closest("button"))
        this.element.focus({ preventScroll: true });
    });
  }

  /**
   * The same `mode` is not drawn twice, so what is being typed stays.
   * @param {string} mode Its first word is its kind. @param {() => Children[]} parts
   */
  show(mode, parts) {
    if (mode === this.#mode) return;
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    const [was, kind] = [this.#mode, mode].map((words) => words.split(" ")[0]);
    this.#mode = mode;
    fill(this.element, guarded(h("div", { class: `lines ${kind}` }, ...parts())));
    if (!focused) return;
    const buttons = [...this.element.querySelectorAll("button")];
    const same =
      was === "choices" && buttons.find((each) => each.textContent === focused.textContent);
    (same || this.element).focus({ preventScroll: true });
  }

  /** @param {string} words @param {Children} [action] */
  wait(words, action) {
    this.show(`idle ${words}`, () => [h("p", {}, words), action && line(action)]);
  }

  /** @param {string} key @param {import("./felt.js").Asking} asking @param {(choice: string) => void} choose */
  choices(key, { choices, free = [] }, choose) {
    const made = (/** @type {import("./felt.js").Choice} */ { choice, key }) => {
      const label = capitalised(free.includes(choice) ? `free ${choice}` : choice);
      return keyed(label, key, () => choose(choice), { "data-play": choice });
    };
    const large = LARGE.flatMap((name) => choices.filter(({ choice }) => choice === name));
    const rest = choices.filter((each) => !large.includes(each));
    const rows = large.length ? [rest, large] : [[], rest];
    this.show(`choices ${key}`, () => rows.map((row) => line(row.map(made))));
  }

  /**
   * @param {string} key @param {import("./felt.js").Betting} betting
   * @param {(bet: string, hands: number) => void} deal @param {string} [verb]
   */
  bet(key, betting, deal, verb = "Deal") {
    this.show(`bet ${key} ${betting.most.length}`, () => [betForm(betting, deal, verb)]);
  }

  /** @param {string} key @param {string} label @param {(told: string) => void} tell */
  number(key, label, tell) {
    this.show(`number ${key}`, () => [numberForm(label, tell)]);
  }
}

/** @param {() => void} submit @param {Children[]} children */
function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit }, ...children);
}

/** @param {import("./felt.js").Betting} betting @param {(bet: string, hands: number) => void} deal @param {string} verb */
function betForm({ bet, hands, most, bets_a_seat }, deal, verb) {
  const input = h("input", {
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    onfocus: () => input.select(),
  });
  const count = h("b");
  // The first chip starts a new bet, and later ones add to it.
  let building = false;

  /** @param {number} amount @param {string} [text] */
  function put(amount, text = String(Math.round(100 * amount) / 100)) {
    input.value = amount > most[hands - 1].value ? most[hands - 1].text : text;
    count.textContent = String(hands * bets_a_seat);
  }
  const typed = () => Number(input.value.replaceAll(",", "")) || 0;
  /** @param {number} worth */
  function add(worth) {
    put((building ? typed() : 0) + worth);
    building = true;
  }
  function moreHands() {
    hands = (hands % most.length) + 1;
    put(typed(), input.value);
  }

  put(bet.value, bet.text);
  const chips = DENOMINATIONS.map((worth) => {
    const attributes = { type: "button", class: "chip-button", "aria-label": `Chip of ${worth}` };
    const disabled = worth > most[0].value;
    return h(
      "button",
      { ...attributes, disabled, onclick: () => add(worth) },
      chip(String(worth), String(worth)),
    );
  });
  const again = button(
    icon(ICONS.undo),
    () => {
      building = false;
      put(bet.value, bet.text);
    },
    { class: "button quiet round", "aria-label": "Back to the last bet" },
  );
  return form(
    () => deal(input.value, hands),
    line(chips, again),
    line(
      h("label", { class: "amount" }, h("small", {}, "Bet"), input),
      button([h("small", {}, "Hands"), " ", count], moreHands, {
        class: "button amount",
        disabled: most.length < 2,
      }),
      keyed(verb, "Enter", () => {}, { kind: "primary", type: "submit" }),
    ),
  );
}

/** Phones' own number keyboards may have no minus. @param {string} label @param {(told: string) => void} tell */
function numberForm(label, tell) {
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "text",
    inputmode: "none",
    autocomplete: "off",
    oninput: () => put(input.value),
  });
  const check = keyed("Check", "Enter", () => {}, {
    kind: "primary",
    type: "submit",
    disabled: true,
  });
  /** There is nothing to check without a number. @param {string} text */
  function put(text) {
    if (input.value !== text) input.value = text;
    check.disabled = !/\d/.test(text);
  }
  /** @param {string} key */
  function press(key) {
    const { value } = input;
    put(key !== "-" ? value + key : value.startsWith("-") ? value.slice(1) : `-${value}`);
  }
  const keys = KEYPAD.map((key) => {
    const name = { "-": "Minus", ".": "Point" }[key];
    return button(key.replace("-", "−"), () => press(key), {
      "aria-keyshortcuts": key,
      "aria-label": name,
    });
  });
  const erase = button(icon(ICONS.undo), () => put(input.value.slice(0, -1)), {
    class: "button quiet round",
    "aria-label": "Erase",
    "aria-keyshortcuts": "backspace",
  });
  return form(
    () => tell(input.value),
    h("div", { class: "number-keys" }, keys),
    line(h("label", { class: "amount wide" }, h("small", {}, label), input), erase, check),
  );
}

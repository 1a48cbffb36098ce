// The Chances screen: common questions about a round, and menus to change them.

import { setup } from "../../engine/setup.js";
import { current, go, link } from "../../shell/address.js";
import { gameIn } from "../../shell/rules.js";
import { button, fold, selectField, textField, worded } from "../../widgets/controls.js";
import { capitalised, fill, guarded, h } from "../../widgets/dom.js";
import { Form, rulesIn } from "../../widgets/form.js";
import { Givens } from "../../widgets/givens.js";
import { Slot } from "../../widgets/slot.js";
import { uploadField } from "../../widgets/upload.js";
import { chanceAnswer } from "./answer.js";
import { EventField } from "./event.js";

/** @typedef {import("../../widgets/controls.js").Choices} Choices */

const WIDE = matchMedia("(width >= 56rem)");
const NOTHING_ASKED = "Choose what happens, a bar chart or an average.";
const NOTHING_TO_COUNT = "Choose what happens, to count it over many rounds.";
/** @type {Choices} */
const COUNTED = [
  ["", "As the question needs"],
  ["hand", "Each hand of a split"],
];

/** @param {string} none @param {typeof setup.facts} facts @returns {Choices} */
const factChoices = (none, facts) => [
  ["", none],
  ...facts.map(
    ({ name, words, denial }) =>
      /** @type {Choices[0]} */ ([name, denial ? `Whether ${words}` : capitalised(words)]),
  ),
];

/** One fact or two, with a comma between. @type {import("../../widgets/form.js").Maker} */
function byField(onChange) {
  const get = () => [...new Set([first.get(), second.get()])].filter(Boolean).join();
  const [first, second] = ["A bar for each", "And within that, for each"].map((label) =>
    selectField(label, factChoices("Nothing", setup.facts), { onChange: () => onChange(get()) }),
  );
  /** @param {string} value */
  function set(value) {
    const [one, ...rest] = value.split(",");
    first.set(one);
    second.set(rest.join());
    second.element.hidden = !value;
    for (const option of second.element.querySelectorAll("option"))
      option.disabled = option.value === one;
  }
  const element = h("div", { class: "stack" }, first.element, second.element);
  return { ...first, element, get, set };
}

class ChancesScreen {
  #form = new Form();
  #givens = new Givens();
  #slot = new Slot(this.#form.fields, { fresh: true });
  #events = [
    this.#event("event", "The chance that", "Choose what happens…"),
    this.#event("given", "Given that", "No condition"),
  ];
  #common = h("ul", { class: "questions" });
  #runs = h(
    "div",
    { class: "field", role: "group", "aria-label": "Over many rounds" },
    h("p", { class: "hint" }, "Over many rounds, how many times does it happen?"),
    h(
      "div",
      { class: "pairs threes" },
      this.#count("rounds", "Rounds"),
      this.#count("streak", "In a row"),
      this.#count("at_least", "At least"),
    ),
  );
  #summary = h("span");
  #menus = fold(
    this.#summary,
    this.#events.map((field) => field.element),
    this.#form.add("by", byField),
    this.#runs,
    this.#choice(
      "mean",
      "The average of",
      factChoices(
        "Nothing",
        setup.facts.filter(({ kind }) => kind === "number"),
      ),
    ),
    this.#choice("strategy", "How you play", worded(setup.strategies), "optimal"),
    this.#choice("per", "What is counted", COUNTED),
    button("See the answer", () => this.#shut(), { class: "button primary narrow-only" }),
  );
  #answer = h("div", { class: "stack answer" }, this.#givens.element, this.#slot.element);
  #heading = h("h1");
  #lead = h("p", {}, "Pick a question, then change it as you like.");

  /** @param {HTMLElement} root */
  constructor(root) {
    const common = h(
      "section",
      { class: "panel stack" },
      h("h2", {}, "Common questions"),
      this.#common,
      uploadField("Or check your own table", "", root, (table) =>
        location.assign(link("check", { table })),
      ).element,
    );
    this.#menus.open = WIDE.matches;
    this.#common.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLAnchorElement) this.#shut();
    });
    root.append(
      h("div", { class: "heading" }, this.#heading, this.#lead),
      h(
        "div",
        { class: "columns" },
        this.#menus,
        h("div", { class: "stack" }, this.#answer, common),
      ),
    );
  }

  /** On a phone, open menus push the answer out of sight. */
  #shut() {
    guarded(document.body);
    this.#menus.open &&= WIDE.matches;
    this.#menus.querySelector("summary")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {string} key @param {string} label @param {string} none */
  #event(key, label, none) {
    const field = new EventField(label, none, (text) => go({ [key]: text }));
    this.#form.add(key, () => field);
    return field;
  }

  /** @param {string} key @param {string} label */
  #count(key, label) {
    return this.#form.add(key, (onChange) => textField(label, { onChange, inputmode: "numeric" }));
  }

  /** @param {string} key @param {string} label @param {Choices} choices @param {string} [usual] */
  #choice(key, label, choices, usual) {
    return this.#form.add(key, (onChange) => selectField(label, choices, { onChange }), usual);
  }

  /** The common question that is being asked, if one is. @param {Record<string, string>} asked */
  #showCommon(asked) {
    const inOrder = (/** @type {object} */ values) => String(Object.entries(values).sort());
    const all = Object.entries(setup.questions);
    const [open] =
      all.find(
        ([, values]) => inOrder({ ...values, strategy: asked.strategy }) === inOrder(asked),
      ) ?? [];
    const links = all.map(([words, values]) => {
      const href = link("chances", { ...values, strategy: current().params.get("strategy") });
      return h("li", {}, h("a", { href, "aria-current": words === open ? "true" : null }, words));
    });
    fill(this.#common, links);
    return open;
  }

  /** @param {URLSearchParams} params */
  update(params) {
    const game = gameIn(params, () => this.#common.isConnected && this.update(current().params));
    for (const field of this.#events) field.values.dealer_total = game.dealer_totals;
    const asked = this.#form.read(params);
    const run = asked.rounds || asked.streak || asked.at_least;
    const ready = asked.event || (!run && (asked.mean || asked.by));
    const started = Object.keys(asked).length > 1;
    this.#heading.textContent = this.#showCommon(asked) ?? "What are the chances?";
    this.#summary.textContent = started ? "Change the question" : "Make your own question";
    [this.#lead.hidden, this.#answer.hidden] = [started, !started];
    this.#givens.show(
      this.#form.folded(params).filter(([, [key]]) => ["strategy", "per"].includes(key)),
    );
    const question = { ask: "chance", ...rulesIn(params), ...asked };
    if (ready) this.#slot.show(question, async (ask) => chanceAnswer(await ask(question)));
    else this.#slot.put(h("p", { class: "empty" }, run ? NOTHING_TO_COUNT : NOTHING_ASKED));
  }

  leave = () => this.#slot.put();
}

/** @param {HTMLElement} root */
export const mount = (root) => new ChancesScreen(root);

// An event, made from menus. It is kept in the library's own notation, which no one has to see.

import { setup } from "../../engine/setup.js";
import { face } from "../../widgets/card.js";
import { button, segmented, selectField } from "../../widgets/controls.js";
import { capitalised, fill, h, icon, ICONS, newId, steadied } from "../../widgets/dom.js";

/**
 * @typedef {import("../../widgets/controls.js").Choices} Choices
 * @typedef {import("../../engine/setup.js").Fact} Fact
 * @typedef {[subject: string, sign?: string, value?: string]} Clause
 */

/** @type {Choices} */
const SIGNS = [
  ["==", "is"],
  ["!=", "is not"],
  [">=", "is at least"],
  ["<=", "is at most"],
];
/** A net result can be any number. These are the usual ones. */
const NETS = "-8 -6 -5 -4 -3 -2 -1 -0.5 0 1 1.2 1.5 2 3 4 5 6 8".split(" ");
/** @type {Choices} */
const SUBJECTS = setup.facts.flatMap(({ name, words, denial }) => {
  /** @type {Choices} */
  const both = [
    [name, capitalised(denial ? words : `${words}…`)],
    [`not ${name}`, capitalised(denial)],
  ];
  return both.slice(0, denial ? 2 : 1);
});

/** The fact, if it is one that is compared with a value. @param {string} subject */
const compared = (subject) => setup.facts.find(({ name, denial }) => name === subject && !denial);

/** @param {Fact} fact @param {string} value */
export const valueInWords = ({ kind, words, denial }, value) =>
  denial
    ? capitalised(value === "true" ? words : denial)
    : kind === "card"
      ? face(value)
      : capitalised(value.replace("-", "−"));

/** @param {string} text @returns {Clause | undefined} */
function clauseOf(text) {
  const [, name, sign, value] = /^(\w+) ([=!<>]=) ([\w.-]+)$/.exec(text) ?? [];
  if (compared(name)) return [name, sign, value];
  if (!compared(text) && SUBJECTS.some(([subject]) => subject === text)) return [text];
}

/** The joint and the clauses, unless a link holds more than menus can say. @param {string} text */
function parsed(text) {
  const joint = text.includes(" or ") ? "or" : "and";
  const clauses = text ? text.split(` ${joint} `).map(clauseOf) : [];
  return clauses.every((clause) => clause !== undefined) ? { joint, clauses } : undefined;
}

/** A menu that only a screen reader needs the label of. @type {typeof selectField} */
function menu(label, choices, options) {
  const field = selectField(label, choices, options);
  field.element.querySelector("label")?.classList.add("unseen");
  return field;
}

export class EventField {
  /** The values that this game gives a fact, where they depend on it. @type {Record<string, string[]>} */
  values = { net: NETS };
  #text = "";
  #rows = h("div", { class: "clauses" });
  #problem = h("p", { class: "problem", role: "alert" });

  /** @param {string} label @param {string} none What the empty menu says. @param {(text: string) => void} onChange */
  constructor(label, none, onChange) {
    this.label = label;
    this.none = none;
    this.onChange = onChange;
    const id = newId();
    this.element = h(
      "div",
      { class: "field", role: "group", "aria-labelledby": id },
      h("span", { class: "label", id }, label),
      this.#rows,
      this.#problem,
    );
  }

  get = () => this.#text;

  /** @param {string} message */
  complain = (message) => {
    this.#problem.textContent = message;
    if (message) this.element.closest("details")?.setAttribute("open", "");
  };

  /** The menus are drawn afresh, and the focus stays in its place. @param {string} text */
  set = (text) => {
    const controls = () => [...this.#rows.querySelectorAll("select, input, button")];
    const focused = controls().findIndex((each) => each === document.activeElement);
    const { joint, clauses } = parsed((this.#text = text)) ?? {};
    fill(this.#rows, joint && clauses ? this.#menus(joint, clauses) : this.#asWritten(text));
    const next = controls().at(Math.min(focused, controls().length - 1));
    if (focused >= 0 && next instanceof HTMLElement) next.focus({ preventScroll: true });
  };

  /** @param {string} text */
  #asWritten(text) {
    const remove = this.#remover(text, () => this.onChange(""));
    return h("div", { class: "clause" }, h("code", {}, text), remove);
  }

  /** @param {string} name @param {() => void} remove */
  #remover(name, remove) {
    const looks = { class: "button quiet round", "aria-label": `Remove: ${name}` };
    return button(icon(ICONS.close), steadied(remove), looks);
  }

  /** @param {Fact} fact */
  #valuesOf = (fact) => this.values[fact.name] ?? fact.values;

  /** @param {string} subject @returns {Clause} */
  #started(subject) {
    const fact = compared(subject);
    const values = fact ? this.#valuesOf(fact) : [];
    const usual = ["20", "T", "2", "hit"].find((value) => values.includes(value));
    return fact ? [subject, "==", usual ?? values[0]] : [subject];
  }

  /** @param {string} joint @param {Clause[]} clauses */
  #menus(joint, clauses) {
    /** @param {Clause[]} all */
    const report = (all, word = joint) =>
      this.onChange(all.map((clause) => clause.join(" ")).join(` ${word} `));
    const rows = clauses.map((clause, at) =>
      this.#row(`${this.label}, part ${at + 1}`, clause, (...now) =>
        report([...clauses.slice(0, at), ...now, ...clauses.slice(at + 1)]),
      ),
    );
    const more = menu(
      `${this.label}: add a part`,
      [["", clauses.length ? "Add another…" : this.none], ...SUBJECTS],
      { onChange: (subject) => report([...clauses, this.#started(subject)]) },
    );
    more.element.classList.add("another");
    const joints = segmented(
      "How the parts join",
      [
        ["and", "All of these"],
        ["or", "Any of these"],
      ],
      { onChange: (word) => report(clauses, word) },
    );
    joints.set(joint);
    joints.element.querySelector(".label")?.classList.add("unseen");
    return [...rows, more.element, clauses.length > 1 && joints.element];
  }

  /** @param {string} name @param {Clause} clause @param {(...now: Clause[]) => void} replace */
  #row(name, [subject, sign, value], replace) {
    const fact = compared(subject);
    /** @param {string} label @param {Choices} choices @param {string | undefined} chosen @param {(choice: string) => Clause} changed */
    const choose = (label, choices, chosen, changed) => {
      const field = menu(label, choices, { onChange: (choice) => replace(changed(choice)) });
      field.set(chosen ?? "");
      return field.element;
    };
    const comparison = fact && [
      choose(`${name}: how`, SIGNS.slice(0, fact.kind === "play" ? 2 : 4), sign, (now) => [
        subject,
        now,
        value,
      ]),
      choose(
        `${name}: value`,
        this.#valuesOf(fact).map((each) => [each, valueInWords(fact, each)]),
        value,
        (now) => [subject, sign, now],
      ),
    ];
    return h(
      "div",
      { class: "clause" },
      choose(name, SUBJECTS, subject, (now) => this.#started(now)),
      this.#remover(name, () => replace()),
      comparison && h("div", { class: "pairs" }, comparison),
    );
  }
}

// What the coach says, between the table and the buttons.

import { link } from "../../shell/address.js";
import { tens } from "../../widgets/card.js";
import { figure } from "../../widgets/figure.js";
import { capitalised, fill, h, icon } from "../../widgets/dom.js";
import { plays } from "../../widgets/plays.js";
import { openSheet } from "../../widgets/sheet.js";
import { Slot } from "../../widgets/slot.js";
import { working as workingOf } from "../hand/answer.js";

/**
 * @typedef {import("../../widgets/dom.js").Children} Children
 * @typedef {import("../../shell/address.js").Changes} Working
 * @typedef {(working: Working) => HTMLElement} Why
 * @typedef {{right: boolean, said: string, working?: Working}} Mark
 * @typedef {Mark & {cost: number, place: string[], name: string}} Verdict
 * @typedef {import("../../widgets/figure.js").Figure & {choice: string}} Value
 * @typedef {{values: Value[], which?: string, lesson?: {choice: string, reason: string} | null, working?: Working}} Hint
 */

const TICK = "m5 12.5 4.5 4.5L19 7.5";
const ALERT = "M12 6v8m0 4v.01";

/** @param {Working} working */
const linked = (working) => h("a", { href: link("hand", { ...working, working: true }) }, "Why");

/** @param {Working | undefined} working */
const why = (working, shown = /** @type {Why} */ (linked)) => working && [" ", shown(working)];

/** The working in a sheet, for a table that must not be left. @param {string} rules @returns {Why} */
export const whyInSheet = (rules) => (given) => {
  const { hand, other, dealer, ...rest } = given;
  const question = {
    ask: "advise",
    rules,
    hand: other ? `${hand} and ${other}` : hand,
    upcard: dealer,
    ...rest,
  };
  function open() {
    const slot = new Slot();
    openSheet("Why", slot.element);
    slot.show(question, async (ask) => [
      ...plays(await ask(question)),
      ...(await workingOf(ask, question)),
    ]);
  }
  return h(
    "button",
    { type: "button", class: "term", "aria-haspopup": "dialog", onclick: open },
    "Why",
  );
};

/** @param {Mark} mark @param {Why} [shown] */
export function marked({ right, said, working }, shown) {
  return h(
    "p",
    { class: `mark ${right ? "right" : "wrong"}` },
    icon(right ? TICK : ALERT),
    h("span", {}, said.replaceAll(/(?<=\s)-(?=\d)/g, "−"), !right && why(working, shown)),
  );
}

/** @param {Verdict[]} slips */
export function recent(slips) {
  const each = (/** @type {Verdict} */ { place, said, working }) =>
    h("li", {}, h("b", {}, `${capitalised(tens(place.join(" against ")))}. `), said, why(working));
  return (
    slips.length > 0 && [
      h("h3", {}, "Latest mistakes"),
      h("ul", { class: "slips" }, slips.map(each)),
    ]
  );
}

/** @param {Hint} hint */
export function hinted({ values, which, lesson, working }) {
  if (!values.length) return h("p", { class: "hint" }, "Too few cards are left to tell.");
  const each = (/** @type {Value} */ value) =>
    h(
      "li",
      {},
      capitalised(value.choice),
      " ",
      figure(value, { name: `The EV of “${value.choice}”, in bets` }),
    );
  return [
    which && h("p", {}, `${which}:`),
    lesson && h("p", {}, `The play is ${lesson.choice}. ${lesson.reason}`),
    h(
      "ul",
      { class: "values", "aria-label": "What each play wins on average, in bets" },
      values.map(each),
      working && h("li", {}, why(working)),
    ),
  ];
}

export class Coach {
  #words = h("div", { class: "speech", "aria-live": "polite" });
  #beside = h("div");
  element = h(
    "div",
    { class: "coach", role: "group", "aria-label": "Coach" },
    this.#words,
    this.#beside,
  );

  /** @param {Children} words @param {Children} [beside] */
  say(words, beside) {
    fill(this.#words, words);
    fill(this.#beside, beside);
  }

  /** @param {string} message */
  complain(message) {
    fill(this.#words, h("p", { class: "problem", role: "alert" }, message));
  }
}

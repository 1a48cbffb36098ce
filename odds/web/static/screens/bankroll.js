// The Bankroll screen: the chance of ruin, and the range of luck over time.

import { setup } from "../engine/setup.js";
import { fold, selectField, textField, worded } from "../widgets/controls.js";
import { h } from "../widgets/dom.js";
import { figure, PERCENT, stat } from "../widgets/figure.js";
import { Form, rulesIn } from "../widgets/form.js";
import { Givens } from "../widgets/givens.js";
import { luck } from "../widgets/luck.js";
import { paragraph, paragraphsOf, smallPrint, table, tablesOf } from "../widgets/report.js";
import { Slot } from "../widgets/slot.js";
import { term } from "../widgets/terms.js";

/** @typedef {import("../widgets/report.js").Answer} Answer */

const inexact = "every path that the money can take is followed, but in floating point";

/** @param {Answer} answer */
function headline({ data, title }) {
  const chance = (/** @type {string} */ key, /** @type {string} */ name) =>
    figure(data[key], { ...PERCENT, name, inexact });
  const result =
    data.expected_result &&
    figure(data.expected_result, { places: 2, signed: true, name: "The average result", inexact });
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, title),
    h(
      "div",
      { class: "stats" },
      stat(["Chance of ", term("ruin")], chance("ruin", "The chance of ruin")),
      data.goal && stat("Reach the goal", chance("goal", "The chance of reaching the goal")),
      stat("Finish ahead", chance("ahead", "The chance of finishing ahead")),
      result && stat("Average result", result),
    ),
  );
}

/** @param {Form} form */
function controls(form) {
  /** @param {string} key @param {string} label @param {string} [usual] @param {string} [placeholder] */
  const amount = (key, label, usual, placeholder = usual) =>
    form.add(
      key,
      (onChange) => textField(label, { onChange, placeholder, inputmode: "decimal" }),
      usual,
    );
  /** @param {string} key @param {string} label @param {string[]} choices @param {string} usual */
  const choice = (key, label, choices, usual) =>
    form.add(key, (onChange) => selectField(label, worded(choices), { onChange }), usual);
  const money = [
    amount("bankroll", "Bankroll", "100"),
    amount("bet", "Bet", "2"),
    amount("rounds", "Rounds", "1000"),
    amount("goal", "Stop on reaching", "", "No goal"),
  ];
  const manner = fold(
    "How you bet and play",
    choice("progression", "Betting system", setup.progressions, "flat"),
    amount("table_max", "Table maximum", "", "100 bets"),
    choice("strategy", "Strategy", setup.strategies, "optimal"),
  );
  return h("div", { class: "stack" }, h("div", { class: "panel pairs" }, money), manner);
}

/** @param {HTMLElement} root */
export function mount(root) {
  const [form, givens] = [new Form(), new Givens()];
  const slot = new Slot(form.fields);
  root.append(
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Will the money last?"),
      h("p", {}, "What luck and the edge do to a bankroll."),
    ),
    h(
      "div",
      { class: "columns" },
      controls(form),
      h("div", { class: "stack" }, givens.element, slot.element),
    ),
  );
  return {
    /** @param {URLSearchParams} params */
    update(params) {
      const question = { ask: "risk", history: true, ...rulesIn(params), ...form.read(params) };
      givens.show(form.folded(params));
      slot.show(question, async (ask) => {
        /** @type {Answer} */
        const answer = await ask(question);
        const remarks = h(
          "div",
          { class: "stack remarks hint" },
          paragraphsOf(answer).map(paragraph),
        );
        return [
          headline(answer),
          luck(answer.data.history, answer.data.bankroll.value, "rounds"),
          h(
            "section",
            { class: "panel stack" },
            table(tablesOf(answer)[0], { title: "At the end", inexact }),
            remarks,
          ),
          smallPrint(answer),
        ];
      });
    },
    leave: () => slot.put(),
  };
}

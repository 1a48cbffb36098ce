// “Was I unlucky?”: a record of results, against what a fair game does.

import { Refusal } from "../../engine/ask.js";
import { setup } from "../../engine/setup.js";
import { segmented, selectField, textField, worded } from "../../widgets/controls.js";
import { capitalised, h } from "../../widgets/dom.js";
import { Form, rulesIn } from "../../widgets/form.js";
import { paragraph, smallPrint, table, tablesOf } from "../../widgets/report.js";
import { Slot } from "../../widgets/slot.js";
import { remarksOf, whyInexact } from "./answer.js";

/** @typedef {import("../../widgets/report.js").Answer} Answer */

/** A result is called luck if fewer sessions than this go as far. */
const UNUSUAL = 0.1;

/** @param {Answer} answer */
function verdict({ data: { agrees, as_bad, as_good, as_far_off } }) {
  if (!agrees) return "Luck alone hardly explains it";
  if (as_bad?.value < UNUSUAL) return "Unlucky, but a fair game does that";
  if (as_good?.value < UNUSUAL) return "Lucky, but a fair game does that";
  return as_far_off?.value < UNUSUAL ? "Unusual, but a fair game does that" : "An ordinary session";
}

/** @param {Answer} answer @param {boolean} inBets Whether an amount came with no bet. */
function judged(answer, inBets) {
  const [[said, ...remarks], [figures]] = [remarksOf(answer), tablesOf(answer)];
  const rows = figures.rows.map(([name, ...rest]) => [
    name === "net" ? "Result, in bets" : capitalised(String(name)),
    ...rest,
  ]);
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, verdict(answer)),
    h("div", { class: "lead" }, paragraph(said)),
    inBets &&
      h("p", {}, "That takes your amount as a number of bets. If it is money, give the bet."),
    table({ ...figures, rows }, { title: "Your record", inexact: whyInexact(answer) }),
    h("div", { class: "stack remarks hint" }, remarks.map(paragraph)),
    smallPrint(answer),
  );
}

/** @param {Form} form */
function controls(form) {
  /** @param {string} key @param {string} label @param {string} [placeholder] */
  const number = (key, label, inputmode = "numeric", placeholder) =>
    form.add(key, (onChange) => textField(label, { onChange, inputmode, placeholder }));
  /** A phone's keys for numbers have no minus. @type {import("../../widgets/controls.js").Choices} */
  const ends = [
    ["down", "Down"],
    ["up", "Up"],
  ];
  return h(
    "div",
    { class: "panel stack" },
    h(
      "div",
      { class: "pairs" },
      form.add("ended", (onChange) => segmented("I ended", ends, { onChange }), "down"),
      number("net", "By this much", "decimal"),
      number("bet", "Bet on each round", "decimal", "1"),
      number("rounds", "Rounds played"),
    ),
    h("p", { class: "hint" }, "Or, if you counted them:"),
    h(
      "div",
      { class: "pairs threes" },
      number("wins", "Wins"),
      number("pushes", "Pushes"),
      number("losses", "Losses"),
    ),
    form.add(
      "strategy",
      (onChange) => selectField("How I played", worded(setup.strategies), { onChange }),
      "optimal",
    ),
  );
}

/** @param {HTMLElement} root */
export function mount(root) {
  const form = new Form();
  const slot = new Slot(form.fields, { fresh: true });
  root.append(
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Was I unlucky?"),
      h("p", {}, "Your results, against those of a fair game."),
    ),
    h("div", { class: "columns" }, controls(form), slot.element),
  );
  return {
    /** @param {URLSearchParams} params */
    update(params) {
      const { ended, net, ...record } = form.read(params);
      const counts = [record.wins, record.pushes, record.losses].filter(Boolean).length;
      const enough = record.rounds ? net || counts : counts > (net ? 2 : 1);
      const [sign, other] = ended === "up" ? ["+", /^[$€£\s]*[-−–]/] : ["-", /^[$€£\s]*\+/];
      const signed = net?.replace(/^[-−–+$€£\s]*(?=[\d.])/, sign);
      const question = { ask: "check", ...rulesIn(params), ...record, net: signed };
      const needed =
        net || counts
          ? "Now give the rounds played."
          : "Give how you ended and the rounds played, or your wins and losses.";
      if (!enough) return slot.put(h("p", { class: "empty" }, needed));
      slot.show({ ...question, net, ended }, async (ask) => {
        if (other.test(net))
          throw new Refusal("This sign disagrees with “I ended”: change one of them.", "net");
        return judged(await ask(question), Boolean(net && !record.bet));
      });
    },
    leave: () => slot.put(),
  };
}

// The Count screen: a counter's plan, which follows its bets and bankroll, and its index card.

import { setup } from "../../engine/setup.js";
import { current } from "../../shell/address.js";
import { gameIn } from "../../shell/rules.js";
import { chartPanel } from "../../widgets/chart.js";
import { fold, selectField, textField } from "../../widgets/controls.js";
import { fill, h } from "../../widgets/dom.js";
import { figure, PERCENT, stat } from "../../widgets/figure.js";
import { Form, rulesIn } from "../../widgets/form.js";
import { Givens } from "../../widgets/givens.js";
import { luck } from "../../widgets/luck.js";
import { paragraph, paragraphsOf, smallPrint, table, tablesOf } from "../../widgets/report.js";
import { relabelled, Slot } from "../../widgets/slot.js";
import { term } from "../../widgets/terms.js";
import { Sliders } from "./sliders.js";

/**
 * @typedef {import("../../widgets/report.js").Answer} Answer
 * @typedef {import("../../widgets/controls.js").Choices} Choices
 */

const inexact = "it is an estimate from a model of the dealt shoe";
/** @type {Choices} */
const INDEX_SETS = [
  ["i18", "The Illustrious 18"],
  ["i18+fab4", "Illustrious 18 and Fab 4"],
  ["all", "Every one"],
  ["none", "None"],
];
const USUAL_PENETRATION = "75%";
/** These size the bets or say what a count means, so a change to one gives up the player's own. */
const SIZING = ["min_bet", "max_bet", "kelly", "ruin", "system"];

/** @param {string} key */
const alsoChanged = (key) => (SIZING.includes(key) ? { spread: null } : {});

/** @param {Form} form */
function controls(form) {
  /** @param {string} key @param {string} label @param {string} usual @param {import("../../widgets/dom.js").Attributes} [more] */
  const amount = (key, label, usual, more) =>
    form.add(
      key,
      (onChange) =>
        textField(label, { onChange, placeholder: usual, inputmode: "decimal", ...more }),
      usual,
      alsoChanged(key),
    );
  /** @param {string} key @param {string} label @param {Choices} choices */
  const choice = (key, label, choices) =>
    form.add(
      key,
      (onChange) => selectField(label, choices, { onChange }),
      choices[0][0],
      alsoChanged(key),
    );
  const main = [
    amount("bankroll", "Bankroll", "10000"),
    amount("penetration", "Shoe dealt", USUAL_PENETRATION, {
      inputmode: "text",
      placeholder: null,
    }),
    amount("min_bet", "Smallest bet", "15"),
    amount("max_bet", "Largest bet", "180"),
  ];
  const count = fold(
    "Your count",
    choice(
      "system",
      "System",
      setup.systems.map((name) => [name, name]),
    ),
    choice("indices", "Index plays", INDEX_SETS),
    h(
      "p",
      { class: "hint" },
      "An ",
      term("index"),
      " play leaves the chart when the count calls for it. The named sets are the usual ones to learn first.",
    ),
  );
  const trip = [
    amount("hours", "Hours", "20"),
    amount("rounds_per_hour", "Rounds an hour", "100"),
    amount("hands", "Hands at once", "1"),
    amount("others", "Other players", "0"),
    amount("kelly", "Share of Kelly", "", {
      placeholder: "1",
      hint: ["Less than full ", term("Kelly"), " is safer."],
    }),
    amount("ruin", "Most risk of ruin", "", {
      placeholder: "Any",
      inputmode: "text",
      hint: "Such as 5%.",
    }),
    amount("enter_at", "Sit down at count", "", { placeholder: "Any", inputmode: "text" }),
    amount("leave_at", "Leave at count", "", { placeholder: "Never", inputmode: "text" }),
  ];
  return h(
    "div",
    { class: "stack screen-only" },
    h("div", { class: "panel pairs" }, main),
    count,
    fold("Your trip and your nerve", h("div", { class: "pairs" }, trip)),
  );
}

/** @param {Answer} plan */
function headline({ data }) {
  /** @param {string} key @param {import("../../widgets/figure.js").Format} format */
  const shown = (key, format) => (data[key] ? figure(data[key], { ...format, inexact }) : "None");
  return h(
    "div",
    { class: "stats" },
    stat(
      "Win per hour",
      shown("win_per_hour", { places: 2, signed: true, name: "The average win per hour" }),
    ),
    stat(
      ["Risk of ", term("ruin")],
      shown("risk_of_ruin", { ...PERCENT, places: 1, name: "The risk of ruin" }),
    ),
    stat(
      [term("standard deviation", "Swing"), " per hour"],
      shown("standard_deviation_per_hour", { places: 0, name: "The standard deviation per hour" }),
    ),
    stat(term("SCORE"), shown("score", { places: 1, name: "SCORE" })),
  );
}

/** The library's sentences: those before the first table are its verdict. @param {Answer} plan @param {Form} form */
function sentences(plan, form) {
  const said = paragraphsOf(plan).map((block) =>
    paragraph({
      ...block,
      parts: block.parts.map((part) =>
        typeof part === "string" ? relabelled(part, form.fields) : part,
      ),
    }),
  );
  const verdict = said.splice(
    0,
    plan.blocks.findIndex((block) => block.type === "table"),
  );
  return { verdict, assumptions: said };
}

/** @param {Answer} plan @param {HTMLElement[]} assumptions */
function details(plan, assumptions) {
  const [bets, ...figures] = tablesOf(plan);
  const jargon = h("p", {}, "What ", term("N0"), " and the ", term("true count"), " mean.");
  return [
    h(
      "section",
      { class: "panel stack bets" },
      table(bets, { title: "The bets", inexact }),
      smallPrint(plan),
    ),
    luck(plan.data.history, plan.data.bankroll.value, "hours"),
    fold(
      "Every figure, and what is assumed",
      figures.map((block) => table(block, { inexact })),
      h("div", { class: "stack hint" }, jargon, assumptions),
    ),
  ];
}

/**
 * What has become of the player's own bets, or of the entries that they overrule.
 * @param {URLSearchParams} params @param {URLSearchParams} before @param {Form} form
 */
function aboutOwnBets(params, before, form) {
  const labels = (/** @type {string[]} */ keys) =>
    keys.map((key) => `“${form.fields[key].label}”`).join(" and ");
  if (params.has("spread")) {
    const idle = labels(["kelly", "ruin"].filter((key) => params.has(key)));
    return idle && `These bets are your own, so they are not held to ${idle}.`;
  }
  const causes = labels(SIZING.filter((key) => params.get(key) !== before.get(key)));
  return causes && before.has("spread")
    ? `${causes} changed, so the best bets have replaced your own.`
    : "";
}

/** @param {HTMLElement} root */
export function mount(root) {
  const [form, sliders, givens] = [new Form(), new Sliders(), new Givens()];
  const remark = h("p", { class: "lead", role: "status" });
  let before = new URLSearchParams();
  const [planSlot, cardSlot] = [new Slot(form.fields), new Slot()];
  const [verdict, rest] = [
    h("div", { class: "stack lead verdict" }),
    h("div", { class: "stack plan-details" }),
  ];
  const plan = h(
    "section",
    { class: "panel stack plan screen-only" },
    h("h2", {}, "Your plan"),
    givens.element,
    verdict,
    planSlot.element,
    remark,
    sliders.element,
  );
  root.append(
    h(
      "div",
      { class: "heading screen-only" },
      h("h1", {}, "Plan your count"),
      h("p", {}, "What to bet, and what it is worth."),
    ),
    h("div", { class: "columns" }, controls(form), h("div", { class: "stack" }, plan, rest)),
    cardSlot.element,
  );
  sliders.element.hidden = true;

  /** @param {Record<string, unknown>} given */
  function showCard({ rules, system, penetration, indices }) {
    const question = {
      ask: "index card",
      rules,
      system,
      penetration,
      indices,
      evs: true,
      format: "csv",
    };
    cardSlot.show(question, async (ask) => chartPanel(await ask(question)));
  }

  /** @param {URLSearchParams} params */
  function update(params) {
    const spread = params.get("spread");
    const own = spread ? { spread, kelly: undefined, ruin: undefined } : {};
    const { penetration } = gameIn(params, () => root.isConnected && update(current().params));
    const dealt = params.get("penetration") || undefined; // Left out, the library takes the rules'.
    form.usual.penetration = penetration ?? USUAL_PENETRATION;
    const question = {
      ask: "count plan",
      history: true,
      ...rulesIn(params),
      ...form.read(params),
      ...own,
      penetration: dealt,
    };
    givens.show([
      ...form.folded(params),
      dealt && penetration && [`${dealt} dealt, not the rules' ${penetration}`, ["penetration"]],
      spread && ["Your own bets", ["spread"]],
    ]);
    if (String(params) !== String(before)) remark.textContent = aboutOwnBets(params, before, form);
    before = params;
    planSlot.show(question, async (ask) => {
      /** @type {Answer} */
      const answer = await ask(question).catch((error) => {
        if (error.name === "AbortError") throw error;
        for (const part of [verdict, rest]) fill(part);
        cardSlot.put();
        throw error;
      });
      const said = sentences(answer, form);
      const open = rest.querySelector("details")?.open;
      sliders.element.hidden = false;
      sliders.show(answer.data);
      fill(verdict, said.verdict);
      fill(rest, details(answer, said.assumptions));
      rest.querySelector("details")?.toggleAttribute("open", Boolean(open));
      showCard(question);
      return headline(answer);
    });
  }

  return { update, leave: () => [planSlot, cardSlot].forEach((slot) => slot.put()) };
}

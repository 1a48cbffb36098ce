// The answer to a hand: each play's worth, how the dealer finishes, and the working.

import { Refusal } from "../../engine/ask.js";
import { current, link } from "../../shell/address.js";
import { face } from "../../widgets/card.js";
import { capitalised, h } from "../../widgets/dom.js";
import { EV, figure, PERCENT, written } from "../../widgets/figure.js";
import { plays } from "../../widgets/plays.js";
import {
  csvHeading,
  paragraph,
  paragraphsOf,
  smallPrint,
  table,
  tablesOf,
} from "../../widgets/report.js";
import { COUPON_KEYS } from "./coupon.js";
import { isCounted } from "./deal.js";

/**
 * @typedef {import("../../widgets/report.js").Answer} Answer
 * @typedef {import("../../widgets/slot.js").Ask} Ask
 * @typedef {import("../../widgets/figure.js").Figure} Figure
 */

/** @type {Record<string, string>} */
const SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };

/** The library refuses a bust hand, which here is only how a hand can end. @param {unknown} error */
export const isBust = (error) => error instanceof Refusal && /hand is bust/.test(error.message);

export const bust = () =>
  h("p", { class: "empty" }, "There is nothing left to decide. Tap New hand, or take a card back.");

/** The play in large type. @param {Answer | null} advice None if the hand is bust. */
export function verdict(advice) {
  if (!advice)
    return [h("strong", {}, "Bust"), h("span", {}, "Over 21: the hand is bust, and loses")];
  const { title, data } = advice;
  const insure = data.insurance && (data.insurance.value > 0 ? "Take insurance" : "No insurance");
  const hand = capitalised(title.slice(title.indexOf(":") + 1).trim()).replace(
    /\b([A2-9T])([shdc]?)\b/g,
    (_, rank, suit) => face(rank) + (SYMBOLS[suit] ?? ""),
  );
  return [h("strong", {}, capitalised(data.best)), h("span", {}, hand, insure && ` · ${insure}`)];
}

/** @param {Answer} answer */
function dealerColumns(answer) {
  /** @type {[string, Figure][]} */
  const all = Object.entries(Object.values(answer.data.upcards)[0]);
  const outcomes = all.filter(([outcome, chance]) => chance.value || outcome !== "blackjack");
  const tallest = Math.max(...outcomes.map(([, chance]) => chance.value));
  const columns = outcomes.map(([outcome, chance]) =>
    h(
      "li",
      { class: outcome === "bust" ? "bust" : null },
      h(
        "span",
        { class: "label" },
        outcome === "blackjack" ? h("abbr", { title: "Blackjack" }, "BJ") : capitalised(outcome),
      ),
      h("i", { style: { "--share": chance.value / tallest } }),
      figure(chance, { ...PERCENT, places: 1, name: `The dealer's chance of ${outcome}` }),
    ),
  );
  return h(
    "section",
    { class: "panel stack dealer-finishes" },
    csvHeading("How the dealer finishes", tablesOf(answer)[0].csv),
    h("ul", { class: "outcomes" }, columns),
    h("p", { class: "hint" }, `For ${answer.context}.`),
  );
}

/**
 * The dealer's outcomes from the shoe that the advice used, so with the player's cards gone.
 * @param {Ask} ask @param {Record<string, any>} question @param {Answer} advice
 */
async function dealer(ask, question, { data }) {
  const { after_split, seen, ...game } = question;
  for (const key of ["hand", "doubled", "free", ...COUPON_KEYS]) delete game[key];
  const held = [...data.cards, after_split].filter(Boolean);
  const given = { upcard: data.upcard, no_blackjack: data.after_peek, fractions: false };
  try {
    return dealerColumns(
      await ask({
        ...game,
        ...given,
        ask: "dealer",
        seen: isCounted(game) ? seen : [...seen, ...held],
      }),
    );
  } catch (error) {
    if (error instanceof Refusal) return h("p", { class: "hint" }, error.message);
    throw error;
  }
}

/** After the choice in Switch, each hand is played with the other's cards seen. @param {Record<string, any>} question @param {Answer} advice */
function playOn(question, { data }) {
  /** @type {{hand: string, best: string, cards: string[]}[]} */
  const hands = data.hands_after[data.best];
  const kept = {
    ...Object.fromEntries(current().params),
    typed: null,
    other: null,
    dealer: data.upcard,
  };
  const links = hands.map(({ hand, best, cards }, at) => {
    const words = `${cards.map(face)}: ${best}`;
    // Asked about alone, a switched ace and ten would be taken for a blackjack.
    if ([...cards].sort().join() === "A,T") return h("b", {}, words);
    const seen = isCounted(question) ? "" : [...question.seen, ...hands[1 - at].cards].join();
    return h("a", { class: "button", href: link("hand", { ...kept, hand, seen }) }, words);
  });
  return h("div", { class: "row" }, h("span", { class: "label" }, "Then"), links);
}

/** @param {Ask} ask @param {Record<string, any>} question @param {Answer} advice */
export async function fullAnswer(ask, question, advice) {
  const remarks = h("div", { class: "stack remarks" }, paragraphsOf(advice).map(paragraph));
  return [
    h(
      "section",
      { class: "panel stack" },
      plays(advice),
      remarks,
      advice.data.hands_after && playOn(question, advice),
      smallPrint(advice),
    ),
    await dealer(ask, question, advice),
  ];
}

/** A step of the working in fewer places, to fit a phone. @param {import("../../widgets/report.js").Cell[]} row */
function shortened(row) {
  return row.map((each) => {
    if (!each || typeof each === "string" || !("exact" in each)) return each;
    return { ...each, text: written(each, each.text?.endsWith("%") ? PERCENT : EV) };
  });
}

/** @param {Ask} ask @param {Record<string, unknown>} question */
export async function working(ask, question) {
  const explained = await ask({ ...question, explain: true });
  return [
    h(
      "p",
      { class: "hint" },
      "Each row is one thing that can happen. Its chance times its EV is what it adds, and those sum to the play's EV.",
    ),
    tablesOf(explained)
      .slice(1)
      .map((block) => table({ ...block, rows: block.rows.map(shortened) })),
  ];
}

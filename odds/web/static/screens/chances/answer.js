// The answer to a question about a round: its figures, and a bar for each row of its table.

import { setup } from "../../engine/setup.js";
import { tens } from "../../widgets/card.js";
import { fold } from "../../widgets/controls.js";
import { capitalised, h } from "../../widgets/dom.js";
import { EV, figure, PERCENT, stat } from "../../widgets/figure.js";
import { track } from "../../widgets/plays.js";
import {
  cell,
  paragraph,
  paragraphsOf,
  smallPrint,
  table,
  tablesOf,
} from "../../widgets/report.js";
import { valueInWords } from "./event.js";

/**
 * @typedef {import("../../widgets/report.js").Answer} Answer
 * @typedef {import("../../widgets/figure.js").Figure} Figure
 */

/** The library's reason for marking some figures. @param {Answer} answer */
export const whyInexact = (answer) =>
  paragraphsOf(answer)
    .map(({ parts }) => /^~.*?: (.*)\.$/.exec(String(parts[0]))?.[1])
    .find(Boolean);

/** The sentences that have no figure in them. @param {Answer} answer */
export const remarksOf = (answer) => paragraphsOf(answer).filter(({ parts }) => parts.length === 1);

/** Each sentence such as “The chance is 4%, or 1 in 25.” @param {Answer} answer @param {string} [inexact] */
function headlines(answer, inexact) {
  return paragraphsOf(answer).flatMap(({ parts: [start, value, , often] }) => {
    const name = /^(.*) is $/.exec(String(start))?.[1];
    const note = often && ["1 in ", cell(often, { name: "Once in so many", inexact })];
    return name ? [stat(name, cell(value, { name, inexact }), note)] : [];
  });
}

/** A chance keeps two figures that are not nought. @param {Figure} number @param {string} drawn */
function formatOf({ value }, drawn) {
  const places = value ? -Math.floor(Math.log10(value)) - 1 : 0;
  return drawn === "mean" ? EV : { ...PERCENT, places: Math.min(Math.max(places, 2), 14) };
}

/**
 * With two facts, each value of the first has its own bars.
 * @param {Answer} answer @param {string} drawn The figure's key. @param {string} [inexact]
 */
function bars(answer, drawn, inexact) {
  const [{ data }, [{ rows }]] = [answer, tablesOf(answer)];
  /** @type {import("../../engine/setup.js").Fact[]} */
  const facts = data.facts.map((/** @type {string} */ key) =>
    setup.facts.find(({ name }) => name === key),
  );
  const sizes = Object.values(data.by).map((own) => own[drawn].value);
  const [low, high] = [Math.min(0, ...sizes), Math.max(0, ...sizes)];
  const opening = facts[0].denial ? "" : `${capitalised(facts[0].words)}: `;
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const row of rows) {
    const values = row.slice(0, facts.length).map(String);
    const words = values.map((value, at) => valueInWords(facts[at], value));
    const [number, group] = [data.by[values.join()][drawn], words[1] ? opening + words[0] : ""];
    const shown = figure(number, { ...formatOf(number, drawn), name: words.join(", "), inexact });
    const bar = h("li", {}, h("span", {}, words.at(-1)), track(number.value, low, high), shown);
    groups.set(group, [...(groups.get(group) ?? []), bar]);
  }
  return [...groups].flatMap(([group, items]) => [
    group && h("h3", {}, group),
    h("ul", { class: "bars best" }, items),
  ]);
}

/** @param {Answer} answer */
export function chanceAnswer(answer) {
  const [inexact, [rows]] = [whyInexact(answer), tablesOf(answer)];
  const figures = headlines(answer, inexact).reverse(); // A run of rounds is what was asked.
  const asked = ["chance", "mean"].filter((name) => name in answer.data);
  const charts = (asked.length ? asked : ["share"]).flatMap((drawn) =>
    rows ? [asked.length > 1 && h("h3", {}, `The ${drawn}`), ...bars(answer, drawn, inexact)] : [],
  );
  return [
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, tens(answer.title)),
      figures.length > 0 && h("div", { class: "stats" }, figures),
      charts,
      h("div", { class: "stack remarks hint" }, remarksOf(answer).map(paragraph)),
      smallPrint(answer),
    ),
    rows && fold("The figures as a table", table(rows, { title: "Every row", inexact })),
  ];
}

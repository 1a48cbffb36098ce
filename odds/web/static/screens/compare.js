// The Compare screen: games side by side, and what each rule costs.

import { setup } from "../engine/setup.js";
import { current, go } from "../shell/address.js";
import { knownGame, readGame } from "../shell/rules.js";
import { changeRules } from "../shell/rules-button.js";
import { openRulesPicker } from "../shell/rules-picker.js";
import { button, fold } from "../widgets/controls.js";
import { capitalised, fill, h, icon, ICONS, steadied } from "../widgets/dom.js";
import { figure, PERCENT, written } from "../widgets/figure.js";
import { track } from "../widgets/plays.js";
import { cell, csvHeading, paragraph, smallPrint, table, tablesOf } from "../widgets/report.js";
import { relabelled, Slot } from "../widgets/slot.js";
import { term } from "../widgets/terms.js";

/**
 * @typedef {import("../widgets/report.js").Answer} Answer
 * @typedef {import("../widgets/report.js").Block} Block
 */

const FIRST_RIVALS = ["vegas-h17", "6D H17 6:5"];
const EDGE = { percent: true, places: 3 };

/** @param {number} at */
const letter = (at) => String.fromCharCode(65 + at);

/** @param {number} at */
const tag = (at) => h("span", { class: "letter" }, letter(at));

/** Game A is the page's own rules. @param {URLSearchParams} params */
function gamesIn(params) {
  const rivals = params.getAll("game");
  return [params.get("rules") || "standard", ...(rivals.length ? rivals : FIRST_RIVALS)];
}

/** @param {string[]} games */
const setRivals = (games) => go({ game: games.slice(1) });

/** @param {number} at One past the last game adds one, which starts as game A. */
function pick(at) {
  if (at === 0) return changeRules();
  const games = gamesIn(current().params);
  openRulesPicker(`Game ${letter(at)}`, games[at] ?? games[0], (name) => {
    games[at] = name;
    setRivals(games);
  });
}

/** @param {string} text @param {number} at @param {string[]} games */
function gameRow(text, at, games) {
  const words = h("span");
  /** @param {{title: string, shorthand: string}} game */
  const name = ({ title, shorthand }) =>
    fill(
      words,
      h("b", {}, title),
      h("small", { class: "hint" }, shorthand),
      at === 0 && h("small", {}, "Your table, on every screen"),
    );
  const problem = h("p", { class: "problem" });
  name(knownGame(text) ?? { title: "Your rules", shorthand: text });
  readGame(text).then(name, (error) => (problem.textContent = relabelled(error.message)));
  const drop = steadied(() => setRivals(games.filter((_, each) => each !== at)));
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", class: "game", "aria-haspopup": "dialog", onclick: () => pick(at) },
      tag(at),
      words,
    ),
    at > 0 &&
      games.length > 2 &&
      h(
        "button",
        {
          type: "button",
          class: "button quiet round",
          "aria-label": `Remove game ${letter(at)}`,
          onclick: drop,
        },
        icon(ICONS.close),
      ),
    problem,
  );
}

/** Where to sit, and what it costs. @param {Answer} answer @param {string[]} titles */
function advice({ data }, titles) {
  /** @type {{name: string, edge: import("../widgets/figure.js").Figure}[]} */
  const games = titles.map((title, at) => ({
    name: `${letter(at)} (${title})`,
    edge: data.games[at].house_edge,
  }));
  games.sort((one, other) => one.edge.value - other.edge.value);
  const best = games.filter(({ edge }) => edge.value === games[0].edge.value);
  const next = games[best.length];
  const costs = (/** @type {typeof next} */ { edge }) =>
    `${edge.value < 0 ? "wins" : "costs"} you about ${written(edge, PERCENT).replace(/[^\d.]/g, "")}`;
  return [
    h("b", {}, `Sit at ${best.map(({ name }) => name).join(" or ")}.`),
    ` With perfect play it ${costs(best[0])} per 100 that you bet.`,
    next && ` The next best, ${next.name}, ${costs(next)}.`,
  ];
}

/** @param {Answer} answer @param {string[]} titles */
function edges(answer, titles) {
  const [summary] = tablesOf(answer);
  /** @type {import("../widgets/figure.js").Figure[]} */
  const found = answer.data.games.map((/** @type {any} */ game) => game.house_edge);
  const values = found.map((edge) => edge.value);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rows = found.map((edge, at) => {
    const best = edge.value === Math.min(...values);
    const against =
      at === 0
        ? "Your table"
        : [
            cell(summary.rows[at][2], {
              ...EDGE,
              signed: true,
              name: `Game ${letter(at)} against A`,
            }),
            " against A",
          ];
    return h(
      "li",
      { class: best ? "best" : null },
      h(
        "span",
        { class: "name" },
        tag(at),
        titles[at],
        best && h("span", { class: "badge" }, "Best"),
      ),
      h(
        "span",
        { class: "ev" },
        figure(edge, { ...EDGE, name: `The house edge of game ${letter(at)}` }),
      ),
      track(edge.value, low, high),
      h("span", { class: "chances hint" }, h("span", {}, against)),
    );
  });
  return h(
    "section",
    { class: "panel stack" },
    csvHeading("House edge", summary.csv),
    h(
      "p",
      { class: "hint" },
      "The ",
      term("house edge"),
      " is what a game costs you. Lower is better.",
    ),
    h("ul", { class: "ev-bars" }, rows),
  );
}

/** `h17 off to on` with the rule's label for its key. @param {import("../widgets/report.js").Cell[]} row */
function inPlayersWords([changes, ...figures]) {
  const said = String(changes).replace(/(?<=^|; )[\w-]+(?= )/g, (key) => {
    const rule = setup.rules.find(({ name }) => name === key.replaceAll("-", "_"));
    return rule ? `${rule.label}:` : key;
  });
  return [capitalised(said), ...figures];
}

/** The rule that matters most comes first. @param {import("../widgets/report.js").Cell[][]} rows */
function byCost(rows) {
  const size = (/** @type {any[]} */ [rule, cost]) =>
    /interplay/.test(rule) ? -1 : Math.abs(cost.value);
  return [...rows].sort((one, other) => size(other) - size(one));
}

/** @param {Block} block */
const firstWords = (block) => String(block.type === "table" ? block.title : block.parts[0]);

/** After the summary, each rival's blocks start with its rules' costs. @param {Answer} answer */
function byRival({ blocks }) {
  /** @type {Block[][]} */
  const groups = [];
  for (const block of blocks.slice(1)) {
    if (/^(From A to \w|\w has the rules)/.test(firstWords(block))) groups.push([]);
    groups.at(-1)?.push(block);
  }
  return groups;
}

/** @param {Block[]} blocks @param {number} at @param {string} title */
function differences([costs, ...rest], at, title) {
  /** @param {Block} block */
  function chartChanges(block) {
    if (block.type !== "table") return h("div", { class: "hint" }, paragraph(block));
    const count = `${block.rows.length} ${block.rows.length > 1 ? "plays change" : "play changes"}`;
    return fold(count, table(block, { title: `The charts of A and ${letter(at)}` }));
  }
  const heading = { title: `From A to ${letter(at)}: ${title}` };
  const first =
    costs.type === "table"
      ? table({ ...costs, rows: byCost(costs.rows).map(inPlayersWords) }, heading)
      : paragraph(costs);
  return h("section", { class: "panel stack" }, first, rest.map(chartChanges));
}

/** @param {HTMLElement} root */
export function mount(root) {
  const list = h("ul", { class: "games" });
  const add = button("Add a game", () => pick(list.children.length), { icon: ICONS.plus });
  const [edgeSlot, costSlot] = [new Slot(), new Slot()];
  const lead = h("p", { class: "lead", role: "status" });
  root.append(
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Compare games"),
      h("p", {}, "Which table is better, and why."),
    ),
    lead,
    h(
      "div",
      { class: "columns" },
      h("section", { class: "panel stack", "aria-label": "Games" }, list, add),
      h("div", { class: "stack" }, edgeSlot.element, costSlot.element),
    ),
  );

  const isCurrent = (/** @type {string[]} */ games) =>
    root.isConnected && JSON.stringify(games) === JSON.stringify(gamesIn(current().params));

  /** @param {string[]} games @param {string[]} titles */
  const showCosts = (games, titles) =>
    costSlot.show(games, async (ask) => {
      const answer = await ask({ ask: "compare", games });
      return [
        byRival(answer).map((blocks, at) => differences(blocks, at + 1, titles[at + 1])),
        smallPrint(answer),
      ];
    });

  return {
    /** @param {URLSearchParams} params */
    update(params) {
      const games = gamesIn(params);
      fill(list, games.map(gameRow));
      // The edges come first, as pricing each rule of a variant takes far longer.
      edgeSlot.show(games, async (ask) => {
        costSlot.put();
        fill(lead, "Working out where to sit…");
        const [answer, ...read] = await Promise.all([
          ask({ ask: "compare", games, edges_only: true }),
          ...games.map((text) => readGame(text)),
        ]).finally(() => isCurrent(games) && fill(lead));
        const titles = read.map((game) => game.title);
        if (isCurrent(games)) {
          fill(lead, advice(answer, titles));
          showCosts(games, titles);
        }
        return edges(answer, titles);
      });
    },
    leave: () => [edgeSlot, costSlot].forEach((slot) => slot.put()),
  };
}

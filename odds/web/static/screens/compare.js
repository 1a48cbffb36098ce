// The Compare screen: games side by side, and what each rule costs.

import { setup } from "../engine/setup.js";
import { current, go } from "../shell/address.js";
import { knownGame, readGame } from "../shell/rules.js";
import { openRulesPicker } from "../shell/rules-picker.js";
import { button, fold } from "../widgets/controls.js";
import { capitalised, fill, h, icon, ICONS } from "../widgets/dom.js";
import { figure } from "../widgets/figure.js";
import { track } from "../widgets/plays.js";
import { cell, csvHeading, paragraph, smallPrint, table, tablesOf } from "../widgets/report.js";
import { Slot } from "../widgets/slot.js";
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

/** @param {string[]} games @param {boolean} [replace] */
const setGames = ([rules, ...game], replace) =>
  go({ rules: rules === "standard" ? null : rules, game }, { replace });

/** @param {number} at One past the last game adds one, which starts as game A. */
function pick(at) {
  const games = gamesIn(current().params);
  let changes = 0;
  openRulesPicker(`Game ${letter(at)}`, games[at] ?? games[0], (name) => {
    games[at] = name;
    setGames(games, changes++ > 0);
  });
}

/** @param {string} text @param {number} at @param {string[]} games */
function gameRow(text, at, games) {
  const words = h("span");
  /** @param {{title: string, shorthand: string}} game */
  const name = ({ title, shorthand }) =>
    fill(words, h("b", {}, title), h("small", { class: "hint" }, shorthand));
  const problem = h("p", { class: "problem" });
  name(knownGame(text) ?? { title: "Your rules", shorthand: text });
  readGame(text).then(name, (error) => (problem.textContent = error.message));
  const drop = () => setGames(games.filter((_, each) => each !== at));
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", class: "game", "aria-haspopup": "dialog", onclick: () => pick(at) },
      tag(at),
      words,
    ),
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
      ? table({ ...costs, rows: costs.rows.map(inPlayersWords) }, heading)
      : paragraph(costs);
  return h("section", { class: "panel stack" }, first, rest.map(chartChanges));
}

/** @param {HTMLElement} root */
export function mount(root) {
  const list = h("ul", { class: "games" });
  const add = button("Add a game", () => pick(list.children.length), { icon: ICONS.plus });
  const [edgeSlot, costSlot] = [new Slot(), new Slot()];
  root.append(
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Compare games"),
      h("p", {}, "Which table is better, and why."),
    ),
    h(
      "div",
      { class: "columns" },
      h("section", { class: "panel stack", "aria-label": "Games" }, list, add),
      h("div", { class: "stack" }, edgeSlot.element, costSlot.element),
    ),
  );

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
        const answer = await ask({ ask: "compare", games, edges_only: true });
        const titles = (await Promise.all(games.map((text) => readGame(text)))).map(
          (game) => game.title,
        );
        if (JSON.stringify(games) === JSON.stringify(gamesIn(current().params)) && root.isConnected)
          showCosts(games, titles);
        return edges(answer, titles);
      });
    },
    leave: () => [edgeSlot, costSlot].forEach((slot) => slot.put()),
  };
}

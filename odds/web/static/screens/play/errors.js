// The strategy chart, marked with the player's own errors.

import { tens } from "../../widgets/card.js";
import { capitalised, h } from "../../widgets/dom.js";

/**
 * @typedef {import("./store.js").Ledger["cells"]} Cells
 * @typedef {{label: string, row: string, cells: {text: string, action?: string}[]}} Row
 * @typedef {{title: string, columns: string[], against: string[], rows: Row[]}} Grid
 */

const LISTED = 6;

/** @param {string} text @param {Cells[string] | undefined} record */
function cell(text, [asked, right] = [0, 0, 0]) {
  const wrong = asked - right;
  const kind = !asked ? "unmet" : !wrong ? "clean" : 2 * wrong >= asked ? "often" : "seldom";
  const words = asked ? `${wrong} wrong of ${asked}` : "not yet met";
  return h(
    "td",
    { class: kind, title: words },
    text,
    wrong > 0 && h("sup", { "aria-hidden": true }, wrong),
    asked > 0 && h("span", { class: "unseen" }, `, ${words}`),
  );
}

/** @param {Grid} grid @param {Cells} cells */
function table({ title, columns, against, rows }, cells) {
  const head = h(
    "tr",
    {},
    h("td"),
    columns.map((name) => h("th", { scope: "col" }, tens(name))),
  );
  const body = rows.map(({ label, row, cells: plays }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      plays.map(({ text }, at) => cell(text, cells[`${row}|${against[at]}`])),
    ),
  );
  return h(
    "div",
    { class: "errors", tabindex: 0, role: "group", "aria-label": title },
    h("table", {}, h("caption", {}, title), h("thead", {}, head), h("tbody", {}, body)),
  );
}

/** @param {Grid[]} grids @param {Cells} cells */
export function errorChart(grids, cells) {
  const kinds = {
    unmet: "Not yet met",
    clean: "Always right",
    seldom: "Sometimes wrong",
    often: "Wrong half the time or more",
  };
  const key = Object.entries(kinds).map(([kind, words]) =>
    h("li", {}, h("i", { class: kind }), words),
  );
  const played = grids.filter((grid) => grid.rows[0]?.cells[0].action);
  return [
    h("ul", { class: "errors-key hint" }, key),
    h(
      "p",
      { class: "hint" },
      "The letters are basic strategy. A small number counts your errors there.",
    ),
    h(
      "div",
      { class: "error-grids" },
      played.map((grid) => table(grid, cells)),
    ),
  ];
}

/** @param {Cells} cells @param {(cost: number) => string} written */
export function costliest(cells, written) {
  const missed = Object.entries(cells).filter(([, [asked, right]]) => right < asked);
  const rows = missed
    .sort(([, one], [, other]) => other[2] - one[2])
    .slice(0, LISTED)
    .map(([place, [asked, right, cost]]) =>
      h(
        "li",
        {},
        h("b", {}, capitalised(tens(place.replace("|", " against ")))),
        h("span", { class: "hint" }, `${asked - right} wrong of ${asked}`),
        h("span", {}, written(-cost)),
      ),
    );
  return rows.length
    ? h("ol", { class: "costliest" }, rows)
    : h("p", { class: "hint" }, "None so far.");
}

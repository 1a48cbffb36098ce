// A strategy chart. A tap on a cell opens its EVs, and the arrow keys move between cells.

import { link } from "../shell/address.js";
import { tens } from "./card.js";
import { button } from "./controls.js";
import { capitalised, h, ICONS } from "./dom.js";
import { evBars } from "./plays.js";
import { csvHeading, paragraph, paragraphsOf, play, smallPrint } from "./report.js";
import { openSheet } from "./sheet.js";
import { term } from "./terms.js";

/**
 * @typedef {import("./figure.js").Figure} Figure
 * @typedef {{text: string, action?: string, meaning?: string, evs?: Record<string, Figure>, note?: string}} Cell
 * @typedef {{label: string, row: string, cells: Cell[]}} Row
 * @typedef {{title: string, columns: string[], against: string[], rows: Row[]}} Grid
 * @typedef {(row: string, against: string) => import("./dom.js").Child} Remarks
 */

const PLAIN_ROW = /^((hard|soft) \d+|pair \w)$/;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Record<string, string>} */
const INDEXED = { R: "surrender", P: "split", D: "double", S: "stand" };

/** An index card's note, such as `S+4` or `P<+8`. @param {string} note */
function inWords(note) {
  return note
    .replaceAll(" ", "; ")
    .replace(
      /([RPDS])(<?)([+-]\d+)/g,
      (_, letter, below, count) =>
        `${INDEXED[letter]} only ${below ? `below ${count}` : `at ${count} or more`}`,
    );
}

/** @param {Cell} cell @param {string} row @param {string} against @param {import("./dom.js").Children} remark */
function openCell({ text, action = "", meaning = "", evs = {} }, row, against, remark) {
  const values = Object.fromEntries(Object.entries(evs).map(([each, ev]) => [each, { ev }]));
  const [best] = Object.keys(evs).sort((a, b) => evs[b].value - evs[a].value);
  const close = action in evs && evs[best].value > evs[action].value;
  const href = link("hand", { typed: `${row} vs ${against}`, working: true });
  openSheet(
    tens(`${capitalised(row.replace(/^pair (\w)$/, "$1,$1"))} against ${against}`),
    h("p", { class: "row" }, play(text, action), h("b", {}, capitalised(meaning))),
    remark,
    best
      ? [
          close &&
            h(
              "p",
              { class: "lead" },
              `This cell is a close call. A chart has one play for every hand that reaches a cell, and over them all it does best to ${action}. In the narrower case below, ${best} is just ahead.`,
            ),
          evBars(values, action, close ? "The chart's play" : "Best"),
          h(
            "p",
            { class: "hint" },
            "Each ",
            term("EV"),
            " is that of a first decision, with perfect play after.",
          ),
          PLAIN_ROW.test(row) &&
            against.length === 1 &&
            h("a", { class: "button", href }, "See the working"),
        ]
      : h(
          "p",
          { class: "hint" },
          "This is never a first decision in this game, so it has no EVs of its own.",
        ),
  );
}

/** One cell of a table takes Tab, and the arrows do the rest. @param {KeyboardEvent} event */
function move(event) {
  const from = /** @type {HTMLElement} */ (event.target);
  const [cell, row, step] = [from.closest("td"), from.closest("tr"), ARROWS[event.key]];
  if (!cell || !row || !step) return;
  event.preventDefault();
  const to = from
    .closest("table")
    ?.rows[row.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]]?.querySelector("button");
  if (!to) return;
  [from.tabIndex, to.tabIndex] = [-1, 0];
  to.focus();
}

/** A note may wrap before a count, but never inside one. @param {string} note */
function unbroken(note) {
  const parts = ` [${note}]`.split(/(<?[+-]\d+\]?)/);
  return h(
    "small",
    {},
    parts.map((part, at) => (at % 2 ? h("span", {}, part) : part)),
  );
}

/** @param {Cell} cell @param {string} row @param {string} against @param {Remarks} remarks */
function drawnCell(cell, row, against, remarks) {
  if (!cell.action) return h("td", { class: "value" }, cell.text.replace("-", "−"));
  const remark = remarks(row, against);
  const said = [
    cell.note ? `${cell.text} [${cell.note}]` : cell.text,
    `${row} against ${against}`,
    cell.meaning,
    cell.note && inWords(cell.note),
    remark && "marked",
  ];
  const attributes = {
    type: "button",
    tabindex: -1,
    class: [remark && "marked", cell.note && "noted", cell.text.length > 2 && "long"]
      .filter(Boolean)
      .join(" "),
    "data-play": cell.action,
    "aria-label": said.filter(Boolean).join(", "),
    onclick: () =>
      openCell(cell, row, against, [
        remark,
        cell.note && h("p", {}, "By its ", term("index"), `: ${inWords(cell.note)}.`),
      ]),
  };
  // A play that goes by the number of cards, such as H3S4H, wraps only between its steps.
  const steps = cell.text.split(/(?=\d)/).map((step, at) => [at > 0 && h("wbr"), step]);
  const text = h("span", {}, steps);
  return h("td", {}, h("button", attributes, text, cell.note && unbroken(cell.note)));
}

/** @param {Grid} grid @param {Remarks} remarks */
function drawnGrid({ title, columns, against, rows }, remarks) {
  const head = h(
    "tr",
    {},
    h("td"),
    columns.map((column) => h("th", { scope: "col" }, tens(column))),
  );
  const body = rows.map(({ label, row, cells }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      cells.map((cell, at) => drawnCell(cell, row, against[at], remarks)),
    ),
  );
  const table = h(
    "table",
    {
      class: rows.some(({ label }) => label.length > 5) ? "chart wordy" : "chart",
      onkeydown: move,
    },
    h(
      "caption",
      {},
      title,
      against[0].length > 1 &&
        h("span", { class: "hint" }, ` against ${against[0]} to ${against.at(-1)}`),
    ),
    h("thead", {}, head),
    h("tbody", {}, body),
  );
  table.querySelector("button")?.setAttribute("tabindex", "0");
  return table;
}

/** @param {Grid[]} grids */
function key(grids) {
  const cells = grids.flatMap((grid) => grid.rows.flatMap((row) => row.cells));
  const kinds = [...new Map(cells.map((cell) => [cell.text, cell])).values()];
  kinds.sort((a, b) => a.text.length - b.text.length || a.text.localeCompare(b.text));
  const entries = kinds.map(
    ({ text, action, meaning }) => action && h("li", {}, play(text, action), meaning),
  );
  return h("ul", { class: "chart-key hint" }, entries);
}

/**
 * Needs styles/chart.css. A cell with a remark is marked, and shows it when it is opened.
 * @param {Grid[]} grids @param {Remarks} [remarks]
 */
export function chart(grids, remarks = () => null) {
  return [
    h(
      "p",
      { class: "hint screen-only" },
      "Your hand is on the left, and the dealer's across the top. A ",
      term("soft"),
      " hand counts an ace as 11. Tap a cell for its figures.",
    ),
    h(
      "div",
      { class: "charts", style: { "--rows": grids.flatMap((grid) => grid.rows).length } },
      grids.map((grid) => drawnGrid(grid, remarks)),
    ),
    key(grids),
  ];
}

/**
 * A chart that was asked for with its EVs and as CSV, ready to print.
 * @param {import("./report.js").Answer} answer @param {import("./dom.js").Children} [cells]
 */
export function chartPanel(answer, cells = chart(answer.data.grids)) {
  const howToRead = paragraphsOf(answer).slice(1).map(paragraph); // The first is the key.
  return h(
    "section",
    { class: "panel stack chart-panel" },
    csvHeading(answer.title, answer.text ?? ""),
    cells,
    h("div", { class: "stack hint" }, howToRead, smallPrint(answer)),
    h(
      "p",
      {},
      button("Print the card", () => print(), { icon: ICONS.print }),
    ),
  );
}

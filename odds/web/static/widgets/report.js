// The library's reports: paragraphs and tables of typed cells.

import { button } from "./controls.js";
import { download, h, ICONS } from "./dom.js";
import { ABOUT, figure } from "./figure.js";

/**
 * @typedef {import("./figure.js").Figure} Figure
 * @typedef {string | null | Figure | {text: string, action?: string} | {share: number}} Cell
 * @typedef {{type: "paragraph", parts: Cell[]}} Paragraph
 * @typedef {object} Table
 * @property {"table"} type
 * @property {string} title
 * @property {string[]} columns
 * @property {string[]} align
 * @property {Cell[][]} rows
 * @property {string} csv
 * @typedef {Paragraph | Table} Block
 * @typedef {object} Answer
 * @property {string} title
 * @property {string} context The rules, shoe and conditioning that the answer is for.
 * @property {Block[]} blocks
 * @property {any} data The command's JSON document.
 * @property {string[]} notes
 * @property {string} [text] The answer as a file, if a `format` was asked for.
 */

/** @param {string} text @param {string} action */
export const play = (text, action) =>
  h("span", { class: "play", "data-play": action }, text.trim());

/** @param {number} share */
export const bar = (share) => h("span", { class: "bar", style: { "--share": share } });

/** The library's words, in which backticks hold a command. @param {string} text */
function words(text) {
  const parts = text.replace(/^~ ?/, ABOUT).split("`");
  return parts.map((part, at) => (at % 2 ? h("code", {}, part) : part));
}

/** @param {Cell} value @param {import("./figure.js").Format} [format] */
export function cell(value, format) {
  if (value === null) return value;
  if (typeof value === "string") return words(value);
  if ("exact" in value) return figure(value, format);
  if ("share" in value) return bar(value.share);
  return value.action ? play(value.text, value.action) : value.text;
}

/** A heading, with the button that downloads what is under it. @param {string} title @param {string} csv @param {string} [name] */
export function csvHeading(title, csv, name = title) {
  const file = `${name
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join("-")}.csv`;
  const save = () => download(file, csv, "text/csv");
  const options = { icon: ICONS.download, "aria-label": `Download CSV: ${name}` };
  return h(
    "div",
    { class: "table-head" },
    title && h("h2", {}, title),
    button("CSV", save, { kind: "quiet", ...options }),
  );
}

/** @param {Table} block @param {{title?: string, inexact?: string}} [options] */
export function table(
  { columns, align, rows, csv, ...block },
  { title = block.title, inexact } = {},
) {
  const side = (/** @type {number} */ at) => (align[at] === "right" ? "number" : null);
  const head = columns.map((name, at) =>
    name ? h("th", { scope: "col", class: side(at) }, name) : h("td"),
  );
  const body = rows.map((row) => {
    const label = typeof row[0] === "string" ? row[0] : "";
    const name = (/** @type {number} */ at) => [columns[at], label].filter(Boolean).join(": ");
    return h(
      "tr",
      {},
      row.map((each, at) => h("td", { class: side(at) }, cell(each, { name: name(at), inexact }))),
    );
  });
  const name = title || columns.filter(Boolean).join(", ");
  const grid = h(
    "table",
    { class: "data" },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  );
  const scroller = h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": name },
    grid,
  );
  return h("div", { class: "stack" }, csvHeading(title, csv, name), scroller);
}

/** @param {Paragraph} block */
export const paragraph = (block) =>
  h(
    "p",
    {},
    block.parts.map((part) => cell(part)),
  );

/** @param {Block[]} list */
export const blocks = (list) =>
  list.map((block) => (block.type === "table" ? table(block) : paragraph(block)));

/** @param {Answer} answer */
export const tablesOf = (answer) => answer.blocks.filter((block) => block.type === "table");

/** @param {Answer} answer */
export const paragraphsOf = (answer) => answer.blocks.filter((block) => block.type === "paragraph");

/** What the answer is for, and any remarks on the question. @param {Answer} answer */
export function smallPrint({ context, notes }) {
  return h(
    "div",
    { class: "hint small-print" },
    notes.map((note) => h("p", {}, note)),
    context && h("p", {}, `For ${context}.`),
  );
}

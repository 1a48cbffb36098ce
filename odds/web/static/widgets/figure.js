// Figures. Each opens to its exact fraction, or says that it has none.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { openSheet } from "./sheet.js";

/**
 * @typedef {{exact: string | null, value: number, text?: string}} Figure As the library sends it.
 * @typedef {object} Format
 * @property {number} [places]
 * @property {boolean} [percent]
 * @property {boolean} [signed]
 * @property {string} [name] What the figure is, for the sheet that it opens.
 * @property {string} [inexact] Why it is not exact, if it is not.
 */

/** The mark of a figure that is not exact. The library's ~ is too like a minus sign in small type. */
export const ABOUT = "≈\u202f";
export const EV = { places: 4, signed: true };
export const PERCENT = { places: 2, percent: true };

/** The size of a fraction in units of 10^-places. Halves round up. @param {string} exact @param {number} places */
function units(exact, places) {
  const [top, bottom = 1n] = exact.replace("-", "").split("/").map(BigInt);
  return (2n * top * 10n ** BigInt(places) + bottom) / (2n * bottom);
}

/** Rounded from the fraction where there is one, and marked where not. @param {Figure} number @param {Format} [format] */
export function written({ exact, value }, { places = 4, percent = false, signed = false } = {}) {
  const shift = places + (percent ? 2 : 0);
  const size =
    exact === null ? BigInt(Math.round(Math.abs(value) * 10 ** shift)) : units(exact, shift);
  const scale = 10n ** BigInt(places);
  const part = places ? `.${String(size % scale).padStart(places, "0")}` : "";
  const sign = value < 0 ? "−" : signed && value > 0 ? "+" : "";
  return `${exact === null ? ABOUT : ""}${sign}${(size / scale).toLocaleString("en")}${part}${percent ? "%" : ""}`;
}

/** @param {string} exact */
function fraction(exact) {
  const [top, bottom] = exact.replace("-", "−").split("/");
  const below = bottom && [
    h("span", { class: "unseen" }, "/"),
    h("span", { class: "under" }, bottom),
  ];
  return h("p", { class: "fraction" }, h("span", {}, top), below);
}

/** @param {Figure} number @param {string} text @param {Format} format */
function open(number, text, { name, inexact = "it was worked out in floating point" }) {
  const { exact } = number;
  const copy = button("Copy the fraction", async () => {
    await navigator.clipboard.writeText(exact ?? "");
    copy.textContent = "Copied";
  });
  openSheet(
    name ?? "This figure",
    h("p", { class: "big" }, text),
    exact === null
      ? h("p", {}, `This figure is not exact, so it has no fraction: ${inexact}.`)
      : [
          h("p", { class: "hint" }, "is exactly"),
          fraction(exact),
          h("p", { class: "hint" }, `To 15 places: ${written(number, { places: 15 })}`),
          navigator.clipboard && h("p", {}, copy),
        ],
  );
}

/** With no `places`, a figure reads as the library wrote it. @param {Figure} number @param {Format} [format] */
export function figure(number, format = {}) {
  const own =
    format.places === undefined ? number.text?.replace("-", "−").replace("~", ABOUT) : undefined;
  const text = own ?? written(number, format);
  const onclick = () => open(number, text, format);
  return h(
    "button",
    {
      type: "button",
      class: "figure",
      "aria-haspopup": "dialog",
      "data-exact": number.exact,
      onclick,
    },
    text,
  );
}

/** A headline figure under its name. @param {import("./dom.js").Children} name @param {import("./dom.js").Children} value @param {import("./dom.js").Children} [note] */
export function stat(name, value, note) {
  return h(
    "div",
    { class: "stat" },
    h("span", { class: "label" }, name),
    h("span", { class: "big" }, value),
    note && h("span", { class: "hint" }, note),
  );
}

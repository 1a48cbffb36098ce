// A plot of lines and bands. Its marks stretch with the page, and its words do not.

import { h, svg } from "./dom.js";

/**
 * @typedef {object} Plot
 * @property {string} label What it shows, for those who cannot see it.
 * @property {string} across The name of the x axis.
 * @property {number[]} xs
 * @property {{name: string, ys: number[], dashed?: boolean}[]} lines
 * @property {{name: string, low: number[], high: number[]}[]} [bands] Widest first.
 * @property {(at: number) => string} [describe] Words for the point under the pointer.
 */

/** Round numbers that cover a range. @param {number} low @param {number} high */
function ticks(low, high) {
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => size * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, at) => (first + at) * step);
}

/** @param {number} tick */
function short(tick) {
  const notation = Math.abs(tick) >= 100_000 ? "compact" : "standard";
  return tick.toLocaleString("en", { notation, maximumSignificantDigits: 6 }).replace("-", "−");
}

/** From a value to its place in percent. @param {number} low @param {number} high */
const scale = (low, high) => (/** @type {number} */ value) =>
  (100 * (value - low)) / (high - low || 1);

/** @param {Plot} plot */
function key({ lines, bands = [] }) {
  const entry = (/** @type {string} */ kind, /** @type {string} */ name) =>
    h("li", {}, h("i", { class: kind }), name);
  return h(
    "ul",
    { class: "plot-key hint" },
    lines.map(({ name, dashed }) => entry(dashed ? "line dashed" : "line", name)),
    bands.map(({ name }, at) => entry(`band band-${at}`, name)).reverse(),
  );
}

/** A marker that follows the pointer or the arrow keys. @param {HTMLElement} area @param {number[]} places @param {(at: number) => string} describe */
function readout(area, places, describe) {
  const marker = h("i", { class: "plot-marker" });
  const words = h("p", { class: "plot-readout", "aria-live": "polite" });
  let chosen = 0;
  /** @param {number} at */
  function choose(at) {
    chosen = Math.max(0, Math.min(at, places.length - 1));
    marker.style.left = `${places[chosen]}%`;
    words.textContent = describe(chosen);
  }
  /** @param {PointerEvent} event */
  function point({ clientX }) {
    const { left, width } = area.getBoundingClientRect();
    const gaps = places.map((place) => Math.abs(place - (100 * (clientX - left)) / width));
    choose(gaps.indexOf(Math.min(...gaps)));
  }
  area.onpointermove = area.onpointerdown = point;
  area.onkeydown = ({ key }) =>
    choose(chosen + Number(key === "ArrowRight") - Number(key === "ArrowLeft"));
  area.tabIndex = 0;
  area.append(marker);
  choose(places.length);
  return words;
}

/** Needs styles/plot.css. @param {Plot} given */
export function plot(given) {
  const { label, across, xs, lines, bands = [], describe } = given;
  const values = [
    ...lines.flatMap((line) => line.ys),
    ...bands.flatMap((band) => [...band.low, ...band.high]),
  ];
  const levels = ticks(
    values.reduce((a, b) => Math.min(a, b)),
    values.reduce((a, b) => Math.max(a, b)),
  );
  const [first, last] = [xs[0], xs[xs.length - 1]];
  const [x, y] = [scale(first, last), scale(levels[levels.length - 1], levels[0])];
  const points = (/** @type {number[]} */ ys) => ys.map((value, at) => `${x(xs[at])},${y(value)}`);
  const marks = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    levels.map((level) =>
      svg("path", { class: level ? "grid" : "grid zero", d: `M0 ${y(level)}H100` }),
    ),
    bands.map(({ low, high }, at) =>
      svg("polygon", {
        class: `band band-${at}`,
        points: [...points(low), ...points(high).reverse()].join(" "),
      }),
    ),
    lines.map(({ ys, dashed }) =>
      svg("polyline", { class: dashed ? "line dashed" : "line", points: points(ys).join(" ") }),
    ),
  );
  const steps = ticks(first, last).filter(
    (tick) => Number.isInteger(tick) && first <= tick && tick <= last,
  );
  const area = h(
    "div",
    { class: "plot-area", role: "img", "aria-label": label },
    marks,
    levels.map((level) =>
      h("span", { class: "plot-y", style: { top: `${y(level)}%` } }, short(level)),
    ),
    steps.map((step) =>
      h("span", { class: "plot-x", style: { left: `${x(step)}%` } }, short(step)),
    ),
  );
  const words = describe && readout(area, xs.map(x), describe);
  return h(
    "figure",
    { class: "plot stack" },
    key(given),
    area,
    h("p", { class: "plot-across hint" }, across),
    words,
  );
}

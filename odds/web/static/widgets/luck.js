// The range of luck: percentile bands of a bankroll over time.

import { h } from "./dom.js";
import { plot } from "./plot.js";
import { csvHeading } from "./report.js";
import { term } from "./terms.js";

const PERCENTILES = [5, 25, 50, 75, 95];

/** @param {number} value */
const amount = (value) =>
  value
    .toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 1000 ? 2 : 0 })
    .replace("-", "−");

/**
 * @param {Record<string, Record<string, {value: number}>>} history Results, by time and percentile.
 * @param {number} start The bankroll.
 * @param {"rounds" | "hours"} unit
 */
export function luck(history, start, unit) {
  const moments = Object.entries(history).sort(([a], [b]) => Number(a) - Number(b));
  const xs = moments.map(([time]) => Number(time));
  const columns = PERCENTILES.map((percentile) =>
    moments.map(([, results]) => start + results[percentile].value),
  );
  const [worst, low, middle, high, best] = columns;
  const lines = [
    [unit, ...PERCENTILES.map((each) => `percentile_${each}`)],
    ...xs.map((x, at) => [x, ...columns.map((column) => column[at])]),
  ];
  return h(
    "section",
    { class: "panel stack" },
    csvHeading("The range of luck", `${lines.join("\n")}\n`),
    plot({
      label: "Percentile bands of the bankroll over time",
      across: `Bankroll, by ${unit} played`,
      xs,
      lines: [
        { name: "The middle player", ys: middle },
        { name: "Your start", ys: xs.map(() => start), dashed: true },
      ],
      bands: [
        { name: "9 in 10", low: worst, high: best },
        { name: "Half of players", low, high },
      ],
      describe: (at) =>
        `After ${amount(xs[at])} ${unit} the middle player has about ${amount(middle[at])}. Half have ${amount(low[at])} to ${amount(high[at])}, and 9 in 10 have ${amount(worst[at])} to ${amount(best[at])}.`,
    }),
    h(
      "p",
      { class: "hint" },
      "The bands run from the 25th to the 75th ",
      term("percentile"),
      ", and from the 5th to the 95th.",
    ),
  );
}

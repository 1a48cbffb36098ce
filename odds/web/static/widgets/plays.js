// What each play is worth, as bars on either side of zero.

import { capitalised, h } from "./dom.js";
import { EV, figure, PERCENT } from "./figure.js";
import { csvHeading, tablesOf } from "./report.js";
import { term } from "./terms.js";

/**
 * @typedef {import("./figure.js").Figure} Figure
 * @typedef {{ev: Figure, win?: Figure, push?: Figure, lose?: Figure}} Value
 */

/** @param {string} action @param {Value} value */
function chances(action, value) {
  const outcomes = /** @type {const} */ (["win", "push", "lose"]).flatMap((outcome) => {
    const chance = value[outcome];
    const name = `${capitalised(action)}: the chance to ${outcome}`;
    return chance
      ? [h("span", {}, `${outcome} `, figure(chance, { ...PERCENT, places: 1, name }))]
      : [];
  });
  return h("span", { class: "chances hint" }, outcomes);
}

/** A bar from zero, on a scale from `low` to `high`. @param {number} value @param {number} low @param {number} high */
export function track(value, low, high) {
  const share = (/** @type {number} */ size) => `${(100 * size) / (high - low || 1)}%`;
  const style = { left: share(Math.min(value, 0) - low), width: share(Math.abs(value)) };
  return h("span", { class: "track", style: { "--zero": share(-low) } }, h("i", { style }));
}

/** @param {Record<string, Value>} values @param {string} [best] It comes first, with the badge. */
export function evBars(values, best, badge = "Best") {
  const ranked = Object.entries(values).sort(
    ([a, x], [b, y]) => Number(b === best) - Number(a === best) || y.ev.value - x.ev.value,
  );
  const evs = ranked.map(([, { ev }]) => ev.value);
  const [low, high] = [Math.min(0, ...evs), Math.max(0, ...evs)];
  const rows = ranked.map(([action, value]) => {
    return h(
      "li",
      { class: action === best ? "best" : null, "data-action": action },
      h(
        "span",
        { class: "name" },
        capitalised(action),
        action === best && h("span", { class: "badge" }, badge),
      ),
      h(
        "span",
        { class: "ev" },
        figure(value.ev, { ...EV, name: `${capitalised(action)}: its EV` }),
      ),
      track(value.ev.value, low, high),
      chances(action, value),
    );
  });
  return h("ul", { class: "ev-bars" }, rows);
}

/** @param {import("./report.js").Answer} advice */
export function plays(advice) {
  return [
    csvHeading("What each play is worth", tablesOf(advice)[0].csv, "plays"),
    h("p", { class: "hint" }, term("EV"), " in bets. Losses go left, gains right."),
    evBars(advice.data.actions, advice.data.best),
  ];
}

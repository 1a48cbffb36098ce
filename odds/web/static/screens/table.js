// The Table screen: the house edge, the chart, and the mistakes in the visitor's own chart.

import { current, go } from "../shell/address.js";
import { chart, chartPanel } from "../widgets/chart.js";
import { button, fold } from "../widgets/controls.js";
import { fill, h } from "../widgets/dom.js";
import { figure, stat, written } from "../widgets/figure.js";
import { rulesIn } from "../widgets/form.js";
import { blocks, smallPrint, table, tablesOf } from "../widgets/report.js";
import { Slot } from "../widgets/slot.js";
import { term } from "../widgets/terms.js";
import { uploaded, uploadField } from "../widgets/upload.js";

/**
 * @typedef {import("../widgets/report.js").Answer} Answer
 * @typedef {import("../widgets/figure.js").Figure} Figure
 * @typedef {{row: string, upcard: string, plays: string, should_play: string, cost: Figure}} Mistake
 */

const EDGE = { percent: true, places: 3 };

/** @param {Answer} answer @param {string} name */
const edgeOf = (answer, name) => figure(answer.data.house_edge, { ...EDGE, name });

/** @param {Answer} best */
function bestEdge(best) {
  return stat(
    term("house edge", "House edge"),
    edgeOf(best, "The house edge, with perfect play"),
    "with perfect play",
  );
}

/** @param {Answer} basic */
function chartEdge(basic) {
  return stat("By the chart", edgeOf(basic, "The house edge, with basic strategy"), [
    "with ",
    term("basic strategy"),
  ]);
}

/** @param {Answer} basic */
function inCoins({ data: { house_edge: edge } }) {
  const coins = written(edge, { percent: true, places: 2 }).replace(/[^\d.]/g, "");
  return `By the chart, each 100 that you bet ${edge.value < 0 ? "wins" : "costs"} you about ${coins}.`;
}

/** @param {Mistake[]} mistakes @returns {import("../widgets/chart.js").Remarks} */
function marks(mistakes) {
  const byCell = new Map(mistakes.map((each) => [`${each.row} vs ${each.upcard}`, each]));
  return (row, against) => {
    const found = byCell.get(`${row} vs ${against}`);
    const cost =
      found &&
      figure(found.cost, { percent: true, places: 5, name: "What the mistake adds to the edge" });
    return (
      found &&
      h(
        "p",
        { class: "problem" },
        `Your chart has ${found.plays}, which adds `,
        cost,
        " to the edge.",
      )
    );
  };
}

/** @param {Answer} answer */
function review(answer) {
  const { mistakes, strategy } = answer.data;
  const list = tablesOf(answer).at(-1);
  const name = "The house edge, by your chart";
  return [
    answer.notes.map((note) => h("p", { class: "lead" }, note)),
    h(
      "div",
      { class: "stats" },
      stat("Your chart's edge", edgeOf(answer, name), strategy),
      stat(
        "Mistakes",
        mistakes.length,
        mistakes.length ? "marked on the chart" : "no cell would improve it",
      ),
    ),
    mistakes.length > 0 && list && table(list, { title: "Mistakes, costliest first" }),
    smallPrint({ ...answer, notes: [] }),
  ];
}

/** @param {HTMLElement} root */
export function mount(root) {
  const upload = uploadField(
    "Choose a chart, or drop it here",
    "CSV, a spreadsheet, Markdown, JSON or plain text. To start one, download the chart's CSV.",
    root,
    (name) => {
      go({ chart: name });
      update(current().params); // The name may be the same, and the file another.
    },
  );
  const slots = [new Slot(), new Slot(), new Slot(), new Slot({ strategy: upload })];
  const [edgeSlot, basicSlot, chartSlot, reviewSlot] = slots;
  const cost = h("p");
  const forget = h(
    "p",
    {},
    button("Put my chart away", () => go({ chart: null })),
  );
  const cells = h("div", { class: "stack" });
  const byUpcard = h("div", { class: "screen-only" });
  /** What is on show, once each has come. @type {{grids?: import("../widgets/chart.js").Grid[], mistakes?: Mistake[]}} */
  const shown = {};
  const draw = (/** @type {typeof shown} */ news) => {
    const { grids, mistakes = [] } = Object.assign(shown, news);
    if (grids) fill(cells, chart(grids, marks(mistakes)));
  };
  root.append(
    h(
      "div",
      { class: "heading screen-only" },
      h("h1", {}, "Know your table"),
      h("p", {}, "What it costs, and how to play it."),
    ),
    h(
      "section",
      { class: "panel stack edges" },
      h("div", { class: "stats" }, edgeSlot.element, basicSlot.element),
      cost,
    ),
    chartSlot.element,
    h(
      "section",
      { class: "panel stack screen-only own-chart" },
      h("h2", {}, "Check your own chart"),
      upload.element,
      reviewSlot.element,
      forget,
    ),
    byUpcard,
  );

  /** @param {{rules?: string}} game */
  function showEdges(game) {
    edgeSlot.show(game, async (ask) => {
      fill(byUpcard);
      const best = await ask({ ask: "edge", ...game });
      fill(byUpcard, fold("The edge, by the dealer's card", blocks(best.blocks), smallPrint(best)));
      return bestEdge(best);
    });
    basicSlot.show(game, async (ask) => {
      fill(cost);
      const basic = await ask({ ask: "edge", ...game, strategy: "basic" });
      fill(cost, inCoins(basic));
      return chartEdge(basic);
    });
  }

  /** @param {{rules?: string}} game */
  function showChart(game) {
    chartSlot.show(game, async (ask) => {
      /** @type {Answer} */
      const answer = await ask({ ask: "chart", ...game, evs: true, format: "csv" });
      draw({ grids: answer.data.grids });
      return chartPanel(answer, cells);
    });
  }

  /** @param {{rules?: string}} game @param {string | null} name */
  function showReview(game, name) {
    const strategy = name && uploaded(name);
    forget.hidden = !name;
    if (strategy) {
      reviewSlot.show({ strategy: [strategy, game] }, async (ask) => {
        if (shown.mistakes?.length) draw({ mistakes: [] });
        const answer = await ask({ ask: "edge", ...game, strategy });
        draw({ mistakes: answer.data.mistakes });
        return review(answer);
      });
      return;
    }
    reviewSlot.put();
    if (shown.mistakes?.length) draw({ mistakes: [] });
    if (name) upload.complain(`A link cannot carry a file: choose “${name}” again.`);
  }

  /** @param {URLSearchParams} params */
  function update(params) {
    const game = rulesIn(params);
    showEdges(game);
    showChart(game);
    showReview(game, params.get("chart"));
  }

  return { update, leave: () => slots.forEach((slot) => slot.put()) };
}

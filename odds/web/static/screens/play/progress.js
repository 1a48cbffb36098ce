// The record of play under the chosen rules, and its export, import and clearing.

import { current, link } from "../../shell/address.js";
import { readGame } from "../../shell/rules.js";
import { button } from "../../widgets/controls.js";
import { download, fill, h, ICONS } from "../../widgets/dom.js";
import { stat, written } from "../../widgets/figure.js";
import { plot } from "../../widgets/plot.js";
import { confirmFirst } from "../../widgets/sheet.js";
import { Slot } from "../../widgets/slot.js";
import { DRILLS } from "./drills.js";
import { costliest, errorChart } from "./errors.js";
import { parts } from "./frame.js";
import { share, signed, sums } from "./record.js";
import { KEY, ledgerIn, load, MAX_IMPORT_BYTES, parse, persist, raw, replace } from "./store.js";

/**
 * @typedef {import("./store.js").Ledger} Ledger
 * @typedef {import("../../widgets/dom.js").Children} Children
 */

/** @param {number} value */
const about = (value) => written({ exact: null, value }, { places: 2, signed: true });

/** @param {string} title @param {Children[]} children */
const panel = (title, ...children) =>
  h("section", { class: "panel stack" }, h("h2", {}, title), ...children);

/** @param {Ledger} ledger */
function course({ history, rounds, result }) {
  const xs = history.map((_, at) => rounds - history.length + 1 + at);
  const ys = history.map((coins) => coins - history[history.length - 1] + result);
  return plot({
    label: `Your result after each round, from ${signed(ys[0])} to ${signed(result)}`,
    across: "Rounds",
    xs,
    lines: [{ name: "Coins won or lost, over all your games", ys }],
    describe: (at) => `After round ${xs[at]}: ${signed(ys[at])} coins`,
  });
}

/** @param {Ledger} ledger @param {number} roundEv */
function split(ledger, roundEv) {
  const [edge, mistakes] = [ledger.staked * roundEv, -sums(ledger).cost];
  /** @type {[string, number, string][]} */
  const shares = [
    ["House edge", edge, "What your bets would average with perfect play."],
    ["Mistakes", mistakes, "What your plays gave up, on average."],
    ["Luck", ledger.result - edge - mistakes, "The rest, with any gain from betting by the count."],
  ];
  const widest = Math.max(...shares.map(([, value]) => Math.abs(value))) || 1;
  const rows = shares.map(([name, value, note]) =>
    h(
      "div",
      {},
      h("dt", {}, name),
      h("dd", { class: "sum" }, about(value)),
      h(
        "dd",
        { class: "swing" },
        h("i", {
          class: value < 0 ? "down" : "up",
          style: { "--share": Math.abs(value) / widest },
        }),
      ),
      h("dd", { class: "hint" }, note),
    ),
  );
  return h("dl", { class: "split" }, rows);
}

/** @param {Ledger} ledger */
function practice({ scores, fastest }) {
  const drills = Object.entries(DRILLS).map(([kind, [label]]) => [kind, `${label} drill`]);
  const stats = [...drills, ["counts", "Counts at the table"], ["bets", "Bets by the plan"]]
    .filter(([kind]) => scores[kind])
    .map(([kind, label]) =>
      stat(label, share(...scores[kind]), `${scores[kind][1]} of ${scores[kind][0]}`),
    );
  const deck = fastest !== null && stat("Fastest deck", `${fastest.toFixed(1)} s`, "counted right");
  return stats.length > 0 && panel("Practice", h("div", { class: "stats" }, stats, deck));
}

const IDLE =
  "Safari deletes a site's data after seven days without a visit, unless the site is on your home screen.";

/** An editor may have saved it as UTF-16. @param {File} file */
async function textOf(file) {
  if (file.size > MAX_IMPORT_BYTES) throw new Error(`it is over ${MAX_IMPORT_BYTES / 1e6} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {number} number @param {string} thing */
const soMany = (number, thing) =>
  `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;

/** @param {string} name @param {import("./store.js").Kept} kept */
function account(name, { tables }) {
  const ledgers = Object.values(tables);
  const rounds = ledgers.reduce((sum, ledger) => sum + ledger.rounds, 0);
  return `Read '${name}': ${soMany(rounds, "round")} at ${soMany(ledgers.length, "table")}.`;
}

/** @param {(said?: string) => void} redraw @param {string} [said] How a file was read. */
function keeping(redraw, said) {
  const problem = h("p", { class: "problem", role: "alert" }, load().fault);
  const promise = h(
    "span",
    {},
    "This browser has been asked to keep them, and has not promised to.",
  );
  persist().then((agreed) => agreed && fill(promise, "This browser has agreed to keep them."));
  /** @param {import("./store.js").Kept} [other] @param {string} [read] */
  const put = (other, read) => () => {
    replace(other);
    redraw(read);
  };
  async function take() {
    const [file] = picker.files ?? [];
    try {
      const other = parse(await textOf(file));
      const read = account(file.name, other);
      const imported = put(other, read);
      const { kept, damaged } = load();
      if (!damaged && !Object.keys(kept.tables).length) return imported();
      confirmFirst(
        "Import progress",
        `${read} This replaces all the games and progress in this browser.`,
        ["Replace", "Keep what I have"],
        imported,
      );
    } catch (error) {
      problem.textContent = `${file.name} cannot be imported: ${/** @type {Error} */ (error).message}. Nothing has changed.`;
    }
    picker.value = "";
  }
  const picker = h("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    onchange: take,
  });
  function save() {
    const { kept, damaged } = load();
    download("odds-progress.json", (damaged && raw()) || JSON.stringify(kept), "application/json");
  }
  const clear = () =>
    confirmFirst(
      "Clear progress",
      "This forgets every game and all progress, under all rules.",
      ["Clear it all", "Keep what I have"],
      put(),
    );
  return panel(
    "Your data",
    h(
      "p",
      { class: "hint" },
      "Games and progress are kept only in this browser. Export them to keep a copy or to move them.",
    ),
    h("p", { class: "hint" }, promise, " ", IDLE),
    problem,
    said && h("p", { class: "lead", role: "status" }, said),
    h(
      "div",
      { class: "row" },
      button("Export", save, { icon: ICONS.download }),
      button("Import", () => picker.click(), { icon: ICONS.upload }),
      button("Clear", clear),
      picker,
    ),
  );
}

/** @param {string} rules */
function otherTables(rules) {
  const others = Object.entries(load().kept.tables).filter(
    ([name, each]) => name !== rules && each.rounds,
  );
  const links = others.map(([name, { rounds }]) =>
    h(
      "li",
      {},
      h("a", { href: link("progress", { rules: name }) }, name),
      ` · ${soMany(rounds, "round")}`,
    ),
  );
  return links.length > 0 && panel("Under other rules", h("ul", { class: "plain-list" }, links));
}

/** @param {HTMLElement} root */
export function mount(root) {
  const [record, causes, chart] = [new Slot(), new Slot(), new Slot()];
  let drawings = 0;

  /** @param {string} rules @param {Ledger} ledger */
  function played(rules, ledger) {
    const { asked, right } = sums(ledger);
    causes.show(drawings, async (ask) =>
      split(ledger, (await ask({ ask: "edge", rules, float: true })).data.ev.value),
    );
    chart.show(drawings, async (ask) =>
      errorChart((await ask({ ask: "chart", rules, evs: true })).data.grids, ledger.cells),
    );
    const headline = [
      stat("Rounds", ledger.rounds.toLocaleString("en")),
      stat("Result", signed(ledger.result), "coins"),
      stat("Right plays", share(asked, right), `${right} of ${asked}`),
    ];
    const drill = h("a", { class: "button", href: link("drills") }, "Drill your misses");
    return [
      h(
        "div",
        { class: "halves" },
        panel(
          "Bankroll",
          h("div", { class: "stats three" }, headline),
          ledger.history.length > 1 && course(ledger),
        ),
        h(
          "div",
          { class: "stack" },
          panel("Where the result came from", causes.element),
          panel(
            "Costliest mistakes",
            costliest(ledger.cells, about),
            right < asked && h("p", {}, drill),
          ),
        ),
      ),
      panel("Your errors on the chart", chart.element),
    ];
  }

  /** @param {URLSearchParams} params @param {string} [said] */
  function update(params, said) {
    const data = keeping((read) => update(params, read), said);
    fill(root, parts("progress"), load().damaged ? [data, record.element] : [record.element, data]);
    for (const slot of [causes, chart]) slot.put();
    record.show(++drawings, async () => {
      const { shorthand } = await readGame(params.get("rules") ?? "");
      const ledger = ledgerIn(load().kept, shorthand);
      const invitation = h(
        "div",
        { class: "panel empty stack" },
        h("p", {}, "You have not played a round under these rules yet."),
        h("p", {}, h("a", { class: "button primary", href: link("play") }, "Play a hand")),
      );
      return [
        ledger.rounds ? played(shorthand, ledger) : invitation,
        practice(ledger),
        otherTables(shorthand),
      ].flat();
    });
  }

  const follow = (/** @type {StorageEvent} */ { key }) => key === KEY && update(current().params);
  addEventListener("storage", follow);
  function leave() {
    removeEventListener("storage", follow);
    for (const slot of [record, causes, chart]) slot.put();
  }
  return { update, leave };
}

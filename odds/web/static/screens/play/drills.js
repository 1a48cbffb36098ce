// The four drills. The library deals each question from a seed, and marks the answer.

import { ask, Refusal } from "../../engine/ask.js";
import { go } from "../../shell/address.js";
import { readGame } from "../../shell/rules.js";
import { changeRules } from "../../shell/rules-button.js";
import { button, segmented } from "../../widgets/controls.js";
import { fill, h } from "../../widgets/dom.js";
import { hinted, marked } from "./coach.js";
import { keyed } from "./dock.js";
import { drawn } from "./felt.js";
import { listenForKeys, parts, storageNotice } from "./frame.js";
import { noteScore, share } from "./record.js";
import { indicesField, systemField, USUAL_OPTIONS } from "./settings.js";
import { Stage } from "./stage.js";
import { change, ledgerIn, load, newSeed } from "./store.js";

/** @type {Record<string, [label: string, about: string]>} */
export const DRILLS = {
  decisions: [
    "Decisions",
    "First decisions from a full shoe. Close ones come more often, and so do those you missed, here or at the table.",
  ],
  indices: [
    "Indices",
    "An index is the count from which a play changes. Each hand comes at a count near its index.",
  ],
  countdown: [
    "Countdown",
    "Keep the running count through one deck, against the clock. A few cards are held back.",
  ],
  "true-count": [
    "True count",
    "Divide the running count by the decks left, and round down: −1.5 becomes −2.",
  ],
};
const RIGHT_ANSWER_MS = 700;

class Screen {
  #head = h("div", { class: "stack" });
  #stage = new Stage();
  #felt = this.#stage.felt;
  #coach = this.#stage.coach;
  #dock = this.#stage.dock;
  #kinds = segmented(
    "Drill",
    Object.entries(DRILLS).map(([kind, [label]]) => [kind, label]),
    { onChange: (kind) => go({ kind }) },
  );
  #about = h("p");
  #fields = {
    system: systemField({ onChange: (/** @type {string} */ system) => this.#choose({ system }) }),
    indices: indicesField({
      onChange: (/** @type {string} */ indices) => this.#choose({ indices }),
    }),
  };
  #atOnce = segmented(
    "Cards at a time",
    [
      ["1", "One"],
      ["2", "Two"],
      ["3", "Three"],
    ],
    { onChange: (at_once) => this.#choose({ at_once }) },
  );
  #visit = new AbortController();
  #params = new URLSearchParams();
  #rules = "";
  #kind = "";
  #seed = 0;
  #run = { asked: 0, right: 0, streak: 0 };

  /** @param {HTMLElement} root */
  constructor(root) {
    const { system, indices } = this.#fields;
    const aside = h(
      "aside",
      { class: "panel stack", "aria-label": "About this drill" },
      this.#about,
      system.element,
      indices.element,
      this.#atOnce.element,
    );
    this.#kinds.element.classList.add("kinds");
    root.append(
      h("div", { class: "stack heads" }, this.#head, this.#kinds.element),
      h("div", { class: "beside" }, this.#stage.element, aside),
    );
    const stopKeys = listenForKeys(root);
    this.leave = () => {
      this.#visit.abort();
      stopKeys();
    };
  }

  get #options() {
    return { ...USUAL_OPTIONS, at_once: "1", ...load().kept.options };
  }

  /** @param {Record<string, string>} options */
  #choose(options) {
    change((kept) => Object.assign(kept.options, options));
    this.update(this.#params);
  }

  /** @param {URLSearchParams} params */
  update(params) {
    this.#visit.abort();
    this.#visit = new AbortController();
    const kind = params.get("kind") ?? "";
    [this.#params, this.#kind] = [params, Object.hasOwn(DRILLS, kind) ? kind : "decisions"];
    this.#seed = Number(params.get("seed") ?? newSeed());
    this.#run = { asked: 0, right: 0, streak: 0 };
    fill(this.#head, parts("drills"), storageNotice());
    this.#showOptions();
    this.#felt.pose("", null, null, { spoken: "" });
    this.#coach.say(null);
    this.#dock.wait("Getting the drill ready…");
    this.#stage.busy = false;
    this.#next();
  }

  #showOptions() {
    const { system, indices } = this.#fields;
    this.#kinds.set(this.#kind);
    this.#about.textContent = DRILLS[this.#kind][1];
    system.set(this.#options.system);
    indices.set(this.#options.indices);
    this.#atOnce.set(this.#options.at_once);
    system.element.hidden = this.#kind === "decisions";
    indices.element.hidden = this.#kind !== "indices";
    this.#atOnce.element.hidden = this.#kind !== "countdown";
  }

  /** One thing at a time. @param {(signal: AbortSignal) => Promise<void>} work @param {boolean} stuck Whether a failure leaves nothing to answer. */
  async #working(work, stuck) {
    if (this.#stage.busy) return;
    const { signal } = this.#visit;
    this.#stage.busy = true;
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#coach.complain(/** @type {Error} */ (error).message);
      if (stuck)
        this.#dock.wait(
          `This drill ${error instanceof Refusal ? "cannot run" : "is not ready"}.`,
          this.#waysOut(error),
        );
    }
    if (!signal.aborted) this.#stage.busy = false;
  }

  /** @param {unknown} error */
  #waysOut(error) {
    if (!(error instanceof Refusal)) return button("Try again", () => this.#next());
    return button("Change the rules", changeRules);
  }

  #next() {
    return this.#working(async (signal) => {
      const { shorthand } = await readGame(this.#params.get("rules") ?? "");
      signal.throwIfAborted();
      const [kind, { system, indices }] = [this.#kind, this.#options];
      const question = {
        ask: "drill",
        rules: (this.#rules = shorthand),
        kind,
        seed: this.#seed++,
        missed: ledgerIn(load().kept, shorthand).missed[kind],
        system: kind === "decisions" ? null : system,
        indices: kind === "indices" ? indices : null,
      };
      const { data } = await ask(question, { signal, onProgress: this.#stage.onProgress });
      this.#coach.say(null);
      if (data.stream.length) this.#countDown(question, data);
      else this.#pose(question, data);
    }, true);
  }

  #rail() {
    const { asked, right, streak } = this.#run;
    const score = asked
      ? `${right} of ${asked} right · ${share(asked, right)}`
      : DRILLS[this.#kind][0];
    return [
      h("b", { class: "score" }, score),
      streak > 2 && h("span", { class: "tally" }, `${streak} in a row`),
    ];
  }

  /** @param {Record<string, unknown>} question @param {any} exercise @param {number} [seconds] */
  #pose(question, exercise, seconds) {
    const { prompt, facts, dealer, hands, choices } = exercise;
    const key = String(this.#seed);
    const known = Object.entries(facts).map(([name, value]) => [name, value.replace("-", "−")]);
    const totals = hands.map((/** @type {{total: string}} */ hand) => hand.total).join(" and ");
    const against = dealer
      .map((/** @type {string} */ face) => face[0].replace("T", "10"))
      .join(" and ");
    const spoken = [totals && `${totals} against ${against}.`, ...known.flat(), prompt].join(" ");
    const draw = () => {
      const list = known.map(([name, value]) =>
        h("div", {}, h("dt", {}, name), h("dd", {}, value)),
      );
      const middle = h(
        "div",
        { class: "call" },
        list.length > 0 && h("dl", { class: "facts" }, list),
        prompt && h("b", {}, prompt),
      );
      this.#felt.pose(key, this.#rail(), middle, { dealer, hands, spoken });
    };
    const tell = (/** @type {string} */ told) =>
      this.#working(async (signal) => {
        const { data } = await ask({ ...question, told }, { signal });
        this.#note(data, seconds);
        draw();
        this.#tellMark(data, seconds, signal);
      }, false);
    draw();
    if (choices.length) this.#dock.choices(key, { choices }, tell);
    else this.#dock.number(key, seconds ? "Running count" : "True count", tell);
  }

  /** @param {{right: boolean, missed: Record<string, number>}} mark @param {number} [seconds] */
  #note({ right, missed }, seconds) {
    const run = this.#run;
    this.#run = {
      asked: run.asked + 1,
      right: run.right + Number(right),
      streak: right ? run.streak + 1 : 0,
    };
    change((kept) => {
      const ledger = ledgerIn(kept, this.#rules);
      noteScore(ledger, this.#kind, right);
      ledger.missed[this.#kind] = missed;
      if (right && seconds) ledger.fastest = Math.min(ledger.fastest ?? seconds, seconds);
    });
  }

  /** A right play moves on by itself; anything to read waits. @param {any} mark @param {number | undefined} seconds @param {AbortSignal} signal */
  #tellMark(mark, seconds, signal) {
    const time = seconds ? ` That took ${seconds.toFixed(1)} seconds.` : "";
    const values = !mark.right && mark.values && hinted({ values: mark.values });
    this.#coach.say([marked({ ...mark, said: mark.said + time }), values].flat());
    const seed = this.#seed;
    const next = () => signal.aborted || seed !== this.#seed || this.#next();
    this.#dock.show(`next ${seed}`, () => [
      h("div", { class: "line" }, keyed("Next", "Enter", next, { kind: "primary" })),
    ]);
    if (mark.right && this.#kind === "decisions") setTimeout(next, RIGHT_ANSWER_MS);
  }

  /** @param {Record<string, unknown>} question @param {any} exercise */
  #countDown(question, exercise) {
    /** @type {string[]} */
    const stream = exercise.stream;
    const atOnce = Number(this.#options.at_once) || 1;
    const tags = exercise.tags.map((/** @type {string[]} */ [tag, ranks]) =>
      h("div", {}, h("dt", {}, ranks), h("dd", {}, tag.replace("-", "−"))),
    );
    const key = h("dl", { class: "facts tags", "aria-label": "What each card counts" }, tags);
    let [at, began] = [0, 0];
    const turn = () => {
      began ||= performance.now();
      const cards = stream.slice(at, (at += atOnce));
      const asking = { ...exercise, prompt: "What is the running count?" };
      if (!cards.length) return this.#pose(question, asking, (performance.now() - began) / 1000);
      const place = h(
        "span",
        { class: "tally" },
        `${Math.min(at, stream.length)} of ${stream.length}`,
      );
      const spoken = `${cards.map((face) => face[0].replace("T", "10")).join(", ")} (${at})`;
      this.#felt.pose(
        "",
        [this.#rail()[0], place],
        [h("div", { class: "flash", onclick: turn }, cards.map(drawn)), key],
        { spoken },
      );
      start.firstElementChild?.replaceChildren("Next");
    };
    const start = keyed("Start", "Enter", turn, { kind: "primary" });
    const middle = h(
      "div",
      { class: "call" },
      h("div", { class: "flash" }, drawn(null)),
      h("b", {}, exercise.prompt),
    );
    this.#felt.pose("", this.#rail(), [middle, key], { spoken: exercise.prompt });
    this.#dock.show(`turning ${this.#seed}`, () => [h("div", { class: "line" }, start)]);
  }
}

/** @param {HTMLElement} root */
export const mount = (root) => new Screen(root);

// Playing alone. Each tap sends the saved game and a move, and the library sends back both.

import { ask, Refusal } from "../../engine/ask.js";
import { current, go, link } from "../../shell/address.js";
import { inFull, readGame } from "../../shell/rules.js";
import { button } from "../../widgets/controls.js";
import { fill, h, icon } from "../../widgets/dom.js";
import { stat } from "../../widgets/figure.js";
import { confirmFirst } from "../../widgets/sheet.js";
import { hinted, marked, recent } from "./coach.js";
import { keyed } from "./dock.js";
import { outcome } from "./felt.js";
import { listenForKeys, parts, storageNotice } from "./frame.js";
import { noteMove, share, signed, sums } from "./record.js";
import { coaching, openSettings, SLIDERS, USUAL_OPTIONS, USUAL_TERMS } from "./settings.js";
import { Stage } from "./stage.js";
import { change, KEY, ledgerIn, load, newSeed } from "./store.js";

/**
 * @typedef {import("./store.js").Game} Game
 * @typedef {import("./settings.js").Options} Options
 */

const SLIPS_SHOWN = 4;
/** The latest mistakes, by rules. They outlast a visit to their working. @type {Map<string, import("./coach.js").Verdict[]>} */
const slips = new Map();

const savedOptions = () => ({ ...USUAL_OPTIONS, ...load().kept.options });

/** @param {import("./settings.js").Terms} terms @param {number} seed @returns {Game} */
const newGame = (terms, seed = newSeed()) => ({ terms: { ...terms, seed }, saved: null });

class Screen {
  #head = h("div", { class: "stack" });
  #stage = new Stage();
  #felt = this.#stage.felt;
  #coach = this.#stage.coach;
  #dock = this.#stage.dock;
  #aside = h("aside", { class: "panel stack", "aria-label": "At this table" });
  #visit = new AbortController();
  #rules = "";
  /** How much of the shoe the rules say is dealt, if they say. */
  #penetration = "";
  /** The rules without their penetration, since a game keeps the cut card that it began with. */
  #dealtBy = "";
  #inHand = false;
  #drawings = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(this.#head, h("div", { class: "beside" }, this.#stage.element, this.#aside));
    const stopKeys = listenForKeys(root);
    const follow = (/** @type {StorageEvent} */ { key }) => key === KEY && this.#move({});
    addEventListener("storage", follow);
    this.leave = () => {
      this.#visit.abort();
      stopKeys();
      removeEventListener("storage", follow);
    };
  }

  get #game() {
    return ledgerIn(load().kept, this.#rules).game;
  }

  /** @param {URLSearchParams} params */
  async update(params) {
    this.#visit.abort();
    const { signal } = (this.#visit = new AbortController());
    fill(this.#head, parts("play"), storageNotice());
    this.#stage.busy = true;
    this.#dock.wait("Setting up the table…");
    try {
      const game = await readGame(params.get("rules") ?? "");
      if (signal.aborted) return;
      [this.#rules, this.#penetration] = [game.shorthand, game.penetration ?? ""];
      this.#dealtBy = game.penetration ? game.shorthand : inFull(game);
      if (params.has("seed")) return this.#takeSeed(params.get("seed") ?? "");
      this.#stage.busy = false;
      await this.#move({});
    } catch (error) {
      if (!signal.aborted) this.#fail(error, true);
    }
  }

  /** Those of the last game, but dealt as deep as the rules say. */
  get #nextTerms() {
    const terms = this.#game?.terms ?? USUAL_TERMS;
    return { ...terms, penetration: this.#penetration || terms.penetration };
  }

  /** @param {number} [seed] */
  #sitDown(seed) {
    const game = newGame(this.#nextTerms, seed);
    change((kept) => (ledgerIn(kept, this.#rules).game = game));
  }

  /** A seed in the address starts that game, but not over one in play without asking. @param {string} seed */
  #takeSeed(seed) {
    if (!/^\d{1,15}$/.test(seed)) throw new Error("A seed is a whole number of up to 15 digits.");
    const begun = /** @type {{bet?: string} | null | undefined} */ (this.#game?.saved)?.bet;
    if (!begun) this.#sitDown(Number(seed));
    go({ seed: null }, { replace: true });
    if (!begun) return;
    const words = `This link deals the game with seed ${seed}. It would end the one that you are playing, with any open hand. Your record is kept.`;
    confirmFirst("Start another game?", words, ["Start it", "Keep my game"], () => {
      this.#sitDown(Number(seed));
      this.update(current().params);
    });
  }

  /** @param {Game} game @param {Options} options @param {object} move */
  async #ask(game, options, move) {
    const { signal } = this.#visit;
    const terms = { ...game.terms, penetration: game.terms.penetration || null };
    const question = {
      ask: "play",
      rules: this.#dealtBy,
      ...terms,
      ...coaching(options),
      saved: game.saved,
    };
    const before = JSON.stringify(this.#game);
    const { data } = await ask(
      { ...question, hint: options.coach === "always", ...move },
      { signal, onProgress: this.#stage.onProgress },
    );
    if (JSON.stringify(this.#game) !== before)
      throw new Refusal("Another window has played this game on.");
    return data;
  }

  /** @param {Game} game @param {any} answer */
  #keep(game, answer) {
    if (
      JSON.stringify([game.terms, answer.saved]) ===
      JSON.stringify([this.#game?.terms, this.#game?.saved])
    )
      return;
    change((kept) => {
      const ledger = ledgerIn(kept, this.#rules);
      ledger.game = { terms: game.terms, saved: answer.saved };
      noteMove(ledger, answer);
    });
  }

  /** With no move, it shows the table as it stands. @param {object} move */
  async #move(move) {
    if (this.#stage.busy) return;
    const { signal } = this.#visit;
    this.#stage.busy = true;
    try {
      if (!this.#game) this.#sitDown();
      const game = /** @type {Game} */ (this.#game);
      const answer = await this.#ask(game, savedOptions(), move);
      this.#keep(game, answer);
      this.#show(answer);
    } catch (error) {
      if (!signal.aborted) this.#fail(error, !Object.keys(move).length);
    }
  }

  /** @param {unknown} error @param {boolean} stuck Whether there is no table to go on at. */
  #fail(error, stuck) {
    this.#stage.busy = false;
    this.#coach.complain(/** @type {Error} */ (error).message);
    if (!stuck) return;
    this.#inHand = false;
    const retry = button("Try again", () => this.#rules && this.#move({}));
    this.#dock.wait("The table is not ready.", [
      retry,
      button("Table settings", () => this.#settings()),
    ]);
  }

  #settings() {
    if (!this.#rules) return;
    openSettings(savedOptions(), this.#nextTerms, this.#inHand, (options, terms) =>
      this.#apply(options, terms),
    );
  }

  /** Nothing is kept unless the library takes it. @param {Options} options @param {import("./settings.js").Terms} [terms] */
  async #apply(options, terms) {
    const game = (!terms && this.#game) || newGame(terms ?? USUAL_TERMS);
    const answer = await this.#ask(game, options, {});
    change((kept) => (kept.options = { ...kept.options, ...options }));
    this.#keep(game, answer);
    this.#show(answer);
  }

  /** @param {any} answer */
  #show(answer) {
    /** @type {import("./felt.js").Table} */
    const table = answer.felt;
    const { count, asks_count } = answer;
    this.#stage.busy = false;
    this.#inHand = table.open;
    const corner = [
      count &&
        h(
          "span",
          { class: "tally" },
          `Count ${count.running} · True ${count.true}`.replaceAll("-", "−"),
        ),
      button(icon(SLIDERS), () => this.#settings(), {
        class: "button quiet round",
        "aria-label": "Table settings",
      }),
    ];
    const call = table.asking?.offer || outcome(table);
    this.#felt.show(table, { call, corner });
    this.#speak(answer);
    const key = String(++this.#drawings);
    if (table.asking) this.#dock.choices(key, table.asking, (choice) => this.#move({ choice }));
    else if (asks_count) this.#dock.number(key, "Running count", (told) => this.#move({ told }));
    else if (table.betting)
      this.#dock.bet(key, table.betting, (stake, hands) => this.#move({ stake, hands }));
    else this.#dock.wait("You are out of coins.", this.#again());
    if (answer.verdict?.right === false && savedOptions().coach !== "off")
      slips.set(
        this.#rules,
        [answer.verdict, ...(slips.get(this.#rules) ?? [])].slice(0, SLIPS_SHOWN),
      );
    this.#summarise(answer.plan);
    fill(this.#head, parts("play"), storageNotice(), this.#otherDepth());
  }

  #otherDepth() {
    const dealt = this.#game?.terms.penetration || "75%";
    if (!this.#penetration || this.#penetration === dealt) return null;
    const words = `This game shuffles after ${dealt}, not the rules' ${this.#penetration}. Table settings starts a new one.`;
    return h("p", { class: "lead" }, words);
  }

  #again() {
    const start = () =>
      this.#apply(savedOptions(), this.#nextTerms).catch((error) => this.#fail(error, true));
    return keyed("Start a new game", "Enter", start, { kind: "primary" });
  }

  /** @param {any} answer */
  #speak({ felt, verdict, bet_mark, count_mark, hint, asks_count }) {
    const quiet = savedOptions().coach === "off";
    const marks = [count_mark, ...(quiet ? [] : [verdict, bet_mark])].filter(Boolean);
    const note = asks_count
      ? "What is the running count?"
      : felt.shuffled && "The cut card is out: the dealer shuffles.";
    this.#coach.say(
      [
        marks.map((mark) => marked(mark)),
        hint && hinted(hint),
        note && h("p", { class: "note" }, note),
      ].flat(),
      felt.asking &&
        !hint &&
        keyed("Hint", "?", () => this.#move({ hint: true }), { kind: "quiet" }),
    );
  }

  /** @param {string | null} plan */
  #summarise(plan) {
    const ledger = ledgerIn(load().kept, this.#rules);
    const { asked, right } = sums(ledger);
    fill(
      this.#aside,
      h("h2", {}, "At this table"),
      h(
        "div",
        { class: "stats" },
        stat("Rounds", ledger.rounds.toLocaleString("en")),
        stat("Result", signed(ledger.result)),
        stat("Right plays", share(asked, right)),
      ),
      plan && h("p", {}, plan),
      recent(slips.get(this.#rules) ?? []),
      h(
        "p",
        { class: "hint" },
        "Play coins only. ",
        h("a", { href: link("progress") }, "See your progress"),
      ),
    );
  }
}

/** @param {HTMLElement} root */
export const mount = (root) => new Screen(root);

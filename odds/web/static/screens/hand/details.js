// What else may be said of a hand: its bet, its suit, and what is known of the shoe.

import { setup } from "../../engine/setup.js";
import { current, go } from "../../shell/address.js";
import { face } from "../../widgets/card.js";
import {
  button,
  fold,
  segmented,
  selectField,
  switchField,
  textField,
} from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { Form } from "../../widgets/form.js";
import { term } from "../../widgets/terms.js";
import { RANKS } from "./felt.js";

/** @typedef {import("../../widgets/controls.js").Choices} Choices */

const SHOE_ORDER = [..."A23456789T"];
const COUNT = ["running_count", "true_count", "decks_left", "cards_left", "system"];
/** @type {Choices} */
const SUITS = [
  ["", "Mixed"],
  ["s", "♠"],
  ["h", "♥"],
  ["d", "♦"],
  ["c", "♣"],
];
/** @type {Choices} */
const SPLITS = [
  ["", "No"],
  ...RANKS.map(
    (rank) => /** @type {Choices[0]} */ ([rank, `Yes, from ${face(rank)},${face(rank)}`]),
  ),
];
/** @type {Choices} */
const DOUBLES = [
  ["", "No"],
  ["1", "Once"],
  ["2", "Twice"],
  ["3", "3 times"],
];

/** Ten counts, which start as those of the full shoe. @param {(value: string) => void} onChange @param {() => string[]} full */
function shoeField(onChange, full) {
  const get = () => boxes.map((box) => box.get().trim() || "0").join();
  const boxes = SHOE_ORDER.map((rank) =>
    textField(face(rank), {
      inputmode: "numeric",
      "aria-label": `${face(rank)}: cards in the shoe`,
      onChange: () => onChange(get()),
    }),
  );
  const problem = h("p", { class: "problem", role: "alert" });
  const element = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "shoe" },
      boxes.map((box) => box.element),
    ),
    problem,
  );
  /** @param {string} value */
  function set(value) {
    const counts = value ? value.split(",") : full();
    boxes.forEach((box, at) => (!box.get() && counts[at] === "0") || box.set(counts[at] ?? ""));
  }
  /** @param {string} message */
  function complain(message) {
    problem.textContent = message;
    if (message) element.closest("details")?.setAttribute("open", "");
  }
  return { element, label: "Edit the shoe", get, set, complain };
}

/** @param {string} suit */
function setSuit(suit) {
  const cards = current().params.get("hand")?.split(",") ?? [];
  go({ hand: cards.map((card) => card[0] + suit).join() });
}

export class Details {
  form = new Form();
  /** @type {string[]} */
  #full = [];
  #opened = false;
  #suit = segmented("The suit of your cards", SUITS, { onChange: setSuit });
  #split = this.form.add("after_split", (onChange) =>
    selectField("After a split?", SPLITS, { onChange }),
  );
  #doubled = this.form.add("doubled", (onChange) =>
    segmented("Already doubled?", DOUBLES, { onChange }),
  );
  #free = this.form.add("free", (onChange) =>
    switchField("On a free bet", { hint: "The hand that a free split added.", onChange }),
  );
  #story = fold("More about the hand", this.#split, this.#free);
  #count = fold(
    "Give a count",
    h(
      "p",
      { class: "hint" },
      "Give the ",
      term("running count"),
      " or the ",
      term("true count"),
      ", with the cards on the table counted, and how much is left to deal.",
    ),
    h(
      "div",
      { class: "pairs" },
      this.#text("running_count", "Running count"),
      this.#text("true_count", "True count"),
      this.#text("decks_left", "Decks left", "decimal"),
      this.#text("cards_left", "Cards left", "numeric"),
    ),
    this.form.add("system", (onChange) =>
      selectField(
        "System",
        setup.systems.map((name, at) => [at ? name : "", name]),
        { onChange },
      ),
    ),
    h(
      "p",
      {},
      button("Forget the count", () => go(Object.fromEntries(COUNT.map((key) => [key, null])))),
    ),
  );
  #shoe = fold(
    "Edit the shoe",
    h(
      "p",
      { class: "hint" },
      "How many of each card the ",
      term("shoe"),
      " held before this hand was dealt.",
    ),
    this.form.add("shoe", (onChange) => shoeField(onChange, () => this.#full)),
    h(
      "p",
      {},
      button("Use the full shoe", () => go({ shoe: null })),
    ),
  );
  /** What a variant asks about nearly every hand. */
  atHand = [this.#suit.element, this.#doubled];
  folds = [this.#story, this.#count, this.#shoe];

  /** @param {string} key @param {string} label @param {string} [inputmode] */
  #text(key, label, inputmode) {
    return this.form.add(key, (onChange) => textField(label, { onChange, inputmode }));
  }

  /** Show what applies, and return its part of the question. @param {URLSearchParams} params @param {import("./deal.js").Deal} deal */
  update(params, { settings, cards }) {
    const each = 4 * (Number(settings.decks) || 8);
    this.#full = SHOE_ORDER.map((rank) =>
      String(rank === "T" ? each * (settings.spanish_deck ? 3 : 4) : each),
    );
    const { after_split, doubled, free, ...shoe } = this.form.read(params);
    const suits = new Set(cards.hand.map((card) => card.slice(1)));
    this.#suit.set(suits.size === 1 ? [...suits][0] : "");
    this.#suit.element.hidden = settings.bonuses === "none" || cards.hand.length < 2;
    this.#doubled.hidden =
      !doubled && !((settings.rescue || settings.doubles !== 1) && cards.hand.length > 2);
    this.#free.hidden = !free && !settings.free_splits;
    const given = [after_split || free, COUNT.some((key) => shoe[key]), shoe.shoe];
    this.folds.forEach((part, at) => {
      part.classList.toggle("in-use", Boolean(given[at]));
      part.open ||= !this.#opened && Boolean(given[at]);
    });
    this.#opened = true;
    return { bet: { after_split, doubled, free: free ? true : undefined }, shoe };
  }
}

// What else may be said of a hand: its bet, its suit, and what is known of the shoe.

import { setup } from "../../engine/setup.js";
import { go } from "../../shell/address.js";
import { face } from "../../widgets/card.js";
import {
  button,
  fold,
  segmented,
  selectField,
  switchField,
  textField,
} from "../../widgets/controls.js";
import { capitalised, h } from "../../widgets/dom.js";
import { Form } from "../../widgets/form.js";
import { Givens } from "../../widgets/givens.js";
import { term } from "../../widgets/terms.js";
import { rankIn } from "./deal.js";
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

/** @param {Record<string, string>} given */
function countInWords({ running_count, true_count, decks_left, cards_left, system }) {
  const parts = [
    system,
    running_count && `running count ${running_count}`,
    true_count && `true count ${true_count}`,
    decks_left && `${decks_left} decks left`,
    cards_left && `${cards_left} cards left`,
  ];
  return capitalised(parts.filter(Boolean).join(", "));
}

/** @param {string[]} counts */
const size = (counts) => counts.reduce((sum, count) => sum + Number(count), 0);

export class Details {
  form = new Form();
  givens = new Givens();
  /** @type {string[]} */
  #full = [];
  /** Each rank's copies before the deal. It is empty for the infinite deck. @type {string[]} */
  #supply = [];
  #opened = false;
  #suit = segmented("The suit of your cards", SUITS, { onChange: (suit) => this.onSuit(suit) });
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

  /** @param {(suit: string) => void} onSuit */
  constructor(onSuit) {
    this.onSuit = onSuit;
  }

  /** A rank of which more cards are out than the shoe holds. @param {string[]} cards */
  shortage(cards) {
    const out = [...cards, this.form.fields.after_split.get()].map(rankIn);
    const ranks = SHOE_ORDER.map((rank, at) => {
      const taken = out.filter((each) => each === rank).length;
      return { rank, taken, held: Number(this.#supply[at]) };
    });
    return ranks.find(({ taken, held }) => held >= 0 && taken > held);
  }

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
    const own = shoe.shoe?.split(",");
    this.#supply = own ?? (settings.decks === "inf" ? [] : this.#full);
    const usual = settings.decks === "inf" ? "endless one" : size(this.#full);
    const edited = own && size(own) ? `of ${size(own)} cards, not the rules' ${usual}` : "in use";
    this.givens.show([
      own && [`Your own shoe ${edited}`, ["shoe"]],
      COUNT.some((key) => shoe[key]) && [countInWords(shoe), COUNT],
      after_split && [
        `Split from ${face(after_split)},${face(after_split)}`,
        ["after_split", "free"],
      ],
      free && ["On a free bet", ["free"]],
      doubled && ["Already doubled", ["doubled"]],
    ]);
    const suits = new Set(cards.hand.map((card) => card.slice(1)));
    this.#suit.set(suits.size === 1 ? [...suits][0] : "");
    this.#suit.element.hidden =
      cards.hand.length < 2 || (settings.bonuses === "none" && !cards.hand.some((card) => card[1]));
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

// The cards on the Hand screen: where they lie, where the next goes, and what they ask.

/**
 * @typedef {"hand" | "other" | "dealer" | "seen"} Place
 * @typedef {Record<Place, string[]>} Cards Each as a rank and perhaps a suit, such as `T` or `6s`.
 * @typedef {{place: Place, at: number, rank: string}} Entry
 * @typedef {import("../../engine/setup.js").Settings} Settings
 */

/** @type {Place[]} */
const PLACES = ["seen", "hand", "other", "dealer"];

/** @param {string} text */
const listed = (text) => text.split(",").filter(Boolean);

/** @param {string} text */
export const isCard = (text) => /^[A2-9TJQK][shdc]?$/.test(text);

/** As the library writes one. @param {string} text */
export const isTotal = (text) => /^(hard|soft) \d+$/.test(text);

/** A count already includes every card on the table. @param {Record<string, unknown>} question */
export const isCounted = (question) => Boolean(question.running_count || question.true_count);

/** The plainest cards that make a typed total, such as `hard 16`. @param {string} total */
export function cardsOf(total) {
  const points = Number(total.match(/\d+/));
  const rank = (/** @type {number} */ value) => "A23456789T"[value - 1];
  if (total.startsWith("soft")) return ["A", rank(points - 11)];
  if (points === 21) return ["T", "9", "2"];
  return points < 12 ? ["2", rank(points - 2)] : ["T", rank(points - 10)];
}

/** The rank that a card is counted as in the shoe. @param {string} text */
export const rankIn = (text) => (isCard(text) ? text[0].replace(/[JQK]/, "T") : "");

export class Deal {
  /** @param {URLSearchParams} params @param {Settings} settings */
  constructor(params, settings) {
    this.settings = settings;
    const entries = PLACES.map((place) => [place, listed(params.get(place) ?? "")]);
    /** @type {Cards} */
    this.cards = Object.fromEntries(entries);
    /** The places that a round deals to, in order. @type {Place[]} */
    this.seats =
      settings.switch || this.cards.other.length ? ["hand", "other", "dealer"] : ["hand", "dealer"];
  }

  /** The cards that a place starts with. @param {Place} place */
  needs(place) {
    return place === "seen" ? 0 : place === "dealer" && !this.settings.exposed ? 1 : 2;
  }

  /** @param {Place} place */
  lacks(place) {
    if (!this.cards[place].every(isCard)) return 0; // A typed total stands for all its cards.
    return Math.max(this.needs(place) - this.cards[place].length, 0);
  }

  /** Where the next card goes unless the player says otherwise. @returns {Place} */
  get next() {
    const skipped = !this.cards.other.length && !this.lacks("dealer");
    return (
      this.seats.find((place) => this.lacks(place) && !(place === "other" && skipped)) ?? "hand"
    );
  }

  get complete() {
    return !this.lacks(this.next);
  }

  /** A place's cards with one more. A full seat starts again. @param {Place} place @param {string} rank */
  plus(place, rank) {
    const full = (place === "dealer" || place === "other") && !this.lacks(place);
    const lying = this.cards[place].flatMap((text) => (isTotal(text) ? cardsOf(text) : text));
    return [...(full ? [] : lying), rank];
  }

  /** @param {Place} place @param {number} at */
  minus(place, at) {
    return this.cards[place].filter((_, each) => each !== at);
  }

  /**
   * Every card in the order that it was entered. Those that are new come as a round deals them.
   * @param {Entry[]} earlier The order before this deal's changes. @returns {Entry[]}
   */
  order(earlier) {
    const lying = PLACES.flatMap((place) =>
      this.cards[place].map((text, at) => ({ place, at, rank: text[0] })),
    );
    const drawn = (/** @type {Entry} */ { place, at }) => Number(place === "hand" && at > 1);
    const still = earlier.flatMap(({ place, rank }) => {
      const at = lying.findIndex((each) => each.place === place && each.rank === rank);
      return at < 0 ? [] : lying.splice(at, 1);
    });
    return [...still, ...lying.sort((one, other) => drawn(one) - drawn(other))];
  }

  /** Whether the choice is to keep or switch. Otherwise the other hand is only seen. */
  get choosesSwitch() {
    return this.settings.switch && this.cards.hand.length === 2 && this.cards.other.length === 2;
  }

  /** @param {boolean} counted */
  question(counted) {
    const { hand, other, dealer } = this.cards;
    const beside = this.choosesSwitch || counted ? [] : other;
    return {
      hand: this.choosesSwitch ? `${hand} and ${other}` : hand.join(),
      upcard: dealer.join(),
      seen: [...this.cards.seen, ...beside],
    };
  }
}

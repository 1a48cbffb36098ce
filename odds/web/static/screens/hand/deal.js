// The cards on the Hand screen: where they lie, where the next goes, and what they ask.

/**
 * @typedef {"hand" | "other" | "dealer" | "seen"} Place
 * @typedef {Record<Place, string[]>} Cards Each as a rank and perhaps a suit, such as `T` or `6s`.
 * @typedef {import("../../engine/setup.js").Settings} Settings
 */

/** @type {Place[]} */
const PLACES = ["hand", "other", "dealer", "seen"];

/** @param {string} text */
const listed = (text) => text.split(",").filter(Boolean);

/** @param {string} text */
export const isCard = (text) => /^[A2-9TJQK][shdc]?$/.test(text);

/** A count already includes every card on the table. @param {Record<string, unknown>} question */
export const isCounted = (question) => Boolean(question.running_count || question.true_count);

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

  /** The address's change for one more card. A full seat starts again. @param {Place} place @param {string} rank */
  plus(place, rank) {
    const full = (place === "dealer" || place === "other") && !this.lacks(place);
    return { [place]: [...(full ? [] : this.cards[place]), rank].join() };
  }

  /** @param {Place} place @param {number} at */
  minus(place, at) {
    return { [place]: this.cards[place].filter((_, each) => each !== at).join() };
  }

  /** The place that was dealt to last. @returns {Place | undefined} */
  get last() {
    if (this.cards.hand.length > 2) return "hand";
    return this.seats.findLast((place) => this.cards[place].length);
  }

  /** Whether the choice is to keep or switch. Once a card is drawn, the other hand is only seen. */
  get choosesSwitch() {
    return this.cards.hand.length === 2 && this.cards.other.length === 2;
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

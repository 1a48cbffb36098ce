// The felt: the cards as they lie, and the keys that deal them.

import { card, face, spoken } from "../../widgets/card.js";
import { h, steadied } from "../../widgets/dom.js";
import { isCard, rankIn } from "./deal.js";

/**
 * @typedef {import("./deal.js").Deal} Deal
 * @typedef {import("./deal.js").Place} Place
 * @typedef {{remove: (place: Place, at: number) => void, aim: (place: Place) => void}} Taps
 */

export const NAMES = { hand: "You", other: "Other hand", dealer: "Dealer", seen: "Seen" };
export const PROMPTS = {
  hand: "Tap your cards",
  other: "Tap your other hand",
  dealer: "Tap the dealer's card",
  seen: "Tap the cards that you have seen",
};
export const RANKS = [..."23456789TA"];

/** A card that a tap takes away. @param {Place} place @param {string} text @param {boolean} short @param {() => void} onclick */
function laid(place, text, short, onclick) {
  const name = isCard(text) ? spoken(text[0], text[1]) : text;
  const label = `${NAMES[place]}: ${name}. Take it away`;
  const shown = isCard(text) ? card(text[0], text[1]) : h("span", { class: "words" }, text);
  const attributes = { type: "button", class: short ? "laid short" : "laid", "aria-label": label };
  return h("button", { ...attributes, onclick: steadied(onclick) }, shown);
}

/**
 * @param {Deal} deal @param {Place} place @param {Place} target @param {Taps} taps
 * @param {string} [short] A rank of which the shoe has too few. Its cards are marked.
 */
export function seat(deal, place, target, { remove, aim }, short) {
  const cards = deal.cards[place].map((text, at) =>
    laid(place, text, rankIn(text) === short, () => remove(place, at)),
  );
  const gaps = Array.from({ length: deal.lacks(place) }, (_, at) =>
    h("button", {
      type: "button",
      class: place === target && !at ? "gap next" : "gap",
      "aria-label": `${NAMES[place]}: deal a card here`,
      onclick: () => aim(place),
    }),
  );
  return h(
    "div",
    { class: `seat ${place}` },
    h("span", { class: "label" }, NAMES[place]),
    h("div", { class: "cards" }, cards, gaps),
  );
}

/** @param {(rank: string) => void} press */
export function keypad(press) {
  const key = (/** @type {string} */ rank) =>
    h(
      "button",
      { type: "button", class: "button key", onclick: () => press(rank) },
      face(rank),
      rank === "T" && h("small", {}, " J Q K"),
    );
  return h("div", { class: "keypad", role: "group", "aria-label": "Cards" }, RANKS.map(key));
}

/** The rank that a key of the keyboard deals. @param {string} key */
export function rankOf(key) {
  if (/^[0tjqk]$/i.test(key)) return "T";
  return /^[1a]$/i.test(key) ? "A" : RANKS.find((rank) => rank === key);
}

// A drawn playing card.

import { h, svg } from "./dom.js";

/** @type {Record<string, {name: string, path: string}>} */
export const SUITS = {
  s: {
    name: "spades",
    path: "M12 2C9 6.5 3 9.5 3 14a4.3 4.3 0 0 0 7.7 2.6L9 22h6l-1.7-5.4A4.3 4.3 0 0 0 21 14c0-4.5-6-7.5-9-12z",
  },
  h: {
    name: "hearts",
    path: "M12 21.5C9 17 2.5 13.5 2.5 8.2A4.9 4.9 0 0 1 12 6.6a4.9 4.9 0 0 1 9.5 1.6c0 5.3-6.5 8.8-9.5 13.3z",
  },
  d: { name: "diamonds", path: "M12 1.5 20 12l-8 10.5L4 12z" },
  c: {
    name: "clubs",
    path: "M12 2a4.4 4.4 0 0 0-3.5 7.1 4.5 4.5 0 1 0 2.3 7.1L9 22h6l-1.8-5.8a4.5 4.5 0 1 0 2.3-7.1A4.4 4.4 0 0 0 12 2z",
  },
};

/** @type {Record<string, string>} */
const SPOKEN = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

/** @param {string} rank */
export const face = (rank) => (rank === "T" ? "10" : rank);

/** The library's words, with its T as a player says it. @param {string} text */
export const tens = (text) => text.replace(/\bT\b/g, "10");

/** @param {string} rank @param {string} [suit] */
export const spoken = (rank, suit) =>
  (SPOKEN[rank] ?? rank) + (suit ? ` of ${SUITS[suit].name}` : "");

/** @param {string} suit */
export function pip(suit) {
  const attributes = { class: `pip suit-${suit}`, viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: SUITS[suit].path }));
}

/**
 * Its width is the CSS variable --card. With no rank it lies face down.
 * @param {string} [rank] A, 2 to 9, T, J, Q or K. @param {string} [suit] s, h, d or c.
 */
export function card(rank, suit) {
  if (!rank) return h("span", { class: "card back", role: "img", "aria-label": "face-down card" });
  const attributes = {
    class: `card ${suit ? `suit-${suit}` : "plain"}`,
    role: "img",
    "aria-label": spoken(rank, suit),
  };
  return h("span", attributes, h("span", { class: "rank" }, face(rank)), suit && pip(suit));
}

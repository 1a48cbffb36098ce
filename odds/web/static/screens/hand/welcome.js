// What the Hand screen says before it has a hand.

import { changed, current } from "../../shell/address.js";
import { knownGame } from "../../shell/rules.js";
import { h } from "../../widgets/dom.js";

const EXAMPLES = [
  ["16 against a 10", "T,6", "T"],
  ["Soft 18 against a 9", "A,7", "9"],
  ["Eights against an ace", "8,8", "A"],
  ["12 against a 3", "T,2", "3"],
];

export function welcome() {
  const exposed = knownGame(current().params.get("rules") ?? "")?.settings.exposed;
  const examples = EXAMPLES.map(([words, hand, dealer]) =>
    h(
      "a",
      {
        class: "button chip",
        href: changed({ hand, other: "", dealer: exposed ? `${dealer},5` : dealer }),
      },
      exposed ? `${words} and a 5` : words,
    ),
  );
  const key = (/** @type {string} */ name) => h("kbd", {}, name);
  return h(
    "section",
    { class: "panel stack welcome" },
    h("h2", { class: "big" }, "The best play, exactly"),
    h(
      "p",
      {},
      "Tap your cards, then the dealer's. Every way that the hand can end is counted, with no simulation, and any figure opens to its exact fraction.",
    ),
    h("p", { class: "label" }, "Or try a close call"),
    h("div", { class: "chips" }, examples),
    h(
      "p",
      { class: "hint keys" },
      "Keys: ",
      key("2"),
      " to ",
      key("9"),
      ", ",
      key("T"),
      " and ",
      key("A"),
      " deal a card, ",
      key("Backspace"),
      " takes it back, and ",
      key("N"),
      " starts a new hand.",
    ),
  );
}

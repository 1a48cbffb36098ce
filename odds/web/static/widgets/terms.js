// The jargon, explained where it appears.

import { capitalised, h } from "./dom.js";
import { openSheet } from "./sheet.js";

const MEANINGS = {
  EV: "Expected value: what a play wins or loses on average, as a share of your first bet. −0.25 means losing a quarter of the bet, on average, each time.",
  "house edge":
    "What the casino keeps on average, as a share of your first bet. At 0.50%, a bet of 100 costs half a coin a round.",
  "basic strategy":
    "The best play for each total against each dealer's card, when you know nothing about the cards already dealt.",
  soft: "A soft hand counts an ace as 11, so one more card cannot bust it. Every other hand is hard.",
  push: "A tie: your bet comes back to you.",
  shoe: "The cards that are still to be dealt.",
  ruin: "Having less than one bet left.",
  percentile:
    "A place in the range of luck. At the 5th percentile, 5 players in 100 do this badly or worse.",
  "running count": "The sum of your system's tags over every card seen since the shuffle.",
  "true count": "The running count divided by the decks still to be dealt.",
  index:
    "The count at which a play changes. Make the play at that count or more, and not below it.",
  Kelly:
    "Bets sized so that the bankroll grows fastest. It is a wild ride: many counters bet a half or a quarter of Kelly.",
  N0: "The rounds that it takes for your average win to equal one standard deviation. After that many, about five players in six are ahead.",
  SCORE:
    "What a game wins in 100 rounds with a bankroll of 10,000, at bets sized for the fastest growth. It ranks games and plans: higher is better.",
  "standard deviation":
    "The size of a usual swing. About two results in three fall within one standard deviation of the average.",
};

/** @param {keyof typeof MEANINGS} name @param {string} [words] How it reads in the sentence. */
export function term(name, words = name) {
  const onclick = () => openSheet(capitalised(name), h("p", {}, MEANINGS[name]));
  return h("button", { type: "button", class: "term", "aria-haspopup": "dialog", onclick }, words);
}

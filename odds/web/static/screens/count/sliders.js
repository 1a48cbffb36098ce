// Sliders for the bankroll and for the bet at each count. They outlive the answers that they ask for.

import { current, go } from "../../shell/address.js";
import { button } from "../../widgets/controls.js";
import { capitalised, fill, h, newId } from "../../widgets/dom.js";

const PACE_MS = 150;
const FEWEST_ROWS = 6;
const MOST_ROWS = 12;
const BANKROLLS = [100, 1000, 10_000, 100_000].flatMap((power) =>
  [1, 1.5, 2, 3, 4, 5, 7.5].map((size) => size * power),
);

/** @param {number} count */
const signed = (count) => (count > 0 ? `+${count}` : String(count).replace("-", "−"));

/** One drag is one step for Back, and asks at a steady pace. @param {string} label @param {(position: number) => import("../../shell/address.js").Changes} onMove */
function slider(label, onMove) {
  const input = h("input", { type: "range", id: newId() });
  const amount = h("span", { class: "amount", "aria-hidden": true });
  let [timer, moves] = [0, 0];
  /** @type {import("../../shell/address.js").Changes} */
  let changes;
  function report() {
    timer = 0;
    if (input.isConnected) go(changes, { replace: moves++ > 0 });
  }
  input.addEventListener("input", () => {
    changes = onMove(input.valueAsNumber);
    timer ||= setTimeout(report, PACE_MS);
  });
  input.addEventListener("pointerdown", () => (moves = 0));
  input.addEventListener("blur", () => (moves = 0));
  /** @param {number} value */
  const say = (value) => (input.ariaValueText = amount.textContent = value.toLocaleString("en"));
  const element = h(
    "div",
    { class: "slider" },
    h("label", { for: input.id }, label),
    input,
    amount,
  );
  return { element, input, say, moving: () => timer > 0 };
}

/** The counts that get a slider, each with its bet. @param {string} spread @returns {Map<number, number>} */
function rowsOf(spread) {
  const steps = spread.split(",").map((step) => step.split(":").map(Number));
  const [first, last] = [steps[0][0], steps[steps.length - 1][0]];
  const length = Math.max(last - first + 1, FEWEST_ROWS);
  const counts =
    length > MOST_ROWS
      ? steps.map(([count]) => count)
      : Array.from({ length }, (_, at) => first + at);
  return new Map(
    counts.map((count) => [count, (steps.findLast(([from]) => from <= count) ?? steps[0])[1]]),
  );
}

export class Sliders {
  /** @type {Map<number, number>} */
  #bets = new Map();
  /** @type {Map<number, ReturnType<typeof slider>>} */
  #rows = new Map();
  /** The least bet that the plan takes, besides none. */
  #least = 0;
  #list = h("div", { role: "group" });
  #heading = h("p", { class: "label", id: newId() });
  #reset = button("Go back to the best bets", () => go({ spread: null }), { kind: "quiet" });
  #bankroll = slider("Bankroll", (position) => {
    this.#bankroll.say(BANKROLLS[position]);
    return { bankroll: BANKROLLS[position] };
  });
  element = h(
    "div",
    { class: "stack sliders" },
    this.#bankroll.element,
    this.#heading,
    this.#list,
    this.#reset,
  );

  constructor() {
    this.#bankroll.input.max = String(BANKROLLS.length - 1);
    this.#list.setAttribute("aria-labelledby", this.#heading.id);
  }

  /** @param {number} count @param {number} at @param {number[]} counts */
  #row(count, at, counts) {
    const reach = at === 0 ? " or less" : at === counts.length - 1 ? " or more" : "";
    const row = slider(signed(count) + reach, (position) => {
      // Between sitting out and the least bet there is nothing to stop at.
      const rising = position > 0 && !this.#bets.get(count);
      const bet = position < this.#least ? Number(rising) * this.#least : position;
      row.input.valueAsNumber = bet;
      this.#bets.set(count, bet);
      row.say(bet);
      return { spread: [...this.#bets].map((step) => step.join(":")).join() };
    });
    return row;
  }

  /** @param {any} plan The data of the library's plan. */
  show({ spread, bankroll, min_bet, max_bet, chip, count_name }) {
    if ([this.#bankroll, ...this.#rows.values()].some((each) => each.moving())) return;
    this.#least = min_bet.value;
    const own = current().params.get("spread");
    // The library drops steps that change nothing, and a slider must not vanish under a thumb.
    this.#bets = rowsOf(own && /^(-?\d+:[\d.]+(,|$))+$/.test(own) ? own : spread);
    const counts = [...this.#bets.keys()];
    if (counts.join() !== [...this.#rows.keys()].join()) {
      this.#rows = new Map(counts.map((count, at) => [count, this.#row(count, at, counts)]));
      fill(
        this.#list,
        [...this.#rows.values()].map((row) => row.element),
      );
    }
    for (const [count, { input, say }] of this.#rows) {
      const bet = this.#bets.get(count) ?? 0;
      const step = own && input.step ? input.step : chip.value;
      Object.assign(input, { min: bet ? min_bet.value : 0, max: max_bet.value, step, value: bet });
      say(bet);
    }
    this.#bankroll.input.min = String(
      Math.max(
        BANKROLLS.findIndex((size) => size >= max_bet.value),
        0,
      ),
    );
    this.#bankroll.input.valueAsNumber = BANKROLLS.findLastIndex((size) => size <= bankroll.value);
    this.#bankroll.say(bankroll.value);
    this.#heading.textContent = capitalised(
      `${own ? "your" : "the best"} bet at each ${count_name}`,
    );
    this.#reset.hidden = !own;
  }
}

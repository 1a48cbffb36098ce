// A coupon on the hand: its terms, what it is worth, and the plays that it changes.

import { Refusal } from "../../engine/ask.js";
import { button, fold, segmented, switchField } from "../../widgets/controls.js";
import { download, h, ICONS } from "../../widgets/dom.js";
import { figure, stat, written } from "../../widgets/figure.js";
import { Form } from "../../widgets/form.js";
import { Givens } from "../../widgets/givens.js";
import { paragraph, paragraphsOf, smallPrint, table, tablesOf } from "../../widgets/report.js";
import { Slot } from "../../widgets/slot.js";

/** @type {import("../../widgets/controls.js").Choices} */
const KINDS = [
  ["", "None"],
  ["match", "Match play"],
  ["free", "Free bet"],
];
const TERMS = { full_natural: "A blackjack pays it in full", lost_on_push: "A push takes it" };
export const COUPON_KEYS = ["kind", ...Object.keys(TERMS)];

/** Advice for the hand that a coupon rides on. @param {import("../../widgets/slot.js").Ask} ask @param {Record<string, unknown>} question */
export async function adviseCoupon(ask, { hand, upcard, doubled, free, ...question }) {
  if (doubled)
    throw new Refusal("With a coupon, a doubled hand has nothing left to decide.", "doubled");
  if (free) throw new Refusal("The coupon stays on the first hand, not on a free one.", "free");
  const advice = await ask({ ...question, hand: upcard ? `${hand} vs ${upcard}` : hand });
  if (!advice.data.best) throw new Refusal("Give your hand and the dealer's card.", "hand");
  return advice;
}

/** @param {import("../../widgets/report.js").Answer} answer */
function worth(answer) {
  const [{ value, kind }, [terms, ...key]] = [answer.data, paragraphsOf(answer)];
  const coins = written(value, { percent: true, places: 2 }).replace(/[^\d.−]/g, "");
  const save = () => download(`${kind}-coupon-card.html`, answer.text ?? "", "text/html");
  return [
    stat(
      "It is worth",
      figure(value, { places: 4, name: "The coupon's worth, in face values" }),
      `of its face value, or about ${coins} per 100`,
    ),
    h("div", { class: "hint" }, paragraph(terms)),
    tablesOf(answer).map((changes) => table(changes)),
    h(
      "div",
      { class: "stack hint" },
      key.map(paragraph),
      h("p", {}, "This goes by totals. In a close call, the play for your very cards can differ."),
    ),
    h("p", {}, button("Save the card to print", save, { icon: ICONS.download })),
    smallPrint(answer),
  ];
}

export class Coupon {
  givens = new Givens();
  #form = new Form();
  #worth = new Slot({}, { fresh: true });
  #kind = this.#form.add("coupon", (onChange) =>
    segmented("The coupon", KINDS, {
      hint: "A match play goes beside a cash bet. A free bet goes alone.",
      onChange,
    }),
  );
  #terms = h(
    "div",
    { class: "stack" },
    Object.entries(TERMS).map(([key, label]) =>
      this.#form.add(key, (onChange) => switchField(label, { onChange })),
    ),
    this.#worth.element,
  );
  element = fold("Use a coupon", this.#kind, this.#terms);

  /** Show the coupon, and return its part of the question if there is one. @param {URLSearchParams} params */
  read(params) {
    const { coupon: kind, ...given } = this.#form.read(params);
    const terms = Object.entries(TERMS).filter(([key]) => given[key]);
    const name = KINDS.find(([each]) => each === kind)?.[1] ?? "coupon";
    const words = [name, ...terms.map(([, label]) => label)].join("; ").toLowerCase();
    this.givens.show([kind && [`With a ${words}`, Object.keys(this.#form.fields)]]);
    this.element.classList.toggle("in-use", Boolean(kind));
    this.#terms.hidden = !kind;
    if (kind)
      return { ask: "coupon", kind, ...Object.fromEntries(terms.map(([key]) => [key, true])) };
  }

  /** @param {Record<string, unknown>} [question] The coupon, the rules and the shoe. */
  value(question) {
    if (!question) return this.#worth.put();
    this.#worth.show(question, async (ask) => worth(await ask({ ...question, format: "html" })));
  }
}

// The visitor's own table of figures, against the exact ones.

import { current, go } from "../../shell/address.js";
import { fold, selectField, switchField, textField } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { Form, rulesIn } from "../../widgets/form.js";
import { Givens } from "../../widgets/givens.js";
import { paragraph, smallPrint, table, tablesOf } from "../../widgets/report.js";
import { Slot } from "../../widgets/slot.js";
import { keep, uploaded, uploadField } from "../../widgets/upload.js";
import { remarksOf, whyInexact } from "./answer.js";

const PASTED = "what you pasted";
/** @type {import("../../widgets/controls.js").Choices} */
const CONTENTS = [
  ["", "The dealer's totals"],
  ["stand", "EVs of standing"],
  ["hit", "EVs of hitting"],
  ["double", "EVs of doubling"],
  ["split", "EVs of splitting"],
  ["surrender", "EVs of surrendering"],
  ["best", "EVs of the best play"],
];

/** @param {import("../../widgets/report.js").Answer} answer */
function judged(answer) {
  const [said, ...remarks] = remarksOf(answer);
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, answer.title),
    h("div", { class: "lead" }, paragraph(said)),
    tablesOf(answer).map((worst) => table(worst, { inexact: whyInexact(answer) })),
    h("div", { class: "stack remarks hint" }, remarks.map(paragraph)),
    smallPrint(answer),
  );
}

/** @param {HTMLElement} root */
export function mount(root) {
  const [form, givens] = [new Form(), new Givens()];
  /** @param {string | null} name */
  function take(name) {
    go({ table: name });
    update(current().params); // The name may be the same, and the table another.
  }
  const upload = uploadField(
    "Choose or drop a table",
    "CSV, a spreadsheet, JSON or text. A strategy chart goes on the Table screen.",
    root,
    take,
  );
  const pasted = textField("Or paste it", {
    rows: 3,
    wrap: "off",
    onChange(trimmed) {
      keep({ name: PASTED, text: pasted.get() }); // A tab at its start is an empty cell.
      if (trimmed || current().params.get("table") === PASTED) take(trimmed && PASTED);
    },
  });
  const controls = h("div", { class: "panel stack" }, upload.element, pasted.element);
  const more = fold(
    "More about the table",
    form.add("action", (onChange) => selectField("The table holds", CONTENTS, { onChange })),
    form.add("rounds", (onChange) =>
      textField("Rounds simulated", {
        onChange,
        inputmode: "numeric",
        hint: "For each upcard or EV, if it is a sample.",
      }),
    ),
    form.add("no_blackjack", (onChange) => switchField("Given no dealer blackjack", { onChange })),
  );
  const slot = new Slot({ ...form.fields, otherwise: upload }, { fresh: true });
  const answer = h("div", { class: "stack" }, givens.element, slot.element, more);
  root.append(
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Check your own figures"),
      h("p", {}, "The dealer's totals by upcard, or EVs by hand and upcard."),
    ),
    h("div", { class: "columns" }, controls, answer),
  );

  /** @param {URLSearchParams} params */
  function update(params) {
    const { no_blackjack, ...about } = form.read(params);
    const name = params.get("table");
    const file = name && uploaded(name);
    pasted.set((name === PASTED && uploaded(PASTED)?.text) || "");
    pasted.element.hidden = Boolean(file) && name !== PASTED;
    givens.show([name && [`Checking ${name}`, ["table"]], ...form.folded(params)]);
    const question = {
      ask: "check",
      ...rulesIn(params),
      ...about,
      no_blackjack: Boolean(no_blackjack),
      table: file,
    };
    if (file) slot.show(question, async (ask) => judged(await ask(question)));
    else
      slot.put(
        h(
          "p",
          { class: "empty" },
          "Where your table differs, this looks for the rule or the slip that explains it.",
        ),
      );
    if (name && !file) upload.complain("A link cannot carry a table: give it again.");
  }

  return { update, leave: () => slot.put() };
}

// The sheet of table settings, and what they add to a question.

import { button, segmented, selectField, textField } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { openSheet } from "../../widgets/sheet.js";
import { relabelled } from "../../widgets/slot.js";
import { setup } from "../../engine/setup.js";

/**
 * @typedef {Record<string, string>} Options
 * @typedef {Omit<import("./store.js").Game["terms"], "seed">} Terms
 */

export const SLIDERS = "M4 7h9m4 0h3M4 17h3m4 0h9M15 5v4M9 15v4";
export const USUAL_TERMS = { bankroll: "100", bet: "2", bots: "", penetration: "" };
export const USUAL_OPTIONS = {
  coach: "mistakes",
  judge: "best",
  indices: "i18+fab4",
  counting: "",
  system: "Hi-Lo",
  spread: "",
  max_bet: "",
};

/** @param {Options} options */
export function coaching({ judge, indices, counting, system, spread, max_bet }) {
  const counts = Boolean(counting) || judge === "indices";
  return {
    ...(judge === "indices" ? { indices } : { judge }),
    ...(counts && {
      count: true,
      hide_count: counting === "hide",
      system,
      spread: spread || null,
      max_bet: max_bet || null,
    }),
  };
}

export const systemField = (/** @type {object} */ options = {}) =>
  selectField(
    "Counting system",
    setup.systems.map((name) => [name, name]),
    options,
  );

export const indicesField = (/** @type {object} */ options = {}) =>
  selectField(
    "Index plays",
    [
      ["i18", "Illustrious 18"],
      ["i18+fab4", "Illustrious 18 and Fab 4"],
      ["top-10", "The 10 most valuable"],
      ["top-30", "The 30 most valuable"],
      ["all", "All"],
    ],
    options,
  );

/** @param {() => void} onChange */
function optionFields(onChange) {
  return {
    coach: segmented("The coach speaks", [
      ["mistakes", "After a play"],
      ["always", "Before too"],
      ["off", "When asked"],
    ]),
    judge: selectField(
      "A play is right if it is",
      [
        ["best", "the best for the cards left"],
        ["basic", "basic strategy"],
        ["indices", "basic strategy with index plays"],
      ],
      { onChange },
    ),
    indices: indicesField(),
    counting: segmented(
      "Counting",
      [
        ["", "Off"],
        ["show", "Show the count"],
        ["hide", "I keep it"],
      ],
      {
        onChange,
        hint: "With counting on, you are asked for the count now and then, and your bets are graded.",
      },
    ),
    system: systemField(),
    spread: textField("Your plan", {
      placeholder: "1:1,2:2,3:4,4:8",
      hint: "From each count, so many usual bets.",
    }),
    max_bet: textField("Or the best plan up to", {
      inputmode: "decimal",
      placeholder: "a top bet",
    }),
  };
}

function termFields() {
  return {
    bankroll: textField("Coins", { inputmode: "decimal" }),
    bet: textField("Usual bet", { inputmode: "decimal" }),
    bots: selectField("Neighbours", [
      ["", "None"],
      ["basic", "One bot"],
      ["basic,counter", "Two bots"],
      ["basic,counter,mimic", "Three bots"],
      ["basic,basic,counter,mimic", "Four bots"],
    ]),
    penetration: textField("Shuffle after", { placeholder: "75%" }),
  };
}

/** @template {Record<string, import("../../widgets/controls.js").Field>} F @param {F} fields */
const valuesOf = (fields) =>
  /** @type {Record<keyof F, string>} */ (
    Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.get().trim()]))
  );

/**
 * `apply` throws the library's refusal, which keeps the sheet open.
 * @param {Options} options @param {Terms} terms @param {boolean} inHand
 * @param {(options: Options, terms?: Terms) => Promise<void>} apply
 */
export function openSettings(options, terms, inHand, apply) {
  const [chosen, table] = [optionFields(reveal), termFields()];
  const plan = h("div", { class: "pairs" }, chosen.spread.element, chosen.max_bet.element);
  function reveal() {
    chosen.indices.element.hidden = chosen.judge.get() !== "indices";
    plan.hidden = chosen.system.element.hidden =
      !chosen.counting.get() && chosen.indices.element.hidden;
  }
  /** @param {string} label @param {boolean} anew */
  function applier(label, anew) {
    const problem = h("p", { class: "problem", role: "alert" });
    const pressed = button(
      label,
      async () => {
        [pressed.disabled, pressed.textContent] = [true, "Working it out…"];
        try {
          const edited = Object.entries(table).find(
            ([key, field]) => field.get().trim() !== now[key],
          );
          if (edited && !anew)
            throw new Error(
              `“${edited[1].label}” is for a new game: start one below, or change it back.`,
            );
          await apply(valuesOf(chosen), anew ? valuesOf(table) : undefined);
          sheet.close();
        } catch (error) {
          problem.textContent = relabelled(/** @type {Error} */ (error).message, {
            ...chosen,
            ...table,
          });
          [pressed.disabled, pressed.textContent] = [false, label];
        }
      },
      { kind: anew ? undefined : "primary", disabled: anew && inHand },
    );
    return [problem, pressed];
  }

  /** @type {Options} */
  const now = { ...options, ...terms };
  for (const [key, field] of Object.entries({ ...chosen, ...table })) field.set(now[key]);
  reveal();
  const sheet = openSheet(
    "Table settings",
    [chosen.coach, chosen.judge, chosen.indices, chosen.counting, chosen.system].map(
      (field) => field.element,
    ),
    plan,
    applier("Apply", false),
    h("h3", { class: "divided" }, "A new game"),
    h(
      "div",
      { class: "pairs" },
      Object.values(table).map((field) => field.element),
    ),
    inHand && h("p", { class: "hint" }, "Finish this round first."),
    applier("Start a new game", true),
  );
}

// The button above every screen, which names the rules and opens their picker.

import { setup } from "../engine/setup.js";
import { byId, fill, h, icon, ICONS } from "../widgets/dom.js";
import { openSheet } from "../widgets/sheet.js";
import { current, go } from "./address.js";
import { inFull, knownGame, readGame } from "./rules.js";
import { inWords, openRulesPicker } from "./rules-picker.js";

const opener = byId("rules");
/** The rules of a shared table, which are dealt whatever the address says. @type {string | undefined} */
let fixed;

const inForce = () => fixed ?? current().params.get("rules") ?? "";

/** @param {{title: string, shorthand: string}} game */
function label(game) {
  const words = [
    h("span", { class: "unseen" }, "Rules: "),
    h("b", {}, game.title),
    h("small", {}, inFull(game)),
  ];
  fill(opener, h("span", {}, words), icon(ICONS.down));
}

export async function showRules() {
  const rules = inForce();
  const typed = { title: "Your rules", shorthand: rules };
  label(knownGame(rules) ?? typed);
  const game = await readGame(rules).catch(() => typed); // The screen shows the refusal.
  if (inForce() === rules) label(game);
}

/** Name a shared table's rules, or with none, go back to the page's. @param {string} [rules] */
export function fixRules(rules) {
  if (rules === fixed) return;
  fixed = rules;
  showRules();
}

/** Change the rules of every screen. */
export async function changeRules() {
  if (fixed === undefined)
    return openRulesPicker("Table rules", inForce(), (name) =>
      go({ rules: name === setup.presets[0].name ? null : name }),
    );
  const words = (await readGame(fixed)).words;
  openSheet(
    "This table's rules",
    inWords(words),
    h(
      "p",
      { class: "hint" },
      "They were set when the table was opened. For others, open a new one.",
    ),
  );
}

opener.addEventListener("click", changeRules);

// The button above every screen, which names the rules and opens their picker.

import { setup } from "../engine/setup.js";
import { byId, fill, h, icon, ICONS } from "../widgets/dom.js";
import { current, go } from "./address.js";
import { knownGame, readGame } from "./rules.js";
import { openRulesPicker } from "./rules-picker.js";

const opener = byId("rules");
let shown = "";

/** @param {{title: string, shorthand: string}} game */
function label({ title, shorthand }) {
  const words = [
    h("span", { class: "unseen" }, "Rules: "),
    h("b", {}, title),
    h("small", {}, shorthand),
  ];
  fill(opener, h("span", {}, words), icon(ICONS.down));
}

/** @param {string} rules */
export async function showRules(rules) {
  shown = rules;
  const typed = { title: "Your rules", shorthand: rules };
  label(knownGame(rules) ?? typed);
  const game = await readGame(rules).catch(() => typed); // The screen shows the refusal.
  if (shown === rules) label(game);
}

function changeRules() {
  let changes = 0; // However many are made, Back undoes them together.
  openRulesPicker("Table rules", current().params.get("rules") ?? "", (name) =>
    go({ rules: name === setup.presets[0].name ? null : name }, { replace: changes++ > 0 }),
  );
}

opener.addEventListener("click", changeRules);

// Before a seat: opening a table, or sitting down at one.

import { setup } from "../../engine/setup.js";
import { link } from "../../shell/address.js";
import { readGame } from "../../shell/rules.js";
import { inWords } from "../../shell/rules-picker.js";
import { button, segmented, textField } from "../../widgets/controls.js";
import { fill, h } from "../../widgets/dom.js";
import { lastTable } from "./line.js";
import { change, load } from "./store.js";

/** @typedef {import("../../widgets/dom.js").Children} Children */

const TRUST =
  "Play coins only. A table lasts only while the server runs, and is meant for a network that you trust.";
const UNSHARED =
  "Only this computer can open it. The window in which you started odds says how to let others in.";

/** @param {string} title @param {Children[]} children */
export const notice = (title, ...children) =>
  h("section", { class: "panel stack door" }, h("h2", {}, title), ...children);

export const needsServer = () =>
  notice(
    "Playing with friends needs a server",
    h(
      "p",
      {},
      "This copy of the page runs wholly in your browser, so it has nobody to deal for a shared table.",
    ),
    h("p", {}, "One of you must install odds, and share its page from their own computer."),
  );

/** @param {string} verb @param {(name: string) => void} submit @param {Children[]} children */
function named(verb, submit, ...children) {
  const name = textField("Your name", { autocapitalize: "words", required: true });
  name.set(load().kept.options.name ?? "");
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    change((kept) => (kept.options.name = name.get()));
    submit(name.get());
  }
  const problem = h("p", { class: "problem", role: "alert" });
  const go = button(verb, () => {}, { kind: "primary", type: "submit" });
  return h(
    "form",
    { class: "stack", onsubmit },
    name.element,
    ...children,
    problem,
    go,
    h("p", { class: "hint" }, TRUST),
  );
}

/** @param {(terms: Record<string, string>) => void} open */
export function opening(open) {
  const rounds = textField("Rounds", { inputmode: "numeric", value: "10" });
  const bankroll = textField("Coins each", { inputmode: "decimal", value: "100" });
  const bet = textField("Usual bet", { inputmode: "decimal", value: "2" });
  const kind = segmented(
    "The game",
    [
      ["", "Friendly"],
      ["tournament", "Tournament"],
    ],
    {
      hint: "At a friendly table people come and go. In a tournament, the most coins after the last round wins.",
      onChange: (value) => (rounds.element.hidden = !value),
    },
  );
  kind.set("");
  rounds.element.hidden = true;
  const submit = (/** @type {string} */ name) =>
    open({
      name,
      bankroll: bankroll.get(),
      bet: bet.get(),
      rounds: kind.get() && (rounds.get().trim() || "0"),
    });
  const table = lastTable();
  return notice(
    "Open a table",
    h(
      "p",
      {},
      "Up to seven people play one shoe, by the rules chosen above. You get a link to send them.",
    ),
    table && h("p", {}, h("a", { href: link("friends", { table }) }, "Go back to your last table")),
    named(
      "Open the table",
      submit,
      kind.element,
      h("div", { class: "pairs" }, bankroll.element, bet.element, rounds.element),
    ),
  );
}

/** @param {any} table @param {(name: string) => void} sit */
export function joining({ rules, rounds, coins, names }, sit) {
  const game = rounds ? `A tournament of ${rounds} rounds` : "A friendly table";
  const words = h("div", { class: "stack" }, `The rules are ${rules}.`);
  readGame(rules).then(
    (read) => fill(words, h("h3", {}, `The game: ${read.title}`), inWords(read.words)),
    () => {}, // The shorthand stays.
  );
  return notice(
    "Take a seat",
    h("p", {}, `${game}, with ${coins.text} coins each.`),
    h("p", {}, `Seated: ${names.join(", ") || "nobody"}.`),
    named("Sit down", sit),
    words,
  );
}

/** The link for others, by an address that reaches this machine from theirs. @param {string} table */
export function invitation(table) {
  const here = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const home = (here && setup.addresses?.[0]) || location.href.split("#")[0];
  const address = home + link("friends", { table });
  const field = textField("Link to this table", { readonly: true, value: address });
  const copy = button("Copy the link", async () => {
    field.element.querySelector("input")?.select();
    // A page on a local network is not a secure one, and has no clipboard but the old way.
    if (navigator.clipboard) await navigator.clipboard.writeText(address);
    else if (!document.execCommand("copy")) return;
    copy.textContent = "Copied";
  });
  const alone = here && !setup.addresses?.length;
  return h(
    "div",
    { class: "stack" },
    field.element,
    copy,
    alone && h("p", { class: "hint" }, UNSHARED),
  );
}

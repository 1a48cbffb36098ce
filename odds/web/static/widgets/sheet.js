// A dialog: a sheet under the thumb on a phone, and a window on a desktop. Back closes it.

import { button } from "./controls.js";
import { guarded, h, icon, ICONS, newId } from "./dom.js";

/** Those that are open, each with a step in the history that holds their number. @type {HTMLDialogElement[]} */
const open = [];
/** The address as the open sheets have left it. */
let beneath = "";

addEventListener("hashchange", () => (beneath = location.hash));
addEventListener("popstate", ({ state }) => {
  const closing = open.splice(state?.sheets ?? 0).reverse();
  for (const dialog of closing) dialog.close();
  // What was chosen in a sheet stays, as one step for Back. A link has no state, and is followed.
  if (closing.length && state && beneath !== location.hash) history.pushState(null, "", beneath);
});

/** @param {string} title @param {import("./dom.js").Children[]} children */
export function openSheet(title, ...children) {
  const [id, before] = [newId(), (beneath = location.hash)];
  /** `dismiss` is what the cross, Escape and a tap beside it do. @type {Record<"close" | "dismiss", () => Promise<unknown>>} */
  const sheet = { close, dismiss: close };
  let leaving = false;

  /** The page beneath stays out of reach until the history is back at it. @returns {Promise<void>} */
  function close() {
    if (leaving || open.at(-1) !== dialog) return closed;
    leaving = true;
    guarded(document.body);
    if (location.hash === before) history.back();
    else {
      history.replaceState(null, "");
      open.pop()?.close();
    }
    return closed;
  }
  const dialog = h(
    "dialog",
    { class: "sheet", "aria-labelledby": id },
    h(
      "div",
      { class: "sheet-head" },
      h("h2", { id }, title),
      h(
        "button",
        { class: "button quiet round", "aria-label": "Close", onclick: () => sheet.dismiss() },
        icon(ICONS.close),
      ),
    ),
    h("div", { class: "sheet-body stack" }, ...children),
  );
  const closed = new Promise((done) => dialog.addEventListener("close", done)).then(() => {
    close(); // The browser may close it unasked.
    dialog.remove();
  });
  // The second half of a double tap that opened it may land beside it.
  dialog.addEventListener(
    "mousedown",
    (event) => event.target === dialog && event.detail < 2 && sheet.dismiss(),
  );
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    sheet.dismiss();
  });
  history.replaceState({ sheets: open.length }, "");
  history.pushState({ sheets: open.push(dialog) }, "");
  guarded(document.body).append(dialog);
  dialog.showModal();
  return sheet;
}

/**
 * Ask before doing what cannot be undone.
 * @param {string} title @param {string} words @param {[yes: string, no: string]} answers @param {() => void} act
 */
export function confirmFirst(title, words, [yes, no], act) {
  const buttons = [
    button(yes, () => sheet.close().then(act), { kind: "primary" }),
    button(no, () => sheet.close()),
  ];
  const sheet = openSheet(title, h("p", {}, words), h("div", { class: "row" }, buttons));
}

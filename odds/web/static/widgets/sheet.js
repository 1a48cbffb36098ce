// A dialog: a sheet under the thumb on a phone, and a window on a desktop.

import { h, icon, ICONS, newId } from "./dom.js";

/** @param {string} title @param {import("./dom.js").Children[]} children */
export function openSheet(title, ...children) {
  const id = newId();
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { class: "sheet", "aria-labelledby": id, onclose: () => dialog.remove() },
    h(
      "div",
      { class: "sheet-head" },
      h("h2", { id }, title),
      h(
        "button",
        { class: "button quiet round", "aria-label": "Close", onclick: close },
        icon(ICONS.close),
      ),
    ),
    h("div", { class: "sheet-body stack" }, ...children),
  );
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

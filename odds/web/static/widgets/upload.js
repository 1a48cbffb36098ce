// A file from the visitor, chosen or dropped. It stays for this tab's life, so reloading keeps it.

import { labelled } from "./controls.js";
import { h, icon, ICONS } from "./dom.js";

/** @typedef {{name: string, base64?: string, text?: string}} Upload */

const MAX_BYTES = 1_000_000;
/** For a browser that will not store them. @type {Map<string, Upload>} */
const held = new Map();

/** @param {File} file @returns {Promise<string>} */
function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {Upload} upload */
export function keep(upload) {
  held.set(upload.name, upload);
  try {
    sessionStorage.removeItem(`file ${upload.name}`); // An older file must not stand in for it.
    sessionStorage.setItem(`file ${upload.name}`, JSON.stringify(upload));
  } catch {
    // It lasts until the page is reloaded.
  }
}

/** @param {string} name @returns {Upload | undefined} */
export function uploaded(name) {
  try {
    return held.get(name) ?? JSON.parse(sessionStorage.getItem(`file ${name}`) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @param {string} label @param {string} hint
 * @param {HTMLElement} area Anywhere on this takes a drop.
 * @param {(name: string) => void} onFile
 */
export function uploadField(label, hint, area, onFile) {
  const input = h("input", { type: "file", class: "unseen" });
  const field = labelled(label, input, hint);
  field.element.classList.add("upload");
  field.element.querySelector("label")?.prepend(icon(ICONS.upload));

  /** @param {FileList | null | undefined} files */
  async function take(files) {
    const [file, another] = files ?? [];
    if (!file) return;
    field.element.scrollIntoView({ block: "center" });
    if (another) return field.complain("Give one file at a time.");
    if (file.size > MAX_BYTES)
      return field.complain(`“${file.name}” is too large: the limit is 1 MB.`);
    const base64 = await encoded(file).catch(() => null);
    if (base64 === null) return field.complain(`“${file.name}” cannot be read. Is it a folder?`);
    keep({ name: file.name, base64 });
    input.value = ""; // So that the same file can be chosen again once it is mended.
    onFile(file.name);
  }

  input.addEventListener("change", () => take(input.files));
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    area.addEventListener(kind, (event) => {
      event.preventDefault();
      field.element.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") take(event.dataTransfer?.files);
    });
  }
  return field;
}

// Making elements. Strings only ever become text, so no one's words can become markup.

/**
 * @typedef {Node | string | number | null | undefined | false} Child
 * @typedef {Child | Child[] | (Child | Child[])[]} Children
 * @typedef {Record<string, any>} Attributes `on…` adds a listener, and `style` takes an object.
 */

/** @param {Children[]} children */
const nodes = (children) =>
  /** @type {Child[]} */ (children.flat(3))
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes @param {Children[]} children
 */
function built(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, value);
    else element.toggleAttribute(name, value);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Children[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return built(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Children[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element} element @param {Children[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/** @param {string} path A line on a grid of 24. */
export function icon(path) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: path }),
  );
}

export const ICONS = {
  close: "M6 6l12 12M18 6 6 18",
  down: "m6 9 6 6 6-6",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  plus: "M12 5v14M5 12h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  undo: "M9 5h11v14H9l-6-7zM12 9.5l5 5m0-5-5 5",
  upload: "M12 16V5m-5 4 5-5 5 5M5 20h14",
};

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let ids = 0;
export const newId = () => `id-${++ids}`;

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** Hand the visitor a file. @param {string} name @param {string} text @param {string} type */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const DOUBLE_TAP_MS = 400;

/** New buttons ignore the thumb at first: the second half of a double tap is not for them. @param {HTMLElement} buttons */
export function guarded(buttons) {
  buttons.style.pointerEvents = "none";
  setTimeout(() => buttons.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
  return buttons;
}

/** For a tap after which something else lies under the thumb. @param {() => unknown} act */
export const steadied = (act) => () => {
  guarded(document.body);
  act();
};

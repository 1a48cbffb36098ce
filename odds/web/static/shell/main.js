// The shell: it shows the screen that the address names, under the tabs and the rules.

import { served } from "../engine/setup.js";
import { byId, h, icon } from "../widgets/dom.js";
import { current, link } from "./address.js";
import { watchLoading } from "./loading.js";
import { showRules } from "./rules-button.js";
import { SCREENS } from "./screens.js";
import { loadStyles, useStyles } from "./styles.js";
import { watchVersions } from "./versions.js";

/** @typedef {import("./screens.js").Screen} Screen */

const main = byId("screen");
const tabs = SCREENS.flatMap((screen) =>
  screen.icon ? [{ screen, anchor: h("a", {}, icon(screen.icon), screen.label) }] : [],
);
const parts = SCREENS.flatMap((screen) =>
  screen.part ? [{ screen, anchor: h("a", {}, screen.part) }] : [],
);
/** Each screen's last question, to which its tab returns. @type {Map<string, URLSearchParams>} */
const lastAsked = new Map();
/** The address of a friends' table. The Play tab, just under its buttons, must lead back to it. */
let sharedTable = "";
/** @type {{screen: Screen, view?: import("./screens.js").View} | undefined} */
let shown;

/** @param {typeof tabs} links @param {string} open */
function mark(links, open) {
  for (const { screen, anchor } of links) {
    const last = lastAsked.get(screen.name) ?? new URLSearchParams();
    const keys = [...last.keys()].filter((key) => key !== "rules");
    anchor.href = link(screen.name, Object.fromEntries(keys.map((key) => [key, last.getAll(key)])));
    if (screen.name === "play" && sharedTable) anchor.href = sharedTable;
    anchor.ariaCurrent = screen.name === open ? "page" : null;
  }
}

/** @param {Screen} screen */
async function enter(screen) {
  const first = !shown;
  shown?.view?.leave?.();
  /** @type {NonNullable<typeof shown>} */
  const visit = (shown = { screen });
  document.title = `${screen.label} · odds`;
  const root = h("div", { class: `screen ${screen.name}-screen` });
  try {
    const [module] = await Promise.all([screen.load(), ...(screen.styles ?? []).map(loadStyles)]);
    if (shown !== visit) return;
    useStyles(screen.styles ?? []);
    main.replaceChildren(root);
    const links = parts.map((part) => part.anchor);
    if (screen.part) root.append(h("nav", { class: "parts", "aria-label": "Chances" }, links));
    visit.view = module.mount(root);
  } catch (error) {
    main.replaceChildren(
      h(
        "p",
        { class: "problem", role: "alert" },
        "This screen did not load. Reload the page to try again.",
      ),
    );
    throw error;
  }
  visit.view.update(current().params);
  if (first) return;
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function follow() {
  const { name, params } = current();
  const screen = SCREENS.find((each) => each.name === name) ?? SCREENS[0];
  if (screen.name !== name) history.replaceState(null, "", link(screen.name));
  lastAsked.set(screen.name, params);
  const tab = screen.under ?? screen.name;
  if (tab === "play") sharedTable = params.has("table") ? location.hash : "";
  mark(tabs, tab);
  mark(parts, screen.name);
  byId("brand").setAttribute("href", link("hand"));
  showRules();
  if (shown?.screen === screen) shown.view?.update(params);
  else enter(screen);
}

byId("tabs").append(...tabs.map((tab) => tab.anchor));
if (!served) {
  watchLoading(byId("loading"));
  watchVersions(byId("news"));
}
addEventListener("hashchange", follow);
follow();

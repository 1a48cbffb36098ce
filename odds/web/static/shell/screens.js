// The screens. Each is a module that exports `mount`, and is loaded when it is first shown.

/**
 * @typedef {object} View
 * @property {(params: URLSearchParams) => void} update Called at once, and on every new address.
 * @property {() => void} [leave] Stop timers, sockets and listeners outside the screen's root.
 *
 * @typedef {object} Screen
 * @property {string} name The address is `#/name?…`.
 * @property {string} label
 * @property {string} [icon] A path on a grid of 24, drawn as a line. It gives the screen a tab.
 * @property {string} [under] The screen whose tab this one shares.
 * @property {string} [part] Its link in the row that the screens under Chances share.
 * @property {string[]} [styles] Its own style sheets, in styles/.
 * @property {() => Promise<{mount: (root: HTMLElement) => View}>} load
 */

const AT_THE_TABLE = ["play.css", "felt.css", "chips.css", "dock.css"];

/** @type {Screen[]} */
export const SCREENS = [
  {
    name: "hand",
    label: "Hand",
    icon: "M10 4h8a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM8 6.5 4.5 7.5a1.5 1.5 0 0 0-1 1.9L6 18M14 9l2.2 3-2.2 3-2.2-3z",
    styles: ["hand.css"],
    load: () => import("../screens/hand/screen.js"),
  },
  {
    name: "table",
    label: "Table",
    icon: "M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM4 9.5h16M4 14.5h16M9.5 4v16M14.5 4v16",
    styles: ["chart.css", "table.css"],
    load: () => import("../screens/table.js"),
  },
  {
    name: "compare",
    label: "Compare",
    icon: "M12 4v16M8 20h8M5 7h14M5 7l-3 7a3.2 3.2 0 0 0 6 0zM19 7l-3 7a3.2 3.2 0 0 0 6 0z",
    styles: ["compare.css"],
    load: () => import("../screens/compare.js"),
  },
  {
    name: "chances",
    label: "Chances",
    icon: "M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6",
    part: "Questions",
    styles: ["chances.css"],
    load: () => import("../screens/chances/screen.js"),
  },
  {
    name: "luck",
    label: "Was I unlucky?",
    under: "chances",
    part: "Unlucky?",
    styles: ["chances.css"],
    load: () => import("../screens/chances/luck.js"),
  },
  {
    name: "bankroll",
    label: "Bankroll",
    under: "chances",
    part: "Bankroll",
    styles: ["plot.css"],
    load: () => import("../screens/bankroll.js"),
  },
  {
    name: "check",
    label: "Check a table",
    under: "chances",
    part: "Check",
    styles: ["chances.css"],
    load: () => import("../screens/chances/check.js"),
  },
  {
    name: "count",
    label: "Count",
    icon: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8",
    styles: ["plot.css", "chart.css", "count.css"],
    load: () => import("../screens/count/screen.js"),
  },
  {
    name: "play",
    label: "Play",
    icon: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 5a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0-5v5m0 8v5m-9-9h5m8 0h5",
    styles: AT_THE_TABLE,
    load: () => import("../screens/play/game.js"),
  },
  {
    name: "drills",
    label: "Drills",
    under: "play",
    styles: AT_THE_TABLE,
    load: () => import("../screens/play/drills.js"),
  },
  {
    name: "progress",
    label: "Progress",
    under: "play",
    styles: ["play.css", "plot.css", "progress.css"],
    load: () => import("../screens/play/progress.js"),
  },
  {
    name: "friends",
    label: "Friends",
    under: "play",
    styles: AT_THE_TABLE,
    load: () => import("../screens/play/friends.js"),
  },
];

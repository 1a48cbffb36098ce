// What a preset's name or some shorthand stands for. Only the library reads shorthand.

import { ask } from "../engine/ask.js";
import { setup } from "../engine/setup.js";

/**
 * @typedef {import("../engine/setup.js").Settings} Settings
 * @typedef {object} Game
 * @property {string} name What the address holds: a preset's name, or shorthand.
 * @property {string} title
 * @property {string} shorthand
 * @property {Settings} settings
 * @property {string[]} [notes]
 */

const DEFAULTS = Object.fromEntries(setup.rules.map((rule) => [rule.name, rule.default]));
/** @type {Map<string, Game>} */
const known = new Map(setup.presets.map((preset) => [preset.name, preset]));
known.set("", setup.presets[0]);

/** A game with no name goes by what sets it apart from the standard one. @param {string} shorthand */
function titleOf(shorthand) {
  const usual = setup.presets[0].shorthand.split(", ");
  return shorthand
    .split(", ")
    .filter((word) => !usual.includes(word))
    .join(", ");
}

/** The game, if it needs no asking. @param {string} text */
export const knownGame = (text) => known.get(text);

/**
 * Throws the library's refusal.
 * @param {string} text @param {Settings} [changes] @returns {Promise<Game>}
 */
export async function readGame(text, changes = {}) {
  const plain = !Object.keys(changes).length;
  const found = plain && known.get(text);
  if (found) return found;
  const { data, notes } = await ask({ ask: "rules", rules: text || undefined, ...changes });
  const { shorthand } = data;
  const game = setup.presets.find((preset) => preset.shorthand === shorthand) ?? {
    name: shorthand,
    title: titleOf(shorthand),
    shorthand,
    settings: { ...DEFAULTS, ...data.rules },
  };
  known.set(game.name, game);
  if (plain) known.set(text, { ...game, notes });
  return { ...game, notes };
}

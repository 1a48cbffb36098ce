// What a preset's name or some shorthand stands for. Only the library reads shorthand.

import { ask } from "../engine/ask.js";
import { setup } from "../engine/setup.js";

/**
 * @typedef {import("../engine/setup.js").Settings} Settings
 * @typedef {import("../engine/setup.js").Game} Game
 */

/** @type {Map<string, Game>} */
const known = new Map(setup.presets.map((preset) => [preset.name, preset]));
known.set("", setup.presets[0]);

/** All that a game says, in shorthand. @param {Pick<Game, "shorthand" | "shuffle">} game */
export const inFull = ({ shorthand, shuffle }) =>
  shuffle ? `${shorthand}, ${shuffle}` : shorthand;

/** The game, if it needs no asking. @param {string} text */
export const knownGame = (text) => known.get(text);

/**
 * The game in an address. Until the library has read it, it is the standard one, and `again` is
 * called afterwards. Rules that are refused are refused in the screen's own question too.
 * @param {URLSearchParams} params @param {() => void} again
 */
export function gameIn(params, again) {
  const text = params.get("rules") ?? "";
  if (!known.has(text)) readGame(text).then(again, () => {});
  return known.get(text) ?? setup.presets[0];
}

/**
 * Throws the library's refusal.
 * @param {string} text
 * @param {Settings} [changes] Single rules, or `offered`: the shorthand that the text was typed into.
 * @returns {Promise<Game>}
 */
export async function readGame(text, changes = {}) {
  const plain = !Object.keys(changes).length;
  const found = plain && known.get(text);
  if (found) return found;
  const { data } = await ask({ ask: "picked rules", rules: text || undefined, ...changes });
  const { shorthand, shuffle } = data;
  const preset = setup.presets.find((each) => each.shorthand === shorthand);
  const name = inFull({ shorthand: preset?.name ?? shorthand, shuffle });
  const game = { ...data, name, title: preset?.title ?? data.title };
  known.set(name, game);
  if (plain) known.set(text, game);
  return game;
}

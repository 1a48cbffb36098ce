// What the page knows before it asks anything. The server or `odds site` writes it.

/**
 * @typedef {{home: string, loader: string, interpreter: string, numpy: string, bytes: number}} Runtime
 * @typedef {Record<string, string | number | boolean | null>} Settings Every rule, by name.
 * @typedef {object} Game
 * @property {string} name What the address holds: a preset's name or shorthand, and the shuffle.
 * @property {string} title
 * @property {string} shorthand Of the rules of a round.
 * @property {string[]} words The rules in plain words.
 * @property {Settings} settings
 * @property {string[]} dealer_totals Those that the dealer can end on.
 * @property {string | null} [penetration] How much of the shoe is dealt, if the rules say.
 * @property {string} [shuffle] What they say of the shuffle, in shorthand.
 * @typedef {Game & {purpose: string, kind: "blackjack" | "variant" | "study"}} Preset
 * @typedef {object} Declaration
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {Settings[string]} default
 * @property {string[]} choices
 * @property {Record<string, string>} abbreviations Those by which players know some choices.
 * @property {string[]} examples Usual values of a rule that takes any text.
 * @property {boolean} variant
 * @typedef {{name: string, words: string, denial: string, kind: string, values: string[]}} Fact
 * @typedef {object} Setup
 * @property {Fact[]} facts What a question about a round can name.
 * @property {Record<string, Record<string, string | number>>} questions Common ones, by their words.
 * @property {string} version
 * @property {Declaration[]} rules
 * @property {Preset[]} presets The standard game is first.
 * @property {string[]} systems
 * @property {string[]} strategies
 * @property {string[]} progressions
 * @property {string[]} [addresses] Where other machines reach a shared server.
 * @property {Runtime} [runtime] Where the static site finds Python.
 */

/** @type {Setup} */
export const setup = await (await fetch(new URL("../setup.json", import.meta.url))).json();

/** Whether a server answers. Otherwise Python runs in this browser. */
export const served = !setup.runtime;

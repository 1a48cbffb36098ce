// What the page knows before it asks anything. The server or `odds site` writes it.

/**
 * @typedef {{home: string, numpy: string, package: string, bytes: number}} Runtime
 * @typedef {Record<string, string | number | boolean | null>} Settings Every rule, by name.
 * @typedef {{name: string, title: string, shorthand: string, settings: Settings, variant: boolean}} Preset
 * @typedef {object} Declaration
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {Settings[string]} default
 * @property {string[]} choices
 * @property {boolean} variant
 * @typedef {object} Setup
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
export const setup = await (await fetch("setup.json")).json();

/** Whether a server answers. Otherwise Python runs in this browser. */
export const served = !setup.runtime;

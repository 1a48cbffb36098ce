// What the page knows before it asks anything. The server or `odds site` writes it.

/**
 * @typedef {{home: string, numpy: string, package: string, bytes: number}} Runtime
 * @typedef {object} Setup
 * @property {string} version
 * @property {string[]} [addresses] Where other machines reach a shared server.
 * @property {Runtime} [runtime] Where the static site finds Python.
 */

/** @type {Setup} */
export const setup = await (await fetch("setup.json")).json();

/** Whether a server answers. Otherwise Python runs in this browser. */
export const served = !setup.runtime;

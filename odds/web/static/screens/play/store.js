// Games and progress, kept in this browser. A form that cannot be read is never written over.

/**
 * @typedef {object} Game What the library needs to deal it again.
 * @property {{seed: number, bankroll: string, bet: string, bots: string, penetration: string}} terms
 * @property {object | null} saved The library's own part, which it checks.
 *
 * @typedef {[asked: number, right: number]} Score
 * @typedef {object} Ledger One set of rules' game and record.
 * @property {Game | null} game
 * @property {number} rounds
 * @property {number[]} history Coins before the first round kept, and after each, as if one purse
 *   lasted through every game.
 * @property {number} staked
 * @property {number} result
 * @property {Record<string, [asked: number, right: number, cost: number]>} cells By "row|column".
 * @property {Record<string, Score>} scores By drill, and for the counts and bets at the table.
 * @property {Record<string, Record<string, number>>} missed By drill: the right answers still owed.
 * @property {number | null} fastest Seconds for a deck counted right.
 *
 * @typedef {{version: 1, options: Record<string, string>, tables: Record<string, Ledger>}} Kept
 * @typedef {(value: any) => boolean} Check
 */

export const KEY = "odds.progress";
const VERSION = 1;
export const MAX_IMPORT_BYTES = 4_000_000;

/** @type {Check} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {Check} */
const number = (value) => typeof value === "number" && Math.abs(value) < 1e100;
/** @type {Check} */
const whole = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {Check} */
const score = (value) =>
  Array.isArray(value) && whole(value[0]) && whole(value[1]) && value[1] <= value[0];
/** @type {(check: Check) => Check} */
const orNull = (check) => (value) => value === null || check(value);
/** @type {(check: Check) => Check} */
const byName = (check) => (value) => isObject(value) && Object.values(value).every(check);
/** @type {(checks: Record<string, Check>) => Check} */
const shaped = (checks) => (value) =>
  isObject(value) &&
  Object.keys(value).length === Object.keys(checks).length &&
  Object.entries(checks).every(([key, check]) => check(value[key]));

const TERMS = { seed: whole, bankroll: text, bet: text, bots: text, penetration: text };
const isKept = shaped({
  version: whole,
  options: byName(text),
  tables: byName(
    shaped({
      game: orNull(shaped({ terms: shaped(TERMS), saved: orNull(isObject) })),
      rounds: whole,
      history: (value) => Array.isArray(value) && value.every(number),
      staked: number,
      result: number,
      cells: byName((value) => score(value) && number(value[2])),
      scores: byName(score),
      missed: byName(byName(whole)),
      fastest: orNull(number),
    }),
  ),
});

/** @returns {Kept} */
const blank = () => ({ version: VERSION, options: {}, tables: {} });

/** Throws an Error that says what is wrong. @param {string} written @returns {Kept} */
export function parse(written) {
  let value;
  try {
    value = JSON.parse(written.trim());
  } catch {
    throw new Error("it is not whole JSON");
  }
  if (value?.version > VERSION) throw new Error("it was saved by a later version of odds");
  if (value?.version !== VERSION || !isKept(value))
    throw new Error("it does not have the form that this page saves");
  return value;
}

/** Stands in while the browser's copy is damaged or cannot be written. @type {Kept | undefined} */
let inMemory;
const NO_STORAGE = "This browser will not keep anything more, so play lasts only until you reload.";

/** The text as it lies in the browser. */
export function raw() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Read afresh each time, as another window may have played. @returns {{kept: Kept, fault: string, damaged: boolean}} */
export function load() {
  const written = raw();
  try {
    const stored = written === null ? blank() : parse(written);
    return { kept: inMemory ?? stored, fault: inMemory ? NO_STORAGE : "", damaged: false };
  } catch (error) {
    const why = /** @type {Error} */ (error).message;
    const fault = `Your saved progress cannot be read: ${why}. It is left as it is, and new play is not saved.`;
    return { kept: (inMemory ??= blank()), fault, damaged: true };
  }
}

/** @type {Promise<boolean> | undefined} */
let persisting;

/** Ask the browser, once, not to clear this site's storage. Some ask the visitor in turn. */
export const persist = () =>
  (persisting ??= navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false));

/** Write over whatever is there. @param {Kept} [kept] */
export function replace(kept = blank()) {
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
    inMemory = undefined;
    if (Object.values(kept.tables).some((each) => each.rounds || Object.keys(each.scores).length))
      persist();
  } catch {
    inMemory = kept;
  }
}

/** @param {(kept: Kept) => void} edit */
export function change(edit) {
  const { kept, damaged } = load();
  edit(kept);
  if (!damaged) replace(kept);
}

/** @param {Kept} kept @param {string} rules @returns {Ledger} */
export function ledgerIn(kept, rules) {
  const sums = { rounds: 0, staked: 0, result: 0 };
  const lists = { history: [], cells: {}, scores: {}, missed: {} };
  return (kept.tables[rules] ??= { game: null, ...sums, ...lists, fastest: null });
}

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

// Adding what the library reports to a ledger, and the sums that are shown of it.

/** @typedef {import("./store.js").Ledger} Ledger */

const MAX_HISTORY = 5000;

/** @param {Ledger} ledger @param {string} kind @param {boolean} right */
export function noteScore(ledger, kind, right) {
  const [asked, good] = ledger.scores[kind] ?? [0, 0];
  ledger.scores[kind] = [asked + 1, good + Number(right)];
}

/** @param {Ledger} ledger @param {import("./coach.js").Verdict} verdict */
function noteVerdict(ledger, { place, right, cost, name }) {
  const [asked, good, lost] = ledger.cells[place.join("|")] ?? [0, 0, 0];
  ledger.cells[place.join("|")] = [asked + 1, good + Number(right), lost + cost];
  if (name && !right) {
    const missed = (ledger.missed.decisions ??= {});
    missed[name] = (missed[name] ?? 0) + 2;
  }
}

/** @param {Ledger} ledger @param {{staked: number, net: number, coins: number}} settled */
function noteRound(ledger, { staked, net, coins }) {
  const before = ledger.history.length ? ledger.history.slice(-MAX_HISTORY) : [coins - net];
  ledger.history = [...before, before[before.length - 1] + net];
  ledger.rounds += 1;
  ledger.staked += staked;
  ledger.result += net;
}

/** Everything that one move at the table brought. @param {Ledger} ledger @param {any} answer */
export function noteMove(ledger, { verdict, settled, count_mark, bet_mark }) {
  if (verdict) noteVerdict(ledger, verdict);
  if (settled) noteRound(ledger, settled);
  if (count_mark) noteScore(ledger, "counts", count_mark.right);
  if (bet_mark) noteScore(ledger, "bets", bet_mark.right);
}

/** @param {Ledger} ledger */
export function sums({ cells }) {
  const total = (/** @type {number} */ at) =>
    Object.values(cells).reduce((sum, cell) => sum + cell[at], 0);
  return { asked: total(0), right: total(1), cost: total(2) };
}

/** @param {number} amount */
export function signed(amount) {
  const size = Math.abs(amount).toLocaleString("en", { maximumFractionDigits: 2 });
  return size === "0" ? size : `${amount < 0 ? "−" : "+"}${size}`;
}

/** Rounded down, so that 100% means no mistake. @param {number} asked @param {number} right */
export const share = (asked, right) => (asked ? `${Math.floor((100 * right) / asked)}%` : "–");

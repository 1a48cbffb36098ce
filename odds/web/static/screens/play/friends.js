// A shared table. The server deals and keeps the time; this draws what it sends.

import { served } from "../../engine/setup.js";
import { current, go, link } from "../../shell/address.js";
import { inFull, readGame } from "../../shell/rules.js";
import { fixRules } from "../../shell/rules-button.js";
import { button } from "../../widgets/controls.js";
import { fill, h } from "../../widgets/dom.js";
import { confirmFirst } from "../../widgets/sheet.js";
import { marked, whyInSheet } from "./coach.js";
import { keyed } from "./dock.js";
import { invitation, joining, needsServer, notice, opening } from "./door.js";
import { outcome, you } from "./felt.js";
import { listenForKeys, parts } from "./frame.js";
import { keepSeat, Line } from "./line.js";
import { Stage } from "./stage.js";

/**
 * @typedef {object} View
 * @property {"gathering" | "betting" | "playing" | "over"} phase
 * @property {import("./felt.js").Table} felt
 * @property {string} rules
 * @property {number | null} rounds
 * @property {number} step
 * @property {string | null} host
 * @property {boolean} away
 * @property {boolean} has_bet
 * @property {number} most_hands
 * @property {string[]} awaited
 * @property {number | null} seconds
 * @property {number} turn_seconds
 * @property {Record<string, string>} absent
 * @property {string[]} winners
 */

const together = (/** @type {string[]} */ names) => new Intl.ListFormat("en").format(names);

/** @param {View} view */
function callFor({ phase, felt, winners }) {
  if (phase === "gathering") return "Waiting for players";
  if (phase !== "over") return felt.asking?.offer || outcome(felt);
  if (winners.length > 1) return `A tie between ${together(winners)}`;
  return winners.length ? `${winners[0]} wins the tournament` : "The tournament is over";
}

/** @param {View} view */
function leaderboard({ felt, absent }) {
  const rows = [...felt.players]
    .sort((one, other) => one.rank - other.rank)
    .map(({ rank, name, worth, you }) =>
      h(
        "li",
        { "aria-current": you ? "true" : null },
        h("span", { class: "place" }, rank),
        h("bdi", {}, name),
        h("span", { class: "hint" }, you ? "you" : Object.hasOwn(absent, name) && absent[name]),
        h("b", {}, worth.text),
      ),
    );
  return h("ol", { class: "standings", "aria-label": "Leaderboard" }, rows);
}

/** The table, once this browser has a seat at it. */
class Seated {
  #stage = new Stage();
  #felt = this.#stage.felt;
  #coach = this.#stage.coach;
  #dock = this.#stage.dock;
  #standings = h("div", { class: "stack" });
  #clock = h("span", { class: "clock", role: "timer" });
  #deadline = Infinity;
  /** @type {View | undefined} */
  #view;
  #complaint = false;

  /** @param {Line} line */
  constructor(line) {
    this.line = line;
    this.invite = invitation(line.table);
    const leave = button("Leave the table", () => this.#leave(), { kind: "quiet" });
    const aside = h(
      "aside",
      { class: "panel stack", "aria-label": "Players" },
      this.#standings,
      this.invite,
      leave,
    );
    this.element = h("div", { class: "beside" }, this.#stage.element, aside);
  }

  #leave() {
    const leave = () => this.line.send({ do: "leave" });
    const { rounds, phase, felt } = this.#view ?? {};
    if (phase === "over" || !(rounds || felt?.round)) return leave();
    const lost = rounds
      ? "Once a tournament has begun, you cannot sit down again."
      : "Your coins do not come back if you sit down again.";
    confirmFirst("Give up your seat?", lost, ["Give it up", "Stay"], leave);
  }

  tick() {
    const left = Math.max(Math.ceil((this.#deadline - performance.now()) / 1000), 0);
    this.#clock.textContent = left < Infinity ? `${left} s` : "";
  }

  /** @param {string} message */
  complain(message) {
    this.#complaint = true;
    this.#coach.complain(message);
  }

  /** @param {import("./coach.js").Verdict} verdict */
  review(verdict) {
    this.#coach.say(marked(verdict, whyInSheet(this.#view?.rules ?? "")));
  }

  dropped() {
    this.#dock.wait("The connection dropped. Going back to your seat…");
  }

  /** @param {View} view */
  show(view) {
    const { felt, phase, rounds, seconds, absent } = view;
    const round = felt.round + Number(phase === "betting");
    const title = round ? `Round ${round}${rounds ? ` of ${rounds}` : ""}` : "Players";
    this.#deadline = seconds === null ? Infinity : performance.now() + 1000 * seconds;
    this.tick();
    const corner = round > 0 && h("span", { class: "tally" }, title, this.#clock);
    this.#felt.show(felt, { call: callFor(view), corner, absent });
    if (felt.round !== this.#view?.felt.round || this.#complaint) this.#coach.say(null);
    [this.#view, this.#complaint] = [view, false];
    const patience = `Anyone who takes over ${view.turn_seconds} seconds stands.`;
    fill(
      this.#standings,
      h("h2", {}, phase === "over" ? "Final standings" : title),
      leaderboard(view),
      phase !== "over" && h("p", { class: "hint" }, patience),
    );
    this.invite.hidden = Boolean(rounds) && phase !== "gathering";
    this.element.classList.toggle("inviting", !round || (!felt.round && felt.players.length < 2));
    this.element.dataset.phase = phase;
    this.element.dataset.step = String(view.step);
    this.#offer(view);
  }

  /** @param {View} view */
  #offer({ felt, phase, step, host, away, has_bet, most_hands, awaited, rounds }) {
    const [dock, send] = [this.#dock, this.line.send.bind(this.line)];
    const key = String(step);
    if (phase === "over") {
      dock.wait(
        "That was the last round.",
        h("a", { class: "button primary", href: link("friends") }, "Open a new table"),
      );
    } else if (phase === "gathering") {
      if (host !== you(felt).name) return dock.wait(`${host} will start the tournament.`);
      dock.wait(
        `${felt.players.length} seated. Share the link, then start.`,
        button("Start the tournament", () => send({ do: "start" }), { kind: "primary" }),
      );
    } else if (felt.asking) {
      dock.choices(key, felt.asking, (choice) => send({ do: "play", step, choice }));
    } else if (away) {
      dock.wait(
        "Your time ran out, so the table went on.",
        keyed("I’m back", "Enter", () => send({ do: "back" }), { kind: "primary" }),
      );
    } else if (felt.betting && !has_bet) {
      const betting = {
        ...felt.betting,
        hands: Math.min(felt.betting.hands, most_hands),
        most: felt.betting.most.slice(0, most_hands),
      };
      dock.bet(key, betting, (bet, hands) => send({ do: "bet", step, bet, hands }), "Bet");
    } else if (phase === "betting" && !has_bet) {
      dock.wait(`You are out of coins.${rounds ? "" : " Leave and sit down again for more."}`);
    } else {
      dock.wait(`Waiting for ${together(awaited)}…`);
    }
  }
}

/** @param {HTMLElement} root */
export function mount(root) {
  const [head, body] = [h("div", { class: "stack" }), h("div")];
  /** @type {Line | undefined} */
  let line;
  /** @type {Seated | undefined} */
  let seated;
  let shown = /** @type {string | undefined} */ (undefined);
  const stopKeys = listenForKeys(root);
  const clock = setInterval(() => seated?.tick(), 250);
  root.append(head, body);

  /** @param {string} message */
  function complain(message) {
    if (seated) return seated.complain(message);
    const problem = body.querySelector("form > .problem");
    if (problem) problem.textContent = message;
    else fill(body, notice("The table is out of reach", h("p", { role: "alert" }, message)));
  }

  /** @param {any} letter */
  function hear(letter) {
    if (!line) return;
    const { table } = line;
    const told = letter.view ?? letter.notice;
    if (told || letter.closed) fixRules(told?.rules);
    if (letter.seated && !seated) {
      fill(body, (seated = new Seated(line)).element);
      go({ table: (shown = table) });
    } else if (letter.view) {
      seated?.show(letter.view);
    } else if (letter.verdict) {
      seated?.review(letter.verdict);
    } else if (letter.notice) {
      keepSeat(table);
      seated = undefined;
      if (!body.querySelector("form"))
        fill(
          body,
          joining(letter.notice, (name) => line?.send({ do: "sit", table, name })),
        );
    } else if (letter.closed) {
      if (letter.gone) keepSeat(table);
      seated = undefined;
      fill(
        body,
        notice(
          letter.closed,
          h(
            "p",
            {},
            h("a", { class: "button primary", href: link("friends") }, "Open a new table"),
          ),
        ),
      );
    } else if (letter.dropped && seated) {
      seated.dropped();
    } else if (!letter.seated) {
      complain(letter.error ?? "The server did not answer. Check that it is still running.");
    }
  }

  /** @param {Record<string, string>} terms */
  async function open(terms) {
    try {
      const game = await readGame(current().params.get("rules") ?? "");
      line?.close();
      line = new Line("", hear, { do: "open", rules: inFull(game), ...terms });
    } catch (error) {
      complain(/** @type {Error} */ (error).message);
    }
  }

  /** @param {URLSearchParams} params */
  function update(params) {
    const table = params.get("table") ?? "";
    fill(head, parts("friends"));
    if (table === shown) return;
    line?.close();
    fixRules();
    [shown, line, seated] = [table, undefined, undefined];
    if (!served) return fill(body, needsServer());
    fill(body, table ? notice("Finding the table…") : opening(open));
    if (table) line = new Line(table, hear);
  }

  function leave() {
    line?.close();
    fixRules();
    stopKeys();
    clearInterval(clock);
  }
  return { update, leave };
}

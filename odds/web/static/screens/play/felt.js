// The table as the library describes it. Only cards that are new since the last drawing move.

import { card } from "../../widgets/card.js";
import { capitalised, fill, h } from "../../widgets/dom.js";
import { chip, pile } from "./chips.js";

/**
 * @typedef {import("../../widgets/dom.js").Children} Children
 * @typedef {{text: string, value: number}} Money
 * @typedef {object} Hand
 * @property {(string | null)[]} cards
 * @property {string} total
 * @property {Money} [stake]
 * @property {Money} [free]
 * @property {string[]} [remarks]
 * @property {boolean} [active]
 * @property {Money | null} [result]
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {boolean} you
 * @property {boolean} turn
 * @property {number} rank
 * @property {Money} coins Less what is on the table.
 * @property {Money} worth
 * @property {Hand[]} hands
 * @property {boolean} [insured]
 * @property {Money | null} [insurance]
 * @property {Money | null} [net]
 *
 * @typedef {{choice: string, key: string}} Choice
 * @typedef {{offer?: string, choices: Choice[], free?: string[]}} Asking
 * @typedef {{bet: Money, hands: number, least: Money, most: Money[], bets_a_seat: number}} Betting
 * @typedef {object} Table
 * @property {number} round
 * @property {string} motto
 * @property {boolean} open
 * @property {boolean} void
 * @property {boolean} shuffled
 * @property {Hand | null} dealer
 * @property {Player[]} players
 * @property {{left: number, size: number, cut: number} | null} shoe
 * @property {Asking | null} asking
 * @property {Betting | null} betting
 */

const PLAYER_CARD_MS = 70;
const DEALER_CARD_MS = 240;

/** @param {Money} money */
const size = ({ text }) => text.replace("-", "");

/** @param {Money} net */
const won = (net) => (net.value ? `${net.value > 0 ? "+" : "−"}${size(net)}` : "");

/** @param {string | null} face */
export const drawn = (face) => (face ? card(face[0], face[1]) : card());

/** @param {Table} table */
export const you = (table) => /** @type {Player} */ (table.players.find((player) => player.you));

/** @param {Table} table */
export function outcome(table) {
  const { net } = you(table);
  if (table.void) return "The shoe ran out: the round is void";
  if (!net) return "";
  return net.value ? `You ${net.value > 0 ? "win" : "lose"} ${size(net)}` : "You break even";
}

/** @param {Table["shoe"]} shoe */
function shoeMeter(shoe) {
  if (!shoe) return h("span", { class: "meter" }, "Endless shoe");
  const style = { "--left": shoe.left / shoe.size, "--cut": 1 - shoe.cut / shoe.size };
  return h("span", { class: "meter" }, h("i", { style }), `${shoe.left} cards`);
}

/** @param {Hand} hand */
function wager({ stake, free, result }) {
  if (!stake) return null;
  if (result) {
    const kind = result.value > 0 ? "won" : result.value < 0 ? "lost" : "";
    const words = won(result) || (stake.value ? "Push" : "0");
    return h("span", { class: "wager" }, h("b", { class: `result late ${kind}` }, words));
  }
  const own = stake.value > 0 && [
    pile(stake.value),
    h("span", { class: "unseen" }, "bet"),
    stake.text,
  ];
  return h(
    "span",
    { class: "wager" },
    own,
    free && free.value > 0 && [chip("free", "F"), free.text],
  );
}

export class Felt {
  element = h("section", { class: "felt cloth", "aria-label": "The table" });
  #spoken = h("p", { class: "unseen", role: "status" });
  #drawing = h("div", { class: "layout" });
  /** @type {Set<string> | undefined} */
  #before;
  #now = new Set();
  #delay = 0;

  constructor() {
    this.element.append(this.#drawing, this.#spoken);
  }

  /** @param {string} owner @param {string | null} face @param {number} pace */
  #card(owner, face, pace) {
    let key = `${owner} ${face}`;
    while (this.#now.has(key)) key += "'";
    this.#now.add(key);
    const element = drawn(face);
    if (this.#before && !this.#before.has(key)) {
      element.classList.add("dealt");
      element.style.animationDelay = `${this.#delay}ms`;
      this.#delay += pace;
    }
    return element;
  }

  /** @param {string} owner @param {Hand} hand @param {number} [pace] */
  #hand(owner, hand, pace = PLAYER_CARD_MS) {
    const { cards, total, active, remarks = [] } = hand;
    const faces = cards.map((face) => this.#card(owner, face, pace));
    return h(
      "div",
      { class: "held", "aria-current": active ? "true" : null, style: { "--cards": cards.length } },
      h("div", { class: "fan" }, faces),
      h(
        "div",
        { class: "under-cards" },
        total && h("b", { class: "total" }, capitalised(total)),
        wager(hand),
      ),
      remarks.length > 0 && h("span", { class: "remark" }, capitalised(remarks.join(", "))),
    );
  }

  /** @param {number} round @param {Player} player @param {string} [absent] */
  #player(round, player, absent) {
    const { name, coins, hands, insured, insurance } = player;
    const label = player.you ? "Your hands" : name;
    return h(
      "div",
      {
        class: player.you ? "own" : "neighbour",
        role: "group",
        "aria-label": label,
        style: { "--hands": hands.length },
      },
      h(
        "div",
        { class: "hands" },
        hands.map((hand) => this.#hand(`${round} ${name}`, hand, player.you ? undefined : 30)),
      ),
      insured &&
        h("span", { class: "remark" }, insurance ? `Insurance ${won(insurance)}` : "Insured"),
      !player.you &&
        h(
          "span",
          { class: "plate", "aria-current": player.turn ? "true" : null },
          h("bdi", {}, name),
          ` ${absent ? `(${absent})` : coins.text}`,
        ),
    );
  }

  /** @param {() => Children[]} parts @param {string} spoken */
  #draw(parts, spoken) {
    [this.#now, this.#delay] = [new Set(), 0];
    fill(this.#drawing, ...parts());
    this.element.style.setProperty("--settled", `${this.#delay}ms`);
    this.element.classList.toggle("moving", this.#delay > 0);
    this.#before = this.#now;
    if (this.#spoken.textContent !== spoken) this.#spoken.textContent = spoken;
  }

  /**
   * @param {Table} table
   * @param {{call: string, corner?: Children, absent?: Record<string, string>}} extras
   */
  show(table, { call, corner, absent = {} }) {
    const { round, dealer, motto } = table;
    const own = you(table);
    const totals = own.hands.filter((hand) => hand.active || !table.open).map((hand) => hand.total);
    const shows =
      dealer && `Dealer ${dealer.total || `shows ${dealer.cards[0]?.[0].replace("T", "10")}`}.`;
    const spoken = [shows, totals.length && `You have ${totals.join(" and ")}.`, call];
    const status = (/** @type {Player} */ { name }) =>
      Object.hasOwn(absent, name) ? absent[name] : "";
    this.#draw(() => {
      const neighbours = table.players.filter((player) => !player.you);
      const others = neighbours.map((player) => this.#player(round, player, status(player)));
      const yours = own.hands.length
        ? this.#player(round, own)
        : h("div", { class: "own" }, h("i", { class: "spot" }));
      const pace = table.open ? PLAYER_CARD_MS : DEALER_CARD_MS;
      const house = dealer
        ? this.#hand(`${round}`, dealer, pace)
        : h("div", { class: "fan" }, card(), card());
      return [
        h(
          "div",
          { class: "rail" },
          h(
            "span",
            { class: "purse" },
            chip("100"),
            h("b", { class: "coins" }, own.coins.text),
            h("span", { class: "unseen" }, "coins"),
          ),
          shoeMeter(table.shoe),
          corner,
        ),
        h("div", { class: "house", role: "group", "aria-label": "Dealer" }, house),
        h(
          "p",
          { class: "call" },
          call
            ? h("b", { class: "late" }, call)
            : motto.split(" · ").map((words) => h("span", {}, words)),
        ),
        others.length > 0 && h("div", { class: "neighbours" }, others),
        yours,
      ];
    }, spoken.filter(Boolean).join(" "));
    this.element.dataset.round = String(round);
  }

  /**
   * A drill's question.
   * @param {string} key @param {Children} rail @param {Children} middle
   * @param {{dealer?: string[], hands?: Hand[], spoken: string}} shown
   */
  pose(key, rail, middle, { dealer = [], hands = [], spoken }) {
    this.#draw(
      () => [
        h("div", { class: "rail" }, rail),
        dealer.length > 0 &&
          h(
            "div",
            { class: "house", role: "group", "aria-label": "Dealer" },
            this.#hand(key, { cards: dealer, total: "" }),
          ),
        middle,
        hands.length > 0 &&
          h(
            "div",
            {
              class: "own",
              role: "group",
              "aria-label": "Your hands",
              style: { "--hands": hands.length },
            },
            h(
              "div",
              { class: "hands" },
              hands.map((hand) => this.#hand(key, hand)),
            ),
          ),
      ],
      spoken,
    );
  }
}

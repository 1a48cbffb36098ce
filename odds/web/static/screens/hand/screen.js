// The Hand screen: tap the cards, and see the play.

import { setup } from "../../engine/setup.js";
import { current, go } from "../../shell/address.js";
import { gameIn } from "../../shell/rules.js";
import { face } from "../../widgets/card.js";
import { button, fold, segmented, textField } from "../../widgets/controls.js";
import { fill, h, ICONS } from "../../widgets/dom.js";
import { rulesIn } from "../../widgets/form.js";
import { Slot } from "../../widgets/slot.js";
import { bust, fullAnswer, isBust, verdict, working } from "./answer.js";
import { adviseCoupon, Coupon } from "./coupon.js";
import { cardsOf, Deal, isCounted, isTotal } from "./deal.js";
import { Details } from "./details.js";
import { keypad, NAMES, PROMPTS, rankOf, seat } from "./felt.js";
import { welcome } from "./welcome.js";

/** @typedef {import("./deal.js").Place} Place */

const OF_ONE_HAND = ["hand", "other", "dealer", "typed", "after_split", "doubled", "free"];

/** The order in which the cards were entered, for Undo. It outlasts a visit to another screen. @type {import("./deal.js").Entry[]} */
let entered = [];

class HandScreen {
  #deal = new Deal(new URLSearchParams(), setup.presets[0].settings);
  /** Where the player has said that the next card goes. @type {Place | undefined} */
  #aimed;
  #details = new Details((suit) =>
    this.#change(
      "hand",
      this.#deal.cards.hand.map((card) => card[0] + suit),
    ),
  );
  #coupon = new Coupon();
  /** Whether a hand is typed that the library has not read, so that its cards are not known. */
  #unread = false;
  /** Cards tapped while a typed hand is being read. They wait for it. @type {string[] | undefined} */
  #early;
  #remark = h("p", { class: "lead", role: "status" });
  #tooMany = h("p", { class: "problem", role: "alert" });
  #seats = h("div", { class: "seats" });
  #seen = h("div");
  #verdict = h("div", { class: "verdict", role: "status" });
  #targets = h("div", { class: "targets" });
  /** @type {import("../../widgets/controls.js").Field | undefined} */
  #target;
  #typed = textField("Or type it", {
    placeholder: "16 vs 10",
    onChange: (typed) => go({ typed, hand: "", other: "", dealer: "" }),
  });
  #undo = button("Undo", () => this.#takeBack(), { icon: ICONS.undo });
  #onFelt = {
    complain: (/** @type {string} */ message) =>
      message && fill(this.#verdict, h("span", { class: "refused" }, message)),
  };
  #answer = new Slot();
  #working = new Slot();
  #workingFold = fold("Show the working", this.#working.element);
  #said = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    const tools = h(
      "div",
      { class: "pairs" },
      this.#undo,
      button("New hand", () => this.#clear(), { icon: ICONS.plus }),
    );
    const felt = h("div", { class: "felt" }, this.#seats, this.#verdict);
    const keys = h(
      "div",
      { class: "stack dealing" },
      felt,
      this.#coupon.givens.element,
      this.#details.givens.element,
      this.#typed.element,
      this.#targets,
      keypad((rank) => this.#press(rank)),
      tools,
      this.#remark,
      this.#seen,
      this.#tooMany,
      this.#details.atHand,
    );
    const answer = h("div", { class: "stack answer" }, this.#answer.element, this.#workingFold);
    const more = h("div", { class: "stack more" }, this.#coupon.element, this.#details.folds);
    this.#typed.element.classList.add("typed");
    root.append(
      h("h1", { class: "unseen" }, "The best play for a hand"),
      h("div", { class: "columns" }, keys, answer, more),
    );
    this.#workingFold.addEventListener(
      "toggle",
      () => root.isConnected && go({ working: this.#workingFold.open }, { replace: true }),
    );
    addEventListener("keydown", this.#onKey);
  }

  /** @param {KeyboardEvent} event */
  #onKey = (event) => {
    const typing = /** @type {Element} */ (event.target).closest("[type=text], select, dialog");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const rank = rankOf(event.key);
    if (rank) this.#press(rank);
    else if (event.key === "Backspace") this.#takeBack();
    else if (event.key.toLowerCase() === "n") this.#clear();
  };

  /** A typed hand's cards become tapped ones. @param {Place} place @param {string[]} cards */
  #change = (place, cards) => {
    const lying = this.#deal.seats.map((seat) => [seat, this.#deal.cards[seat].join()]);
    go({
      ...(place !== "seen" && { ...Object.fromEntries(lying), typed: "" }),
      [place]: cards.join(),
    });
  };

  /** @param {string} rank */
  #press(rank) {
    this.#typed.flush?.();
    if (this.#early) {
      this.#early.push(rank);
      this.#remark.textContent = `Waiting for the typed hand, to add ${this.#early.map(face).join(", ")}.`;
      return;
    }
    const place = this.#aimed ?? this.#deal.next;
    if (this.#unread && place !== "seen") {
      this.#remark.textContent = `The ${face(rank)} was not added, as the typed hand has no answer yet. Mend it, or tap New hand.`;
      return;
    }
    const total = place === "hand" && this.#deal.cards.hand.find(isTotal);
    if (place !== "seen") this.#aimed = undefined;
    this.#change(place, this.#deal.plus(place, rank));
    if (total)
      this.#remark.textContent = `Your ${total} is taken as ${cardsOf(total).map(face).join(" and ")}. Tap a card to change it.`;
  }

  #takeBack() {
    const last = entered.at(-1);
    if (last) this.#remove(last.place, last.at);
  }

  /** @param {Place} place @param {number} at */
  #remove = (place, at) => this.#change(place, this.#deal.minus(place, at));

  get #shortage() {
    return this.#details.shortage(Object.values(this.#deal.cards).flat());
  }

  #clear() {
    this.#aimed = undefined;
    go(Object.fromEntries(OF_ONE_HAND.map((key) => [key, null])));
    this.#draw();
  }

  /** @param {string} place */
  #aim = (place) => {
    this.#aimed = /** @type {Place} */ (place);
    this.#draw();
  };

  #draw() {
    const deal = this.#deal;
    const target = this.#aimed ?? deal.next;
    const short = this.#shortage;
    const taps = { remove: this.#remove, aim: this.#aim };
    const places = [...deal.seats, /** @type {Place} */ ("seen")];
    if (this.#targets.querySelectorAll("input").length !== places.length) {
      this.#target = segmented(
        "The next card goes to",
        places.map((place) => [place, NAMES[place]]),
        { onChange: this.#aim },
      );
      fill(this.#targets, this.#target.element);
    }
    this.#target?.set(target);
    this.#seats.classList.toggle(
      "crowded",
      deal.seats.length > 2 || deal.cards.hand.length + deal.needs("dealer") > 4,
    );
    fill(
      this.#seats,
      deal.seats.map((place) => seat(deal, place, target, taps, short?.rank)),
    );
    const forget = button("Clear", () => go({ seen: "" }), {
      kind: "quiet",
      "aria-label": "Clear the seen cards",
    });
    this.#seen.hidden = !deal.cards.seen.length;
    fill(
      this.#seen,
      h("div", { class: "seen-cards" }, seat(deal, "seen", target, taps, short?.rank), forget),
    );
    this.#tooMany.textContent = short
      ? `The shoe holds ${short.held} of the card ${face(short.rank)}, not ${short.taken}. Tap a marked card to take it away.`
      : "";
    entered = deal.order(entered);
    this.#undo.disabled = !entered.length;
    if (short) this.#onFelt.complain(`Too many of the card ${face(short.rank)}: they are marked.`);
    else if (!this.#said) fill(this.#verdict, h("span", { class: "prompt" }, PROMPTS[target]));
  }

  /** Lay out a typed hand as the library read it. @param {{hand: string, upcard: string}} read */
  #lay({ hand, upcard }) {
    const [first, other = ""] = hand.split(" and ");
    const params = new URLSearchParams({
      hand: first,
      other,
      dealer: upcard,
      seen: this.#deal.cards.seen.join(),
    });
    [this.#deal, this.#unread] = [new Deal(params, this.#deal.settings), false];
    this.#draw();
  }

  /** @param {Record<string, unknown>} question @param {boolean} typed */
  async #ask(question, typed) {
    const cards = typed ? this.#typed : this.#onFelt;
    this.#answer.fields = {
      ...this.#details.form.fields,
      hand: cards,
      upcard: cards,
      seen: { ...this.#onFelt, label: NAMES.seen },
      otherwise: cards,
    };
    const said = (this.#said = JSON.stringify(question));
    const early = (this.#early = typed ? [] : undefined);
    this.#verdict.classList.add("waiting");
    await this.#answer.show(question, async (ask) => {
      const advice = await (question.kind ? adviseCoupon(ask, question) : ask(question)).catch(
        (error) => (isBust(error) ? null : Promise.reject(error)),
      );
      if (typed && advice) this.#lay(advice.data);
      this.#verdict.classList.remove("waiting");
      this.#workingFold.hidden = !advice || "kind" in question;
      fill(this.#verdict, verdict(advice));
      return advice ? fullAnswer(ask, question, advice) : bust();
    });
    if (said !== this.#said) return;
    if (this.#verdict.classList.contains("waiting")) this.#unanswered();
    this.#early = undefined;
    for (const rank of early ?? []) this.#press(rank);
  }

  #unanswered() {
    this.#verdict.classList.remove("waiting");
    this.#workingFold.hidden = true;
    if (!this.#verdict.querySelector(".refused"))
      this.#onFelt.complain("There is no answer yet: see the message below.");
  }

  /** @param {URLSearchParams} params */
  update(params) {
    const game = gameIn(params, () => this.#seats.isConnected && this.update(current().params));
    const before = this.#deal;
    const deal = (this.#deal = new Deal(params, game.settings));
    const { bet, shoe } = this.#details.update(params, deal);
    const typed = params.get("typed") ?? "";
    const asked = typed ? { hand: typed, seen: deal.cards.seen } : deal.question(isCounted(shoe));
    const coupon = this.#coupon.read(params);
    const table = { ask: "advise", ...rulesIn(params), ...shoe, ...coupon };
    const question = { ...table, ...bet, ...asked };
    const ready = Boolean(typed) || (deal.complete && !this.#shortage);
    const repeated = JSON.stringify(question) === this.#said;
    if (typed && repeated) this.#deal = before;
    else this.#unread = Boolean(typed);
    if (!repeated) this.#remark.textContent = "";
    this.#typed.set(typed);
    if (!repeated) this.#workingFold.hidden = !ready || Boolean(coupon);
    this.#workingFold.open = params.has("working");
    if (!ready) {
      [this.#said, this.#early] = ["", undefined];
      this.#verdict.classList.remove("waiting");
      this.#answer.put(!deal.complete && welcome());
    } else if (!repeated) {
      this.#verdict.querySelector(".refused, .prompt")?.remove();
      this.#ask(question, Boolean(typed));
    }
    if (ready && !coupon && params.has("working"))
      this.#working.show(question, (ask) => working(ask, question));
    else this.#working.put();
    this.#answer.element.classList.toggle("fresh", Boolean(coupon));
    this.#coupon.value(coupon && { ...table, seen: asked.seen });
    this.#draw();
  }

  leave() {
    removeEventListener("keydown", this.#onKey);
    this.#said = "";
    this.#answer.put();
    this.#working.put();
    this.#coupon.value();
  }
}

/** @param {HTMLElement} root */
export const mount = (root) => new HandScreen(root);

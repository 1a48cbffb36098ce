// The Hand screen: tap the cards, and see the play.

import { setup } from "../../engine/setup.js";
import { current, go } from "../../shell/address.js";
import { knownGame, readGame } from "../../shell/rules.js";
import { button, fold, segmented, textField } from "../../widgets/controls.js";
import { fill, h, ICONS } from "../../widgets/dom.js";
import { rulesIn } from "../../widgets/form.js";
import { Slot } from "../../widgets/slot.js";
import { fullAnswer, verdict, working } from "./answer.js";
import { Deal, isCard, isCounted } from "./deal.js";
import { Details } from "./details.js";
import { keypad, NAMES, rankOf, seat } from "./felt.js";
import { welcome } from "./welcome.js";

/** @typedef {import("./deal.js").Place} Place */

const PROMPTS = {
  hand: "Tap your cards",
  other: "Tap your other hand",
  dealer: "Tap the dealer's card",
  seen: "Tap the cards that you have seen",
};
const NEW_HAND = {
  hand: "",
  other: "",
  dealer: "",
  typed: "",
  after_split: "",
  doubled: "",
  free: "",
};

class HandScreen {
  #deal = new Deal(new URLSearchParams(), setup.presets[0].settings);
  /** Where the player has said that the next card goes. @type {Place | undefined} */
  #aimed;
  #details = new Details();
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
      this.#targets,
      keypad((rank) => this.#press(rank)),
      tools,
      this.#seen,
      this.#details.atHand,
    );
    const answer = h("div", { class: "stack answer" }, this.#answer.element, this.#workingFold);
    const more = h("div", { class: "stack more" }, this.#typed.element, this.#details.folds);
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

  /** A typed hand's cards become tapped ones. @param {import("../../shell/address.js").Changes} changes */
  #change(changes) {
    const lying = this.#deal.seats.map((place) => [
      place,
      this.#deal.cards[place].filter(isCard).join(),
    ]);
    go({ ...Object.fromEntries(lying), typed: "", ...changes });
  }

  /** @param {string} rank */
  #press(rank) {
    const place = this.#aimed ?? this.#deal.next;
    if (!this.#deal.cards.hand.every(isCard) && place === "hand") this.#deal.cards.hand = [];
    if (place !== "seen") this.#aimed = undefined;
    const changes = this.#deal.plus(place, rank);
    if (place === "seen") go(changes);
    else this.#change(changes);
  }

  #takeBack() {
    const place = this.#aimed === "seen" ? "seen" : this.#deal.last;
    if (place) this.#remove(place, this.#deal.cards[place].length - 1);
  }

  /** @param {Place} place @param {number} at */
  #remove = (place, at) =>
    place === "seen" ? go(this.#deal.minus(place, at)) : this.#change(this.#deal.minus(place, at));

  #clear() {
    this.#aimed = undefined;
    go(NEW_HAND);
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
      deal.seats.map((place) => seat(deal, place, target, taps)),
    );
    const forget = button("Clear", () => go({ seen: "" }), {
      kind: "quiet",
      "aria-label": "Clear the seen cards",
    });
    this.#seen.hidden = !deal.cards.seen.length;
    fill(this.#seen, h("div", { class: "seen-cards" }, seat(deal, "seen", target, taps), forget));
    this.#undo.disabled = target === "seen" ? this.#seen.hidden : !deal.last;
    if (!this.#said) fill(this.#verdict, h("span", { class: "prompt" }, PROMPTS[target]));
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
    this.#deal = new Deal(params, this.#deal.settings);
    this.#draw();
  }

  /** @param {Record<string, unknown>} question @param {boolean} typed */
  async #ask(question, typed) {
    const cards = typed ? this.#typed : this.#onFelt;
    this.#answer.fields = {
      ...this.#details.form.fields,
      hand: cards,
      upcard: cards,
      seen: this.#onFelt,
      otherwise: cards,
    };
    const said = (this.#said = JSON.stringify(question));
    this.#verdict.classList.add("waiting");
    await this.#answer.show(question, async (ask) => {
      const advice = await ask(question);
      if (typed) this.#lay(advice.data);
      this.#verdict.classList.remove("waiting");
      this.#workingFold.hidden = false;
      fill(this.#verdict, verdict(advice));
      return fullAnswer(ask, question, advice);
    });
    if (said !== this.#said || !this.#verdict.classList.contains("waiting")) return;
    this.#verdict.classList.remove("waiting");
    this.#workingFold.hidden = true;
    if (!this.#verdict.querySelector(".refused"))
      this.#onFelt.complain("There is no answer yet: see the message below.");
  }

  /** @param {URLSearchParams} params */
  update(params) {
    const rules = params.get("rules") ?? "";
    const game = knownGame(rules);
    // Until the library has read the rules, the form is that of plain blackjack.
    if (!game)
      readGame(rules).then(
        () => this.#seats.isConnected && this.update(current().params),
        () => {},
      );
    const before = this.#deal;
    const deal = (this.#deal = new Deal(params, (game ?? setup.presets[0]).settings));
    const { bet, shoe } = this.#details.update(params, deal);
    const typed = params.get("typed") ?? "";
    const asked = typed ? { hand: typed, seen: deal.cards.seen } : deal.question(isCounted(shoe));
    const question = { ask: "advise", ...rulesIn(params), ...shoe, ...bet, ...asked };
    const ready = Boolean(typed) || deal.complete;
    const repeated = JSON.stringify(question) === this.#said;
    if (typed && repeated) this.#deal = before;
    this.#typed.set(typed);
    if (!repeated) this.#workingFold.hidden = !ready;
    this.#workingFold.open = params.has("working");
    if (!ready) {
      this.#said = "";
      this.#verdict.classList.remove("waiting");
      this.#answer.put(welcome());
    } else if (!repeated) {
      this.#verdict.querySelector(".refused, .prompt")?.remove();
      this.#ask(question, Boolean(typed));
    }
    if (ready && params.has("working"))
      this.#working.show(question, (ask) => working(ask, question));
    else this.#working.put();
    this.#draw();
  }

  leave() {
    removeEventListener("keydown", this.#onKey);
    this.#answer.put();
    this.#working.put();
  }
}

/** @param {HTMLElement} root */
export const mount = (root) => new HandScreen(root);

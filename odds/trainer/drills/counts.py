"""Counting down a deck, and turning a running count into a true one."""

from fractions import Fraction
from math import floor
from random import Random

from odds.dealing.cards import cards_of
from odds.game.cards import ACE, CARDS
from odds.game.count import System, read_count, require_countable, show_count
from odds.game.notation.numbers import show_amount
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.support.errors import OddsError
from odds.trainer.counts import Mark, mark_count
from odds.trainer.drills import Exercise, Marked

HELD_BACK = (3, 8)
"""So many cards stay unseen, or the answer would always be the whole deck's."""
HIGHEST_TRUE_COUNT = 7


class Countdown:
    def __init__(self, rules: Rules, system: System) -> None:
        spanish = rules.spanish_deck
        self._deck = cards_of(Shoe.of(1, spanish_deck=spanish), spanish)
        self._system = system

    def deal(self, random: Random, again: str | None) -> Exercise:
        shown = random.sample(self._deck, len(self._deck) - random.randint(*HELD_BACK))
        count = self._system.count(card.value for card in shown)
        prompt = f"Count these cards by {self._system}, from 0."
        return Exercise("", prompt, str(count), stream=shown, tags=self._tags())

    def _tags(self) -> dict[str, str]:
        cards: dict[str, list[str]] = {}
        for card in (*CARDS[1:], ACE):
            tag = self._system.count([card])
            cards.setdefault(show_count(tag) if tag else "0", []).append(
                "A" if card == ACE else str(card)
            )
        return {tag: " ".join(own) for tag, own in cards.items()}

    def mark(self, exercise: Exercise, answer: str) -> Marked:
        return Marked(mark_count(answer, read_count(exercise.right)))


class TrueCounts:
    def __init__(self, rules: Rules, system: System) -> None:
        require_countable(rulebook(rules).shoe)
        if system.drift is not None:
            raise OddsError(
                f"{system.name} does not balance in this game's decks, so its running count is not "
                "simply divided."
            )
        self._decks, self._system = rules.decks or 1, system

    def deal(self, random: Random, again: str | None) -> Exercise:
        parts = 2 if self._decks > 2 else 4
        decks = Fraction(random.randint(1, parts * self._decks - 1), parts)
        reach = floor(HIGHEST_TRUE_COUNT * decks * self._system.scale)
        running = Fraction(random.randint(-reach // 2, reach), self._system.scale)
        shown, left, true = show_count(running), show_amount(decks), running / decks
        exactly = "" if (100 * true).denominator == 1 else "about "
        quotient = show_count(round(true, 2))
        return Exercise(
            "",
            "What is the true count, rounded down?",
            str(floor(true)),
            facts={"Running count": shown, "Decks left": left},
            reason=f"{shown} over {left} is {exactly}{quotient}.",
        )

    def mark(self, exercise: Exercise, answer: str) -> Marked:
        right, said = mark_count(answer, int(exercise.right), "true count")
        return Marked(Mark(right, f"{said} {exercise.reason}"))

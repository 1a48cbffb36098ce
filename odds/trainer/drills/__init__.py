"""Questions with no game around them. What was missed comes back until it is right twice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Protocol

from odds.dealing.cards import DECK, PlayingCard
from odds.game.cards import Card
from odds.game.rules import Rules
from odds.trainer.coach import Verdict
from odds.trainer.counts import Mark
from odds.trainer.situation import Situation

MISSED_SHARE = 0.3
"""How many of the questions repeat a missed one, while any is not yet put right."""


@dataclass(frozen=True)
class Exercise:
    name: str
    """The same whenever this question is asked, or empty if it is not worth asking again."""
    prompt: str
    right: str
    """The answer, for the drill that marks it."""
    hands: Sequence[Sequence[PlayingCard]] = ()
    dealer: Sequence[PlayingCard] = ()
    stream: Sequence[PlayingCard] = ()
    """Cards to be shown one after another."""
    facts: Mapping[str, str] = field(default_factory=dict)
    tags: Mapping[str, str] = field(default_factory=dict)
    """For counting the stream: each tag, with the cards that have it."""
    choices: tuple[str, ...] = ()
    """With none, the answer is a number."""
    reason: str = ""
    situation: Situation | None = None
    """Where the choices have exact values."""


class Marked(NamedTuple):
    mark: Mark
    verdict: Verdict | None = None


class Drill(Protocol):
    def deal(self, random: Random, again: str | None) -> Exercise:
        """A new exercise, or the one of that name if the drill has it."""

    def mark(self, exercise: Exercise, answer: str) -> Marked: ...


def faces(rules: Rules, random: Random, values: Sequence[Card]) -> list[PlayingCard]:
    """Different real cards, the first two of them in different suits."""
    deck = [c for c in random.sample(DECK, len(DECK)) if not (rules.spanish_deck and c.rank == "T")]
    cards: list[PlayingCard] = []
    for value in values:
        taken = cards[0].suit if len(cards) == 1 else None
        fits = [card for card in deck if card.value == value and card.suit != taken]
        cards.append(next((card for card in fits if card not in cards), fits[0]))
    return cards


class Practice:
    """A run of one drill, with what is still to put right."""

    def __init__(self, drill: Drill, missed: Mapping[str, int] | None = None) -> None:
        self.drill, self.missed = drill, Counter(missed)

    def deal(self, random: Random) -> Exercise:
        again = self.missed and random.random() < MISSED_SHARE
        return self.drill.deal(random, random.choice([*self.missed.elements()]) if again else None)

    def answer(self, exercise: Exercise, answer: str) -> Marked:
        marked = self.drill.mark(exercise, answer)
        if exercise.name:
            self.missed[exercise.name] += -1 if marked.mark.right else 2
            self.missed = +self.missed
        return marked

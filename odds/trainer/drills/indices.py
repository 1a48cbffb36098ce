"""Index plays, at counts near their indices."""

from random import Random

from odds.dealing.round import DECLINE, INSURE
from odds.game.cards import ACE, TEN
from odds.game.count import System
from odds.game.hand import OPENING_HANDS, Hand, hands_of_size, shown
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.strategy.indices import IndexPlay, IndexPlays
from odds.game.strategy.rows import Pair
from odds.support.errors import OddsError, require_choice
from odds.trainer.bots import basic_strategy
from odds.trainer.coach import index_reason
from odds.trainer.counts import Mark
from odds.trainer.drills import Exercise, Marked, faces

NEAR = (-3, -2, -1, -1, 0, 0, 1, 2)
"""How far the count is from the index."""


class IndexDrill:
    def __init__(self, rules: Rules, system: System, indices: IndexPlays) -> None:
        self._rules, self._system, self._indices = rules, system, indices
        hands = {str(index): (index, self._hands(index)) for index in indices}
        self._asked = {name: each for name, each in hands.items() if each[1]}
        if not self._asked:
            raise OddsError("None of these indices changes a play under these rules.")

    def _choices(self, index: IndexPlay, hand: Hand) -> tuple[str, ...]:
        plays = rulebook(self._rules).plays(hand, index.upcard)
        return (INSURE, DECLINE) if index.row is None else tuple(map(str, plays))

    def _right(self, index: IndexPlay, hand: Hand, count: int) -> tuple[str, IndexPlay]:
        """The choice, and the index that settles it."""
        if index.row is None:
            return INSURE if self._indices.insures(count) else DECLINE, index
        rules, legal = self._rules, rulebook(self._rules).plays(hand, index.upcard)
        chart = basic_strategy(rules)
        play, ruling = self._indices.decide(chart, count, rules, hand, index.upcard, legal)
        return str(play), index if index.holds(count) == (play == index.play) else ruling or index

    def _hands(self, index: IndexPlay) -> list[Hand]:
        """The shortest hands whose play turns on it. Surrender may leave only longer ones."""
        row = index.row
        if row is None:
            offered = rulebook(self._rules).offers_insurance(OPENING_HANDS[0], ACE)
            return [hand for hand in OPENING_HANDS if offered and hand.cards[0] == TEN]
        longer = [hand for hand in hands_of_size(3) if (hand.total, hand.soft) == row]
        for hands in [[row.hand]] if isinstance(row, Pair) else [list(row.hands()), longer]:
            if turning := [hand for hand in hands if self._turns(index, hand)]:
                return turning
        return []

    def _turns(self, index: IndexPlay, hand: Hand) -> bool:
        below, at = (self._right(index, hand, index.index + step)[0] for step in (-1, 0))
        return below != at

    def deal(self, random: Random, again: str | None) -> Exercise:
        name = again if again and again in self._asked else random.choice(list(self._asked))
        index, hands = self._asked[name]
        hand, count = random.choice(hands), index.index + random.choice(NEAR)
        cards = faces(self._rules, random, (*hand.cards, *shown(index.upcard)))
        (right, ruling), count_name = self._right(index, hand, count), self._system.count_name
        return Exercise(
            name,
            "Insurance?" if index.row is None else "",
            right,
            [cards[: len(hand.cards)]],
            cards[len(hand.cards) :],
            facts={count_name.capitalize(): f"{count:+}"},
            choices=self._choices(index, hand),
            reason=index_reason(ruling, count_name, count),
        )

    def mark(self, exercise: Exercise, answer: str) -> Marked:
        require_choice("The answer", answer, exercise.choices)
        right = answer == exercise.right
        verdict = "Right." if right else f"The play is {exercise.right}."
        return Marked(Mark(right, f"{verdict} {exercise.reason}"))

"""Every way that a round can go, as far as some facts tell rounds apart, with its chance.

Only what those facts need is worked out. The player's draws do not change the dealer's chances, so
the dealer's facts need no player, and the deal's facts need two cards of the player's.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from odds.analysis.finishes import Part
from odds.chance.dealer import RAN_OUT, Ends, cards_left
from odds.chance.expression import Expression
from odds.chance.facts import DEAL, NEED_PLAY, Facts, Value, among, of_card, of_result
from odds.chance.hands import Hands, Label, Labelled, deals, no_cards, of_split, split_share
from odds.chance.together import together
from odds.exact import Decisions, Solver, is_exact, merge, opening, split_cards
from odds.game.cards import CARDS, Card, Number
from odds.game.hand import BLACKJACK, Score, Upcard, shown
from odds.game.strategy import Strategy, optimal
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked

Rows = Iterator[tuple[Facts, Number]]
RUNS_OUT = "The shoe could run out of cards before the round ends: leave more cards in it."


class Wanted(NamedTuple):
    facts: frozenset[str]
    per_hand: bool = False
    whole_result: bool = False
    """Without it, the rows of a round's net are right only in their mean."""
    given: Expression | None = None
    """Rounds that cannot meet this may be left out."""

    def rules_out(self, known: Mapping[str, Value]) -> bool:
        return self.given is not None and self.given.rules_out(known)


class Rounds:
    """The rounds of one game. The strategy is fetched only if a fact depends on it."""

    def __init__(
        self,
        solver: Solver,
        strategy: Callable[[], Strategy] = lambda: optimal,
        progress: Progress | None = None,
    ) -> None:
        # Signed sums of floats leave specks where nothing can happen, so the weights are exact.
        self._solver = solver if solver.exact else Solver(solver.rules, solver.shoe)
        self.book, self.in_floats, self._progress = solver.book, not solver.exact, progress
        self._strategy, self._opening = cache(strategy), cache(self._decide)
        self.estimates = False
        """Whether any split of three or more hands has been estimated."""

    def _decide(self, upcard: Upcard) -> Decisions:
        return opening(self._solver.spot(upcard), self._strategy())

    def rows(self, wanted: Wanted) -> Rows:
        """The facts that are asked, and their chance: per hand, the mean number of such hands."""
        solver, asked = self._solver, wanted.facts
        plays = wanted.per_hand or bool(asked & NEED_PLAY)
        if cards_left(solver.weights()) < (4 if plays or asked & DEAL.keys() else 2):
            raise OddsError(RUNS_OUT)
        if plays and solver.rules.switch:
            raise OddsError(
                "In Switch, chances are worked out for the deal and the dealer, but not for the "
                "play of two hands or their result: `odds simulate` deals those."
            )
        dealt = solver.upcards
        upcards = dealt if plays else [up for up in CARDS if any(up in shown(d) for d in dealt)]
        for upcard in tracked(upcards, self._progress):
            orders = [{"upcard": of_card(first)} for first, *_ in set(permutations(shown(upcard)))]
            if all(map(wanted.rules_out, orders)):
                continue
            ends = Ends(solver.weights(), upcard, self.book.dealer, asked)
            if plays:
                rows = self._played(self._opening(upcard), ends, wanted)
            else:
                hands = deals(asked) if asked & DEAL.keys() else no_cards()
                rows = self._weighed(hands, ends, asked)
            upcard_facts = [among(asked, order) for order in orders]
            yield from ((facts + more, chance) for facts, chance in rows for more in upcard_facts)

    def _played(self, decisions: Decisions, ends: Ends, wanted: Wanted) -> Rows:
        asked, spot, exact = wanted.facts, decisions.spot, is_exact(decisions)
        hands, peeks, scale = Hands(decisions, asked), spot.peeks, spot.graph.scale
        cards = [card for card in split_cards(decisions) if not wanted.rules_out(of_split(card))]
        if wanted.per_hand and "net" in asked and cards and decisions.splits.refunds:
            raise OddsError(
                "Under busted-plus-one the hands of a split share one loss, so a hand has no net "
                "of its own: ask about win, push or lose, or about the round's net."
            )
        yield from self._weighed(hands.unsplit(), ends, asked, peeks, scale)
        if wanted.whole_result:
            rows = self._together(decisions, cards, ends, asked)
        else:
            each = hands.split_hands if wanted.per_hand else hands.split_rounds
            split = (part for card in cards for part in each(card))
            rows = self._weighed(split, ends, asked, peeks, scale)
        yield from ((facts, chance if exact else float(chance)) for facts, chance in rows)

    def _together(
        self, decisions: Decisions, cards: list[Card], ends: Ends, asked: frozenset[str]
    ) -> Rows:
        """Each split as one round. Those that resplit on a finite shoe are estimated, in floats."""
        splits, finite = decisions.splits, not ends.weights.shoe.infinite
        estimated = [card for card in cards if finite and splits.most_hands(card) > 2]
        self.estimates |= bool(estimated)
        rough = cards if self.in_floats else estimated
        exact = [card for card in cards if card not in rough]
        result = cache(lambda units: among(asked, of_result(Fraction(units, self.book.unit))))
        for card, results in (*together(splits, exact, ends), *together(splits, rough, ends.rough)):
            chances: dict[tuple[int, Facts, int], Number] = defaultdict(int)
            for hands, end, units, chance in results:
                chances[hands if "hands" in asked else 0, end.facts, units] += chance
            share, dealt = split_share(decisions, card), among(asked, of_split(card))
            for (hands, dealer, units), chance in chances.items():
                facts = dealt + among(asked, {"hands": hands}) + result(units) + dealer
                yield facts, chance if share == 1 else share * chance

    def _weighed(
        self,
        hands: Labelled,
        ends: Ends,
        asked: frozenset[str],
        peeks: bool = False,
        scale: int = 1,
    ) -> Rows:
        """Each of the player's hands with each of the dealer's ends."""
        by_label: dict[Label, list[Part]] = defaultdict(list)
        for label, part in hands:
            if len(part.keys):
                by_label[label].append(part)
        if not by_label:
            return
        parts = [
            Part(*merge(*map(np.concatenate, zip(*p, strict=True)))) for p in by_label.values()
        ]
        result = cache(lambda label, score: among(asked, of_result(self._net(label, score))))
        weights: dict[Facts, Any] = defaultdict(int)
        for label, row in zip(by_label, ends.weigh(parts).tolist(), strict=True):
            settled = label._replace(facts=(), share=1)
            for end, weight in zip(ends, row, strict=True):
                if weight and end == RAN_OUT:
                    raise OddsError(RUNS_OUT)
                if weight and label.peeked == (peeks and end.score == BLACKJACK):
                    facts = label.facts + end.facts + result(settled, end.score)
                    weights[facts] += weight if label.share == 1 else weight * label.share
        whole = ends.weights.whole * scale
        yield from ((facts, Fraction(weight, whole)) for facts, weight in weights.items())

    def _net(self, label: Label, dealer: Score) -> Fraction | int:
        if label.score is None:
            return 0
        if label.peeked:
            return self.book.net_after_peek(label.score)
        return self.book.net(label.bet, label.score, dealer)

"""Every way that a round can go, as far as some facts tell rounds apart, with its chance.

Only what those facts need is worked out. The player's draws do not change the dealer's chances, so
the dealer's facts need no player, and the deal's facts need two cards of the player's.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np

from odds.analysis.finishes import Part
from odds.chance.dealer import RAN_OUT, Ends, cards_left
from odds.chance.facts import DEAL, NEED_PLAY, Facts, among, of_card, of_result
from odds.chance.hands import Hands, Label, Labelled, deals, no_cards, of_split, split_share
from odds.chance.together import Together
from odds.exact import Decisions, Solver, is_exact, merge, opening, split_cards
from odds.game.cards import CARDS, Card, Number
from odds.game.hand import BLACKJACK, Score, Upcard, shown
from odds.game.strategy import Strategy
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked

Rows = Iterator[tuple[Facts, Number]]
RUNS_OUT = "The shoe could run out of cards before the round ends: leave more cards in it."


class Rounds:
    """The rounds of one game. The strategy is fetched only if a fact depends on it."""

    def __init__(
        self, solver: Solver, strategy: Callable[[], Strategy], progress: Progress | None = None
    ) -> None:
        # Signed sums of floats leave specks where nothing can happen, so the weights are exact.
        self._solver = solver if solver.exact else Solver(solver.rules, solver.shoe)
        self.book, self.in_floats, self._progress = solver.book, not solver.exact, progress
        self._strategy, self._opening = cache(strategy), cache(self._decide)
        self.estimated = False
        """Whether any split of three or more hands has been estimated."""

    def _decide(self, upcard: Upcard) -> Decisions:
        return opening(self._solver.spot(upcard), self._strategy())

    def rows(self, asked: frozenset[str], per_hand: bool, whole_result: bool) -> Rows:
        """The facts that are asked, and their chance: per hand, the mean number of such hands.

        Without `whole_result`, the rows of a round's net are right only in their mean.
        """
        solver, plays = self._solver, per_hand or bool(asked & NEED_PLAY)
        if cards_left(solver.weights()) < 4:
            raise OddsError(RUNS_OUT)
        if plays and solver.rules.switch:
            raise OddsError(
                "In Switch, chances are worked out for the deal and the dealer, but not for the "
                "play of two hands or their result: `odds simulate` deals those."
            )
        dealt = solver.upcards
        upcards = dealt if plays else [up for up in CARDS if any(up in shown(d) for d in dealt)]
        for upcard in tracked(upcards, self._progress):
            ends = Ends(solver.weights(), upcard, self.book.dealer, asked)
            if plays:
                rows = self._played(self._opening(upcard), ends, asked, per_hand, whole_result)
            else:
                rows = self._weighed(
                    deals(asked) if asked & DEAL.keys() else no_cards(), ends, asked
                )
            orders = [{"upcard": of_card(first)} for first, *_ in set(permutations(shown(upcard)))]
            for facts, chance in rows:
                for order in orders:
                    yield facts + among(asked, order), chance

    def _played(
        self,
        decisions: Decisions,
        ends: Ends,
        asked: frozenset[str],
        per_hand: bool,
        whole_result: bool,
    ) -> Rows:
        hands, spot, cards = Hands(decisions, asked), decisions.spot, split_cards(decisions)
        exact, peeks, scale = is_exact(decisions), spot.peeks, spot.graph.scale
        yield from self._weighed(hands.unsplit(), ends, asked, peeks, scale)
        if per_hand and "net" in asked and cards and decisions.splits.refunds:
            raise OddsError(
                "Under busted-plus-one the hands of a split share one loss, so a hand has no net "
                "of its own: ask about win, push or lose, or about the round's net."
            )
        rows: Rows
        if whole_result:
            rows = (row for card in cards for row in self._together(decisions, card, ends, asked))
        else:
            each = hands.split_hands if per_hand else hands.split_rounds
            split = (part for card in cards for part in each(card))
            rows = self._weighed(split, ends, asked, peeks, scale)
        yield from ((facts, chance if exact else float(chance)) for facts, chance in rows)

    def _together(
        self, decisions: Decisions, card: Card, ends: Ends, asked: frozenset[str]
    ) -> Rows:
        splits, share = decisions.splits, split_share(decisions, card)
        estimated = splits.most_hands(card) > 2 and not ends.weights.shoe.infinite
        self.estimated |= estimated
        if estimated or self.in_floats:
            ends = Ends(ends.weights.rough, decisions.spot.upcard, self.book.dealer, asked)
        chances: dict[tuple[int, Facts, Fraction], Number] = defaultdict(int)
        for hands, end, net, chance in Together(splits, card, ends).results():
            chances[hands * ("hands" in asked), end.facts, net] += chance
        for (hands, dealer, net), chance in chances.items():
            yield among(asked, of_split(card, hands) | of_result(net)) + dealer, share * chance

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

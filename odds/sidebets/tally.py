"""The weight of each paying hand, in a known shoe or at any number of counts."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np

from odds.exact import Weights, key_of
from odds.game.cards import Card
from odds.game.rulebook import DealerRule
from odds.sidebets.dealer import DealerClasses
from odds.sidebets.deals import Deal, deals, first_of, likenesses
from odds.sidebets.definition import Definition
from odds.support.arrays import Values

Ways = dict[int, list[int]]
"""By the kind of the cards dealt: the ways to make each paying hand, and to lose."""


def _add_finishes(
    tally: Ways, deal: Deal, ways: int, kind: int, dealer: DealerClasses, alike: int
) -> None:
    """Hands that are more alike move from the line that they were counted under to their own."""
    out = [card for card, likeness in deal.player if likeness >= alike]
    finishes = dealer.ways(alike, key_of([*out, *filter(None, [deal.upcard])]))
    for (more, *hopes), finish in zip(dealer.classes, finishes, strict=True):
        if finish:
            lines = tally[kind + more]
            lines[first_of(deal.hopes & hopes[alike])] += ways * finish
            if alike:
                lines[first_of(deal.hopes & hopes[alike - 1])] -= ways * finish


def _ways(bet: Definition, weights: Weights, dealer: DealerRule, shown: tuple[Card, ...]) -> Ways:
    tally: Ways = defaultdict(lambda: [0] * (len(bet.lines) + 1))
    waits = [any(test.group == "dealer" for test in line.tests) for line in bet.lines] + [False]
    finishes = cache(lambda upcard: DealerClasses(bet, weights, upcard, dealer))
    kind_of = cache(lambda *cards: int(weights.kinds(np.array([key_of(cards)], np.int64))[0]))
    for deal, ways in deals(bet, weights.shoe).items():
        if shown and deal.upcard not in shown:
            continue
        kind = kind_of(*filter(None, [deal.upcard]), *(card for card, _ in deal.player))
        if waits[best := first_of(deal.hopes)]:
            for alike in likenesses(bet):
                _add_finishes(tally, deal, ways, kind, finishes(deal.upcard), alike)
        else:
            tally[kind][best] += ways
    return tally


def weigh(
    bet: Definition, dealer: DealerRule, before: Callable[[tuple[Card, ...]], Weights]
) -> tuple[Values, Values]:
    """The weights `[..., line]` of the paying hands and the loss, and that of making the bet.

    `before` gives the weights of the shoe before some cards were shown. The lines fall short
    of the whole where the shoe can run out.
    """
    lines, whole = np.zeros(len(bet.lines) + 1, object), np.zeros((), object)
    offers: list[tuple[Card, ...]] = [(upcard,) for upcard in bet.offered_against]
    for shown in offers or [()]:
        weights = before(shown)
        whole = whole + weights.weight(np.array([key_of(shown)], np.int64))[..., 0]
        if tally := _ways(bet, weights, dealer, shown):
            tails = weights.tail(np.array(list(tally), np.int64))
            lines = lines + tails @ np.array(list(tally.values()), object)
    return lines, whole

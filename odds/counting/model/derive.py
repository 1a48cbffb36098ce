"""Whole-number indices for a whole dealt shoe: for each play, the one count that gains most."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce
from heapq import heappop, heappush

import numpy as np

from odds.counting.counter import Seating
from odds.counting.model.facing import Facing, Habits, facings
from odds.counting.model.holdings import Draws, Holding
from odds.counting.model.lattice import FLOAT
from odds.counting.model.measures import Means
from odds.counting.model.shoe import Model
from odds.counting.model.starts import round_starts
from odds.game.hand import FIRST_BET, HIT, OPENING_HANDS, SPLIT, SURRENDER, Action, Hand, shown
from odds.game.strategy import Strategy
from odds.game.strategy.indices import INSURANCE, QUESTIONS, Asked, IndexPlay, answers, rows_of
from odds.support.arrays import Values
from odds.support.progress import Progress

TOP_BET, ADVANTAGE_A_UNIT = 8, 0.0025
"""Indices are weighed by a usual spread: a unit for so much advantage, from one unit to the top."""
LEAST_WORTH = 1e-7
LEAST_SHARE = 1e-4
"""An index must have this share of its decisions on either side."""


class Gains:
    """For each question against one upcard, in each cell: how much a yes gains, and how often."""

    def __init__(self, facing: Facing, chart: Strategy) -> None:
        self.facing, self.chart, self.lattice = facing, chart, facing.measure.lattice
        self._nothing = partial(np.zeros, self.lattice.size, FLOAT)
        self.gains: dict[Asked, Values] = defaultdict(self._nothing)
        self.asked: dict[Asked, Values] = defaultdict(self._nothing)
        self.by_chart: dict[Asked, float] = defaultdict(float)
        self._reached: dict[Holding, Values] = {}
        self._waiting: list[tuple[int, int, Holding]] = []

    def deal(self, stakes: Values) -> None:
        """Play every hand as is best, from the money bet in each cell. Split hands are left out."""
        facing = self.facing
        stakes = reduce(self.lattice.push, shown(facing.upcard), stakes)
        hitting: dict[Draws, Values] = defaultdict(self._nothing)
        firsts = {card: self.lattice.push(stakes, card) for card in self.lattice.cards}
        dealt = (facing.holdings.two_cards(*hand.cards, FIRST_BET) for hand in OPENING_HANDS)
        for hand, share in (each for shares in dealt for each in shares.items()):
            if not (likelihood := share * facing.likelihood(hand)):
                continue
            here = likelihood * self.lattice.push(firsts[hand.cards[0]], hand.cards[1])
            if facing.book.offers_insurance(hand, facing.upcard):
                self._add(INSURANCE, here, facing.insurance(hand)[0], by_chart=False)
            legal = facing.holdings.plays(hand, facing.upcard)
            if HIT in legal:
                evs = {play: facing.opening(hand, play)[0] for play in legal}
                hitting[facing.holdings.of(hand).draws[HIT]] += self._ask(hand, evs, here)
        for draws, here in hitting.items():
            self._hit(draws, here)
        while self._waiting:
            holding = heappop(self._waiting)[-1]
            evs = {play: facing.after(holding, play)[0] for play in holding.plays[facing.upcard]}
            self._hit(holding.draws[HIT], self._ask(holding.hand, evs, self._reached.pop(holding)))

    def _hit(self, draws: Draws, here: Values) -> None:
        for card, share, holding in draws:
            if card not in self.lattice.cards or HIT not in holding.plays[self.facing.upcard]:
                continue
            if holding not in self._reached:
                self._reached[holding] = self._nothing()
                heappush(self._waiting, (sum(holding.hand.cards), id(holding), holding))
            self._reached[holding] += share * self.lattice.push(here, card)

    def _ask(self, hand: Hand, evs: dict[Action, Values], here: Values) -> Values:
        """Put each question to a hand, and return the part of it that goes on to hit."""
        facing = self.facing
        said = dict(answers(self.chart, facing.book.rules, hand, facing.upcard, tuple(evs)))
        rows, open_plays = rows_of(hand), dict(evs)
        own_row = SPLIT in evs and self._has_own_cell(hand, tuple(evs))
        for play in (play for play in QUESTIONS if play in evs):
            lead = open_plays.pop(play) - reduce(np.maximum, open_plays.values())
            as_pair = play == SPLIT or own_row or (play == SURRENDER and said.get(SPLIT))
            self._add((rows[0 if as_pair else -1], facing.upcard, play), here, lead, said[play])
            here = here * (lead < 0)
        return here

    def _has_own_cell(self, pair: Hand, legal: tuple[Action, ...]) -> bool:
        """Whether the chart neither splits a pair nor plays it by its total."""
        asked = self.facing.book.rules, pair, self.facing.upcard
        unsplit = tuple(play for play in legal if play != SPLIT)
        return self.chart(*asked, legal) not in ((SPLIT,), self.chart(*asked, unsplit))

    def _add(self, place: Asked, here: Values, lead: Values, by_chart: bool) -> None:
        gain = here * lead
        self.gains[place] += gain
        self.asked[place] += here
        self.by_chart[place] += float(gain.sum(dtype=float)) if by_chart else 0

    def indices(self, counts: Values, place_of: Values) -> Iterator[IndexPlay]:
        for place, gains in self.gains.items():
            below = np.bincount(place_of, gains).cumsum()
            worths = np.stack([below[-1] - below, below]) - self.by_chart[place]
            side, last = np.unravel_index(worths.argmax(), worths.shape)
            if worths[side, last] > LEAST_WORTH:
                asked = np.bincount(place_of, self.asked[place]).cumsum()
                if LEAST_SHARE < asked[last] / asked[-1] < 1 - LEAST_SHARE:
                    yield IndexPlay(
                        *place, int(counts[last]) + 1, bool(side), float(worths[side, last])
                    )


def derive(model: Model, chart: Strategy, progress: Progress | None) -> list[IndexPlay]:
    """Every index that gains on the chart, the most valuable first."""
    return model.kept("indices", chart, lambda: _derive(model, chart, progress))


def _derive(model: Model, chart: Strategy, progress: Progress | None) -> list[IndexPlay]:
    lattice, means = model.lattice, Means(model.lattice, model.book)
    starts = round_starts(lattice, model.book.dealer, Seating(), model.cut)[1]
    bets = np.clip(model.rough_advantages() / ADVANTAGE_A_UNIT, 1, TOP_BET)
    stakes = (bets * starts / starts.sum()).astype(FLOAT)
    counts, place_of = np.unique(lattice.floored, return_inverse=True)
    found: list[IndexPlay] = []
    for facing in facings(means, Habits(), model.anchor.offsets, progress):
        (tally := Gains(facing, chart)).deal(stakes)
        found += tally.indices(counts, place_of)
    if not model.system.by_running_count:
        found = [each for each in found if abs(each.index) <= model.system.reach]
    return sorted(found, key=lambda index: -(index.worth or 0))

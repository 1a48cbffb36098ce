"""The model of one game, and what it says of each count."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from odds.analysis.edge import value_round
from odds.counting.counter import Seating
from odds.counting.model import anchor
from odds.counting.model.facing import Facing, Habits, Offsets
from odds.counting.model.holdings import LARGE, Holdings, holdings_of
from odds.counting.model.lattice import Lattice
from odds.counting.model.measures import (
    BY_OUTCOME,
    PRIZE_RETURN,
    PRIZE_SQUARE,
    SQUARE,
    Means,
    Measure,
    Moments,
    Uncounted,
)
from odds.counting.model.starts import round_starts
from odds.exact import Solver, leanest_usable
from odds.game.count import System
from odds.game.hand import Upcard, shown
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.game.strategy import NAMED, Strategy, card_counts, optimal
from odds.game.strategy.chart import Chart
from odds.game.strategy.indices import no_switch
from odds.support.arrays import Values
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked

T = TypeVar("T")
SETTLED = 16
"""The depth at which the model is compared with the exact evaluator."""
SAMPLED_CELLS = 600
RAREST = 1e-9
"""Counts at which a smaller share of the rounds start are left out."""
LEAST_VARIANCE = 1e-6
MAX_KEPT = 64
TOLD_APART = 8
"""The most cards by which the model tells hands of one total apart for a user's callable."""


class Rounds(NamedTuple):
    """The rounds that start at one count. Results are for one hand, with a bet of one."""

    frequency: float
    """Their share of the rounds that the counter watches or plays."""
    seated: float
    """The same share, for those at which the counter is seated."""
    advantage: float
    variance: float
    covariance: float
    """Between two hands of one round."""


class Outlook(NamedTuple):
    counts: Mapping[int, Rounds]
    top: Rounds
    """A round off the top of the shoe."""
    fewest_cards: int | None
    """If a round may start with too few cards to finish: how many are enough."""


def _is_fixed(strategy: Strategy) -> bool:
    return isinstance(strategy, Chart) or strategy in NAMED.values()


def _through(measure: Measure, upcard: Upcard, values: Values) -> Values:
    for card in shown(upcard):
        values = measure.draw([(card, values)])
    return values


class Model:
    """A game dealt to a cut card. Get it from `model_of`, which keeps it and its answers."""

    def __init__(self, rules: Rules, shoe: Shoe, system: System, cut: int) -> None:
        if rules.switch:
            raise no_switch()
        self.rules, self.shoe, self.system, self.cut = rules, shoe, system, cut
        self.book = rulebook(rules)
        self.upcards = [up for up in self.book.upcards if not shoe.shortage(shown(up))]
        self.lattice = Lattice(shoe, system, cut)
        self._kept: dict[Hashable, Any] = {}

    def kept(self, key: Hashable, strategy: Strategy, work: Callable[[], T]) -> T:
        """The result of some work, done once unless the strategy might have changed."""
        if not _is_fixed(strategy):
            return work()
        result: T | None = self._kept.get((key, strategy))
        if result is None:
            result = work()
            if len(self._kept) >= MAX_KEPT:
                self._kept = {}
            self._kept[key, strategy] = result
        return result

    def basic(self, derive: Callable[[], Chart]) -> Chart:
        """Basic strategy, kept so that a new `Game` need not derive it again."""
        return self.kept("basic", optimal, derive)

    def holdings(self, strategy: Strategy) -> Holdings:
        counts = card_counts(strategy)
        return holdings_of(self.rules, TOLD_APART if counts is None else max(counts, 3))

    def means(self, lattice: Lattice) -> Means:
        return Means(lattice, self.book.dealer, self.upcards)

    @cached_property
    def _top(self) -> Means:
        lattice = Lattice(self.shoe, self.system, min(self.shoe.size // 5, SETTLED) + 1)
        return Uncounted(lattice, self.book.dealer, self.upcards)

    @cached_property
    def _offsets(self) -> Offsets:
        solver, player = Solver(self.rules, self.shoe, exact=False), Habits(always_resplits=True)
        holdings = self.holdings(player.strategy)
        facings = (Facing(self._top, holdings, up, player, {}) for up in self.upcards)
        return dict(each for facing in facings for each in anchor.offsets(facing, solver))

    def facings(
        self, measure: Measure, player: Habits, progress: Progress | None = None
    ) -> Iterator[Facing]:
        holdings = self.holdings(player.strategy)
        for upcard in tracked(self.upcards, progress):
            yield Facing(measure, holdings, upcard, player, self._offsets)

    def advantages(self, means: Means, player: Habits, progress: Progress | None = None) -> Values:
        """The EV of a round that starts in each cell."""
        facings = self.facings(means, player, progress)
        return np.asarray(sum(_through(means, c.upcard, c.round())[0] for c in facings))

    def rough_advantages(self) -> Values:
        """In each cell, for a player with no indices: a straight line in the true count."""
        top = self._top.lattice
        row = slice((top.starts - 1) * top.width, top.starts * top.width)
        weights, advantages = (
            np.sqrt(top.chances[top.starts - 1]),
            self.advantages(self._top, Habits()),
        )
        line = np.polyfit(top.richness[row], advantages[row], 1, w=weights + 1e-9)
        return np.polyval(line, self.lattice.richness)

    def _residue(self, strategy: Strategy) -> Values:
        """At each of the first depths: a round's exact EV, less the model's over all counts."""
        exact = value_round(Solver(self.rules, self.shoe, exact=False), strategy).ev
        lattice, modelled = self._top.lattice, self.advantages(self._top, Habits(strategy))
        by_depth: Values = (modelled.reshape(lattice.rows, -1) * lattice.chances).sum(axis=1)
        if not isinstance(strategy, Chart):  # The exact EV has the gain from the cards in sight.
            counted = self.advantages(self.means(lattice), Habits(strategy))
            by_depth += counted[lattice.top] - modelled[lattice.top]
        return float(exact) - by_depth[: lattice.starts]

    def _prize_error(self, strategy: Strategy) -> float:
        """By what share the model overstates the prizes, since it forgets a hand's own cards."""
        if not self.holdings(strategy).prizes:
            return 0
        exact = value_round(Solver(self.rules, self.shoe, exact=False), strategy, par=True)
        returns = sum(each.pays * each.returns for each in exact.bonuses if each.pays > LARGE)
        top = Moments(self.lattice, self.book.dealer, self.upcards, np.array([self.lattice.top]))
        facings = self.facings(top, Habits(strategy))
        modelled = sum(_through(top, f.upcard, f.round())[PRIZE_RETURN, 0] for f in facings)
        return float(1 - returns / modelled) if modelled else 0

    def _moments(self, lattice: Lattice, cells: Values, player: Habits) -> tuple[Values, Values]:
        """The variance of a hand, and the covariance of two that share only the dealer."""
        moments = Moments(lattice, self.book.dealer, self.upcards, cells)
        mean, square, product = np.zeros((3, len(cells)))
        error = self.kept("prizes", player.strategy, lambda: self._prize_error(player.strategy))
        for facing in self.facings(moments, player):
            values, ones = facing.round(), np.ones(len(cells))
            orders = 1 + (len(set(shown(facing.upcard))) == 2)
            chance = _through(moments, facing.upcard, ones)
            mean += chance * (facing.dealer * values[BY_OUTCOME]).sum(axis=0)
            square += chance * (values[SQUARE] - error * values[PRIZE_SQUARE])
            product += chance / orders * (facing.dealer * values[BY_OUTCOME] ** 2).sum(axis=0)
        return square - mean**2, product - mean**2

    def outlook(self, player: Habits, seating: Seating, progress: Progress | None) -> Outlook:
        key = player.indices, player.insures, seating
        return self.kept(key, player.strategy, lambda: self._outlook(player, seating, progress))

    def _outlook(self, player: Habits, seating: Seating, progress: Progress | None) -> Outlook:
        first = seating.seen_first
        lattice = Lattice(self.shoe, self.system, self.cut + first) if first else self.lattice
        if seating.enter_at is None and seating.leave_at is not None:
            self._require_staying(seating.leave_at)
        watched, played = round_starts(lattice, self.book.dealer, seating, self.cut)
        advantages = self.advantages(self.means(lattice), player, progress)
        residue = self.kept("residue", player.strategy, lambda: self._residue(player.strategy))
        advantages += residue.take(np.arange(lattice.rows), mode="clip").repeat(lattice.width)
        for _ in range(first):
            advantages = lattice.draw((card, advantages) for card in lattice.cards)
        dealt = watched + played
        cells = _sample(lattice, dealt)
        variances, covariances = self._moments(lattice, cells, player)
        if variances[0] < LEAST_VARIANCE:
            raise OddsError("Every round from this shoe ends alike: give a shoe with more ranks.")
        counts, place = np.unique(lattice.floored, return_inverse=True)
        often, seated = (np.bincount(place, each) / dealt.sum() for each in (dealt, played))
        usual = often > RAREST
        weights = played + 1e-9 * watched  # Watched rounds speak only for a count never played.
        won, weight = (np.bincount(place, each)[usual] for each in (weights * advantages, weights))
        spreads = (
            _by_count(counts[usual], lattice.floored[cells], v) for v in (variances, covariances)
        )
        table = np.stack([often[usual], seated[usual], won / weight, *spreads], axis=1).tolist()
        top = Rounds(1, 1, *map(float, (advantages[lattice.top], variances[0], covariances[0])))
        by_count = zip(counts[usual].tolist(), table, strict=True)
        return Outlook(
            {count: Rounds(*figures) for count, figures in by_count}, top, self._fewest_cards
        )

    @property
    def _fewest_cards(self) -> int | None:
        enough = leanest_usable(self.shoe)
        return enough if self.shoe.size - self.cut + 1 < enough else None

    def _require_staying(self, leave_at: int) -> None:
        if leave_at >= (first := int(self.lattice.floored[self.lattice.top])):
            raise OddsError(
                f"A shoe starts at a {self.system.count_name} of {first:+}, so you would leave at "
                "once: leave at a lower count, or give a count at which to enter."
            )


def _sample(lattice: Lattice, starts: Values) -> Values:
    """The top of the shoe, then cells at even steps through the rounds of each usual count."""
    order = np.argsort(lattice.floored, kind="stable")
    reached, counts = starts[order].cumsum(), lattice.floored[order]
    ends = reached[np.flatnonzero(np.diff(counts, append=counts[-1] + 1))]
    shares = np.diff(ends, prepend=0)
    usual = shares > 1e-6 * reached[-1]
    each = min(max(SAMPLED_CELLS // usual.sum(), 2), 8)
    marks = ends[usual, None] - shares[usual, None] * (np.arange(each) + 0.5) / each
    return np.concatenate([[lattice.top], order[np.searchsorted(reached, marks.ravel())]])


def _by_count(counts: Values, sampled: Values, values: Values) -> Values:
    known, place = np.unique(sampled[1:], return_inverse=True)
    return np.interp(counts, known, np.bincount(place, values[1:]) / np.bincount(place))


model_of = lru_cache(maxsize=4)(Model)

"""The model of one game, and what it says of each count."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from odds.analysis.edge import value_round
from odds.analysis.totals import ev_table
from odds.arrays import Values
from odds.counting.model import anchor
from odds.counting.model.column import Column, Offsets, Player
from odds.counting.model.grid import Grid
from odds.counting.model.measures import BY_OUTCOME, SQUARE, Means, Measure, Moments, Uncounted
from odds.counting.model.stages import Stages, stages_of
from odds.counting.model.starts import round_starts
from odds.counting.plays import no_switch
from odds.counting.seating import Seating
from odds.errors import OddsError
from odds.exact import Solver, leanest_usable
from odds.game.count import System
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.hand import Upcard, shown
from odds.progress import Progress, tracked
from odds.strategy import NAMED, Strategy, card_counts, optimal
from odds.strategy.chart import Chart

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
        self.grid = Grid(shoe, system, cut)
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

    def stages(self, strategy: Strategy) -> Stages:
        counts = card_counts(strategy)
        return stages_of(self.rules, TOLD_APART if counts is None else max(counts, 3))

    def means(self, grid: Grid) -> Means:
        return Means(grid, self.book.dealer, self.upcards)

    @cached_property
    def _top(self) -> Means:
        grid = Grid(self.shoe, self.system, min(self.shoe.size // 5, SETTLED) + 1)
        return Uncounted(grid, self.book.dealer, self.upcards)

    @cached_property
    def _offsets(self) -> Offsets:
        exact, player = (
            ev_table(Solver(self.rules, self.shoe, exact=False)),
            Player(always_resplits=True),
        )
        stages = self.stages(player.strategy)
        columns = (Column(self._top, stages, up, player, {}) for up in self.upcards)
        return dict(each for column in columns for each in anchor.offsets(column, exact))

    def columns(
        self, measure: Measure, player: Player, progress: Progress | None = None
    ) -> Iterator[Column]:
        stages = self.stages(player.strategy)
        for upcard in tracked(self.upcards, progress):
            yield Column(measure, stages, upcard, player, self._offsets)

    def advantages(self, means: Means, player: Player, progress: Progress | None = None) -> Values:
        """The EV of a round that starts in each cell."""
        columns = self.columns(means, player, progress)
        return np.asarray(sum(_through(means, c.upcard, c.round())[0] for c in columns))

    def rough_advantages(self) -> Values:
        """In each cell, for a player with no indices: a straight line in the true count."""
        top = self._top.grid
        row = slice((top.starts - 1) * top.width, top.starts * top.width)
        weights, advantages = (
            np.sqrt(top.chances[top.starts - 1]),
            self.advantages(self._top, Player()),
        )
        line = np.polyfit(top.richness[row], advantages[row], 1, w=weights + 1e-9)
        return np.polyval(line, self.grid.richness)

    def _residue(self, strategy: Strategy) -> Values:
        """At each of the first depths: a round's exact EV, less the model's over all counts."""
        exact = value_round(Solver(self.rules, self.shoe, exact=False), strategy).ev
        grid, modelled = self._top.grid, self.advantages(self._top, Player(strategy))
        by_depth: Values = (modelled.reshape(grid.rows, -1) * grid.chances).sum(axis=1)
        return float(exact) - by_depth[: grid.starts]

    def _moments(self, grid: Grid, cells: Values, player: Player) -> tuple[Values, Values]:
        """The variance of a hand, and the covariance of two that share only the dealer."""
        moments = Moments(grid, self.book.dealer, self.upcards, cells)
        mean, square, product = np.zeros((3, len(cells)))
        for column in self.columns(moments, player):
            values, ones = column.round(), np.ones(len(cells))
            orders = 1 + (len(set(shown(column.upcard))) == 2)
            chance = _through(moments, column.upcard, ones)
            mean += chance * (column.dealer * values[BY_OUTCOME]).sum(axis=0)
            square += chance * values[SQUARE]
            product += chance / orders * (column.dealer * values[BY_OUTCOME] ** 2).sum(axis=0)
        return square - mean**2, product - mean**2

    def outlook(self, player: Player, seating: Seating, progress: Progress | None) -> Outlook:
        key = player.indices, player.insures, seating
        return self.kept(key, player.strategy, lambda: self._outlook(player, seating, progress))

    def _outlook(self, player: Player, seating: Seating, progress: Progress | None) -> Outlook:
        first = seating.seen_first
        grid = Grid(self.shoe, self.system, self.cut + first) if first else self.grid
        if seating.enter_at is None and seating.leave_at is not None:
            self._require_staying(seating.leave_at)
        watched, played = round_starts(grid, self.book.dealer, seating, self.cut)
        advantages = self.advantages(self.means(grid), player, progress)
        residue = self.kept("residue", player.strategy, lambda: self._residue(player.strategy))
        advantages += residue.take(np.arange(grid.rows), mode="clip").repeat(grid.width)
        for _ in range(first):
            advantages = grid.draw((card, advantages) for card in grid.cards)
        dealt = watched + played
        cells = _sample(grid, dealt)
        variances, covariances = self._moments(grid, cells, player)
        if variances[0] < LEAST_VARIANCE:
            raise OddsError("Every round from this shoe ends alike: give a shoe with more ranks.")
        counts, place = np.unique(grid.floored, return_inverse=True)
        often, seated = (np.bincount(place, each) / dealt.sum() for each in (dealt, played))
        usual = often > RAREST
        weights = played + 1e-9 * watched  # Watched rounds speak only for a count never played.
        won, weight = (np.bincount(place, each)[usual] for each in (weights * advantages, weights))
        spreads = (
            _by_count(counts[usual], grid.floored[cells], v) for v in (variances, covariances)
        )
        columns = np.stack([often[usual], seated[usual], won / weight, *spreads], axis=1).tolist()
        top = Rounds(1, 1, *map(float, (advantages[grid.top], variances[0], covariances[0])))
        by_count = zip(counts[usual].tolist(), columns, strict=True)
        return Outlook(
            {count: Rounds(*figures) for count, figures in by_count}, top, self._fewest_cards
        )

    @property
    def _fewest_cards(self) -> int | None:
        enough = leanest_usable(self.shoe)
        return enough if self.shoe.size - self.cut + 1 < enough else None

    def _require_staying(self, leave_at: int) -> None:
        if leave_at >= (first := int(self.grid.floored[self.grid.top])):
            raise OddsError(
                f"A shoe starts at a {self.system.count_name} of {first:+}, so you would leave at "
                "once: leave at a lower count, or give a count at which to enter."
            )


def _sample(grid: Grid, starts: Values) -> Values:
    """The top of the shoe, then cells at even steps through the rounds of each usual count."""
    order = np.argsort(grid.floored, kind="stable")
    reached, counts = starts[order].cumsum(), grid.floored[order]
    ends = reached[np.flatnonzero(np.diff(counts, append=counts[-1] + 1))]
    shares = np.diff(ends, prepend=0)
    usual = shares > 1e-6 * reached[-1]
    each = min(max(SAMPLED_CELLS // usual.sum(), 2), 8)
    marks = ends[usual, None] - shares[usual, None] * (np.arange(each) + 0.5) / each
    return np.concatenate([[grid.top], order[np.searchsorted(reached, marks.ravel())]])


def _by_count(counts: Values, sampled: Values, values: Values) -> Values:
    known, place = np.unique(sampled[1:], return_inverse=True)
    return np.interp(counts, known, np.bincount(place, values[1:]) / np.bincount(place))


model_of = lru_cache(maxsize=4)(Model)

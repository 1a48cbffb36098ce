"""The model of one game, and what it says of each count."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from odds.counting.counter import Seating
from odds.counting.model.anchor import Anchor
from odds.counting.model.facing import Habits, facings
from odds.counting.model.lattice import Lattice
from odds.counting.model.measures import BY_OUTCOME, PRIZE_SQUARE, SQUARE, Means, Moments, Uncounted
from odds.counting.model.starts import round_starts
from odds.exact import leanest_usable
from odds.game.count import HI_LO, System
from odds.game.hand import Hand, shown
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.game.strategy import NAMED, Strategy, optimal
from odds.game.strategy.chart import Chart
from odds.game.strategy.indices import no_switch
from odds.support.arrays import Values
from odds.support.errors import OddsError
from odds.support.progress import Progress

T = TypeVar("T")
SAMPLED_CELLS = 600
RAREST = 1e-9
"""Counts at which a smaller share of the rounds start are left out."""
LEAST_VARIANCE = 1e-6
MAX_KEPT = 64


class Rounds(NamedTuple):
    """The rounds that start at one count. Results are for one hand, with a bet of one."""

    frequency: float
    """Their share of the rounds that the counter watches or plays."""
    seated: float
    """The part of `frequency` in which the counter is seated."""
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


class Model:
    """A game dealt to a cut card. Get it from `model_of`, which keeps it and its answers."""

    def __init__(self, rules: Rules, shoe: Shoe, system: System, cut: int) -> None:
        if rules.switch:
            raise no_switch()
        self.book, self.shoe, self.system, self.cut = rulebook(rules), shoe, system, cut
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

    @cached_property
    def anchor(self) -> Anchor:
        return Anchor(self.book, self.shoe, self.system)

    def rough_advantages(self) -> Values:
        """In each cell, for a player with no indices: a straight line in the true count."""
        top, advantages = self.anchor.lattice, self.anchor.rounds(self.anchor.uncounted, optimal)[0]
        row = slice((top.starts - 1) * top.width, top.starts * top.width)
        weights = np.sqrt(top.chances[top.starts - 1])
        line = np.polyfit(top.richness[row], advantages[row], 1, w=weights + 1e-9)
        return np.polyval(line, self.lattice.richness)

    def _advantages(self, lattice: Lattice, player: Habits, progress: Progress | None) -> Values:
        """The EV of a round that starts in each cell."""
        played = facings(Means(lattice, self.book), player, self.anchor.offsets, progress)
        advantages = np.asarray(sum(facing.round()[0] for facing in played))
        strategy = player.strategy
        residue = self.kept("residue", strategy, lambda: self.anchor.residue(strategy))
        advantages += residue.take(np.arange(lattice.rows), mode="clip").repeat(lattice.width)
        return advantages

    def _moments(self, lattice: Lattice, cells: Values, player: Habits) -> tuple[Values, Values]:
        """The variance of a hand, and the covariance of two that share only the dealer."""
        strategy, (mean, square, product) = player.strategy, np.zeros((3, len(cells)))
        error = self.kept("prizes", strategy, lambda: self.anchor.prize_error(strategy))
        for facing in facings(Moments(lattice, self.book, cells), player, self.anchor.offsets):
            values, chance = facing.openings(), facing.before_upcard(np.ones(len(cells)))
            orders = Hand.of(shown(facing.upcard)).orders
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
        advantages = self._advantages(lattice, player, progress)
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


def cut_card_effect(rules: Rules, shoe: Shoe, strategy: Strategy, cut: int) -> float:
    """An estimate of what dealing `cut` cards before each shuffle adds to a round's EV.

    The player bets flat and ignores the count, which only sorts the shoes that rounds start from.
    """
    model = Model(rules, shoe, HI_LO.begun_on(shoe), cut)
    lattice = model.lattice
    played = facings(Uncounted(lattice, model.book), Habits(strategy), {})
    evs = np.reshape(sum(facing.round()[0] for facing in played), lattice.chances.shape)
    leads = evs - (evs * lattice.chances).sum(axis=1, keepdims=True)
    _, starts = round_starts(lattice, model.book.dealer, Seating(), cut)
    return float(starts @ leads.ravel() / starts.sum())


model_of = lru_cache(maxsize=4)(Model)

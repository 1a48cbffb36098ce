"""A card counter: a system, a bet for each count, and index plays."""

from dataclasses import dataclass, field
from fractions import Fraction

from odds.counting.spread import FLAT, Spread
from odds.game.count import Count, System
from odds.game.strategy import Strategy
from odds.game.strategy.indices import IndexPlays


@dataclass(frozen=True)
class CardCounter:
    """Each question takes the running count of every card seen, and the number not seen."""

    system: System
    """Begun on the full shoe."""
    chart: Strategy
    spread: Spread = FLAT
    indices: IndexPlays = field(default_factory=IndexPlays)

    def bet(self, running_count: Count, unseen: int) -> Fraction:
        return self.spread.bet(self.system.floored(running_count, unseen))

    def insures(self, running_count: Count, unseen: int) -> bool:
        return self.indices.insures(self.system.floored(running_count, unseen))

    def strategy(self, running_count: Count, unseen: int) -> Strategy:
        return self.indices.at(self.system.floored(running_count, unseen), self.chart)

"""A card counter: how they bet and play, who sits beside them, and when they sit down."""

from dataclasses import dataclass, field

from odds.counting.spread import FLAT, Spread
from odds.game.count import MAX_COUNT, System
from odds.game.strategy import Strategy
from odds.game.strategy.indices import IndexPlays
from odds.support.errors import OddsError, require_range


@dataclass(frozen=True)
class CardCounter:
    """The player whom the simulator seats."""

    system: System
    """Begun on the full shoe."""
    chart: Strategy
    spread: Spread = FLAT
    indices: IndexPlays = field(default_factory=IndexPlays)


SEATS = 7


@dataclass(frozen=True)
class Seating:
    hands: int = 1
    others: int = 0
    enter_at: int | None = None
    """The counter watches each shoe, and sits down at this count or more."""
    leave_at: int | None = None
    """At this count or less the counter gets up: to watch again, or else for a fresh shoe."""

    def __post_init__(self) -> None:
        require_range("The number of hands", self.hands, 1, SEATS)
        require_range("The number of other players", self.others, 0, SEATS - self.hands)
        for name, count in (("enter", self.enter_at), ("leave", self.leave_at)):
            if count is not None:
                require_range(f"The count at which to {name}", count, -MAX_COUNT, MAX_COUNT)
        if None not in (self.enter_at, self.leave_at) and self.gets_up_at >= (self.enter_at or 0):
            raise OddsError("The count at which to leave must be below the one at which to enter.")

    @property
    def gets_up_at(self) -> int:
        return (self.enter_at or 0) - 1 if self.leave_at is None else self.leave_at

    @property
    def seen_first(self) -> int:
        """The cards of other hands that show before a hand in the middle of the table is played."""
        return round(2.35 * (self.hands + self.others - 1))

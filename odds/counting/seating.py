"""Who is at the table, and when the counter plays."""

from dataclasses import dataclass

from odds.game.count import MAX_COUNT
from odds.support.errors import OddsError, require_range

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

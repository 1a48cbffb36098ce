"""The players at a table: their names, their money and their records."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from odds.game.cards import Number
from odds.support.errors import OddsError

EVENTS = ("rounds", "won", "lost", "pushed", "blackjacks", "busts")
MAX_SEATS = 7
"""The places on the felt. A player takes one for each hand."""
MAX_HANDS = 3
MAX_NAME = 16


@dataclass(eq=False)
class Player:
    name: str
    coins: Fraction
    bet: Fraction
    """On each hand."""
    hands: int = 1
    bot: str | None = None
    """The kind of computer player, if it is one."""
    events: Counter[str] = field(default_factory=Counter)
    staked: Fraction = Fraction(0)
    """The sum of its first bets."""
    mistakes: Number = Fraction(0)
    """The EV given up by its decisions, in coins."""
    history: list[Fraction] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.history.append(self.coins)

    @property
    def result(self) -> Fraction:
        return self.coins - self.history[0]

    def _share_right(self, kind: str) -> Fraction | None:
        asked = self.events[kind]
        return Fraction(self.events[f"right_{kind}"], asked) if asked else None

    def record(self, round_ev: Number, counting: bool = False) -> dict[str, Number | int | None]:
        """A person's result is the house edge on their bets, plus mistakes, plus luck."""
        decisions, edge = self.events["decisions"], self.staked * round_ev
        coached: dict[str, Number | int | None] = {
            "decisions": decisions,
            "right_decisions": self._share_right("decisions"),
            "house_edge": edge,
            "mistakes": -self.mistakes,
            "luck": self.result - edge + self.mistakes,
        }
        if counting:
            coached |= {f"right_{kind}": self._share_right(kind) for kind in ("counts", "bets")}
        money: dict[str, Number | int | None] = {"coins": self.coins, "result": self.result}
        events = {key: self.events[key] for key in EVENTS}
        return money | events | (dict.fromkeys(coached) if self.bot else coached)


def read_name(typed: str, taken: Iterable[Player]) -> str:
    """A name that shows as itself, and that nobody at the table has."""
    name = " ".join("".join(c if c.isprintable() else " " for c in typed).split())
    if not 0 < len(name) <= MAX_NAME or name.casefold() in (p.name.casefold() for p in taken):
        raise OddsError(f"Players need different names of at most {MAX_NAME} characters.")
    return name

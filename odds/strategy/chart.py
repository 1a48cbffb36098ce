"""A strategy chart: one cell for each total or pair against each upcard."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from odds.cards import UPCARDS, Card, name
from odds.game.rules import Rules
from odds.hand import DOUBLE, HIT, SPLIT, STAND, SURRENDER, TOTALS, Action, Hand, Total

CELLS: dict[str, tuple[Action, ...]] = {
    "S": (STAND,),
    "H": (HIT,),
    "Ds": (DOUBLE, STAND),
    "Dh": (DOUBLE, HIT),
    "P": (SPLIT,),
    "Rs": (SURRENDER, STAND),
    "Rh": (SURRENDER, HIT),
    "Rp": (SURRENDER, SPLIT),
}
"""What each cell means: the first of its plays that is legal."""
SPLIT_IF_DAS = "Ph"


class Pair(NamedTuple):
    card: Card

    @property
    def hand(self) -> Hand:
        return Hand.of((self.card, self.card))

    def __str__(self) -> str:
        return f"pair {name(self.card)}"


Row = Total | Pair
PAIRS = tuple(map(Pair, UPCARDS))
ROWS: tuple[Row, ...] = (*TOTALS, *PAIRS)
Cells = Mapping[tuple[Row, Card], str]


def total_of(row: Row) -> Total:
    """The row that a pair is played by where it may not split."""
    return Total(row.hand.total, row.hand.soft) if isinstance(row, Pair) else row


def row_for(hand: Hand, legal: tuple[Action, ...]) -> Row:
    return Pair(hand.cards[0]) if SPLIT in legal else Total(hand.total, hand.soft)


def play_of(cell: str, legal: Container[Action]) -> Action:
    return next((action for action in CELLS[cell] if action in legal), STAND)


class Chart:
    """Basic strategy or a user's chart. `hard`, `soft` and `pairs` hold its cells by row."""

    def __init__(self, cells: Cells) -> None:
        self._cells = dict(cells)
        self._hash = hash(frozenset(self._cells.items()))

    def __call__(
        self, rules: Rules, hand: Hand, upcard: Card, legal: tuple[Action, ...]
    ) -> tuple[Action, ...]:
        cell = self._cells[row_for(hand, legal), upcard]
        if cell == SPLIT_IF_DAS:
            cell = "P" if rules.das else "H"
        return (play_of(cell, legal),)

    def __getitem__(self, place: tuple[Row, Card]) -> str:
        return self._cells[place]

    def __iter__(self) -> Iterator[tuple[Row, Card]]:
        return iter(self._cells)

    def __or__(self, changes: Cells) -> "Chart":
        return Chart(self._cells | dict(changes))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chart) and self._cells == other._cells

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Chart"], tuple[Cells]]:
        return Chart, (self._cells,)  # Strings hash differently in another process.

    def _across(self, row: Row) -> dict[str, str]:
        return {name(upcard): self._cells[row, upcard] for upcard in UPCARDS}

    @property
    def hard(self) -> dict[str, dict[str, str]]:
        return {str(row.total): self._across(row) for row in TOTALS if not row.soft}

    @property
    def soft(self) -> dict[str, dict[str, str]]:
        return {str(row.total): self._across(row) for row in TOTALS if row.soft}

    @property
    def pairs(self) -> dict[str, dict[str, str]]:
        return {name(row.card): self._across(row) for row in PAIRS}

"""A strategy chart: one cell for each total or pair against each upcard, and what a game adds."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any

from odds.game.cards import SUITS, UPCARDS, Card
from odds.game.hand import SPLIT, STAND, Action, Bet, Hand, Total, Upcard
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.strategy.cells import CELLS, WITHOUT_DAS, play_of, steps_of, with_cards
from odds.game.strategy.rows import (
    DEALER_21,
    DEALER_TOTALS,
    DOUBLED,
    FREE,
    NATURAL,
    ROWS,
    SUITED,
    VALUES,
    AnyRow,
    Cards,
    Column,
    Extra,
    Pair,
    Place,
    Row,
    column_name,
    column_of,
    in_order,
    kind_of,
    label_of,
    parts_of,
    total_of,
    within,
)
from odds.support.errors import OddsError
from odds.support.results import Shown

CellsByRow = dict[str, dict[str, str]]


def row_for(hand: Hand, legal: tuple[Action, ...]) -> Row:
    return Pair(hand.cards[0]) if SPLIT in legal else Total(hand.total, hand.soft)


def valued_as(hand: Hand) -> Extra:
    """A two-card hand's row among the values that decide a switch."""
    if hand.total == 21 and not hand.bet.switched:
        return Extra(VALUES, NATURAL)
    return Extra(VALUES, Pair(hand.cards[0]) if hand.is_pair else Total(hand.total, hand.soft))


class Chart(Shown):
    """Basic strategy or a user's chart.

    `hard`, `soft` and `pairs` hold its cells by row, and `tables` holds those and any others.
    """

    def __init__(
        self, cells: Mapping[Any, str], notes: Sequence[str] = (), unlisted: Sequence[Pair] = ()
    ) -> None:
        self.notes = tuple(notes)
        """How its file was read, in one line, and then any warnings."""
        self._unlisted = tuple(unlisted)
        """The pairs that its file has no row for, which play by their totals."""
        self._cells: dict[Place, str] = dict(cells)
        self._hash = hash(frozenset(self._cells.items()))
        self._rows = frozenset(row for row, _ in self._cells)
        self._tables = frozenset(parts_of(row)[0] for row in self._rows)
        self._named = tuple(row for row in self._rows if isinstance(row, Cards))

    def __call__(
        self, rules: Rules, hand: Hand, upcard: Upcard, legal: tuple[Action, ...]
    ) -> tuple[Action, ...]:
        """The one play that the chart makes among the legal ones."""
        if len(legal) == 1:
            return legal
        column = column_of(upcard)
        if column == DEALER_21 and rulebook(rules).peeks(upcard):
            return (STAND,)  # The round is over, so the chart needs no such column.
        for row in self.rows_for(hand, legal):
            if (row, column) not in self._cells:
                raise self._misfit(column)
            cell = with_cards(self._cells[row, column], len(hand.cards))
            if cell in WITHOUT_DAS:
                cell = "P" if rules.das else WITHOUT_DAS[cell]
            if (play := play_of(cell, legal)) != STAND or SPLIT not in CELLS.get(cell, ()):
                return (play,)
        return (play_of("S", legal),)

    def rows_for(self, hand: Hand, legal: tuple[Action, ...]) -> Iterator[AnyRow]:
        """The rows that could decide a hand, the most particular first.

        A free hand with no row of its own is played as any other. A doubled one stands.
        """
        hands: list[Row | Cards] = [row_for(hand, legal)]
        if self._named:
            suits = (SUITS[hand.suit], SUITED, "") if hand.suit else ("",)
            hands[:0] = (Cards(hand.cards, suit) for suit in suits)
        if hand.bet.doubles:
            tables = [table for table in DOUBLED[: hand.bet.doubles] if table in self._tables][-1:]
        else:
            tables = [""] if hand.bet.risked else [FREE, ""]
        rows = (within(table, row) for table in tables for row in hands)
        return (row for row in rows if row in self._rows)

    def implied(self, row: AnyRow, column: Column) -> str:
        """The cell that decides a row's hands, though the chart may have no such row."""
        if (row, column) in self._cells:
            return self._cells[row, column]
        table, hands = parts_of(row)
        if table in DOUBLED[1:] and table not in self._tables:
            return self.implied(Extra(DOUBLED[DOUBLED.index(table) - 1], hands), column)
        if table:
            return self.implied(hands, column) if table == FREE else "S"
        return self.inherited(row, column) if isinstance(row, Cards) else self._cells[row, column]

    def inherited(self, row: Cards, column: Column) -> str:
        """The cell that would decide these cards if they had no row of their own."""
        if row.suit:
            return self.implied(row._replace(suit="" if row.suit == SUITED else SUITED), column)
        usual = Pair(row.cards[0]) if row.hand.is_pair else total_of(row)
        return with_cards(self._cells[usual, column], len(row.cards))

    @cached_property
    def card_counts(self) -> int | None:
        """From how many cards on it plays all hands of a total alike; None if it never does."""
        if any(len(row.cards) > 2 for row in self._named):
            return None
        plays = {cell for (row, _), cell in self._cells.items() if parts_of(row)[0] != VALUES}
        return max([3, *(steps_of(cell)[-1][0] for cell in plays)])

    def value(self, hand: Hand, upcard: Card) -> int:
        """What two cards count for in deciding a switch. Their bet says if they were switched."""
        if VALUES not in self._tables:
            raise OddsError(
                "This chart has no hand values to decide a switch: "
                "`odds chart` prints them for these rules, to copy into it."
            )
        return int(self._cells[valued_as(hand), upcard])

    def switches(self, first: Sequence[Card], second: Sequence[Card], upcard: Card) -> bool:
        """Whether to swap the second cards of two hands, each given in the order dealt."""
        (one, two), (three, four), bet = first, second, Bet(switched=True)
        swapped = (Hand.of((one, four), bet=bet), Hand.of((three, two), bet=bet))
        return self.prefers(swapped, (Hand.of(first), Hand.of(second)), upcard)

    def prefers(self, swapped: tuple[Hand, Hand], kept: tuple[Hand, Hand], upcard: Card) -> bool:
        """Whether the hands after a swap add up to more than those before it."""
        return sum(self.value(h, upcard) for h in swapped) > sum(
            self.value(h, upcard) for h in kept
        )

    def _misfit(self, column: Column) -> OddsError:
        if isinstance(column, Total) == self.exposed:
            return OddsError(f"This chart has no column for {column_name(column)}: add one.")
        if self.exposed:
            return OddsError("This chart's columns are the dealer's totals: it needs --exposed.")
        return OddsError(
            "With both of the dealer's cards exposed, a chart's columns are the dealer's totals, "
            "and this one's are upcards. `odds chart` prints one for these rules."
        )

    def require_fit(self, rules: Rules) -> None:
        """Refuse rules under which the chart cannot be followed as it is written."""
        book = rulebook(rules)
        for upcard in book.upcards:
            is_played = isinstance(upcard, int) or not book.peeks(upcard)
            if is_played and column_of(upcard) not in self.columns:
                raise self._misfit(column_of(upcard))
        if split := [str(row) for row in self._unlisted if book.most_hands(row.card) > 1]:
            raise OddsError(
                f"This chart has no row for {', '.join(split)}, which these rules may split. "
                "Add one for each, as in 88,P,P,P,P,P,P,P,P,P,P."
            )
        if rules.switch:
            self.value(NATURAL.hand, UPCARDS[0])
        for row in self._named:
            if row.suit and row.cards not in book.suits.in_reach:
                raise OddsError(
                    f"This chart has a row for {label_of(row)}, but these rules have no suited "
                    "bonus for those cards, so their suits are not followed. Remove the row."
                )

    def __getitem__(self, place: Place) -> str:
        return self._cells[place]

    def __contains__(self, place: object) -> bool:
        return place in self._cells

    def __iter__(self) -> Iterator[Place]:
        return iter(self._cells)

    def __or__(self, changes: Mapping[Any, str]) -> "Chart":
        return Chart(self._cells | dict(changes))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chart) and self._cells == other._cells

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Chart"], tuple[object, ...]]:
        # Strings hash differently in another process.
        return Chart, (self._cells, self.notes, self._unlisted)

    def __repr__(self) -> str:
        return f"Chart({', '.join(self.tables)}; {len(self._rows)} rows)"

    def differences(self, other: "Chart") -> Iterator[tuple[str, str, str, str]]:
        """The row, the column, this cell and the other's, wherever the two play differently."""
        for row, column in product(sorted(self._rows | other._rows, key=in_order), self.columns):
            if parts_of(row)[0] != VALUES and column in other.columns:
                cells = self.implied(row, column), other.implied(row, column)
                if cells[0] != cells[1]:
                    yield str(row), column_name(column), *cells

    def column(self, column: Column) -> "Chart":
        """The part of the chart for one upcard, or one total of the dealer's."""
        return Chart({place: cell for place, cell in self._cells.items() if place[1] == column})

    @cached_property
    def lines(self) -> tuple[AnyRow, ...]:
        """Every row, in the order of printing."""
        return tuple(sorted(self._rows, key=in_order))

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        held = {column for _, column in self._cells}
        return tuple(column for column in (*UPCARDS, *DEALER_TOTALS, DEALER_21) if column in held)

    @property
    def exposed(self) -> bool:
        return isinstance(self.columns[0], Total)

    @property
    def plain(self) -> bool:
        """Whether it goes by nothing but totals, pairs and upcards."""
        counts_cards = any(cell[1:].strip("shpd") for cell in self._cells.values())
        return self._rows <= {*ROWS} and not (self.exposed or counts_cards)

    @property
    def tables(self) -> dict[str, Any]:
        """Every cell, by table where it is not the main one, then kind, row and column."""
        tables: dict[str, Any] = {}
        for row in self.lines:
            table, hands = parts_of(row)
            kinds = tables.setdefault(table, {}) if table else tables
            kinds.setdefault(kind_of(hands), {})[label_of(hands)] = {
                column_name(column): (int if table == VALUES else str)(self._cells[row, column])
                for column in self.columns
            }
        return tables

    @property
    def hard(self) -> CellsByRow:
        return dict(self.tables["hard"])

    @property
    def soft(self) -> CellsByRow:
        return dict(self.tables["soft"])

    @property
    def pairs(self) -> CellsByRow:
        return dict(self.tables["pairs"])

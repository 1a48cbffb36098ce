"""What the rows and columns of a chart stand for."""

from typing import NamedTuple

from odds.game.cards import ACE, TEN, UPCARDS, Card, name, names
from odds.game.hand import TOTALS, Hand, Total

SUITED = "suited"
"""Cards of one suit, whichever it is."""
DOUBLED = ("doubled", "doubled twice", "doubled thrice")
FREE, VALUES = "free", "switch"
TABLES = (*DOUBLED, FREE, VALUES)
"""The tables that a chart may have beside its main one."""


class Pair(NamedTuple):
    card: Card

    @property
    def hand(self) -> Hand:
        return Hand.of((self.card, self.card))

    def __str__(self) -> str:
        return f"pair {name(self.card)}"


class Cards(NamedTuple):
    """Exactly these cards, in a hand's order. They overrule their total or pair."""

    cards: tuple[Card, ...]
    suit: str = ""
    """A suit's name, `SUITED`, or nothing for any suits."""

    @property
    def hand(self) -> Hand:
        return Hand.of(self.cards)

    def __str__(self) -> str:
        return label_of(self) if self == NATURAL else f"cards {label_of(self)}"


class Extra(NamedTuple):
    """A row of one of the `TABLES`."""

    table: str
    row: Total | Pair | Cards

    def __str__(self) -> str:
        return f"{self.table} {self.row}"


Row = Total | Pair
"""A row that every chart has."""
AnyRow = Row | Cards | Extra
Column = Card | Total
"""The upcard, or the dealer's total where both cards are exposed."""
Place = tuple[AnyRow, Column]

PAIRS = tuple(map(Pair, UPCARDS))
ROWS: tuple[Row, ...] = (*TOTALS, *PAIRS)
NATURAL = Cards((ACE, TEN))
DEALER_TOTALS = tuple(total for total in TOTALS if total.total < 21)
DEALER_21 = Total(21, True)
"""A column only where the dealer's two-card 21 is no natural, and so does not end the round."""
VALUED: tuple[Row | Cards, ...] = (
    *(total for total in TOTALS if 4 < total.total < 20 and not total.soft),
    *(total for total in TOTALS if total.total > 12 and total.soft),
    *PAIRS,
    NATURAL,
)
"""The two-card hands that a switch is decided by. Soft 21 is a switched ace and ten."""
EXCEPTIONS = "Hands whose cards overrule their total"
"""The title of a list that may follow a printed chart, and is no part of it."""
KINDS = ("hard", "soft", "pairs", "exact cards")


def parts_of(row: AnyRow) -> tuple[str, Row | Cards]:
    """The row's table, which is nameless for the main one, and its hands."""
    return row if isinstance(row, Extra) else ("", row)


def within(table: str, row: Row | Cards) -> AnyRow:
    return Extra(table, row) if table else row


def total_of(row: AnyRow) -> Total:
    """The row that a pair is played by where it may not split."""
    _, hands = parts_of(row)
    return hands if isinstance(hands, Total) else Total(hands.hand.total, hands.hand.soft)


def kind_of(row: Row | Cards) -> str:
    if isinstance(row, Total):
        return "soft" if row.soft else "hard"
    return "pairs" if isinstance(row, Pair) else "soft" if row == NATURAL else "exact cards"


def label_of(row: Row | Cards) -> str:
    """A row's name among those of its kind."""
    if isinstance(row, Cards):
        return "blackjack" if row == NATURAL else f"{names(row.cards)} {row.suit}".strip()
    return name(row.card) if isinstance(row, Pair) else str(row.total)


def in_order(row: AnyRow) -> tuple[object, ...]:
    """The key that sorts rows as a chart prints them."""
    table, hands = parts_of(row)
    place: tuple[object, ...] = (len(ROWS) if isinstance(hands, Cards) else ROWS.index(hands),)
    if isinstance(hands, Cards):
        place += (
            len(hands.cards),
            hands.hand.total,
            hands.cards,
            hands.suit not in ("", SUITED),
            hands,
        )
    return ("", *TABLES).index(table), KINDS.index(kind_of(hands)), place


def column_of(upcard: Card | Hand | Total) -> Column:
    return upcard if isinstance(upcard, int) else Total(upcard.total, upcard.soft)


def column_name(column: Column) -> str:
    return str(column) if isinstance(column, Total) else name(column)

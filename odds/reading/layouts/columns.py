"""Which column of a chart file holds which of the dealer's cards."""

import re
from collections.abc import Callable
from functools import lru_cache

from odds.game.cards import ACE, CARDS, TEN, UPCARDS, Card
from odds.game.hand import Total
from odds.game.strategy.rows import Column, Pair, total_of
from odds.reading.layouts.labels import NO_HAND, LabelStyle, cards_in, read_label
from odds.reading.layouts.words import bare

Header = dict[int, tuple[Column, ...]]
"""The columns that each place in a line is for."""
_BEFORE = r"^(?:dealer(?:'?s)?|vs?\.?|up ?card|card|up|shows|has|[ _:]|d(?=\w\w?$))+"
_FEWEST = len(CARDS) // 2 + 1


@lru_cache(maxsize=1024)
def read_upcard(text: str) -> Card | None:
    text = re.sub(rf"{_BEFORE}|\.0$", "", bare(text))
    cards = cards_in(re.sub(r"^(.+?) ?\((.+)\)$", r"\1/\2", text))
    # 10/J/Q/K and 1/11 are one column, but T,T and A,A are hands.
    one_name = len(set(re.findall(r"[0-9]+|[a-z]{3,}|[a-z]", text))) == len(cards)
    return cards[0] if len(cards) == 1 or (set(cards) in ({TEN}, {ACE}) and one_name) else None


@lru_cache(maxsize=1024)
def read_dealer_totals(text: str) -> tuple[Total, ...]:
    """What a column is for where both of the dealer's cards are exposed."""
    label = read_label(re.sub(_BEFORE, "", bare(text)), "hard", LabelStyle())
    rows = label.rows if label else ()
    if all(isinstance(row, Total) or row in (Pair(ACE), Pair(2)) for row in rows):
        return tuple(map(total_of, rows))
    return ()


def header_of(cells: list[str], fewest: int = _FEWEST) -> Header | None:
    """The columns that a line names, if it is a header."""
    if sum(map(bool, cells)) < fewest:
        return None
    upcards: Header = {at: (card,) for at, cell in enumerate(cells) if (card := read_upcard(cell))}
    totals: Header = {
        at: found for at, cell in enumerate(cells) if (found := read_dealer_totals(cell))
    }
    beyond = [
        at for at, (first, *_) in totals.items() if at not in upcards and first not in NO_HAND
    ]
    # A row's label is a total too, and so are cells such as S4; but a header has nothing else.
    is_whole = totals and all(
        at in totals or not cells[at] for at in range(min(totals), len(cells))
    )
    if is_whole and len(beyond) >= min(fewest, 3) and len(set(totals.values())) >= fewest:
        return totals
    return upcards if len(set(upcards.values())) >= fewest else None


def unheaded(cells: list[str], is_play: Callable[[str], object]) -> Header:
    """With no header, the columns end the line and run 2 to T, A."""
    plays = [cell for cell in cells[1:] if is_play(cell)]
    upcards = UPCARDS if len(plays) != 13 else (*UPCARDS[:-1], TEN, TEN, TEN, ACE)
    labels = 1
    while len(cells) > len(upcards) + labels and not is_play(cells[labels]):
        labels += 1
    return {at: (card,) for at, card in enumerate(upcards, labels)}


def aligned(cells: list[str], header: Header, is_play: Callable[[str], object]) -> Header:
    """The columns, moved where a label takes more or fewer cells than the header's corner."""
    first, extra = min(header), len(cells) - 1 - max(header)
    least = int(first == 0 and (extra > 0 or not is_play(cells[0])))
    if extra < 0 < first + extra and all(is_play(cells[at + extra]) for at in header):
        shift = extra
    else:
        shift = next((n for n in range(least, extra + 1) if is_play(cells[first + n])), least)
        shift *= all(cells[first : first + shift])
    return {at + shift: columns for at, columns in header.items()}

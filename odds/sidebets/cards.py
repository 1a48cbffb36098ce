"""Cards with their ranks and suits, as side bets see them: `Qh` is the queen of hearts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from odds.game.cards import ACE, RANKS, SUITS, TEN, Card
from odds.game.hand import best_total
from odds.game.notation.numbers import tidy
from odds.support.errors import OddsError, quoted

SUIT_LETTERS = {word: letter for letter, word in SUITS.items()}
COLOURS = {"red": "hd", "black": "sc"}
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
VALUES = {card: min(RANKS.index(card[0]) + 1, TEN) for card in DECK}
STAND_INS = {value: f"{RANKS[value - 1]}s" for value in VALUES.values()}
"""One card for each value, where neither rank nor suit matters."""
MIXED, ONE_COLOUR, ONE_SUIT = LIKENESSES = range(3)
MAX_CARDS = 13
"""The most that the dealer can hold."""

_SPELLED = "ace two three four five six seven eight nine ten jack queen king"
_RANKS_BY_WORD = (
    dict(zip(_SPELLED.split(), RANKS, strict=True))
    | {rank.lower(): rank for rank in RANKS}
    | {"1": "A", "11": "A", "10": "T", "t": "TJQK"}
)
_PIPS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc")


class Held(NamedTuple):
    """Some cards, and what patterns ask about them."""

    cards: tuple[str, ...]
    """Empty for a dealer's hand that no pattern looks into."""
    size: int
    hard_total: int
    total: int
    likeness: int


class Match(NamedTuple):
    """How many of the player's cards have the upcard's rank, and how many its suit too."""

    ranks: int
    suited: int


def likeness(first: str, second: str) -> int:
    if first[1] == second[1]:
        return ONE_SUIT
    return ONE_COLOUR if (first[1] in "hd") == (second[1] in "hd") else MIXED


def held(cards: Sequence[str]) -> Held:
    values: list[Card] = [VALUES[card] for card in cards]
    alike = min(likeness(cards[0], card) for card in cards)
    return Held(
        tuple(cards), len(cards), sum(values), best_total(sum(values), ACE in values), alike
    )


def _fitting(word: str) -> frozenset[str]:
    for rank, suits in ((word, "shdc"), (word[:-1], word[-1])):
        if rank in _RANKS_BY_WORD and suits in "shdc":
            return frozenset(r + s for r in _RANKS_BY_WORD[rank] for s in suits)
    raise OddsError(
        f"{quoted(word)} is not a card: write A, 2 to 10, J, Q, K, or T for any ten-valued card, "
        "with s, h, d or c for a suit, and commas between cards"
    )


def read_choices(given: object) -> tuple[frozenset[str], ...]:
    """For each card of a list such as `Qh,7,T`, the cards of the deck that fit it."""
    text = tidy(",".join(map(str, given)) if isinstance(given, list) else str(given))
    text = re.sub(r" of ([shdc])(?:pade|eart|iamond|lub)s", r"\1", text.translate(_PIPS))
    words = re.findall(r"[^\s,;]+", text)
    if not 0 < len(words) <= MAX_CARDS:
        raise OddsError(f"list from 1 to {MAX_CARDS} cards, not {len(words):,}")
    return tuple(map(_fitting, words))


def goes_by_value(choice: frozenset[str]) -> bool:
    """Whether a card's value alone says if it fits."""
    values = {VALUES[card] for card in choice}
    return all(card in choice for card in DECK if VALUES[card] in values)

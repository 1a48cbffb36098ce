"""The patterns of a side bet: each key of one becomes a test of some cards."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from odds.game.cards import RANKS
from odds.game.notation.numbers import read_truth, tidy
from odds.sidebets.cards import (
    COLOURS,
    MAX_CARDS,
    ONE_COLOUR,
    ONE_SUIT,
    SUIT_LETTERS,
    Held,
    goes_by_value,
    read_choices,
)
from odds.support.errors import OddsError, quoted

HIGHEST_TOTAL = 30
SIZES = {"player": 2, "upcard": 1, "three": 3}


class Test(NamedTuple):
    group: str
    key: str
    passes: Callable[[Any], bool]
    needs_suits: bool = False
    """Whether it tells suits apart, or the ranks that are worth ten."""


Reader = Callable[[str, str, object], list[Test]]


def word(given: object) -> str:
    return re.sub("[ _]", "-", tidy(str(given)).replace(" + ", "+")).replace("color", "colour")


def _numbers(given: object, low: int, high: int) -> set[int]:
    """`20`, `"4-12"`, `"8+"`, or a list of those."""
    found: set[int] = set()
    text = tidy(",".join(map(str, given)) if isinstance(given, list) else str(given))
    for part in text.split(","):
        match = re.fullmatch(r" ?(\d{1,2})(?: ?(?:-|to) ?(\d{1,2})| ?(\+|or more))? ?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (-1, -1)
        if not (match and low <= first <= last <= high):
            raise OddsError(
                f"give a number from {low} to {high}, a range such as "
                f'"{low}-{high}" or "{low + 1}+", or a list of those, not {quoted(given)}'
            )
        found.update(range(first, (high if match[3] else last) + 1))
    return found


def _number(low: int, high: int) -> Reader:
    def read(group: str, key: str, given: object) -> list[Test]:
        wanted = _numbers(given, low, high)
        return [Test(group, key, lambda cards: getattr(cards, key) in wanted, group == "match")]

    return read


def _truth(holds: Callable[[Held], bool]) -> Reader:
    def read(group: str, key: str, given: object) -> list[Test]:
        wanted = read_truth(given, "it")
        return [Test(group, key, lambda cards: holds(cards) == wanted)]

    return read


def _alike(likeness: int, named: Mapping[str, str]) -> Reader:
    def read(group: str, key: str, given: object) -> list[Test]:
        choice = word(given)
        choices = [*(("same", "mixed") if group != "upcard" else ()), *named]
        if choice not in choices:
            raise OddsError(f"choose from {', '.join(choices)}, not {quoted(given)}")
        same = choice != "mixed"
        tests = [Test(group, key, lambda cards: (cards.likeness >= likeness) == same, True)]
        if choice in named:  # The dealer's drawn cards are only ever compared with the upcard.
            first = "upcard" if group == "dealer" else group
            tests.append(Test(first, key, lambda cards: cards.cards[0][1] in named[choice], True))
        return tests

    return read


def _choices(group: str, given: object) -> tuple[tuple[frozenset[str], ...], bool]:
    choices = read_choices(given)
    needs_suits = not all(map(goes_by_value, choices))
    if needs_suits and group == "dealer":
        raise OddsError(
            "the dealer's cards go by value: write A, 2 to 9 and T here, "
            "and use suits, colours or an upcard pattern for the rest"
        )
    return choices, needs_suits


def _holds(cards: Sequence[str], choices: Sequence[frozenset[str]]) -> bool:
    """Whether each choice can be given a card of its own."""
    if not choices:
        return True
    places = map(cards.index, choices[0].intersection(cards))
    return any(_holds([*cards[:at], *cards[at + 1 :]], choices[1:]) for at in places)


def _cards(group: str, key: str, given: object) -> list[Test]:
    choices, needs_suits = _choices(group, given)
    size, exactly = SIZES.get(group, len(choices)), key == "cards"
    if len(choices) > size or (exactly and len(choices) < size):
        raise OddsError(f"list {'' if exactly else 'at most '}{size}, not {len(choices)}")

    def passes(cards: Held) -> bool:
        return not (exactly and cards.size != size) and _holds(cards.cards, choices)

    return [Test(group, key, passes, needs_suits)]


def _is_straight(ranks: list[str]) -> bool:
    run = "".join(sorted(ranks, key=RANKS.index))
    return run in RANKS or (run[0] == "A" and RANKS.endswith(run[1:]))


_SHAPES: dict[str, Callable[[list[str]], bool]] = {
    "same": lambda ranks: len(set(ranks)) == 1,
    "pair": lambda ranks: len(set(ranks)) == len(ranks) - 1,
    "different": lambda ranks: len(set(ranks)) == len(ranks),
    "straight": _is_straight,
}


def _ranks(group: str, key: str, given: object) -> list[Test]:
    if shape := _SHAPES.get(word(given)):
        if group in ("upcard", "dealer"):
            raise OddsError(f"{word(given)} is for player or three: list the ranks here")
        return [Test(group, key, lambda cards: shape([card[0] for card in cards.cards]), True)]
    try:
        read_choices(given)
    except OddsError as error:
        raise OddsError(f"give {', '.join(_SHAPES)} or a list of ranks; {error}") from None
    choices, needs_suits = _choices(group, given)
    allowed = frozenset[str]().union(*choices)
    return [Test(group, key, lambda cards: allowed.issuperset(cards.cards), needs_suits)]


_ANY_CARDS: dict[str, Reader] = {
    "cards": _cards,
    "contains": _cards,
    "ranks": _ranks,
    "suits": _alike(ONE_SUIT, SUIT_LETTERS),
    "colours": _alike(ONE_COLOUR, COLOURS),
    "total": _number(2, HIGHEST_TOTAL),
    "hard_total": _number(1, HIGHEST_TOTAL),
    "soft": _truth(lambda cards: cards.total > cards.hard_total),
}
_BLACKJACK = {"blackjack": _truth(lambda cards: (cards.size, cards.total) == (2, 21))}
READERS: dict[str, dict[str, Reader]] = {
    "player": _ANY_CARDS | _BLACKJACK,
    "upcard": _ANY_CARDS,
    "three": _ANY_CARDS,
    "match": {"ranks": _number(0, 2), "suited": _number(0, 2)},
    "dealer": _ANY_CARDS
    | _BLACKJACK
    | {"bust": _truth(lambda cards: cards.total > 21), "size": _number(2, MAX_CARDS)},
}
"""For each group of cards, the keys that its pattern may have."""

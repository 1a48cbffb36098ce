"""The cards that are dealt face up, sorted into classes that a side bet cannot tell apart.

A set of paying hands is a bit mask, with the file's first hand lowest and the loss highest.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

from odds.game.cards import CARDS, Card
from odds.game.shoe import Shoe
from odds.sidebets.cards import DECK, LIKENESSES, STAND_INS, VALUES, Match, held, likeness
from odds.sidebets.definition import Definition


class Deal(NamedTuple):
    upcard: Card | None
    player: tuple[tuple[Card, int], ...]
    """The player's values, each with its likeness to the upcard if the dealer's suits matter."""
    hopes: int
    """The paying hands that these cards leave open."""


def hopes_of(bet: Definition, group: str) -> Callable[[Any], int]:
    """From one group's cards to the hands that they leave open."""
    tests = [
        (1 << place, test.passes)
        for place, line in enumerate(bet.lines)
        for test in line.tests
        if test.group == group
    ]

    def hopes(cards: Any) -> int:
        left = (2 << len(bet.lines)) - 1
        for bit, passes in tests:
            if left & bit and not passes(cards):
                left ^= bit
        return left

    return hopes


def first_of(hopes: int) -> int:
    return (hopes & -hopes).bit_length() - 1


def likenesses(bet: Definition) -> range:
    """Those that the dealer's hand is sorted by."""
    return LIKENESSES if bet.keys("dealer") & {"suits", "colours"} else LIKENESSES[:1]


def _copies(bet: Definition, shoe: Shoe) -> dict[str, int]:
    """How many of each card there are. Where suits matter, the shoe is whole decks."""
    if not bet.needs_suits:
        return {STAND_INS[card]: n for card, n in zip(CARDS, shoe.counts, strict=True) if n}
    aces, tens = shoe.counts[0], shoe.counts[-1]
    return {card: aces // 4 for card in DECK if card[0] != "T" or tens == 4 * aces}


def _pairs(copies: Mapping[str, int], taken: int) -> dict[tuple[str, ...], int]:
    pairs = combinations_with_replacement(copies, 2)
    return {(a, b): copies[a] * (copies[b] - taken if a == b else 2 * copies[b]) for a, b in pairs}


@lru_cache(maxsize=4)
def deals(bet: Definition, shoe: Shoe) -> Counter[Deal]:
    """The ways to deal each class, in order, of the cards that the bet looks at."""
    copies, taken = _copies(bet, shoe), int(not shoe.infinite)
    pairs = _pairs(copies, taken) if bet.deals_player else {(): 1}
    of_player = hopes_of(bet, "player")
    found: Counter[Deal] = Counter()
    add_upcards = _upcard_adder(bet, copies, taken, found)
    for pair, ways in pairs.items():
        hopes = of_player(held(pair) if pair else None)
        if ways and bet.deals_upcard:
            add_upcards(pair, ways, hopes)
        elif ways:
            found[Deal(None, tuple((VALUES[card], 0) for card in pair), hopes)] += ways
    return found


def _upcard_adder(
    bet: Definition, copies: Mapping[str, int], taken: int, found: Counter[Deal]
) -> Callable[[tuple[str, ...], int, int], None]:
    of_upcard, of_three = hopes_of(bet, "upcard"), hopes_of(bet, "three")
    offered = bet.offered_against or CARDS
    upcards = [(up, VALUES[up], of_upcard(held([up]))) for up in copies if VALUES[up] in offered]
    three = cache(lambda *cards: of_three(held(cards))) if bet.keys("three") else None
    match = cache(hopes_of(bet, "match")) if bet.keys("match") else None
    by_suit = len(likenesses(bet)) > 1

    def add(pair: tuple[str, ...], ways: int, player_hopes: int) -> None:
        player = tuple((VALUES[card], 0) for card in pair)
        classes: Counter[Any] = Counter()
        for up, value, hopes in upcards:
            if three:
                hopes &= three(*sorted((*pair, up)))
            if match:
                hopes &= match(Match(sum(card[0] == up[0] for card in pair), pair.count(up)))
            if by_suit:
                player = tuple((VALUES[card], likeness(card, up)) for card in pair)
            classes[value, player, hopes & player_hopes] += copies[up] - taken * pair.count(up)
        for deal, upcard_ways in classes.items():
            if upcard_ways:
                found[Deal(*deal)] += ways * upcard_ways

    return add

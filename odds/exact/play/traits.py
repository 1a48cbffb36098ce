"""What the rulebook and a strategy say of every hand in a graph, as arrays. No shoe is needed."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import TypeVar

import numpy as np

from odds.exact.play.graph import HandGraph
from odds.game.hand import ACTIONS, BONUS, DOUBLE, RESCUE, SURRENDER, Action, Bet, Hand, Upcard
from odds.game.rulebook import Rulebook
from odds.game.strategy import Plays, Strategy, card_counts, optimal
from odds.support.arrays import Mask, Rows

STANDS, HITS, DOUBLES, SPLITS, SURRENDERS, RESCUES = range(len(ACTIONS))
"""A play's place in `ACTIONS`, which is how arrays hold it."""
Trait = TypeVar("Trait", bound=Hashable)


def kinds(book: Rulebook, graph: HandGraph, counts: int | None = 0) -> tuple[list[Hand], Rows]:
    """The kinds of hand that the rules, or a strategy with these card counts, can tell apart."""
    return graph.kinds(None if counts is None else max(counts, book.card_counts), book.named_hands)


def _rows_by(traits: Iterable[Trait | None], kind: Rows) -> dict[Trait, Rows]:
    """The rows that have each trait, given that of each kind."""
    numbers: dict[Trait | None, int] = {}
    by_row = np.array([numbers.setdefault(trait, len(numbers)) for trait in traits])[kind]
    return {trait: np.flatnonzero(by_row == n) for trait, n in numbers.items() if trait is not None}


@lru_cache(maxsize=64)
def ranks(book: Rulebook, graph: HandGraph) -> Rows:
    """Each hand's score, leaving naturals and bonuses aside."""
    hands, kind = kinds(book, graph)
    return np.array(list(map(book.rank, hands)))[kind]


@lru_cache(maxsize=256)
def bonus_rows(book: Rulebook, graph: HandGraph, bet: Bet) -> dict[int, Rows]:
    """By score, the hands that are paid a bonus if they stand on this bet."""
    if not book.bonuses:
        return {}
    hands, kind = kinds(book, graph)
    scores = (book.drawn_score(hand.on(bet)) for hand in hands)
    return _rows_by((score if score >= BONUS else None for score in scores), kind)


@lru_cache(maxsize=256)
def doubling_rows(book: Rulebook, graph: HandGraph, bet: Bet) -> dict[Bet, Rows]:
    """The hands that may double this bet, by the bet that they then have."""
    if bet.doubles == book.rules.doubles:
        return {}
    hands, kind = kinds(book, graph)
    held = (hand.on(bet) for hand in hands)
    return _rows_by((book.doubled(h) if book.may_double(h) else None for h in held), kind)


def recurring(book: Rulebook, bet: Bet) -> Plays:
    """As much of `ACTIONS` as holds the plays that can follow a draw."""
    if bet.doubles:
        last = RESCUE if book.rules.rescue else DOUBLE
    else:
        last = SURRENDER if book.rules.surrender_any_cards else DOUBLE
    return ACTIONS[: ACTIONS.index(last) + 1]


@lru_cache(maxsize=256)
def _legal(
    book: Rulebook, graph: HandGraph, bet: Bet, counts: int | None
) -> list[tuple[Hand, Plays]]:
    """For each kind, a hand and its recurring plays. Those are alike against every upcard."""
    held, plays = [hand.on(bet) for hand in kinds(book, graph, counts)[0]], recurring(book, bet)
    legal = (book.plays(hand, book.upcards[0], book.rules.max_hands) for hand in held)
    return [(h, tuple(p for p in each if p in plays)) for h, each in zip(held, legal, strict=True)]


def _can_come(hand: Hand) -> bool:
    """Whether play can bring these cards to this bet. A hand as dealt is decided elsewhere."""
    fewest = 2 + hand.bet.doubles if hand.bet.doubles or hand.bet.split_card else 3
    return len(hand.cards) >= fewest and hand.bet.split_card in (None, *hand.cards)


@lru_cache(maxsize=512)
def _open_plays(
    book: Rulebook, graph: HandGraph, bet: Bet, strategy: Strategy, upcard: Upcard
) -> Mask:
    counts = card_counts(strategy)

    def considered(hand: Hand, legal: Plays) -> tuple[Action, ...]:
        asked = len(legal) > 1 and (counts is not None or _can_come(hand))
        return strategy(book.rules, hand, upcard, legal) if asked else legal

    by_kind = [considered(*each) for each in _legal(book, graph, bet, counts)]
    is_open = np.array([[play in plays for plays in by_kind] for play in recurring(book, bet)])
    return is_open[:, kinds(book, graph, counts)[1]]


def open_plays(
    book: Rulebook, graph: HandGraph, bet: Bet, strategy: Strategy, upcard: Upcard
) -> Mask:
    """`[place, row]`: whether each recurring play is both legal and in the strategy."""
    return _open_plays(
        book, graph, bet, strategy, book.upcards[0] if strategy is optimal else upcard
    )

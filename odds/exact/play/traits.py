"""What the rulebook and a strategy say of every hand in a graph, as arrays. No shoe is needed."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import TypeVar

import numpy as np

from odds.exact.play.graph import HandGraph
from odds.game.cards import ACE, CARDS, TEN, Card
from odds.game.hand import ACTIONS, BONUS, DOUBLE, HIT, SPLIT, Action, Bet, Hand, Upcard
from odds.game.rulebook import Rulebook, UnfollowedError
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
    if bet.doubles and DOUBLE not in book.later_plays[1]:
        return {}
    hands, kind = kinds(book, graph)
    held = (hand.on(bet) for hand in hands)
    return _rows_by((book.doubled(h) if book.may_double(h) else None for h in held), kind)


def recurring(book: Rulebook, bet: Bet) -> Plays:
    """As much of `ACTIONS` as holds the plays that can follow a draw."""
    later = book.later_plays[bet.doubles > 0]
    return ACTIONS[: max(DOUBLES, *map(ACTIONS.index, later)) + 1]


def unfollowed(what: str) -> UnfollowedError:
    return UnfollowedError(f"The evaluator cannot follow rules in which {what}.")


@lru_cache(maxsize=256)
def _held(book: Rulebook, graph: HandGraph, bet: Bet, counts: int | None) -> list[Hand]:
    """A hand of each kind, on this bet."""
    return [hand.on(bet) for hand in kinds(book, graph, counts)[0]]


@lru_cache(maxsize=1024)
def _legal(
    book: Rulebook, graph: HandGraph, bet: Bet, upcard: Upcard, counts: int | None
) -> tuple[Plays, ...]:
    """For each kind, those of its legal plays that recur."""
    most_hands = book.rules.max_hands
    legal = [book.plays(hand, upcard, most_hands) for hand in _held(book, graph, bet, counts)]
    return _that_recur(book, graph, bet, counts, tuple(legal))


@lru_cache(maxsize=256)
def _that_recur(
    book: Rulebook, graph: HandGraph, bet: Bet, counts: int | None, by_kind: tuple[Plays, ...]
) -> tuple[Plays, ...]:
    """Most upcards allow the same plays, so this is seldom worked out again."""
    found, recur = [], frozenset(recurring(book, bet)) - {SPLIT}
    for hand, legal in zip(_held(book, graph, bet, counts), by_kind, strict=True):
        plays = tuple(play for play in legal if play in recur)
        if _can_come(hand) and (
            plays != legal
            or (bet.doubles and HIT in legal)
            or (DOUBLE in legal and not book.may_double(hand))
        ):
            raise unfollowed(f"{hand} may {' or '.join(legal)} after a draw")
        found.append(plays)
    return tuple(found)


@lru_cache(maxsize=256)
def require_like_tens(book: Rulebook, card: Card) -> None:
    """Hands split from any pair but aces share one policy and one table of payouts."""

    def treatment(split_card: Card) -> list[object]:
        bet = Bet(split_card=split_card)
        hands = (Hand.of((card, second), bet=bet) for second in CARDS)
        plays = [book.plays(hand, book.upcards[0], book.rules.max_hands) for hand in hands]
        nets = [book.net(bet, score, dealer) for score in book.ranks for dealer in book.outcomes]
        return [nets, card == ACE or plays]

    if treatment(card) != treatment(TEN):
        raise unfollowed("split hands differ by the pair that they came from")


def _can_come(hand: Hand) -> bool:
    """Whether play can bring these cards to this bet. A hand as dealt is decided elsewhere."""
    fewest = 2 + hand.bet.doubles if hand.bet.doubles or hand.bet.split_card else 3
    return len(hand.cards) >= fewest and hand.bet.split_card in (None, *hand.cards)


def considered(
    book: Rulebook, strategy: Strategy, hand: Hand, upcard: Upcard, legal: Plays
) -> tuple[Action, ...]:
    """The legal plays that a strategy leaves open. It is asked only where there is a choice."""
    if len(legal) < 2:
        return legal
    wanted = strategy(book.rules, hand, upcard, legal)
    return tuple(play for play in legal if play in wanted) or legal[:1]


@lru_cache(maxsize=512)
def open_plays(
    book: Rulebook, graph: HandGraph, bet: Bet, strategy: Strategy, upcard: Upcard
) -> Mask:
    """`[place, row]`: whether each recurring play is both legal and in the strategy."""
    counts = card_counts(strategy)
    by_kind = _legal(book, graph, bet, upcard, counts)
    if strategy is not optimal:
        by_kind = tuple(
            considered(book, strategy, hand, upcard, legal)
            if counts is not None or _can_come(hand)
            else legal
            for hand, legal in zip(_held(book, graph, bet, counts), by_kind, strict=True)
        )
    return _by_row(book, graph, recurring(book, bet), counts, by_kind)


@lru_cache(maxsize=64)
def _by_row(
    book: Rulebook, graph: HandGraph, plays: Plays, counts: int | None, by_kind: tuple[Plays, ...]
) -> Mask:
    is_open = np.array([[play in own for own in by_kind] for play in plays])
    return is_open.take(kinds(book, graph, counts)[1], axis=1)

"""The net winnings of some endings, as a short sum of showdowns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import gcd
from typing import Any, NamedTuple

import numpy as np

from odds.exact.dealer.showdown import Line
from odds.exact.play.endings import Endings, Stage
from odds.exact.play.spot import Spot
from odds.exact.play.traits import bonus_rows
from odds.exact.weights.multisets import UNITS, anywhere
from odds.game.cards import CARDS
from odds.game.hand import BUST, Bet, Score
from odds.support.arrays import Counts, Keys, Rows

NARROW = 2**40
"""Up to this size, orders still fit in 64 bits once a split has multiplied them."""
SMALL = 8
"""Orders have room for a factor of up to this in the type that they come in."""
Stages = list[tuple[int, Bet, Stage]]
"""Each with its bet, and the multiple of a layer that it is paid."""


class Terms(NamedTuple):
    """A sum: `times` the payback of each line with those cards removed."""

    keys: Keys
    lines: Rows
    times: Counts

    def only(self, places: Rows) -> "Terms":
        return Terms(*(column.take(places, axis=-1) for column in self))


def joined(parts: Iterable[Terms]) -> Terms:
    return Terms(*(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))


def multiplied(orders: Counts, factor: int) -> Counts:
    """The product, in a type that is wide enough."""
    if factor == 1:
        return orders
    narrow = orders.dtype != object and int(abs(orders).max(initial=1)) * abs(factor) < NARROW
    product: Counts = orders.astype(np.int64 if narrow else object) * factor
    return product


def _times(terms: Terms, factor: int) -> Terms:
    return terms._replace(times=multiplied(terms.times, factor))


def terms_on(spot: Spot, line: Any, orders: Counts, rows: Rows | None = None) -> Terms:
    """A term for each hand, or each of the `rows`, that has any orders."""
    rows = np.flatnonzero(anywhere(orders)) if rows is None else rows[anywhere(orders[..., rows])]
    lines = line[rows] if isinstance(line, np.ndarray) else np.full_like(rows, line)
    return Terms(spot.graph.keys[rows], lines, orders.take(rows, axis=-1))


def _total(multiples: Iterable[tuple[int, Counts | None]]) -> Counts:
    first, *rest = (each if n == 1 else n * each for n, each in multiples if each is not None)
    return sum(rest, first)


def paid_at_once(spot: Spot, bet: Bet, stage: Stage) -> Iterator[tuple[Score, Terms]]:
    """The hands of a stage that do not wait for the dealer, by their score."""
    for score, rows in bonus_rows(spot.book, spot.graph, bet).items():
        yield score, terms_on(spot, score, stage.stands, rows)
    if stage.gives_up is not None:
        score = spot.book.given_up_late(bet)
        yield score, terms_on(spot, score, stage.gives_up)


def waiting(spot: Spot, bet: Bet, stage: Stage) -> Counts:
    """The orders in which each hand stands, and waits for the dealer."""
    if not (bonuses := bonus_rows(spot.book, spot.graph, bet)):
        return stage.stands
    stands = stage.stands.copy()
    stands[..., np.concatenate(list(bonuses.values()))] = 0
    return stands


def _showdowns(spot: Spot, by_rank: tuple[Line, ...], stages: Stages) -> list[Terms]:
    """What a layer pays the waiting hands, each stage's so many times, in the shorter of two ways.

    One way counts a hand as lost unless it stands. The other counts it as standing stiff, which
    is worth the same before a draw as on average after it, unless it busts, makes a better total,
    or is paid at once.
    """
    graph, stiff_line = spot.graph, by_rank[0]
    stood = _total((n, waiting(spot, bet, stage)) for n, bet, stage in stages)
    standing = terms_on(spot, spot.by_rank(by_rank), stood)
    drawing = _total((n, stage.enters if bet.doubles else stage.hits) for n, bet, stage in stages)
    rows = np.flatnonzero(anywhere(drawing))
    drawer, card = np.nonzero(np.add.outer(graph.hard[rows], CARDS) > 21)
    made, paid = standing.lines != stiff_line, spot.payouts.paid(np.array(by_rank))
    if len(card) + made.sum() >= len(standing.keys) or (paid < paid[0]).any():
        return [standing]
    begun = _total((n, stage.ended) for n, _, stage in stages)
    if spot.book.bonuses or any(stage.gives_up is not None for *_, stage in stages):
        ended = _total((n, each) for n, _, s in stages for each in (s.stands, s.gives_up))
        begun = begun - ended + stood
    busting = graph.keys[rows[drawer]] + UNITS[card]
    better = standing.only(np.flatnonzero(made))
    return [
        terms_on(spot, stiff_line, begun),
        Terms(busting, np.full_like(card, stiff_line), -drawing.take(rows[drawer], axis=-1)),
        better._replace(lines=better.lines - stiff_line),
    ]


def _in_small_multiples(stages: Stages) -> list[tuple[int, Stages]]:
    """The stages together, or else apart, less a factor that can wait until few hands are left."""
    common = gcd(*(n for n, *_ in stages))
    if max(abs(n) for n, *_ in stages) > SMALL * common:
        return [(n, [(1, bet, stage)]) for n, bet, stage in stages]
    return [(common, [(n // common, bet, stage) for n, bet, stage in stages])]


def terms_of(spot: Spot, ends: Endings) -> Terms:
    """The net winnings of the endings, times the scale of the graph and the rulebook's unit.

    Every hand is first counted as a bust, and those that end otherwise add their paybacks.
    """
    payouts, in_units, parts = spot.payouts, spot.book.in_units, []
    standing: dict[tuple[Line, ...], Stages] = defaultdict(list)
    for bet, stage in ends.items():
        for factor, (line,) in payouts.layers(payouts.nets(bet, BUST)):
            parts.append(_times(terms_on(spot, line, stage.ended), in_units(factor)))
        for factor, lines in payouts.standing(bet):
            standing[lines].append((in_units(factor), bet, stage))
        for score, terms in paid_at_once(spot, bet, stage):
            for factor, (line,) in payouts.layers(payouts.paybacks(bet, score)):
                on_line = terms._replace(lines=np.full(len(terms.keys), line))
                parts.append(_times(on_line, in_units(factor)))
    for lines, stages in standing.items():
        for common, together in _in_small_multiples(stages):
            parts += [_times(part, common) for part in _showdowns(spot, lines, together)]
    return joined(parts)

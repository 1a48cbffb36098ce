"""The net winnings of some endings, as a short sum of showdowns."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from odds.exact.play.endings import Endings, Stage
from odds.exact.play.lines import BACK, DEALT_NATURAL, GAIN, STAKE, WINS
from odds.exact.play.spot import Spot
from odds.exact.play.traits import bonus_rows
from odds.exact.weights.multisets import UNITS, anywhere
from odds.game.cards import CARDS
from odds.game.hand import STIFF, Bet, Score
from odds.game.rulebook import NATURAL
from odds.support.arrays import Counts, Keys, Rows

NARROW = 2**40
"""Up to this size, orders still fit in 64 bits once a split has multiplied them."""


class Terms(NamedTuple):
    """A sum: `times` the payback of each line with those cards removed."""

    keys: Keys
    lines: Rows
    times: Counts


def joined(parts: Iterable[Terms]) -> Terms:
    return Terms(*(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))


def multiplied(orders: Counts, factor: int) -> Counts:
    """The product, in a type that is wide enough."""
    if factor == 1:
        return orders
    narrow = orders.dtype != object and int(abs(orders).max(initial=1)) * abs(factor) < NARROW
    product: Counts = orders.astype(np.int64 if narrow else object) * factor
    return product


def terms_on(spot: Spot, line: Any, orders: Counts, rows: Rows | None = None) -> Terms:
    """A term for each hand, or each of the `rows`, that has any orders."""
    rows = np.flatnonzero(anywhere(orders)) if rows is None else rows[anywhere(orders[..., rows])]
    lines = line[rows] if isinstance(line, np.ndarray) else np.full_like(rows, line)
    return Terms(spot.graph.keys[rows], lines, orders[..., rows])


def _total(multiples: Iterable[tuple[int, Counts | None]]) -> Counts:
    first, *rest = (each if n == 1 else n * each for n, each in multiples if each is not None)
    return sum(rest, first)


def paid_at_once(spot: Spot, bet: Bet, stage: Stage) -> Iterator[tuple[Score, Terms]]:
    """The hands of a stage that do not wait for the dealer, by score, on the line of a stake."""
    for score, rows in bonus_rows(spot.book, spot.graph, bet).items():
        yield score, terms_on(spot, STAKE, stage.stands, rows)
    if stage.gives_up is not None:
        yield spot.book.given_up_late(bet), terms_on(spot, STAKE, stage.gives_up)


def waiting(spot: Spot, bet: Bet, stage: Stage) -> Counts:
    """The orders in which each hand stands, and waits for the dealer."""
    if not (bonuses := bonus_rows(spot.book, spot.graph, bet)):
        return stage.stands
    stands = stage.stands.copy()
    stands[..., np.concatenate(list(bonuses.values()))] = 0
    return stands


def _showdowns(spot: Spot, base: int, stages: list[tuple[int, Bet, Stage]]) -> list[Terms]:
    """The paybacks of the waiting hands, each stage's so many times, in the shorter of two ways.

    One way counts a hand as lost unless it stands. The other counts it as standing stiff, which
    is worth the same before a draw as on average after it, unless it busts, makes 17 or more, or
    is paid at once.
    """
    graph, lines = spot.graph, spot.ranks + base
    stood = _total((n, waiting(spot, bet, stage)) for n, bet, stage in stages)
    standing = terms_on(spot, lines, stood)
    begun = _total((n, stage.ended) for n, _, stage in stages)
    if spot.book.bonuses or any(stage.gives_up is not None for *_, stage in stages):
        ended = _total((n, each) for n, _, s in stages for each in (s.stands, s.gives_up))
        begun = begun - ended + stood
    drawing = _total((n, stage.enters if bet.doubles else stage.hits) for n, bet, stage in stages)
    rows = np.flatnonzero(anywhere(drawing))
    drawer, card = np.nonzero(np.add.outer(graph.hard[rows], CARDS) > 21)
    stiff, made = terms_on(spot, STIFF + base, begun), standing.lines > STIFF + base
    if len(card) + len(stiff.keys) + made.sum() >= len(standing.keys):
        return [standing]
    busting = graph.keys[rows[drawer]] + UNITS[card]
    return [
        stiff,
        Terms(busting, np.full_like(card, STIFF + base), -drawing[..., rows[drawer]]),
        Terms(standing.keys[made], standing.lines[made] + GAIN, standing.times[..., made]),
    ]


def terms_of(spot: Spot, ends: Endings) -> Terms:
    """The net winnings of the endings, times the scale of the graph and the unit of the lines."""
    risked = [(bet.risked, bet, stage) for bet, stage in ends.items() if bet.risked]
    free = [(b.won - b.risked, b, stage) for b, stage in ends.items() if b.won > b.risked]
    parts = _showdowns(spot, WINS, free) if free else []
    if risked:
        parts.append(terms_on(spot, STAKE, -_total((n, stage.ended) for n, _, stage in risked)))
        parts += _showdowns(spot, BACK, risked)
    unit = spot.lines.unit
    parts = [part._replace(times=multiplied(part.times, unit)) for part in parts]
    for bet, stage in ends.items():
        for score, (keys, lines, orders) in paid_at_once(spot, bet, stage):
            back = spot.pays_back(bet, score)
            parts.append(Terms(keys, lines, multiplied(orders, int(unit * back[-1]))))
            if not spot.peeks and (less := int(unit * (back[NATURAL] - back[-1]))):
                parts.append(Terms(keys, lines - STAKE + DEALT_NATURAL, multiplied(orders, less)))
    return joined(parts)

"""Where a fixed policy leads: the hands on which play ends, and in how many orders."""

from typing import NamedTuple

import numpy as np

from odds.arrays import Keys, Values
from odds.cards import CARDS
from odds.exact.play.evaluator import DOUBLES, HITS, STANDS
from odds.exact.play.graph import HandGraph
from odds.exact.play.spot import GAIN, STAKE, Spot
from odds.exact.weights.multisets import UNITS, anywhere
from odds.hand import STIFF


class Endings(NamedTuple):
    """For each hand of a graph, the number of orders in which play ..."""

    starts: Values
    """... begins with it,"""
    hits: Values
    """... hits it,"""
    doubles: Values
    """... doubles it,"""
    stands: Values
    """... stands on it,"""
    doubled: Values
    """... and makes it, unbusted, with a double's one card."""


def follow(graph: HandGraph, starts: Values, choices: Values) -> Endings:
    reached = graph.reach(starts, choices == HITS)
    hits, doubles, stands = (reached * (choices == play) for play in (HITS, DOUBLES, STANDS))
    starts = np.broadcast_to(starts, reached.shape)
    return Endings(starts, hits, doubles, stands, graph.draw_one(doubles))


class Terms(NamedTuple):
    """Net winnings as a sum: `times` the payback of each line with those cards removed."""

    keys: Keys
    lines: Values
    times: Values


def terms_of(spot: Spot, ends: Endings) -> Terms:
    """The net winnings of the endings, in whichever of two ways has fewer terms.

    One way counts a hand as lost unless it stands. The other counts it as standing stiff, which
    is worth the same before a draw as on average after it, unless it busts or makes 17 or more.
    """
    graph, scores = spot.graph, spot.scores
    bets, stood = ends.starts + ends.doubles, ends.stands + 2 * ends.doubled
    betting, standing = np.flatnonzero(anywhere(bets)), np.flatnonzero(anywhere(stood))
    parts = [(graph.keys[betting], np.full_like(betting, STAKE), -bets[..., betting])]
    drawing = ends.hits + 2 * ends.doubles
    rows = np.flatnonzero(anywhere(drawing))
    drawer, card = np.nonzero(np.add.outer(graph.hard[rows], CARDS) > 21)
    busting, made = rows[drawer], standing[scores[standing] > STIFF]
    if len(busting) + len(betting) + len(made) >= len(standing):
        parts.append((graph.keys[standing], scores[standing], stood[..., standing]))
    else:
        parts += [
            (graph.keys[betting], np.full_like(betting, STIFF), bets[..., betting]),
            (graph.keys[busting] + UNITS[card], np.full_like(card, STIFF), -drawing[..., busting]),
            (graph.keys[made], scores[made] + GAIN, stood[..., made]),
        ]
    return Terms(*(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))

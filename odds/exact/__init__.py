"""The evaluator. Code outside this package uses only the names below."""

from odds.exact.dealer.hands import BUSTED, dealer_hands, standing_hands
from odds.exact.play.decisions import SPLITS, SURRENDERS, Decisions
from odds.exact.play.endings import Endings, Terms, terms_of
from odds.exact.play.evaluator import DRAWING_PLAYS, FLOAT_TIE, Evaluator
from odds.exact.play.graph import graph_from
from odds.exact.play.resplits import Shape, shapes
from odds.exact.play.splits import Splits
from odds.exact.play.spot import SCORES, Spot
from odds.exact.play.supply import could_exhaust, leanest_usable, require_supply
from odds.exact.solver import (
    Solver,
    certain_natural,
    is_exact,
    opening,
    opening_spot,
    round_payback,
    split_cards,
)
from odds.exact.weights.counted import CountWeights
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import UNITS, key_of, merge, size_of, unpack
from odds.exact.weights.piles import expand

__all__ = [
    "BUSTED",
    "DRAWING_PLAYS",
    "FLOAT_TIE",
    "SCORES",
    "SPLITS",
    "SURRENDERS",
    "UNITS",
    "CountWeights",
    "Decisions",
    "Endings",
    "Evaluator",
    "Shape",
    "Solver",
    "Splits",
    "Spot",
    "Terms",
    "Weights",
    "certain_natural",
    "could_exhaust",
    "dealer_hands",
    "expand",
    "graph_from",
    "is_exact",
    "key_of",
    "leanest_usable",
    "merge",
    "opening",
    "opening_spot",
    "require_supply",
    "round_payback",
    "shapes",
    "size_of",
    "split_cards",
    "standing_hands",
    "terms_of",
    "unpack",
]

"""The evaluator. Code outside this package uses only the names below."""

from odds.exact.dealer.hands import DRAWING, dealer_hands, standing_hands
from odds.exact.dealer.sums import TERMS_AT_ONCE
from odds.exact.play.decisions import Decisions
from odds.exact.play.endings import Endings, Stage, follow
from odds.exact.play.evaluator import FLOAT_TIE, FORBIDDEN, Evaluator
from odds.exact.play.payouts import line_of
from odds.exact.play.policy import Policy
from odds.exact.play.resplits import Shape, coefficients, shapes
from odds.exact.play.splits import Splits, hands_from
from odds.exact.play.spot import SplitsFollowed, Spot
from odds.exact.play.supply import (
    is_exact,
    leanest_usable,
    outlasts,
    require_supply_for_two,
    short_for_split,
    split_error,
)
from odds.exact.play.terms import Terms, joined, paid_at_once, terms_of, terms_on, waiting
from odds.exact.play.traits import DOUBLES, HITS, SPLITS, STANDS, SURRENDERS, doubling_rows
from odds.exact.play.voids import TOLERANCE
from odds.exact.solver import (
    Solver,
    certain_natural,
    opening,
    opening_spot,
    round_payback,
    split_cards,
)
from odds.exact.weights.counted import CountWeights
from odds.exact.weights.known import DEALER_CARDS, Weights
from odds.exact.weights.multisets import UNITS, Multisets, key_of, merge, size_of, unpack
from odds.exact.weights.piles import expand

__all__ = [
    "DEALER_CARDS",
    "DOUBLES",
    "DRAWING",
    "FLOAT_TIE",
    "FORBIDDEN",
    "HITS",
    "SPLITS",
    "STANDS",
    "SURRENDERS",
    "TERMS_AT_ONCE",
    "TOLERANCE",
    "UNITS",
    "CountWeights",
    "Decisions",
    "Endings",
    "Evaluator",
    "Multisets",
    "Policy",
    "Shape",
    "Solver",
    "Splits",
    "SplitsFollowed",
    "Spot",
    "Stage",
    "Terms",
    "Weights",
    "certain_natural",
    "coefficients",
    "dealer_hands",
    "doubling_rows",
    "expand",
    "follow",
    "hands_from",
    "is_exact",
    "joined",
    "key_of",
    "leanest_usable",
    "line_of",
    "merge",
    "opening",
    "opening_spot",
    "outlasts",
    "paid_at_once",
    "require_supply_for_two",
    "round_payback",
    "shapes",
    "short_for_split",
    "size_of",
    "split_cards",
    "split_error",
    "standing_hands",
    "terms_of",
    "terms_on",
    "unpack",
    "waiting",
]

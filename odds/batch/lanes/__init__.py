"""The round's EV for many shoes at once, in compiled code. Only `evs` needs Numba.

`outline` is all that is taken from the rules and the evaluator. `tables` and `network` turn it
into arrays, `kernels` run over those, `passes` puts the kernels in order, and `numbers` makes
floats and fractions of the result.
"""

from collections.abc import Sequence

from odds.batch.lanes.outline import covers, is_ample
from odds.batch.lanes.tables import WIDTH
from odds.game.cards import Number
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.game.strategy import Strategy

__all__ = ["WIDTH", "covers", "evs", "is_ample"]


def evs(rules: Rules, strategy: Strategy, shoes: Sequence[Shoe], exact: bool) -> dict[Shoe, Number]:
    """The EVs of those among `WIDTH` shoes or fewer that need not be left to the evaluator."""
    from odds.batch.lanes.numbers import lane_evs

    ample = list(dict.fromkeys(shoe for shoe in shoes if is_ample(shoe, rules)))
    taken = ample and covers(rules, strategy)
    return dict(lane_evs(rules, strategy, ample, exact)) if taken else {}

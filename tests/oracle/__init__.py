"""A naive blackjack evaluator that deals card by card, in fractions, to test `odds` against.

It shares no code with `odds`. Cards are 1 (ace) to 10, and a shoe is ten counts. What the dealer
shows, `up`, is one card, or a pair of them where both are exposed.
"""

from tests.oracle.cards import is_soft, total
from tests.oracle.house import Bonus
from tests.oracle.questions import Oracle
from tests.oracle.shoe import RanOut

__all__ = ["Bonus", "Oracle", "RanOut", "is_soft", "total"]

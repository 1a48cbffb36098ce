"""What removing one card does to a side bet."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from odds.counting.removal import Removal, _removal
from odds.exact import Solver, Weights, size_of, unpack
from odds.game.cards import CARDS, Card
from odds.game.count import System
from odds.game.shoe import Shoe
from odds.sidebets.definition import Definition
from odds.sidebets.pays import Pays
from odds.sidebets.tally import weigh
from odds.sidebets.value import RUNS_OUT, pays_of, value
from odds.support.arrays import Keys, Values
from odds.support.errors import OddsError
from odds.support.progress import Progress

MOST_HELD = 32


class LessOne(Weights):
    """A shoe that lacks one card, of which only the value is known, and not its suit or rank.

    It may as well leave after the deal. So a deal from the whole shoe weighs as much as the number
    of such cards that it leaves.
    """

    def __init__(self, shoe: Shoe, card: Card) -> None:
        super().__init__(shoe, exact=True)
        self.card = card

    def kinds(self, keys: Keys) -> Values:
        kinds: Values = size_of(keys) * MOST_HELD + unpack(keys)[self.card - 1]
        return kinds

    def tail(self, kinds: Keys) -> Values:
        size, held = np.divmod(kinds, MOST_HELD)
        left = self.shoe.counts[self.card - 1] - held.astype(object)
        tail: Values = left * super().tail(size + 1)
        return tail


def on_side_bet(
    bet: Definition, solver: Solver, pays: Pays | None, system: System, progress: Progress | None
) -> Removal:
    shoe, table = solver.full, np.array(list(pays_of(bet, pays).values()), object)

    def ev(less: Solver) -> Fraction:
        gone = [card for card in CARDS if less.full.counts[card - 1] < shoe.counts[card - 1]]
        if not gone:
            return value(bet, less, pays).ev
        lines, whole = weigh(bet, less.book.dealer, lambda _: LessOne(shoe, *gone))
        if not whole or lines.sum() != whole:
            raise OddsError(RUNS_OUT)
        return Fraction(lines @ table, int(whole))

    one_hand = Solver(replace(solver.rules, switch=False), solver.shoe)
    return _removal(one_hand, ev, None, bet.offered_against[:1], system, progress)

"""What the simulator's kernel reads and writes: arrays, and the numbers that index them."""

from fractions import Fraction
from typing import Any, NamedTuple

from odds.support.arrays import Values

Indexed = Any
"""An array, or in plain Python a `memoryview` of one, which is quicker to index."""

STANDS, HITS, DOUBLES, SPLITS, GIVES_UP_LATE, GIVES_UP = MOVES = range(6)
"""The plays in the order of `ACTIONS`, except that an early surrender goes with a rescue."""
WITH_ROOM, AT_LIMIT, BEFORE_PEEK = OCCASIONS = range(3)
"""When a hand is asked: while it could split again, once it cannot, or for early surrender."""
NO_CARDS, SWITCHED = 0, 1
"""The hands from which dealt and switched hands grow. The dealer's starts at `NO_CARDS` too."""
CUT_SHORT = -1
"""The last column of the payoffs, for a round that the peek ends."""


class DealerTables(NamedTuple):
    after: Indexed
    """`[dealer's hand, card]`: the hand that it becomes."""
    draws: Indexed
    outcome: Indexed
    """`[dealer's hand]`: its column of the payoffs, if it ends here."""
    upcard: Indexed
    """`[first card, second card]`: the place of what the dealer shows."""
    cuts_short: Indexed
    """`[first card, second card]`: whether the peek finds a natural."""
    refunds: Indexed
    """`[first card, second card]`: whether they are a natural to which split hands pool a loss."""
    insurance: Indexed
    """`[first card, second card]`: what insuring one hand wins, or 0 if it is not offered."""
    hidden: int
    """How many of the dealer's cards lie face down."""
    asks_first: bool
    """Whether hands may surrender before the peek."""


class HandTables(NamedTuple):
    after: Indexed
    """`[hand, card]`: the hand that it becomes."""
    leads: Indexed
    """`[hand, move]`: the hand once the move is made, before any card comes."""
    split_off: Indexed
    """`[hand]`: the empty hand that a split gives the second card to."""
    most_hands: Indexed
    moves: Indexed
    """`[page, upcard, occasion, hand]`: what the player does."""
    payoffs: Indexed
    """`[hand, outcome]`: what it wins, in whole parts of a bet."""
    needs_dealer: Indexed
    pools: Indexed
    refund: Indexed
    """`[hands]`: what comes back when so many hands of one box pool their loss."""
    switches: Indexed
    """`[upcard, the first hand's two values, the second's]`."""
    page_beside: Indexed
    """`[card, card]`: how many pages to turn, when the other hand of a Switch holds these."""


class CountTables(NamedTuple):
    """The running count is kept from its lowest value, so that it can index."""

    tags: Indexed
    first: int
    step: Indexed
    """`[unseen cards, running count]`, as are the next two: the place of the floored count."""
    page: Indexed
    insures: Indexed
    bets: Indexed
    """`[step]`: whether the player bets at all."""
    recounts: bool
    """Whether the page goes by the count at each decision, or by that before the deal."""


class TableLayout(NamedTuple):
    others: int
    """Hands dealt to other people, who sit first."""
    own: int
    paired: bool
    """Whether boxes come in twos, as at Switch."""
    cut: int


class Betting(NamedTuple):
    tables: CountTables
    counts: range
    """The floored count of each step."""
    bets: tuple[Fraction, ...]


class Lowered(NamedTuple):
    """All that a worker needs. It holds only arrays and numbers, whatever the strategy was."""

    dealer: DealerTables
    hands: HandTables
    betting: Betting
    layout: TableLayout
    shoe: Values
    infinite: bool
    parts: int
    """How many of the kernel's units of money make a bet."""


class Record(NamedTuple):
    """Three entries for each round."""

    nets: Indexed
    steps: Indexed
    shuffled: Indexed
    """Whether the round was the last of its shoe."""

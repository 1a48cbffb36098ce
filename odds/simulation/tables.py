"""What the simulator's kernel reads and writes: arrays, and the numbers that index them."""

from typing import Any, NamedTuple

Grid = Any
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
    after: Grid
    """`[dealer's hand, card]`: the hand that it becomes."""
    draws: Grid
    outcome: Grid
    """`[dealer's hand]`: its column of the payoffs, if it ends here."""
    upcard: Grid
    """`[first card, second card]`: the place of what the dealer shows."""
    cuts_short: Grid
    """`[first card, second card]`: whether the peek finds a natural."""
    insurance: Grid
    """`[first card, second card]`: what insuring one hand wins, or 0 if it is not offered."""
    hidden: int
    """How many of the dealer's cards lie face down."""
    asks_first: bool
    """Whether hands may surrender before the peek."""


class HandTables(NamedTuple):
    after: Grid
    """`[hand, card]`: the hand that it becomes."""
    leads: Grid
    """`[hand, move]`: the hand once the move is made, before any card comes."""
    split_off: Grid
    """`[hand]`: the empty hand that a split gives the second card to."""
    most_hands: Grid
    moves: Grid
    """`[page, upcard, occasion, hand]`: what the player does."""
    payoffs: Grid
    """`[hand, outcome]`: what it wins, in whole parts of a bet."""
    needs_dealer: Grid
    switches: Grid
    """`[upcard, the first hand's two values, the second's]`."""
    page_beside: Grid
    """`[card, card]`: how many pages to turn, when the other hand of a Switch holds these."""


class CountTables(NamedTuple):
    """The running count is kept from its lowest value, so that it can index."""

    tags: Grid
    first: int
    step: Grid
    """`[unseen cards, running count]`, as are the next two: the place of the floored count."""
    page: Grid
    insures: Grid
    bets: Grid
    """`[step]`: whether the player bets at all."""
    recounts: bool
    """Whether the page goes by the count at each decision, or by that before the deal."""


class Layout(NamedTuple):
    others: int
    """Hands dealt to other people, who sit first."""
    own: int
    paired: bool
    """Whether boxes come in twos, as at Switch."""
    cut: int


class Record(NamedTuple):
    """Three entries for each round."""

    nets: Grid
    steps: Grid
    shuffled: Grid
    """Whether the round was the last of its shoe."""

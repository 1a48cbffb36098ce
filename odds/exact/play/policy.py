"""The play that the evaluator values for any hand of a round, for those who deal real cards."""

import numpy as np

from odds.exact.play.decisions import Decisions
from odds.exact.play.evaluator import Choices
from odds.exact.play.splits import Splits
from odds.exact.play.traits import SPLITS, STANDS
from odds.game.cards import TEN
from odds.game.hand import FIRST_BET, Bet, Hand
from odds.support.arrays import Values


class Policy:
    """Against one upcard. Plays are places in `ACTIONS`, with the weights' batch as their shape."""

    def __init__(self, opening: Decisions) -> None:
        self.graph = opening.spot.graph
        self._unsplit = opening.all_choices(opening.choices)
        self._splits = Splits(opening.evaluator, [])

    def table(self, bet: Bet) -> Values:
        """`[..., row]`: the plays on this bet. A split hand resplits instead, if it may."""
        choices = self._choices(bet)
        held = bet._replace(split_card=bet.split_card and TEN, switched=False)
        return choices.get(held, np.full_like(self._unsplit[FIRST_BET], STANDS))

    def _choices(self, bet: Bet) -> Choices:
        if not bet.split_card:
            return self._unsplit
        # Only a free game has a free bet, and it leaves no choice after a double.
        return self._splits.choices(
            bet._replace(won=1, risked=min(bet.risked, 1), doubles=0, switched=False)
        )

    def __call__(self, hand: Hand, may_split: bool = False) -> Values:
        """The play for an unbusted hand, with its suit and its bet."""
        plays = self.table(hand.bet)[..., self.graph.find([hand])[0]]
        return np.full_like(plays, SPLITS) if hand.bet.split_card and may_split else plays

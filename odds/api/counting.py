"""Questions about counting cards."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from odds.api.base import CardText, GivenNumber, HandText
from odds.api.charts import Charting
from odds.game.count import require_countable
from odds.notation.hands import read_card, read_hand
from odds.strategy import StrategyName

if TYPE_CHECKING:
    from odds.counting.indices import Indices
    from odds.counting.ramp import Deal, Ramp
    from odds.counting.removal import Removal

GivenSpread = str | Mapping[int, object]


class Counting(Charting):
    """Effects of removal, indices and betting by the count."""

    def removal(self, hand: HandText | None = None, upcard: CardText | None = None) -> "Removal":
        """The effect of removing each card on the round or, given one, on a decision."""
        from odds.counting import removal

        if hand is None and upcard is None:
            return removal.on_round(self._solver, self._system, self._progress)
        return removal.on_decision(
            self._solver, read_hand(hand or ""), read_card(upcard or ""), self._system
        )

    def indices(self, cards_left: int, decision: str | None = None) -> "Indices":
        """The counts at which plays change at this depth: all, or one such as `16 vs T`."""
        from odds.counting.indices import indices, read_decision

        self._require_known_cards("A list of indices")
        counted = self._counted(0, cards_left)
        return indices(self._rules, counted, decision and read_decision(decision), self._progress)

    def ramp(
        self,
        spread: GivenSpread,
        penetration: GivenNumber = "75%",
        strategy: StrategyName = "optimal",
    ) -> "Ramp":
        """A model of betting by the count. `optimal` plays as is best at each count."""
        from odds.counting.ramp import ramp
        from odds.counting.spread import read_spread

        bets, deal = read_spread(spread), self._deal(penetration)
        return ramp(self._solver, self._strategy(strategy), deal, bets, self._progress)

    def _deal(self, penetration: GivenNumber) -> "Deal":
        from odds.counting.ramp import Deal
        from odds.counting.spread import cut_card

        self._require_known_cards("Betting by the count")
        require_countable(self._shoe)
        return Deal(self._shoe, self._system, cut_card(penetration, self._shoe))

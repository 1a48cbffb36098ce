"""Questions whose answers are formulas."""

from typing import TYPE_CHECKING

from odds.api.base import CardText, GameBase, HandText
from odds.game.notation.hands import read_hand, read_upcard
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.symbolic.formulas import Formulas


class Deriving(GameBase):
    """Closed forms in the number of decks or the density of tens."""

    def dealer_formulas(
        self, upcard: CardText, variable: str = "decks", *, no_blackjack: bool = False
    ) -> "Formulas":
        """SymPy expressions for the dealer's outcomes, in `decks` (d) or `ten-density` (p)."""
        from odds.symbolic import derive

        self._require_full_decks()
        return derive.dealer(self._rules, read_upcard(upcard), variable, no_blackjack)

    def hand_formulas(
        self, hand: HandText, upcard: CardText, variable: str = "decks"
    ) -> "Formulas":
        """SymPy expressions for each play's EV, and where the best play changes.

        Later draws are played as is best at the rules' decks, or at the usual density of tens.
        """
        from odds.symbolic import derive

        self._require_full_decks()
        return derive.hand(
            self._rules, read_hand(hand), read_upcard(upcard), variable, self._progress
        )

    def insurance_formulas(self, variable: str = "decks") -> "Formulas":
        """The same for insurance, with only the ace seen."""
        from odds.symbolic import derive

        self._require_full_decks()
        return derive.insurance(self._rules, variable)

    def _require_full_decks(self) -> None:
        self._require_known_cards("A formula")
        if not self._as_shuffled:
            raise OddsError("Formulas are for whole decks: leave the shoe and seen cards out.")

"""Questions about a whole round, and about many."""

from typing import TYPE_CHECKING

from odds.analysis.edge import RoundValue, value_round
from odds.api.base import GivenNumber
from odds.api.charts import Charting
from odds.game.cards import Number
from odds.game.strategy import StrategyName

if TYPE_CHECKING:
    from odds.analysis.outcomes import Outcomes
    from odds.risk.bankroll import Risk


class Valuing(Charting):
    """The edge, the distribution of a round, and what it does to a bankroll."""

    def round(self, strategy: StrategyName = "optimal") -> RoundValue:
        """A round's EV under `optimal`, `basic`, `mimic`, `never-bust`, a chart or its file."""
        return value_round(self._solver, self._strategy(strategy), self._progress, par=True)

    def edge(self, strategy: StrategyName = "optimal") -> Number:
        """The house edge: minus the EV of a round, with no cut card.

        >>> print(f"{float(Game().edge()):.4%}")
        0.4029%
        """
        return -value_round(self._solver, self._strategy(strategy), self._progress).ev

    def outcomes(
        self, strategy: StrategyName = "optimal", *, exact_variance: bool = False
    ) -> "Outcomes":
        """The distribution of a round. `exact_variance` is for rules that allow resplits.

        >>> Game("infinite deck, no split").outcomes().blackjack
        Fraction(8, 169)
        """
        from odds.analysis.outcomes import outcomes

        self._require_known_cards("The distribution of a round")
        return outcomes(self._solver, self._strategy(strategy), exact_variance, self._progress)

    def risk(
        self,
        bankroll: GivenNumber,
        bet: GivenNumber,
        rounds: int | None = None,
        *,
        goal: GivenNumber | None = None,
        progression: str = "flat",
        table_max: GivenNumber | None = None,
        strategy: StrategyName = "optimal",
    ) -> "Risk":
        """What becomes of a bankroll in so many rounds, or in the long run. In floats.

        >>> round(Game("infinite deck").risk(bankroll=100, bet=2, rounds=1000).ruin, 3)
        0.207
        """
        from odds.analysis.outcomes import outcomes
        from odds.risk.bankroll import risk
        from odds.risk.staking import Staking

        staking = Staking.read(bankroll, bet, rounds, goal, progression, table_max)
        self._require_known_cards("Risk")
        round_ = outcomes(self._solver.rough, self._strategy(strategy), progress=self._progress)
        return risk(round_, staking, self._progress)

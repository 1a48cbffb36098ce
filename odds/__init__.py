"""Exact blackjack probabilities.

>>> from odds import Game, Rules
>>> print(Game(Rules.parse("6D H17 DAS")).advise("T,6", "T").best)
hit
"""

from importlib import import_module
from typing import TYPE_CHECKING

from odds.support import results

__version__ = "1.1.0"


def _view(self: object) -> results.View:
    from odds.answers.views import NotebookView

    return NotebookView(self)


# Results are made low in the package and drawn at its top, so the two are joined here.
results.Shown._view = _view  # type: ignore[method-assign]

# Type checkers read these imports. At run time each name loads from `_HOMES` on first use, so
# that `odds --help` does not wait for NumPy.
if TYPE_CHECKING:
    from odds.analysis.advice import Advice as Advice
    from odds.analysis.advice import PlayValue as PlayValue
    from odds.analysis.coupon import Coupon as Coupon
    from odds.analysis.coupon import CouponPlay as CouponPlay
    from odds.analysis.edge import RoundValue as RoundValue
    from odds.analysis.explain import Step as Step
    from odds.analysis.outcomes import Outcomes as Outcomes
    from odds.analysis.overrulings import Overruling as Overruling
    from odds.analysis.par import BonusReturn as BonusReturn
    from odds.analysis.review import ChartException as ChartException
    from odds.analysis.review import ChartExceptions as ChartExceptions
    from odds.analysis.review import Mistake as Mistake
    from odds.analysis.review import Mistakes as Mistakes
    from odds.api import Game as Game
    from odds.api.comparing import CellChange as CellChange
    from odds.api.comparing import ComparedGame as ComparedGame
    from odds.api.comparing import Comparison as Comparison
    from odds.api.comparing import compare as compare
    from odds.api.game import CellEVs as CellEVs
    from odds.api.game import DealerChances as DealerChances
    from odds.api.game import EVGrid as EVGrid
    from odds.api.game import Working as Working
    from odds.api.gym import GymBlackjack as GymBlackjack
    from odds.batch.evaluate import evaluate_shoes as evaluate_shoes
    from odds.chance.query import Chance as Chance
    from odds.check.verdict import Check as Check
    from odds.check.verdict import CheckedFigure as CheckedFigure
    from odds.counting.goals import Goals as Goals
    from odds.counting.indices import Index as Index
    from odds.counting.indices import Indices as Indices
    from odds.counting.plan import Plan as Plan
    from odds.counting.ramp import AtCount as AtCount
    from odds.counting.ramp import Ramp as Ramp
    from odds.counting.removal import Removal as Removal
    from odds.counting.spread import Spread as Spread
    from odds.counting.trip import Trip as Trip
    from odds.game.bonuses import Bonus as Bonus
    from odds.game.hand import Action as Action
    from odds.game.hand import Bet as Bet
    from odds.game.hand import Hand as Hand
    from odds.game.rules import Rules as Rules
    from odds.game.shoe import Shoe as Shoe
    from odds.game.strategy.chart import Chart as Chart
    from odds.game.strategy.indices import IndexPlay as IndexPlay
    from odds.game.strategy.indices import IndexPlays as IndexPlays
    from odds.risk.bankroll import Risk as Risk
    from odds.sidebets.counts import SideBetCounts as SideBetCounts
    from odds.sidebets.value import PayingHand as PayingHand
    from odds.sidebets.value import SideBet as SideBet
    from odds.simulation.summary import SimulatedCount as SimulatedCount
    from odds.simulation.summary import Simulation as Simulation
    from odds.support.errors import OddsError as OddsError
    from odds.symbolic.formulas import Change as Change
    from odds.symbolic.formulas import Formulas as Formulas
    from odds.textbook import Textbook as Textbook

_HOMES = {
    "analysis.advice": "Advice PlayValue",
    "analysis.coupon": "Coupon CouponPlay",
    "analysis.par": "BonusReturn",
    "game.bonuses": "Bonus",
    "analysis.edge": "RoundValue",
    "analysis.explain": "Step",
    "analysis.outcomes": "Outcomes",
    "analysis.overrulings": "Overruling",
    "analysis.review": "ChartException ChartExceptions Mistake Mistakes",
    "game.strategy.chart": "Chart",
    "game.strategy.indices": "IndexPlay IndexPlays",
    "api.comparing": "CellChange ComparedGame Comparison compare",
    "api.game": "CellEVs DealerChances EVGrid Game Working",
    "batch.evaluate": "evaluate_shoes",
    "chance.query": "Chance",
    "check.verdict": "Check CheckedFigure",
    "counting.goals": "Goals",
    "counting.indices": "Index Indices",
    "counting.plan": "Plan",
    "counting.ramp": "AtCount Ramp",
    "counting.removal": "Removal",
    "counting.spread": "Spread",
    "counting.trip": "Trip",
    "support.errors": "OddsError",
    "game.rules": "Rules",
    "game.shoe": "Shoe",
    "api.gym": "GymBlackjack",
    "game.hand": "Action Bet Hand",
    "risk.bankroll": "Risk",
    "sidebets.counts": "SideBetCounts",
    "sidebets.value": "PayingHand SideBet",
    "simulation.summary": "SimulatedCount Simulation",
    "symbolic.formulas": "Change Formulas",
    "textbook": "Textbook",
}

if not TYPE_CHECKING:
    _HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
    __all__ = sorted(_HOME_OF)

    def __getattr__(name):
        if name not in _HOME_OF:
            raise AttributeError(f"module 'odds' has no attribute {name!r}")
        return getattr(import_module(f"odds.{_HOME_OF[name]}"), name)

    def __dir__():
        return sorted([*globals(), *__all__])

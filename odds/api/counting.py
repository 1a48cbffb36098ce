"""Questions about counting cards."""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING

from odds.api.base import CardText, GivenNumber, HandText
from odds.api.charts import Charting
from odds.counting.goals import USUAL_HOURS, USUAL_ROUNDS_PER_HOUR, Goals
from odds.counting.seating import Seating
from odds.counting.spread import USUAL_PENETRATION, Spread, cut_card, read_spread
from odds.game.count import require_countable
from odds.game.notation.hands import read_hand, read_upcard
from odds.game.strategy import Strategy, StrategyName, sets
from odds.game.strategy.indices import IndexPlays, no_indices, read_decision, require_chart
from odds.reading.strategies import read_strategy
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.counting.indices import Indices
    from odds.counting.model.shoe import Model, Outlook
    from odds.counting.plan import Plan
    from odds.counting.ramp import Conditions, Ramp
    from odds.counting.removal import Removal

GivenSpread = str | Mapping[int, object] | Spread
GivenIndices = str | PathLike[str] | Document | IndexPlays


class Counting(Charting):
    """Effects of removal, indices and betting by the count."""

    def removal(self, hand: HandText | None = None, upcard: CardText | None = None) -> "Removal":
        """The effect of removing each card on the round or, given one, on a decision."""
        from odds.counting import removal

        if hand is None and upcard is None:
            return removal.on_round(self._solver, self._system, self._progress)
        return removal.on_decision(
            self._solver,
            read_hand("" if hand is None else hand),
            read_upcard(upcard or ""),
            self._system,
        )

    def indices(self, cards_left: int, decision: str | None = None) -> "Indices":
        """The counts at which plays change at this depth: all, or one such as `16 vs T`."""
        from odds.counting.indices import indices

        self._require_known_cards("A list of indices")
        counted = self._counted(0, cards_left)
        return indices(self._rules, counted, decision and read_decision(decision), self._progress)

    def index_plays(
        self,
        indices: GivenIndices = "all",
        penetration: GivenNumber = USUAL_PENETRATION,
        strategy: StrategyName = "basic",
        deck_estimate: str = "exact",
    ) -> IndexPlays:
        """The index plays of a file, or `i18`, `i18+fab4`, `top-N` or `all`.

        A named set gets the whole numbers that gain most on the chart, over the dealt shoe.

        >>> from odds import Game
        >>> print(*Game("DD").index_plays("top-1"))
        insurance: insure at +2 or more
        """
        if isinstance(indices, IndexPlays):
            return indices
        if self._rules.exposed or self._rules.switch:
            raise no_indices(self._rules)
        if not (isinstance(indices, str) and sets.names_set(indices)):
            from odds.reading.indices.tables import open_indices

            return open_indices(indices, self._system.count_name)
        from odds.counting.model.derive import derive

        model = self._model(penetration, deck_estimate)
        require_chart(chart := self._playing(model, strategy))
        return sets.named(indices, derive(model, chart, self._progress))

    def ramp(
        self,
        spread: GivenSpread,
        penetration: GivenNumber = USUAL_PENETRATION,
        strategy: StrategyName | None = None,
        *,
        indices: GivenIndices | None = None,
        insurance: bool = False,
        deck_estimate: str = "exact",
        hands: int = 1,
        others: int = 0,
        enter_at: int | None = None,
        leave_at: int | None = None,
    ) -> "Ramp":
        """A model of betting by the count.

        The strategy is `optimal`, which plays as is best at each count, or with `indices` `basic`.
        With `insurance` the player insures whenever that is a good bet. The player has so many
        `hands` beside `others`, and sits down and gets up at `enter_at` and `leave_at`.
        """
        from odds.counting.ramp import ramp

        bets, seating = read_spread(spread), Seating(hands, others, enter_at, leave_at)
        play = strategy or ("optimal" if indices is None else "basic")
        outlook, conditions = self._outlook(
            penetration, deck_estimate, play, indices, insurance, seating
        )
        return ramp(outlook, bets, conditions)

    def plan(
        self,
        bankroll: GivenNumber,
        min_bet: GivenNumber | None = None,
        max_bet: GivenNumber | None = None,
        penetration: GivenNumber = USUAL_PENETRATION,
        strategy: StrategyName = "basic",
        *,
        spread: GivenSpread | None = None,
        chip: GivenNumber | None = None,
        kelly: GivenNumber | None = None,
        ruin: GivenNumber | None = None,
        hours: GivenNumber = USUAL_HOURS,
        rounds_per_hour: GivenNumber = USUAL_ROUNDS_PER_HOUR,
        indices: GivenIndices | None = None,
        insurance: bool = False,
        deck_estimate: str = "exact",
        hands: int = 1,
        others: int = 0,
        enter_at: int | None = None,
        leave_at: int | None = None,
    ) -> "Plan":
        """The best bet for each count, in chips, and what a trip of so many hours is worth.

        The bets are a `kelly` fraction of the Kelly bets, by default all of them, or else the most
        profitable within a risk of `ruin`. Given a `spread`, the plan is for those bets. The
        other arguments are those of `ramp`.
        """
        from odds.counting.plan import plan

        bets = None if spread is None else read_spread(spread)
        goals = Goals.read(
            bankroll, min_bet, max_bet, chip, kelly, ruin, hours, rounds_per_hour, bets
        )
        seating = Seating(hands, others, enter_at, leave_at)
        goals.require_funds(hands)
        outlook, conditions = self._outlook(
            penetration, deck_estimate, strategy, indices, insurance, seating
        )
        return plan(outlook, goals, conditions, bets)

    def _model(self, penetration: GivenNumber, deck_estimate: str) -> "Model":
        from odds.counting.model.shoe import model_of

        self._require_known_cards("Betting by the count")
        require_countable(self._shoe)
        system, cut = self._system.estimating(deck_estimate), cut_card(penetration, self._shoe)
        return model_of(self._rules, self._shoe, system, cut)

    def _playing(self, model: "Model", strategy: StrategyName) -> Strategy:
        return read_strategy(strategy, lambda: model.basic(self.chart))

    def _outlook(
        self,
        penetration: GivenNumber,
        deck_estimate: str,
        strategy: StrategyName,
        indices: GivenIndices | None,
        insurance: bool,
        seating: Seating,
    ) -> tuple["Outlook", "Conditions"]:
        from odds.counting.model.facing import Habits
        from odds.counting.ramp import Conditions

        model, plays = self._model(penetration, deck_estimate), IndexPlays()
        chart = self._playing(model, strategy)
        if indices is not None:
            require_chart(chart)
            plays = self.index_plays(indices, penetration, chart, deck_estimate)
        if insurance and plays.insurance:
            raise OddsError("The index plays already say when to insure: leave insurance out.")
        outlook = model.outlook(Habits(chart, plays, insurance), seating, self._progress)
        first = model.system.first_count(self._shoe)
        return outlook, Conditions(model.system, first, model.cut, seating, plays, insurance)

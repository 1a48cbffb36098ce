"""`Game`, the public face: it reads what people type and hands the work to the layers below.

The heavier parts are imported when first used, to keep the command line quick to start.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from odds.analysis.advice import Advice, Question
from odds.analysis.edge import Round, value_round
from odds.analysis.totals import ev_table
from odds.cards import Card, Number, name
from odds.errors import OddsError
from odds.exact import Solver
from odds.game.count import CountedShoe, System, require_countable
from odds.game.rules import GivenRules, Rules, as_rules
from odds.game.shoe import GivenShoe, Shoe, as_shoe
from odds.hand import Action, outcome_name
from odds.notation.hands import read_card, read_hand
from odds.notation.numbers import read_whole
from odds.progress import Progress
from odds.strategy import Strategy, StrategyName, read_strategy
from odds.strategy.chart import Chart

if TYPE_CHECKING:
    from odds.analysis.explain import Step
    from odds.analysis.outcomes import Outcomes
    from odds.analysis.review import ChartException, Mistake
    from odds.counting.indices import Indices
    from odds.counting.ramp import Deal, Ramp
    from odds.counting.removal import Removal
    from odds.risk.bankroll import Risk
    from odds.sidebets import Pays, SideBet
    from odds.simulation.run import Simulation
    from odds.symbolic.formulas import Formulas

CardText = str | Card
HandText = str | int | Iterable[CardText]
Amount = Fraction | float | str
Spread = str | Mapping[int, object]


class Game:
    """Rules and a shoe, and every question about them.

    A `Fraction` in an answer is exact; a `float` is not. Bad input raises `OddsError`.
    """

    def __init__(
        self,
        rules: GivenRules = "standard",
        shoe: GivenShoe | None = None,
        *,
        seen: str | Iterable[CardText] = (),
        running_count: int | None = None,
        cards_left: int | None = None,
        system: str | Iterable[int] = "Hi-Lo",
        exact: bool = True,
        progress: Progress | None = None,
    ) -> None:
        """`shoe` replaces the rules' decks, and `seen` cards leave it.

        With `running_count` and `cards_left`, nothing else is known of the cards dealt. The count
        includes the seen cards, and those that a question shows. With `exact=False` the work is
        done in floats. Long computations call `progress` with the share that is done.
        """
        self._rules = as_rules(rules)
        full = Shoe.of(self._rules.decks) if shoe is None else as_shoe(shoe)
        self._shoe = full.without(seen)
        self._as_shuffled = shoe is None and self._shoe == full
        self._system = System.parse(system).begun_on(full)
        if (running_count is None) != (cards_left is None):
            raise OddsError("A running count and the number of cards left go together: give both.")
        known: Shoe | CountedShoe = self._shoe
        if running_count is not None and cards_left is not None:
            known = self._counted(running_count, cards_left)
        self._solver, self._progress = Solver(self._rules, known, exact), progress
        self._chart: Chart | None = None

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def shoe(self) -> Shoe:
        """The shoe, less the seen cards."""
        return self._shoe

    def dealer(self, upcard: CardText, *, no_blackjack: bool = False) -> dict[str, Number]:
        """The chances of `17` to `21`, `blackjack` and `bust`."""
        chances = self._solver.dealer(read_card(upcard), no_blackjack)
        return {outcome_name(outcome): chance for outcome, chance in chances.items()}

    def advise(
        self, hand: HandText, upcard: CardText, *, after_split: CardText | None = None
    ) -> Advice:
        """The best play for cards such as `"T,6"`, or for a total such as `"soft 18"`."""
        return self._question(hand, upcard, after_split).advice()

    def explain(
        self, hand: HandText, upcard: CardText, *, after_split: CardText | None = None
    ) -> dict[Action, tuple["Step", ...]]:
        """For each legal play, the steps whose contributions add up to its EV."""
        from odds.analysis.explain import explain

        question = self._question(hand, upcard, after_split)
        return {action: explain(question, action) for action in question.evs}

    def evs(
        self, *, pairs: bool = True, before_deal: bool = False
    ) -> dict[tuple[str, str], dict[Action, Number]]:
        """Each play's EV, by keys such as `("hard 16", "T")` and `("pair 8", "A")`.

        A count includes each cell's own cards, unless it was taken `before_deal`.
        """
        table = ev_table(self._solver, pairs, not before_deal, self._progress)
        return {(str(row), name(upcard)): evs for (row, upcard), evs in table.items()}

    def round(self, strategy: StrategyName = "optimal") -> Round:
        """A round's EV under `optimal`, `basic`, `mimic`, `never-bust`, a chart or its file."""
        return value_round(self._solver, self._strategy(strategy), self._progress)

    def edge(self, strategy: StrategyName = "optimal") -> Number:
        """The house edge: minus the EV of a round, with no cut card."""
        return -self.round(strategy).ev

    def chart(self) -> Chart:
        """Basic strategy, derived for these rules and this shoe."""
        from odds.analysis.basic import basic_chart

        self._chart = self._chart or basic_chart(self._solver, self._progress)
        return self._chart

    def exceptions(self) -> list["ChartException"]:
        """The hands whose cards overrule basic strategy, the most valuable first."""
        from odds.analysis.review import exceptions

        return exceptions(self._solver, self.chart(), self._progress)

    def mistakes(self, chart: StrategyName) -> list["Mistake"]:
        """The cells in which a chart, or its file, gives up value, the costliest first."""
        from odds.analysis.review import mistakes

        if not isinstance(cells := self._strategy(chart), Chart):
            raise OddsError("Only a chart has cells to correct: give a chart or its file.")
        return mistakes(self._solver, cells, self.chart(), self._progress)

    def outcomes(
        self, strategy: StrategyName = "optimal", *, exact_variance: bool = False
    ) -> "Outcomes":
        """The distribution of a round. `exact_variance` is for rules that allow resplits."""
        from odds.analysis.outcomes import outcomes

        self._require_known_cards("The distribution of a round")
        return outcomes(self._solver, self._strategy(strategy), exact_variance, self._progress)

    def risk(
        self,
        bankroll: Amount,
        bet: Amount,
        rounds: int | None = None,
        *,
        goal: Amount | None = None,
        progression: str = "flat",
        table_max: Amount | None = None,
        strategy: StrategyName = "optimal",
    ) -> "Risk":
        """What becomes of a bankroll in so many rounds, or in the long run. In floats."""
        from odds.analysis.outcomes import outcomes
        from odds.risk.bankroll import risk
        from odds.risk.plan import Plan

        plan = Plan.read(bankroll, bet, rounds, goal, progression, table_max)
        self._require_known_cards("Risk")
        round_ = outcomes(self._solver.rough, self._strategy(strategy), progress=self._progress)
        return risk(round_, plan, self._progress)

    def sidebet(self, name: str, pays: "Pays | None" = None) -> "SideBet":
        """`perfect-pairs`, `21+3`, `lucky-ladies`, `buster` or `insurance`. Always exact."""
        from odds.sidebets import side_bet

        self._require_known_cards("A side bet")
        return side_bet(Solver(self._rules, self._shoe), name, pays, self._as_shuffled)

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
        self, spread: Spread, penetration: Amount = "75%", strategy: StrategyName = "optimal"
    ) -> "Ramp":
        """A model of betting by the count. `optimal` plays as is best at each count."""
        from odds.counting.ramp import ramp
        from odds.counting.spread import read_spread

        bets, deal = read_spread(spread), self._deal(penetration)
        return ramp(self._solver, self._strategy(strategy), deal, bets, self._progress)

    def simulate(
        self,
        rounds: int,
        seed: int = 0,
        strategy: StrategyName = "optimal",
        *,
        penetration: Amount | None = None,
        spread: Spread | None = None,
        jobs: int = 1,
    ) -> "Simulation":
        """Deal real rounds: each from a fresh shuffle, or down to a cut card."""
        from odds.counting.spread import cut_card, read_spread
        from odds.simulation.players import CardCounter, Player
        from odds.simulation.run import Run

        self._require_known_cards("A simulation")
        if spread is not None and penetration is None:
            raise OddsError("A spread needs a penetration: counts do not survive a shuffle.")
        cut = 0 if penetration is None else cut_card(penetration, self._shoe)
        run = Run(read_whole(rounds, "The rounds"), read_whole(seed, "The seed"), jobs, cut)
        solver, play = self._solver.rough, self._strategy(strategy)
        if spread is None or penetration is None:
            return run.deal(Player(solver, play), self._progress)
        counter = CardCounter(solver, play, self._deal(penetration), read_spread(spread))
        return run.deal(counter, self._progress)

    def dealer_formulas(
        self, upcard: CardText, variable: str = "decks", *, no_blackjack: bool = False
    ) -> "Formulas":
        """SymPy expressions for the dealer's outcomes, in `decks` (d) or `ten-density` (p)."""
        from odds.symbolic import derive

        self._require_full_decks()
        return derive.dealer(self._rules, read_card(upcard), variable, no_blackjack)

    def hand_formulas(
        self, hand: HandText, upcard: CardText, variable: str = "decks"
    ) -> "Formulas":
        """SymPy expressions for each play's EV, and where the best play changes.

        Later draws are played as is best at the rules' decks, or at the usual density of tens.
        """
        from odds.symbolic import derive

        self._require_full_decks()
        return derive.hand(
            self._rules, read_hand(hand), read_card(upcard), variable, self._progress
        )

    def insurance_formulas(self, variable: str = "decks") -> "Formulas":
        """The same for insurance, with only the ace seen."""
        from odds.symbolic import derive

        self._require_full_decks()
        return derive.insurance(variable)

    def _question(self, hand: HandText, upcard: CardText, after_split: CardText | None) -> Question:
        split_card = None if after_split is None else read_card(after_split)
        return Question(self._solver, read_hand(hand), read_card(upcard), split_card)

    def _counted(self, running_count: int, cards_left: int) -> CountedShoe:
        count = read_whole(running_count, "The running count")
        left = read_whole(cards_left, "The number of cards left")
        return CountedShoe(self._shoe, count, left, self._system)

    def _strategy(self, strategy: StrategyName) -> Strategy:
        return read_strategy(strategy, self.chart)

    def _deal(self, penetration: Amount) -> "Deal":
        from odds.counting.ramp import Deal
        from odds.counting.spread import cut_card

        self._require_known_cards("Betting by the count")
        require_countable(self._shoe)
        return Deal(self._shoe, self._system, cut_card(penetration, self._shoe))

    def _require_known_cards(self, what: str) -> None:
        if isinstance(self._solver.shoe, CountedShoe):
            raise OddsError(f"{what} starts from known cards: leave the running count out.")

    def _require_full_decks(self) -> None:
        self._require_known_cards("A formula")
        if not self._as_shuffled:
            raise OddsError("Formulas are for whole decks: leave the shoe and seen cards out.")

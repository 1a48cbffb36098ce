"""`Game`, the public face: it reads what people type and hands the work to the layers below.

The heavier parts are imported when first used, to keep the command line quick to start.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial, wraps
from inspect import isfunction
from os import PathLike
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

from odds.analysis.advice import Advice, advice
from odds.analysis.position import Position, asked_bet
from odds.analysis.totals import ev_table
from odds.counting.goals import USUAL_HOURS, USUAL_ROUNDS_PER_HOUR, Goals
from odds.counting.spread import USUAL_PENETRATION, GivenSpread, cut_card, read_spread
from odds.exact import Solver
from odds.game.cards import Card, Number
from odds.game.count import CountedShoe, GivenSystem, System, read_count, show_count, suit_of
from odds.game.hand import FIRST_BET, Action, Hand, outcome_name, upcard_name
from odds.game.notation.hands import read_card, read_cards, read_hand, read_two_hands, read_upcard
from odds.game.notation.numbers import read_whole
from odds.game.rulebook import rulebook
from odds.game.rules import GivenRules, Rules, as_rules
from odds.game.settings import is_file, read_game
from odds.game.shoe import GivenShoe, Shoe
from odds.game.shorthand import NO_CUT_CARD
from odds.game.strategy import Strategy, StrategyName
from odds.game.strategy.chart import Chart
from odds.game.strategy.indices import GivenIndices, IndexPlays, read_decision
from odds.game.strategy.rows import column_name
from odds.reading.strategies import read_strategy
from odds.support.checking import checked, require_types
from odds.support.documents import Document
from odds.support.errors import OddsError
from odds.support.files import open_document
from odds.support.progress import Progress
from odds.support.results import ResultDict, Shown

if TYPE_CHECKING:
    from odds.analysis.coupon import Coupon, CouponGame
    from odds.analysis.edge import RoundValue
    from odds.analysis.explain import Step
    from odds.analysis.outcomes import Outcomes
    from odds.analysis.review import ChartExceptions, Mistakes
    from odds.analysis.switch_advice import TwoHands
    from odds.chance.query import Chance
    from odds.check.verdict import Check
    from odds.counting.dealt import DealtShoe
    from odds.counting.indices import Indices
    from odds.counting.plan import Plan
    from odds.counting.ramp import Ramp
    from odds.counting.removal import Removal
    from odds.reading.figures import GivenTable
    from odds.risk.bankroll import Risk
    from odds.sidebets.counts import SideBetCounts
    from odds.sidebets.definition import Definition
    from odds.sidebets.pays import Pays
    from odds.sidebets.value import SideBet
    from odds.simulation.summary import Simulation
    from odds.symbolic.formulas import Formulas

CardText = str | Card
HandText = str | int | Iterable[CardText]
GivenNumber = Fraction | float | str
GivenBet = str | PathLike[str] | Document | Mapping[str, Any]
Class = TypeVar("Class", bound=type)


class DealerChances(ResultDict[str, Number]):
    """The chance of each of the dealer's results, by its name."""


class EVGrid(ResultDict[tuple[str, str], dict[Action, Number]]):
    """The EV of each legal play, by the hand's row and the upcard."""


class Working(ResultDict[Action, tuple["Step", ...]]):
    """For each legal play, the steps whose contributions add up to its EV."""


class CellEVs(ResultDict[tuple[str, str], dict[Action, Number]]):
    """The EV of each legal play, by a chart's row and column."""


def _guarded(game: Class) -> Class:
    """Each public method checks its arguments' types, and labels its result with the game.

    Threads take turns, and a question that fails or is interrupted leaves no half-built cache.
    """

    def guard(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def ask(self: "Game", *args: Any, **kwargs: Any) -> Any:
            require_types(method, self, *args, **kwargs)
            with self._lock:
                try:
                    result = method(self, *args, **kwargs)
                except BaseException:
                    self._solver = Solver(self._rules, self._known, self._exact)
                    raise
            if isinstance(result, Shown):
                object.__setattr__(result, "_about", self._about)
            return result

        return ask

    for name, member in list(vars(game).items()):
        if isfunction(member) and not name.startswith("_"):
            setattr(game, name, guard(member))
    return game


@_guarded
class Game:
    """Rules and a shoe, and every question about them.

    A `Fraction` in an answer is exact; a `float` is not. Bad input raises `OddsError`.

    >>> print(Game("6D H17 DAS").advise("T,6", "T").best)
    hit
    """

    @checked
    def __init__(
        self,
        rules: GivenRules = "standard",
        shoe: GivenShoe | None = None,
        *,
        seen: CardText | Iterable[CardText] = (),
        running_count: GivenNumber | None = None,
        cards_left: int | None = None,
        system: GivenSystem = "Hi-Lo",
        exact: bool = True,
        progress: Progress | None = None,
    ) -> None:
        """`shoe` replaces the rules' decks, and `seen` cards leave it.

        With `running_count` and `cards_left`, nothing else is known of the cards dealt. The count
        includes the seen cards, and those that a question shows. With `exact=False` the work is
        done in floats. Long computations call `progress` with the share that is done.
        """
        self._lock, self._rules = RLock(), as_rules(rules)
        in_shorthand = isinstance(rules, str) and not is_file(rules)
        self._continuous = in_shorthand and read_game(str(rules)).continuous
        full = rulebook(self._rules).full_shoe(shoe)
        self._shoe = full.without(seen)
        self._as_shuffled = shoe is None and self._shoe == full
        self._system = System.parse(system).begun_on(full, suit_of(self._rules))
        if (running_count is None) != (cards_left is None):
            raise OddsError("A running count and the number of cards left go together: give both.")
        known: Shoe | CountedShoe = self._shoe
        if running_count is not None and cards_left is not None:
            known = self._counted(running_count, cards_left)
        self._known, self._exact, self._progress = known, bool(exact), progress
        self._solver = Solver(self._rules, known, self._exact)
        self._chart: Chart | None = None

    @property
    def rules(self) -> Rules:
        """The rules, however they were given."""
        return self._rules

    @property
    def shoe(self) -> Shoe:
        """The shoe, less the seen cards."""
        return self._shoe

    # One upcard, or one hand

    def dealer(
        self,
        upcard: CardText | None = None,
        *,
        holding: HandText | None = None,
        no_blackjack: bool = False,
    ) -> DealerChances:
        """The chances of `17` to `21`, `blackjack` and `bust`, and of `22` where that pushes.

        With no upcard they are for all upcards together, or for a dealer `holding` some cards.

        >>> Game("infinite deck").dealer("A")["blackjack"]
        Fraction(4, 13)
        """
        if upcard is not None and holding is not None:
            raise OddsError("The cards held include the upcard: give one or the other.")
        if upcard is not None:
            chances = self._solver.dealer(read_upcard(upcard), no_blackjack)
        elif holding is not None:
            from odds.chance.holding import from_holding

            chances = from_holding(self._solver, read_cards(holding), no_blackjack)
        else:
            chances = self._solver.dealer_overall(no_blackjack)
        return DealerChances({outcome_name(outcome): p for outcome, p in chances.items()})

    def advise(
        self,
        hand: HandText,
        upcard: CardText,
        *,
        after_split: CardText | None = None,
        doubled: int = 0,
        free: bool = False,
    ) -> Advice:
        """The best play for cards such as `"T,6"`, or for a total such as `"soft 18"`.

        The hand may have suits (`"6s,8s"`), have `doubled` so often, or ride a `free` bet. Where
        the dealer's cards are exposed, `upcard` is both. In Switch, `"T,6 and 5,T"` is two hands.

        >>> advice = Game("6D LS").advise("T,6", "T")
        >>> print(advice.best, advice.actions[advice.best].ev)
        surrender -1/2
        """
        asked = self._position(hand, upcard, after_split, doubled, free)
        return advice(asked) if isinstance(asked, Position) else asked.advice()

    def explain(
        self,
        hand: HandText,
        upcard: CardText,
        *,
        after_split: CardText | None = None,
        doubled: int = 0,
        free: bool = False,
    ) -> Working:
        """For each legal play, the steps whose contributions add up to its EV.

        >>> [(step.event, step.then) for step in Game().explain("T,T", "6")["hit"]][:2]
        [('A', 'stand'), ('2', 'bust')]
        """
        from odds.analysis.explain import explain

        asked = self._position(hand, upcard, after_split, doubled, free)
        steps = partial(explain, asked) if isinstance(asked, Position) else asked.explain
        return Working({action: steps(action) for action in asked.evs})

    def evs(self, *, pairs: bool = True, before_deal: bool = False) -> EVGrid:
        """Each play's EV, by keys such as `("hard 16", "T")` and `("pair 8", "A")`.

        A count includes each cell's own cards, unless it was taken `before_deal`.

        >>> round(float(Game("infinite deck").evs()["hard 16", "T"]["stand"]), 4)
        -0.5404
        """
        table = ev_table(self._solver, pairs, not before_deal, self._progress)
        return EVGrid(
            {(str(row), upcard_name(upcard)): evs for (row, upcard), evs in table.items()}
        )

    # Charts

    def chart(self) -> Chart:
        """Basic strategy, derived for these rules and this shoe."""
        from odds.analysis.basic import basic_chart

        self._chart = self._chart or basic_chart(self._solver, self._progress)
        return self._chart

    def cell_evs(self) -> CellEVs:
        """The EVs behind each cell of `chart`, by keys such as `("hard 16", "T")`."""
        from odds.analysis.charting.values import cell_evs

        table = cell_evs(self._solver, self.chart(), self._progress)
        return CellEVs({(str(row), column_name(up)): evs for (row, up), evs in table.items()})

    def exceptions(self) -> "ChartExceptions":
        """The hands whose cards overrule basic strategy, the most valuable first."""
        from odds.analysis.review import exceptions

        return exceptions(self._solver, self.chart(), self._progress)

    def mistakes(self, chart: StrategyName) -> "Mistakes":
        """The cells in which a chart, or its file, gives up value, the costliest first."""
        from odds.analysis.review import mistakes

        if not isinstance(cells := self._strategy(chart), Chart):
            raise OddsError("Only a chart has cells to correct: give a chart or its file.")
        return mistakes(self._solver, cells, self.chart(), self._progress)

    # A whole round, and many

    def round(self, strategy: StrategyName = "optimal") -> "RoundValue":
        """A round's EV under `optimal`, `basic`, `mimic`, `never-bust`, a chart or its file."""
        from odds.analysis.edge import value_round

        return value_round(self._solver, self._strategy(strategy), self._progress, par=True)

    def edge(self, strategy: StrategyName = "optimal") -> Number:
        """The house edge: minus the EV of a round, with no cut card.

        >>> print(f"{float(Game().edge()):.4%}")
        0.4029%
        """
        from odds.analysis.edge import value_round

        return -value_round(self._solver, self._strategy(strategy), self._progress).ev

    def cut_card_effect(
        self, penetration: GivenNumber = USUAL_PENETRATION, strategy: StrategyName = "optimal"
    ) -> float:
        """An estimate of what dealing down to a cut card adds to a round's EV, at a flat bet."""
        self._require_known_cards("The effect of a cut card")
        cut_card(penetration, self._shoe)  # Refused before a strategy is derived.
        return self._dealt(penetration, "exact").cut_card_effect(self._strategy(strategy))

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

    def chance(
        self,
        event: str | None = None,
        *,
        given: str | None = None,
        mean: str | None = None,
        by: str | Iterable[str] | None = None,
        per: str | None = None,
        streak: int | None = None,
        at_least: int | None = None,
        rounds: int | None = None,
        strategy: StrategyName = "optimal",
    ) -> "Chance":
        """The chance of an event, or the `mean` of a number, `given` another and `by` some facts.

        It counts `per` round or hand. Over so many `rounds`, it gives the chance of a `streak` of
        the event, or of the event `at_least` so often. A count is taken before the deal.

        >>> Game("SD").chance("blackjack and dealer_blackjack").chance
        Fraction(96, 54145)
        """
        from odds.chance.query import Query
        from odds.chance.rounds import Rounds

        trials = {"streak": streak, "at_least": at_least, "rounds": rounds}
        query = Query(self._solver.book.dealer, event, given, mean, by, per, **trials)
        # Basic strategy takes a while to derive, and many questions need none.
        play = None if strategy == "basic" else self._strategy(strategy)
        return query.answer(Rounds(self._solver, lambda: play or self.chart(), self._progress))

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

    def sidebet(self, name: GivenBet, pays: "Pays | None" = None) -> "SideBet":
        """`perfect-pairs`, `21+3`, `lucky-ladies`, `buster`, `insurance`, or your own bet.

        Your own is a TOML file, or a dict with its keys. Always exact. At a count, suits are
        averaged.

        >>> Game("8D").sidebet("perfect-pairs").ev
        Fraction(-17, 415)
        """
        from odds.sidebets.value import value

        return value(self._side_bet(name), self._solver, pays)

    def sidebet_counts(
        self, name: GivenBet, cards_left: int, pays: "Pays | None" = None
    ) -> "SideBetCounts":
        """A side bet's EV at each count at this depth, and the counts that favour the player."""
        from odds.sidebets.counts import by_count

        dealer = rulebook(self._rules).dealer
        return by_count(self._side_bet(name), dealer, self._counted(0, cards_left), pays)

    def sidebet_removal(self, name: GivenBet, pays: "Pays | None" = None) -> "Removal":
        """The effect of removing each card on a side bet. Suits are averaged."""
        from odds.sidebets.removal import on_side_bet

        return on_side_bet(self._side_bet(name), self._solver, pays, self._system, self._progress)

    # Coupons

    def coupon(
        self, kind: str, *, full_natural: bool = False, lost_on_push: bool = False
    ) -> "Coupon":
        """What a `match` play or a `free` bet is worth, in face values, and how to play it.

        It wins 1:1, or with `full_natural` a natural's own rate. After a push it is played again,
        unless it is `lost_on_push`.

        >>> round(float(Game("infinite deck, no split").coupon("match").value), 4)
        0.4613
        """
        return self._coupon(kind, full_natural, lost_on_push).against(self.chart())

    def advise_coupon(
        self,
        kind: str,
        hand: HandText,
        upcard: CardText,
        *,
        after_split: CardText | None = None,
        full_natural: bool = False,
        lost_on_push: bool = False,
    ) -> Advice:
        """As `advise`, for the hand that a coupon rides on. EVs are in face values."""
        coupon = self._coupon(kind, full_natural, lost_on_push)
        asked, up = read_hand(hand), read_upcard(upcard)
        split = None if after_split is None else read_card(after_split)
        bet = asked_bet(self._solver.book, split, 0, False)
        return advice(Position(coupon.solver(), asked, up, bet, partly=True))

    # Counting and dealing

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

        >>> print(*Game("DD").index_plays("top-1"))
        insurance: insure at +2 or more
        """
        return self._dealt(penetration, deck_estimate).index_plays(indices, strategy)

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
        from odds.counting.counter import Seating
        from odds.counting.ramp import ramp

        bets, seating = read_spread(spread), Seating(hands, others, enter_at, leave_at)
        play = strategy or ("optimal" if indices is None else "basic")
        dealt = self._dealt(penetration, deck_estimate)
        outlook, conditions = dealt.outlook(play, indices, insurance, seating)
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
        from odds.counting.counter import Seating
        from odds.counting.plan import plan

        bets = None if spread is None else read_spread(spread)
        goals = Goals.read(
            bankroll, min_bet, max_bet, chip, kelly, ruin, hours, rounds_per_hour, bets
        )
        seating = Seating(hands, others, enter_at, leave_at)
        goals.require_funds(hands)
        dealt = self._dealt(penetration, deck_estimate)
        outlook, conditions = dealt.outlook(strategy, indices, insurance, seating)
        return plan(outlook, goals, conditions, bets)

    def simulate(
        self,
        rounds: int,
        seed: int = 0,
        strategy: StrategyName | None = None,
        *,
        penetration: GivenNumber | None = None,
        spread: GivenSpread | None = None,
        indices: GivenIndices | None = None,
        deck_estimate: str = "exact",
        hands: int = 1,
        others: int = 0,
        jobs: int = 1,
        scheduler: str | None = None,
    ) -> "Simulation":
        """Deal real rounds: each from a fresh shuffle, or down to a cut card.

        With a `spread` or `indices` the player counts. The strategy is `optimal`, or with `indices`
        `basic`. The player has so many `hands`, after `others` who play in the same way.
        A `KeyboardInterrupt` has the rounds dealt so far, if any, as its attribute `simulation`.

        >>> found = Game("simple").simulate(1000, seed=1)
        >>> abs(found.ev + Game("simple").edge()) < 4 * found.standard_error
        True
        """
        from odds.counting.counter import Seating
        from odds.simulation.lowering import lower
        from odds.simulation.run import Schedule

        self._require_known_cards("A simulation")
        dealt = None if penetration is None else self._dealt(penetration, deck_estimate)
        counts = spread is not None or indices is not None
        if deck_estimate != "exact" and not counts:
            raise OddsError("A deck estimate is for a counter: add a spread or indices.")
        if counts and not dealt:
            raise OddsError(
                "A spread or indices need a penetration: counts do not survive a shuffle."
            )
        cut = cut_card(dealt.penetration, self._shoe) if dealt else 0
        run = Schedule(
            read_whole(rounds, "The rounds"), read_whole(seed, "The seed"), jobs, scheduler
        )
        seating = Seating(hands, others)
        play = self._strategy(strategy or ("optimal" if indices is None else "basic"))
        counter = dealt.counter(play, spread, indices) if dealt and counts else None
        return run.deal(lower(self._solver.rough, play, cut, seating, counter), self._progress)

    # Someone's own numbers

    def check(
        self,
        table: "GivenTable | None" = None,
        *,
        action: str | None = None,
        no_blackjack: bool = False,
        rounds: int | None = None,
        net: GivenNumber | None = None,
        wins: int | None = None,
        pushes: int | None = None,
        losses: int | None = None,
        strategy: StrategyName | None = None,
    ) -> "Check":
        """Whether a table or a record agrees with this game and, if not, what it does fit.

        A table is a file, a dict or a DataFrame of the dealer's totals by upcard, or of the EVs of
        an `action`. A record is `wins`, `pushes` and `losses`, or the `net` of so many `rounds`.

        >>> Game().check({"6": {"17": 0.16544, "bust": 0.42315}}).fits
        {'decks': 'inf'}
        """
        from odds.check.samples import read_rounds

        self._require_known_cards("A check")
        rounds = None if rounds is None else read_rounds(rounds)
        counts = {"wins": wins, "pushes": pushes, "losses": losses}
        is_record = any(each is not None for each in (net, *counts.values()))
        if is_record == (table is not None):
            raise OddsError(
                "Give either a table to check, or a record: --net with --rounds, or --wins, "
                "--pushes and --losses."
            )
        if table is not None:
            from odds.check.table import check_table

            if strategy is not None:
                raise OddsError("A table is checked against the best play: leave --strategy out.")
            return check_table(self._solver, table, action, rounds, no_blackjack, self._progress)
        if action or no_blackjack:
            raise OddsError("--action and --no-blackjack are for a table: leave them out.")
        from odds.check.record import Record, check_record

        record, play = Record.read(counts, net, rounds), self._strategy(strategy or "optimal")
        return check_record(record, self._solver.rough, play, self._strategy)

    # Formulas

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
        """SymPy expressions for the EV of insurance, with only the ace seen."""
        from odds.symbolic import derive

        self._require_full_decks()
        return derive.insurance(self._rules, variable)

    # Reading the arguments

    def _position(
        self, hand: HandText, upcard: CardText, split: CardText | None, doubled: int, free: bool
    ) -> "Position | TwoHands":
        bet = asked_bet(
            self._solver.book, None if split is None else read_card(split), doubled, free
        )
        dealt = read_two_hands(hand, self._rules.switch)
        if dealt and not self._rules.switch and Hand.of(dealt).total > 21:
            raise OddsError("Two hands are dealt only in Switch: give one, or add --switch.")
        if not (dealt and self._rules.switch):
            return Position(self._solver, read_hand(hand), read_upcard(upcard), bet, partly=True)
        from odds.analysis.switch_advice import TwoHands

        if bet != FIRST_BET:
            raise OddsError("The switch comes before any split or double: ask about one hand.")
        return TwoHands(self._solver, dealt, read_upcard(upcard))

    def _strategy(self, strategy: StrategyName) -> Strategy:
        if isinstance(play := read_strategy(strategy, self.chart), Chart):
            play.require_fit(self.rules)
        return play

    def _coupon(self, kind: str, full_natural: bool, lost_on_push: bool) -> "CouponGame":
        from odds.analysis.coupon import CouponGame

        return CouponGame(self._solver, kind, full_natural, lost_on_push, self._progress)

    def _side_bet(self, name: GivenBet) -> "Definition":
        from odds.sidebets.definition import built_in, names_file, read_definition, read_mapping
        from odds.sidebets.value import require_suits

        if isinstance(name, Mapping):
            bet = read_mapping(name)
        elif isinstance(name, str) and not names_file(name):
            bet = read_definition(built_in(name))
        else:
            bet = read_definition(open_document(name))
        require_suits(bet, self._as_shuffled)
        if bet.offered_against and self._rules.exposed:
            raise OddsError(
                f"{bet.name} is made with the hole card unseen, so it is not offered where the "
                "dealer's cards are exposed: drop that rule."
            )
        return bet

    def _counted(self, running_count: GivenNumber, cards_left: int) -> CountedShoe:
        count = read_count(running_count)
        left = read_whole(cards_left, "The number of cards left")
        return CountedShoe(self._shoe, count, left, self._system)

    def _dealt(self, penetration: GivenNumber, deck_estimate: str) -> "DealtShoe":
        from odds.counting.dealt import DealtShoe

        if self._continuous:
            raise OddsError(NO_CUT_CARD)
        system = self._system.estimating(deck_estimate)
        return DealtShoe(self._rules, self._known, system, penetration, self.chart, self._progress)

    def _require_known_cards(self, what: str) -> None:
        if isinstance(self._solver.shoe, CountedShoe):
            raise OddsError(f"{what} starts from known cards: leave the running count out.")

    def _require_full_decks(self) -> None:
        self._require_known_cards("A formula")
        if not self._as_shuffled:
            raise OddsError("Formulas are for whole decks: leave the shoe and seen cards out.")

    # Housekeeping

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._about}>"

    @property
    def _about(self) -> str:
        parts, known = [self._rules.title()], self._known
        if not self._as_shuffled:
            parts.append(f"shoe {','.join(map(str, self._shoe.counts))}")
        if isinstance(known, CountedShoe):
            count = f"{self._system.name} running count {show_count(known.running_count)}"
            parts.append(f"{count}, {known.cards_left} cards left")
        return "; ".join(parts)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=RLock())

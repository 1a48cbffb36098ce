"""Questions about one upcard or one hand."""

from functools import partial
from typing import TYPE_CHECKING

from odds.analysis.advice import Advice, advice
from odds.analysis.position import Position, asked_bet
from odds.analysis.totals import ev_table
from odds.api.base import CardText, GameBase, HandText
from odds.game.cards import Number
from odds.game.hand import FIRST_BET, Action, Hand, outcome_name, upcard_name
from odds.game.notation.hands import read_card, read_hand, read_two_hands, read_upcard
from odds.support.errors import OddsError
from odds.support.results import ResultDict

if TYPE_CHECKING:
    from odds.analysis.explain import Step
    from odds.analysis.switch_advice import TwoHands


class DealerChances(ResultDict[str, Number]):
    """The chance of each of the dealer's results, by its name."""


class EVGrid(ResultDict[tuple[str, str], dict[Action, Number]]):
    """The EV of each legal play, by the hand's row and the upcard."""


class Working(ResultDict[Action, tuple["Step", ...]]):
    """For each legal play, the steps whose contributions add up to its EV."""


class Advising(GameBase):
    """The dealer's chances, and the worth of each play."""

    def dealer(self, upcard: CardText, *, no_blackjack: bool = False) -> DealerChances:
        """The chances of `17` to `21`, `blackjack` and `bust`, and of `22` where that pushes.

        >>> Game("infinite deck").dealer("A")["blackjack"]
        Fraction(4, 13)
        """
        chances = self._solver.dealer(read_upcard(upcard), no_blackjack)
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

    def _position(
        self, hand: HandText, upcard: CardText, split: CardText | None, doubled: int, free: bool
    ) -> "Position | TwoHands":
        bet = asked_bet(
            self._solver.book, None if split is None else read_card(split), doubled, free
        )
        dealt = read_two_hands(hand, self._rules.switch)
        if dealt and not self._rules.switch and Hand.of(dealt).total > 21:
            raise OddsError("Two hands are dealt only in Switch: give one, or see --switch.")
        if not (dealt and self._rules.switch):
            return Position(self._solver, read_hand(hand), read_upcard(upcard), bet, partly=True)
        from odds.analysis.switch_advice import TwoHands

        if bet != FIRST_BET:
            raise OddsError("The switch comes before any split or double: ask about one hand.")
        return TwoHands(self._solver, dealt, read_upcard(upcard))

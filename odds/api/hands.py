"""Questions about one upcard or one hand."""

from typing import TYPE_CHECKING

from odds.analysis.advice import Advice, Question
from odds.analysis.totals import ev_table
from odds.api.base import CardText, GameBase, HandText
from odds.cards import Number, name
from odds.hand import Action, outcome_name
from odds.notation.hands import read_card, read_hand
from odds.results import ResultDict

if TYPE_CHECKING:
    from odds.analysis.explain import Step


class DealerChances(ResultDict[str, Number]):
    """The chance of each of the dealer's results, by its name."""


class EVs(ResultDict[tuple[str, str], dict[Action, Number]]):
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
        chances = self._solver.dealer(read_card(upcard), no_blackjack)
        return DealerChances({outcome_name(outcome): p for outcome, p in chances.items()})

    def advise(
        self, hand: HandText, upcard: CardText, *, after_split: CardText | None = None
    ) -> Advice:
        """The best play for cards such as `"T,6"`, or for a total such as `"soft 18"`.

        >>> advice = Game("6D LS").advise("T,6", "T")
        >>> print(advice.best, advice.actions[advice.best].ev)
        surrender -1/2
        """
        return self._question(hand, upcard, after_split).advice()

    def explain(
        self, hand: HandText, upcard: CardText, *, after_split: CardText | None = None
    ) -> Working:
        """For each legal play, the steps whose contributions add up to its EV.

        >>> [(step.event, step.then) for step in Game().explain("T,T", "6")["hit"]][:2]
        [('A', 'stand'), ('2', 'bust')]
        """
        from odds.analysis.explain import explain

        question = self._question(hand, upcard, after_split)
        return Working({action: explain(question, action) for action in question.evs})

    def evs(self, *, pairs: bool = True, before_deal: bool = False) -> EVs:
        """Each play's EV, by keys such as `("hard 16", "T")` and `("pair 8", "A")`.

        A count includes each cell's own cards, unless it was taken `before_deal`.

        >>> round(float(Game("infinite deck").evs()["hard 16", "T"]["stand"]), 4)
        -0.5404
        """
        table = ev_table(self._solver, pairs, not before_deal, self._progress)
        return EVs({(str(row), name(upcard)): evs for (row, upcard), evs in table.items()})

    def _question(self, hand: HandText, upcard: CardText, after_split: CardText | None) -> Question:
        split_card = None if after_split is None else read_card(after_split)
        return Question(self._solver, read_hand(hand), read_card(upcard), split_card)

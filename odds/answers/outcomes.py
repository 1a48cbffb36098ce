"""The chance of every net result of a round."""

from fractions import Fraction
from typing import TYPE_CHECKING

from odds.answers import options
from odds.answers.options import switch
from odds.answers.question import Picture, Question, question
from odds.answers.setup import FLOAT, RULES, SHOE
from odds.answers.views import shows
from odds.game.notation.numbers import show_amount
from odds.report.model import Amount, Bar, Block, Cell, Figure, Report, Table, ev, percent
from odds.support.documents import Document

if TYPE_CHECKING:
    from odds.analysis.outcomes import Outcomes

ESTIMATED = "rounds that resplit to three or more hands are estimated, keeping the mean exact"
RATES = {
    "win": "win",
    "push": "push",
    "lose": "lose",
    "blackjack": "deal you a blackjack",
    "bust": "bust a hand of yours",
}


def signed(amount: Fraction) -> str:
    return ("+" if amount > 0 else "") + show_amount(amount)


def _why_inexact(found: "Outcomes", why_the_mean: str) -> str:
    reasons = {
        ESTIMATED: found.estimated,
        why_the_mean: isinstance(found.ev, float),
        "a square root is rounded": True,
    }
    return "; ".join(reason for reason, holds in reasons.items() if holds)


@shows("Outcomes")
def outcomes_view(found: "Outcomes") -> Report:
    likeliest = max(found.net.values())
    nets: list[list[Cell]] = [
        [Amount(signed(net)), percent(p, 6), Bar(float(p / likeliest))]
        for net, p in found.net.items()
    ]
    rates = {rate: getattr(found, rate) for rate in RATES}
    spread = {"variance": found.variance, "standard_deviation": found.standard_deviation}
    blocks: list[Block] = [
        Table(["Net", "Chance", ""], nets),
        Table(["Rounds that", "Chance"], [[RATES[r], percent(p, 4)] for r, p in rates.items()]),
        (
            *("EV ", ev(found.ev, 6), ", variance ", Figure(found.variance)),
            *(", standard deviation ", Figure(found.standard_deviation), "."),
        ),
    ]
    data = {"net": found.net, "ev": found.ev, **spread, **rates, "estimated": found.estimated}
    rows: list[list[Cell]] = [[Figure(net), Figure(p)] for net, p in found.net.items()]
    sheet = Table(["net", "probability"], rows)
    reason = _why_inexact(found, "computed in floats")
    return Report("The result of one round, in bets", "", blocks, data, sheet, reason)


@question
class OutcomesQuestion(Question, name="outcomes", takes=RULES + SHOE + FLOAT):
    """The chance of every net result of a round, and the variance.

    Examples:
      odds outcomes --decks inf
      odds outcomes --strategy mimic --plot round.png
    """

    strategy: str | Document = options.strategy()
    exact_variance: bool = switch("Make the variance exact despite resplits (slow).")

    def answer(self) -> Report:
        setup, play = self.setup, self.setup.strategy(self.strategy)
        found = setup.game.outcomes(play, exact_variance=self.exact_variance)
        reason = _why_inexact(found, setup.why_inexact)
        return setup.about(outcomes_view(found), strategy=self.strategy, inexact=reason)

    def draw(self, report: Report, picture: Picture) -> None:
        scale = "log scale; resplits estimated" if report.data["estimated"] else "log scale"
        chances = {signed(net): p for net, p in report.data["net"].items()}
        picture("Net result", f"Chance ({scale})").bars({"": chances}, logarithmic=True)

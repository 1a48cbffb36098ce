"""What becomes of a bankroll."""

from typing import TYPE_CHECKING

from odds.answers import options
from odds.answers.options import option
from odds.answers.question import Picture, Question, question
from odds.answers.setup import RULES, SHOE
from odds.answers.views import shows
from odds.game.notation.numbers import show_amount, so_many
from odds.report.model import Figure, Report, Table, ev, percent
from odds.risk.staking import PROGRESSIONS, USUAL_TABLE_BETS, Staking
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.risk.bankroll import Risk

ASSUMPTIONS = (
    "Rounds are independent, each from a fresh shuffle. Doubles and splits are always affordable, "
    "so a last round can end in debt. Ruin is having less than one bet left."
)
NO_SYSTEM = (
    "No betting system changes the edge on each coin staked: it trades many small wins for a few "
    "large losses. A bet that the money cannot cover drops to the highest step that it can."
)
CERTAIN = "With no edge for the player and no point at which to stop, ruin is certain."
INEXACT = "dynamic programming in floats over a round's distribution, which `odds outcomes` gives"


def _figures(found: "Risk") -> list[tuple[str, str, Figure]]:
    """Each figure's key, its words, and its value."""
    chances = {
        "ruin": ("Chance of ruin", found.ruin),
        "goal": ("Chance of reaching the goal", found.goal),
        "ahead": ("Chance of finishing ahead", found.ahead),
    }
    rows = [(key, words, percent(p, 4)) for key, (words, p) in chances.items() if p is not None]
    if found.expected_result is not None and found.expected_rounds is not None:
        rows.append(("expected_result", "Expected result", ev(found.expected_result, 2)))
        for p, result in found.percentiles.items():
            rows.append((f"percentile_{p}", f"Result, {p}th percentile", ev(result, 2)))
        rows.append(("expected_rounds", "Expected rounds played", Figure(found.expected_rounds, 1)))
    return rows


def _title(staking: Staking) -> str:
    length = f"for {so_many(staking.rounds, 'round')}" if staking.rounds else "in the long run"
    goal = f", stopping at {show_amount(staking.goal)}" if staking.goal else ""
    money = f"A bankroll of {show_amount(staking.bankroll)} at a bet of {show_amount(staking.bet)}"
    return f"{money}, {length}{goal}"


@shows("Risk")
def risk_view(found: "Risk") -> Report:
    figures = _figures(found)
    table = Table(["Figure", "Value"], [[words, figure] for _, words, figure in figures])
    sheet = Table(["figure", "value"], [[key, figure] for key, _, figure in figures])
    return Report("The bankroll", "", [table, ASSUMPTIONS], vars(found), sheet, INEXACT)


@question
class RiskQuestion(Question, name="risk", takes=RULES + SHOE):
    """The chance of ruin, of a goal, and of finishing ahead.

    Examples:
      odds risk --bankroll 100 --bet 2 --rounds 1000
      odds risk --goal 150 --progression martingale --table-max 64
    """

    bankroll: str = option("The money to start with.", "X", "100")
    bet: str = option("The first bet.", "X", "2")
    rounds: int | None = option("How long to play. Default: the long run.")
    goal: str | None = option("Stop on reaching this bankroll.", "X")
    progression: str = option("The betting system.", default="flat", choices=tuple(PROGRESSIONS))
    table_max: str | None = option(f"The largest bet. [{USUAL_TABLE_BETS} times the first]", "X")
    strategy: str | Document = options.strategy()
    history: bool = False
    """Whether the data gives the bankroll, and the percentiles after various numbers of rounds."""

    def answer(self) -> Report:
        if self.writing.plot and not self.rounds:
            raise OddsError("--plot draws the bankroll over time: add --rounds.")
        staking = Staking.read(
            self.bankroll, self.bet, self.rounds, self.goal, self.progression, self.table_max
        )
        found = self.setup.game.risk(
            staking.bankroll,
            staking.bet,
            staking.rounds,
            goal=staking.goal,
            progression=staking.progression,
            table_max=staking.table_max,
            strategy=self.setup.strategy(self.strategy),
        )
        view = risk_view(found)
        blocks, data = list(view.blocks), dict(view.data)
        history = data.pop("history")
        if self.history or self.writing.plot:
            data |= {"bankroll": staking.bankroll, "history": history}
        if not staking.rounds and not staking.goal and found.ruin == 1:
            blocks.insert(0, CERTAIN)
        betting = "flat bets"
        if self.progression != "flat":
            betting = f"{staking.progression} up to {show_amount(staking.largest_bet)}"
            blocks.append(NO_SYSTEM)
        view = view._replace(title=_title(staking), blocks=blocks, data=data)
        return self.setup.about(view, betting, strategy=self.strategy, inexact=INEXACT)

    def draw(self, report: Report, picture: Picture) -> None:
        plot = picture("Rounds", "Bankroll (computed in floats)")
        plot.bands(report.data["bankroll"], report.data["history"])

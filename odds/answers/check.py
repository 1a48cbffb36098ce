"""Someone's own numbers against the exact ones."""

import re
from fractions import Fraction
from typing import TYPE_CHECKING

from odds.answers import options
from odds.answers.options import argument, option
from odds.answers.question import Question, question
from odds.answers.setup import FLOAT, NO_BLACKJACK, RULES, SHOE
from odds.answers.views import shows
from odds.game.notation.numbers import read_number
from odds.report.model import Amount, Block, Cell, Figure, Report, Table
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.check.verdict import Check, CheckedFigure

WORST = 6
ACTIONS = ("stand", "hit", "double", "split", "surrender", "best")


def _expected(figure: "CheckedFigure", form: str) -> Cell:
    """In the form of the user's own figure, and to one more place."""
    if figure.expected is None:
        return "no such play"
    decimals = re.search(r"[.,](\d+)", figure.yours)
    places = 1 if form == "counts" else min(len(decimals[1]) + 1, 12) if decimals else 4
    return Figure(figure.expected, places, percent=form == "percentages")


@shows("Check")
def check_view(check: "Check") -> Report:
    def row(figure: "CheckedFigure") -> list[Cell]:
        return [figure.upcard, figure.row, Amount(figure.yours), _expected(figure, check.form)]

    blocks: list[Block] = [check.explanation]
    against = "On average" if check.form == "counts" else "Exact"
    if not check.read:
        blocks.append(Table(["", "Yours", against], [row(each)[1:] for each in check.figures]))
    elif not check.agrees:
        worst = [each for each in check.figures if not each.agrees] or check.figures
        columns = ["Upcard", "Row", "Yours", against]
        blocks.append(
            Table(columns, list(map(row, worst[:WORST])), "Furthest from the game as stated")
        )
    lines: list[list[Cell]] = [
        [
            f.upcard,
            f.row,
            f.yours,
            None if f.expected is None else Figure(f.expected),
            "yes" if f.agrees else "no",
        ]
        for f in check.figures
    ]
    sheet = Table(["upcard", "row", "yours", "expected", "agrees"], lines)
    data = {key: value for key, value in vars(check).items() if value is not None or key == "fits"}
    title = f"The {'table' if check.read else 'record'} {'agrees' if check.agrees else 'differs'}"
    return Report(title, "", [*blocks, check.read] if check.read else blocks, data, sheet)


@question
class CheckQuestion(Question, name="check", takes=RULES + SHOE + FLOAT):
    """Check your own table, or your luck, against the exact figures.

    FILE holds the dealer's final totals by upcard or, with --action, EVs by hand and upcard.
    Where they differ, it looks for the rules or the slip that would explain them. The exit
    status is 0 if they agree, 1 if they differ and 2 for bad input.

    Examples:
      odds check my-dealer.csv
      odds check my-evs.xlsx --action hit --decks inf
      odds check --net -30 --rounds 200
      odds check --wins 430 --pushes 85 --losses 485
    """

    table: Document | None = argument("[FILE]", None, one_word=True, is_file=lambda text: True)
    action: str | None = option("The play whose EVs the table holds.", choices=ACTIONS)
    no_blackjack: bool = options.no_blackjack()
    rounds: int | None = option("Rounds played, or simulated for each upcard or each EV.")
    net: str | None = option("What they won, in flat bets: -30 is a loss of 30.", "X")
    bet: str | None = option("The flat bet, where --net is in money.", "AMOUNT")
    wins: int | None = option("Rounds won.")
    pushes: int | None = option("Rounds pushed.")
    losses: int | None = option("Rounds lost.")
    strategy: str | Document | None = options.strategy(None, f"{options.STRATEGIES} [optimal]")

    def _in_bets(self) -> Fraction | str | None:
        if self.bet is None:
            return self.net
        if self.net is None:
            raise OddsError("--bet turns money into bets: add --net.")
        if (bet := read_number(self.bet, "--bet")) <= 0:
            raise OddsError("--bet must be more than 0.")
        return read_number(self.net, "--net") / bet

    def answer(self) -> Report:
        setup = self.setup
        names = ("action", "no_blackjack", "rounds", "wins", "pushes", "losses")
        play = None if self.strategy is None else setup.strategy(self.strategy)
        given = {name: vars(self)[name] for name in names}
        check = setup.game.check(self.table, net=self._in_bets(), strategy=play, **given)
        if self.table:
            return setup.about(check_view(check), NO_BLACKJACK if self.no_blackjack else "")
        inexact = "a session's chances are worked out in floats"
        return setup.about(check_view(check), strategy=self.strategy or "optimal", inexact=inexact)

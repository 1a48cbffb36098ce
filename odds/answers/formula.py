"""Closed formulas in the number of decks or the density of tens.

Examples:
  odds formula dealer --upcard 9
  odds formula hand T,2 vs 4
  odds formula insurance --in ten-density
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from odds.answers import options
from odds.answers.options import REQUIRED, argument, option
from odds.answers.question import Question, question
from odds.answers.setup import (
    ALL_RULES,
    NO_BLACKJACK,
    RULES,
    spoken_up,
)
from odds.answers.views import shows
from odds.game.cards import ACE, spoken
from odds.game.declarations import DEALERS_RULES
from odds.game.notation.hands import read_hand, read_upcard, split_question
from odds.report.model import Block, Cell, Figure, Math, Report, Table, ev
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.symbolic.formulas import Change, Formulas

MAX_SHOWN = 800
"""A longer formula explains nothing on a page."""
VARIABLES = {"decks": "d decks", "ten-density": "infinite deck, tens have probability p"}


def _math(expression: Any) -> Math:
    from sympy import latex

    return Math(str(expression).replace("**", "^").replace("*", " "), latex(expression))


def _fraction(rational: Any) -> Fraction:
    return Fraction(int(rational.p), int(rational.q))


def _point(change: "Change") -> Fraction | float:
    return _fraction(change.at) if change.at.is_Rational else float(change.at.evalf(20))


def _formulas(found: "Formulas") -> Iterator[Block]:
    for key, expression in found.formulas.items():
        if len(str(expression)) > MAX_SHOWN:
            yield f"{key}: the formula is too large to help. JSON and CSV hold it."
        else:
            yield (f"{key} = ", _math(expression))
    if found.limits:
        rows: list[list[Cell]] = [
            [key, ev(_fraction(limit), 6), ev(_fraction(found.corrections[key]), 6)]
            for key, limit in found.limits.items()
        ]
        yield Table(["", "Limit", "Correction"], rows, "For many decks: limit + correction / d")


def _change(change: "Change", variable: str) -> Block:
    said = f"The best play turns from {change.below} to {change.play} at "
    if variable == "decks":
        return f"{said}{change.at} decks."
    if change.at.is_Rational:
        return (f"{said}p = ", Figure(_point(change), fraction=True), ".")
    return (f"{said}p = ", Figure(_point(change), 9), ", a root of ", _math(change.polynomial), ".")


def _data(found: "Formulas", variable: str) -> dict[str, Any]:
    def place(change: "Change") -> dict[str, Any]:
        return (
            {"decks": int(change.at)}
            if variable == "decks"
            else {"p": _point(change), "root": str(change.at)}
        )

    return {
        "variable": str(found.variable),
        "formulas": {key: str(expression) for key, expression in found.formulas.items()},
        "limits": {key: _fraction(value) for key, value in found.limits.items()},
        "corrections": {key: _fraction(value) for key, value in found.corrections.items()},
        "changes": [
            place(each) | {"below": each.below, "from": each.play} for each in found.changes
        ],
    }


@shows("Formulas")
def formulas_view(found: "Formulas") -> Report:
    variable = "decks" if str(found.variable) == "d" else "ten-density"
    data = _data(found, variable)
    parts = ("limits", "corrections") if found.limits else ()
    rows: list[list[Cell]] = [
        [key, Math(text, ""), *(Figure(data[part][key]) for part in parts)]
        for key, text in data["formulas"].items()
    ]
    sheet = Table(["name", "formula", "limit", "correction"][: len(rows[0])], rows)
    blocks = [*_formulas(found), *(_change(change, variable) for change in found.changes)]
    return Report(
        "Formulas", VARIABLES[variable], blocks, data, sheet, "a rounded algebraic number"
    )


@question
class FormulaQuestion(Question, takes=RULES):
    """What every question about formulas takes."""

    variable: str = option("d or p.", default="decks", choices=tuple(VARIABLES), flag="--in")

    def _report(
        self, title: str, found: "Formulas", given: Sequence[str], notes: Sequence[Block] = ()
    ) -> Report:
        view = formulas_view(found)
        return view._replace(
            title=title,
            context="; ".join(filter(None, [view.context, *given])),
            blocks=[*view.blocks, *notes],
            data={"rules": self.setup.rules.settings(), **view.data},
        )


@question
class DealerFormulas(FormulaQuestion, name="formula dealer", rules=DEALERS_RULES):
    """The chance of each final dealer total.

    Examples:
      odds formula dealer --upcard T --format latex
    """

    upcard: str = option("The dealer's card.", "CARD", REQUIRED)
    no_blackjack: bool = options.no_blackjack()

    def answer(self) -> Report:
        card = read_upcard(self.upcard)
        found = self.setup.game.dealer_formulas(
            self.upcard, self.variable, no_blackjack=self.no_blackjack
        )
        given = [self.setup.context(), NO_BLACKJACK if self.no_blackjack else "unconditional"]
        return self._report(f"How the dealer finishes with {spoken_up(card)} up", found, given)


@question
class HandFormulas(FormulaQuestion, name="formula hand"):
    """Each play's EV, and where the best play changes.

    Examples:
      odds formula hand T,6 vs T --in ten-density
    """

    hand: str = argument("HAND vs UPCARD")

    def answer(self) -> Report:
        game, rules, in_decks = self.setup.game, self.setup.rules, self.variable == "decks"
        if not in_decks and "decks" in self.setup.changes and rules.decks:
            raise OddsError("--in ten-density is about an infinite deck: leave --decks out.")
        hand, upcard = split_question(self.hand)
        found = game.hand_formulas(hand, upcard, self.variable)
        title = f"The EVs of {read_hand(hand)} against {spoken_up(read_upcard(upcard))}"
        usual_tens = Fraction(game.shoe.counts[-1], game.shoe.size)
        best_at = f"d = {rules.decks or 'infinity'}" if in_decks else f"p = {usual_tens}"
        notes: list[Block] = [] if found.changes else ["The best play is the same throughout."]
        notes.append(
            f"In the formulas, later draws follow the play that is best at {best_at}. "
            "Changes of play allow for the best later play at each point."
        )
        peek = NO_BLACKJACK if game.advise(hand, upcard).after_peek else ""
        return self._report(title, found, [rules.title({*ALL_RULES} - {"decks"}), peek], notes)


@question
class InsuranceFormulas(FormulaQuestion, name="formula insurance", rules=(), takes=()):
    """The EV of insurance, and where it breaks even.

    Examples:
      odds formula insurance
    """

    def answer(self) -> Report:
        found = self.setup.game.insurance_formulas(self.variable)
        return self._report("The EV of the insurance bet", found, [f"only {spoken(ACE)} seen"])

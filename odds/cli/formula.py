"""`odds formula`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import click

from odds.answers.setup import NO_BLACKJACK
from odds.cards import ACE, spoken
from odds.cli import options
from odds.cli.options import RULES, choice
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options
from odds.errors import OddsError
from odds.game.rules import Rules
from odds.notation.hands import read_card, read_hand, split_question
from odds.report.model import Block, Cell, Figure, Math, Report, Table, ev

if TYPE_CHECKING:
    from odds.symbolic.formulas import Change, Formulas

MAX_SHOWN = 800
"""A longer formula explains nothing on a page."""
VARIABLES = {"decks": "d decks", "ten-density": "infinite deck, tens have probability p"}
in_option = click.option(
    "--in",
    "variable",
    type=choice(*VARIABLES),
    default="decks",
    help="The variable: d or p. [decks]",
)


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


def _report(
    title: str,
    found: "Formulas",
    variable: str,
    rules: Rules,
    given: Sequence[str],
    notes: Sequence[Block] = (),
) -> Report:
    data = {"rules": rules.settings(), **_data(found, variable)}
    rows: list[list[Cell]] = [
        [
            key,
            Math(text, ""),
            *(Figure(data[part][key]) for part in ("limits", "corrections") if found.limits),
        ]
        for key, text in data["formulas"].items()
    ]
    sheet = Table(["name", "formula", "limit", "correction"][: len(rows[0])], rows)
    blocks = [*_formulas(found), *(_change(change, variable) for change in found.changes), *notes]
    context = "; ".join(filter(None, [VARIABLES[variable], *given]))
    return Report(title, context, blocks, data, sheet, "a rounded algebraic number")


@click.group()
def formula() -> None:
    """Closed formulas in the number of decks or the density of tens.

    \b
    Examples:
      odds formula dealer --upcard 9
      odds formula hand T,2 vs 4
      odds formula insurance --in ten-density
    """


@formula.command()
@click.option("--upcard", required=True, metavar="CARD", help="The dealer's card.")
@options.no_blackjack
@in_option
@game_options(rules=("h17",))
@output_options
def dealer(upcard: str, no_blackjack: bool, variable: str, setup: Setup, out: Output) -> None:
    """The chance of each final dealer total.

    \b
    Examples:
      odds formula dealer --upcard T --format latex
    """
    card = read_card(upcard)
    found = setup.game.dealer_formulas(card, variable, no_blackjack=no_blackjack)
    given = [setup.context(), NO_BLACKJACK if no_blackjack else "unconditional"]
    out.send(
        _report(
            f"How the dealer finishes with {spoken(card)} up", found, variable, setup.rules, given
        )
    )


@formula.command()
@click.argument("question", nargs=-1, metavar="HAND vs UPCARD")
@in_option
@game_options()
@output_options
def hand(question: tuple[str, ...], variable: str, setup: Setup, out: Output) -> None:
    """Each play's EV, and where the best play changes.

    \b
    Examples:
      odds formula hand T,6 vs T --in ten-density
    """
    if variable != "decks" and "decks" in setup.changes and setup.rules.decks:
        raise OddsError("--in ten-density is about an infinite deck: leave --decks out.")
    hand_text, upcard_text = split_question(" ".join(question))
    held, upcard, rules = read_hand(hand_text), read_card(upcard_text), setup.rules
    found = setup.game.hand_formulas(hand_text, upcard, variable)
    best_at = f"d = {rules.decks or 'infinity'}" if variable == "decks" else "p = 4/13"
    notes: list[Block] = [] if found.changes else ["The best play is the same throughout."]
    notes.append(
        f"In the formulas, later draws follow the play that is best at {best_at}. "
        "Changes of play allow for the best later play at each point."
    )
    peek = NO_BLACKJACK if setup.game.advise(hand_text, upcard).after_peek else ""
    given = [rules.shorthand(RULES.keys() - {"decks"}), peek]
    out.send(
        _report(f"The EVs of {held} against {spoken(upcard)}", found, variable, rules, given, notes)
    )


@formula.command()
@in_option
@output_options
def insurance(variable: str, out: Output) -> None:
    """The EV of insurance, and where it breaks even.

    \b
    Examples:
      odds formula insurance
    """
    from odds.api import Game

    found = Game().insurance_formulas(variable)
    out.send(
        _report(
            "The EV of the insurance bet", found, variable, Rules(), [f"only {spoken(ACE)} seen"]
        )
    )

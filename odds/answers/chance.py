"""The chance of anything in a round."""

from collections.abc import Iterator, Mapping
from math import inf, log10
from shlex import quote
from typing import TYPE_CHECKING, Any

from odds.answers import options
from odds.answers.options import argument, option
from odds.answers.question import Picture, Question, question
from odds.answers.setup import require_strategy
from odds.answers.views import shows
from odds.chance.expression import GRAMMAR, possible
from odds.chance.facts import DEAL, FACTS, HAND, NEED_PLAY, Fact, facts_under, in_order
from odds.game.cards import Number
from odds.game.notation.numbers import so_many
from odds.game.rulebook import rulebook
from odds.report.model import Bar, Block, Cell, Figure, Report, Table, percent
from odds.support.documents import Document
from odds.support.errors import OddsError, flag_for, listed

if TYPE_CHECKING:
    from odds.chance.query import Chance

COMMON: dict[str, dict[str, Any]] = {
    "Will the dealer bust?": {"event": "dealer_bust"},
    "Which upcards bust most?": {"event": "dealer_bust", "by": "upcard"},
    "Will I get a blackjack?": {"event": "blackjack"},
    "Will we both have blackjack?": {"event": "blackjack and dealer_blackjack"},
    "How often do I win a round?": {"event": "win"},
    "Do I win more than I lose?": {"event": "win", "given": "not push"},
    "How often does my 20 lose?": {"event": "lose", "given": "total == 20"},
    "How often do I bust?": {"event": "bust"},
    "What is my first card worth?": {"mean": "net", "by": "first"},
    "How long is a dealer's hand?": {"by": "dealer_cards"},
    "Will I lose ten in a row?": {"event": "lose", "streak": 10, "rounds": 200},
    "Ten blackjacks in 100 rounds?": {"event": "blackjack", "at_least": 10, "rounds": 100},
}
COUNTS = {
    "round": "This counts rounds.",
    "hand": "This counts hands: each hand of a split is one.",
}
ESTIMATED = "rounds that resplit to three or more hands are estimated"
LONG_RUN = "a long run of rounds is worked in floats"
NO_BUST = "A dealer's 22 pushes under these rules, and is not counted as a bust."
RUN_DIGITS = 35
"""The fraction for a run of rounds is left to JSON and CSV if it would not fit on a line."""


def _command(asked: Mapping[str, Any]) -> str:
    words = ["odds chance"]
    for key, value in asked.items():
        if key != "event":
            words.append(flag_for(key))
        words.append(quote(str(value)).replace("'", '"'))
    return " ".join(words)


def listed_facts(known: Mapping[str, Fact]) -> list[dict[str, Any]]:
    return [
        {"name": name, "words": fact.words, "denial": fact.denial, "kind": fact.kind}
        | {"of_a_hand": name in HAND, "values": [*map(fact.show, fact.values)]}
        for name, fact in known.items()
    ]


def _percent(chance: Number) -> Figure:
    """With places enough for two figures that are not nought, if 14 are enough."""
    nearest = min(chance, 1 - chance)
    return percent(chance, next((n for n in range(4, 15) if nearest >= 10 ** -(n + 1)), 4))


def _one_in(chance: Number) -> Figure | None:
    return Figure(1 / chance, 2 if chance > 0.01 else 0) if chance > 1e-30 else None


def _said(start: str, figure: Figure, digits: float = inf) -> Iterator[Block]:
    """A sentence that ends in a figure, and then its fraction if that has so few digits below."""
    value = figure.value
    often = _one_in(value) if figure.percent and value < 1 else None
    yield (start, figure, ", or 1 in ", often, ".") if often else (start, figure, ".")
    if not isinstance(value, float) and 0 < log10(value.denominator) <= digits:
        yield ("Exactly: ", Figure(value, fraction=True))


def _sentences(found: "Chance") -> Iterator[Block]:
    words, trials = found.words, found.trials or {}
    if found.chance is not None:
        yield from _said("The chance is ", _percent(found.chance))
    if found.mean is not None:
        yield from _said("The mean is ", Figure(found.mean, 6))
    within = f"In {so_many(trials.get('rounds', 0), f'independent {found.per}')}"
    if "given" in words:
        within += " that meet the condition"
    if found.streak is not None:
        start = f"{within}, the chance of that {trials['streak']:,} or more times running is "
        yield from _said(start, _percent(found.streak), RUN_DIGITS)
    if found.at_least is not None:
        start = f"{within}, the chance of that at least {so_many(trials['at_least'], 'time')} is "
        yield from _said(start, _percent(found.at_least), RUN_DIGITS)


def _drawn(by: Mapping[str, Mapping[str, Number]]) -> str:
    """The figure that a table is about."""
    return next(name for name in ("chance", "mean", "share") if name in next(iter(by.values())))


def _table(found: "Chance", by: Mapping[str, Mapping[str, Number]]) -> Table:
    drawn = _drawn(by)
    longest, rows = max(own[drawn] for own in by.values()), list[list[Cell]]()
    for key, own in by.items():
        row: list[Cell] = [*key.split(",")]
        row += [Figure(x, 6) if name == "mean" else _percent(x) for name, x in own.items()]
        if drawn != "mean":
            row += [_one_in(own[drawn]), Bar(float(own[drawn] / (longest or 1)))]
        rows.append(row)
    headings = {"share": f"Share of {found.per}s", "chance": "Chance", "mean": "Mean"}
    columns = [*found.facts, *(headings[name] for name in own)]
    if drawn != "mean":
        columns += ["1 in", ""]
    return Table([column.replace("_", " ").capitalize() for column in columns], rows)


def _sheet(found: "Chance", overall: Mapping[str, Number]) -> Table:
    if not found.by:
        return Table([*overall], [[*map(Figure, overall.values())]])
    rows: list[list[Cell]] = [
        [*key.split(","), *map(Figure, own.values())] for key, own in found.by.items()
    ]
    return Table([*found.facts, *next(iter(found.by.values()))], rows)


def _title(found: "Chance") -> str:
    words = found.words
    by = " and ".join(
        f"whether {fact.words}" if fact.denial else fact.words
        for fact in map(FACTS.__getitem__, found.facts)
    )
    asked = [f"the chance that {words['event']}"] if "event" in words else []
    asked += [f"the mean of {words['mean']}"] if "mean" in words else []
    parts = [", and ".join(asked), f"given that {words['given']}" if "given" in words else ""]
    if asked:
        parts.append(by and f"by {by}")
    else:
        parts[0] = f"{found.per}s by {by}"
    title = ", ".join(filter(None, parts))
    return title[0].upper() + title[1:]


def _why_inexact(found: "Chance", otherwise: str) -> str:
    reasons = {
        ESTIMATED: found.estimated,
        LONG_RUN: bool(found.trials),
        otherwise: not found.estimated and (not found.trials or isinstance(found.chance, float)),
    }
    return "; ".join(reason for reason, holds in reasons.items() if holds)


@shows("Chance")
def chance_view(found: "Chance") -> Report:
    figures = {name: getattr(found, name) for name in ("chance", "mean", "streak", "at_least")}
    overall = {name: figure for name, figure in figures.items() if figure is not None}
    table = [_table(found, found.by)] if found.by else []
    blocks = [*_sentences(found), *table, COUNTS[found.per]]
    data = {"question": (title := _title(found)), "per": found.per, **overall}
    data |= {"facts": found.facts, "by": found.by} if found.by else {}
    data |= {"estimated": found.estimated}
    return Report(title, "", blocks, data, _sheet(found, overall), _why_inexact(found, "floats"))


@question
class ChanceQuestion(Question, name="chance"):
    """The chance of anything in a round, or over many rounds.

    With no question, it lists the facts that one can name.

    Examples:
      odds chance dealer_bust --by upcard
      odds chance lose --given "total == 20"
      odds chance --mean net --by first
      odds chance lose --streak 10 --rounds 200
    """

    event: str | None = argument("[EVENT]", None)
    given: str | None = option("Count only what meets this condition.", "EVENT")
    mean: str | None = option("The mean of a number, such as net.", "EXPRESSION")
    by: str | None = option("A table by one fact, or two.", "FACT[,FACT]")
    per: str | None = option(
        "What to count. Default: rounds, unless a fact is of one hand.", choices=("round", "hand")
    )
    streak: int | None = option("The chance of a run of this many or more.")
    at_least: int | None = option("The chance of the event this many times or more.")
    rounds: int | None = option("The rounds for --streak or --at-least.")
    strategy: str | Document = options.strategy()

    def answer(self) -> Report:
        setup, strategy = self.setup, require_strategy(self.strategy)
        names = ("event", "given", "mean", "by", "per", "streak", "at_least", "rounds")
        asked = {name: value for name in names if (value := getattr(self, name)) is not None}
        if self.writing.plot and not self.by:
            raise OddsError("--plot draws a table: add --by.")
        if not asked:
            return self._menu()
        play = setup.strategy(strategy) if isinstance(strategy, Document) else strategy
        found = setup.game.chance(**asked, strategy=play)
        view, played = chance_view(found), found.per == "hand" or NEED_PLAY & found.asked
        if "dealer_bust" in found.asked and setup.rules.dealer_22 == "push":
            view = view._replace(blocks=[*view.blocks, NO_BUST])
        one_of_two = setup.rules.switch and DEAL.keys() & found.asked
        return setup.about(
            view,
            "counted before the deal" if setup.count else "",
            "one of the two hands, as dealt" if one_of_two else "",
            strategy=strategy if played else None,
            inexact=_why_inexact(found, setup.why_inexact),
        )

    def _menu(self) -> Report:
        known = facts_under(rulebook(self.setup.rules).dealer)
        rows: list[list[Cell]] = [[name, f.words, possible(f)] for name, f in known.items()]
        facts = Table(["Fact", "Meaning", "Values"], rows)
        common = Table(
            ["Question", "Command"], [[words, _command(each)] for words, each in COMMON.items()]
        )
        data = {
            "facts": listed_facts(known),
            "questions": [
                {"words": words, "command": _command(each), "options": each}
                for words, each in COMMON.items()
            ],
        }
        hands = f"A question that names {listed(HAND)} counts each hand of a split as one."
        how = f"To make an event, {GRAMMAR}. T is 10 and A is 11. {hands}"
        return self.setup.report("What you can ask", [common, facts, how], data, facts)

    def draw(self, report: Report, picture: Picture) -> None:
        by, columns = report.data["by"], report.sheet.columns
        drawn = _drawn(by)
        figures, label = {key: own[drawn] for key, own in by.items()}, drawn.capitalize()
        if columns[1] in FACTS:
            picture(columns[1], columns[0]).grid(figures, label, drawn != "mean", in_order)
        else:
            picture(columns[0], label).bars({"": figures}, percent=drawn != "mean")

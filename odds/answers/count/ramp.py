"""The advantage at each count, and what a spread wins."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from odds.answers import options
from odds.answers.count.indices import index_data
from odds.answers.count.table import INEXACT, STRATEGIES, TableQuestion, assumptions, context
from odds.answers.options import REQUIRED, option
from odds.answers.question import Picture, question
from odds.answers.views import shows
from odds.counting.goals import MAX_BANKROLL, read_positive
from odds.game.notation.numbers import show_amount
from odds.report.model import Amount, Block, Cell, Figure, Paragraph, Report, Table, ev, percent
from odds.support.documents import Document

if TYPE_CHECKING:
    from odds.counting.ramp import Ramp

SHOWN_ABOVE = 1e-3
"""Counts rarer than this are left out of the table, though not out of the sums."""
USUAL_BANKROLL = 100
"""In top bets."""
NEAR_KELLY = 0.05
Keyed = tuple[str, str, Figure | None]
"""A figure's key, its words and its value."""


def usual_counts(found: "Ramp") -> list[int]:
    return [count for count, at in found.counts.items() if at.frequency > SHOWN_ABOVE]


def _kelly_bets(found: "Ramp", bankroll: Fraction) -> dict[int, float]:
    return {
        count: found.kelly_bet(at.advantage, float(bankroll), at.variance_among(found.hands))
        for count, at in found.counts.items()
    }


def summary(found: "Ramp", bankroll: Fraction) -> Iterator[Keyed]:
    yield "win_rate", "Win per round", ev(found.win_rate, 5)
    yield "standard_deviation", "Standard deviation per round", Figure(found.standard_deviation, 3)
    if sits_out := found.share_played < 1 - 1e-6:
        yield "share_played", "Rounds played", percent(found.share_played, 1)
    words = "Average bet on all hands" if found.hands > 1 else "Average bet"
    words += ", when playing" if sits_out else ""
    yield "average_bet_played", words, Figure(found.average_bet_played, 2)
    yield "n0", "N0, in rounds", Figure(found.n0, 0) if found.n0 else None
    yield "score", "SCORE", Figure(found.score, 2) if found.score else None
    yield "risk_of_ruin", "Risk of ruin", percent(found.risk_of_ruin(float(bankroll)))


def kelly_words(found: "Ramp", bankroll: Fraction) -> Paragraph:
    """How the bets stand to the multiple of them that makes the bankroll grow fastest."""
    if not (scale := found.kelly_scale(float(bankroll))):
        return ("These bets lose, so no bankroll is large enough for them.",)
    verdict = "about right"
    if abs(1 / scale - 1) > NEAR_KELLY:
        verdict = "overbetting" if scale < 1 else "on the safe side"
    return (
        "For this bankroll the spread is ",
        Figure(1 / scale, 2),
        f" times its Kelly size, which is {verdict}. It is the Kelly size for a bankroll of ",
        Figure(float(bankroll) / scale, 0),
        ".",
    )


def ramp_data(found: "Ramp", bankroll: Fraction) -> dict[str, Any]:
    kelly, scale = _kelly_bets(found, bankroll), found.kelly_scale(float(bankroll))
    conditions = found.conditions
    return {key: figure and figure.value for key, _, figure in summary(found, bankroll)} | {
        "average_bet": found.average_bet,
        "share_played": found.share_played,
        "kelly_scale": scale,
        "times_kelly": 1 / scale if scale else None,
        "bankroll": bankroll,
        "flat_bet_ev": found.flat_bet_ev,
        "round_variance": found.round_variance,
        "covariance": found.round_covariance,
        "fewest_cards": found.fewest_cards,
        "system": conditions.system.name,
        "count_name": conditions.system.count_name,
        "spread": str(found.spread),
        "insurance": conditions.insures or bool(conditions.indices.insurance),
        "index_plays": index_data(conditions.indices),
        "counts": {n: vars(at) | {"kelly_bet": kelly[n]} for n, at in found.counts.items()},
    }


def by_count(found: "Ramp", bankroll: Fraction) -> tuple[Table, Table]:
    """The usual counts to read, and all of them as a sheet."""
    kelly, count_name = _kelly_bets(found, bankroll), found.conditions.system.count_name
    rows: dict[int, list[Cell]] = {
        count: [
            Amount(f"{count:+}"),
            percent(at.frequency),
            percent(at.advantage, signed=True),
            Amount(show_amount(at.bet)),
            Figure(kelly[count], 1),
            Figure(at.variance, 3),
        ]
        for count, at in found.counts.items()
    }
    words = [count_name.capitalize(), "Frequency", "Advantage", "Bet", "Kelly bet", "Variance"]
    keys = [each.lower().replace(" ", "_") for each in words]
    return Table(words, [rows[n] for n in usual_counts(found)]), Table(keys, list(rows.values()))


def _below_the_spread(found: "Ramp") -> Iterator[str]:
    first, bet = found.spread.counts[0], found.spread.bets[0]
    lower = sum(at.played for count, at in found.counts.items() if count < first)
    if lower > SHOWN_ABOVE and found.spread.counts[1:]:
        yield (
            f"The first bet, {show_amount(bet)}, is also made at every count below {first:+}, "
            f"in {lower:.0%} of the rounds. For another, start the spread lower, as in "
            f"{first - 1}:0 to sit those out."
        )


@shows("Ramp")
def ramp_view(found: "Ramp", bankroll: Fraction | None = None) -> Report:
    bankroll = bankroll or USUAL_BANKROLL * max(found.spread.bets)
    table, sheet = by_count(found, bankroll)
    figures: list[list[Cell]] = [[words, it or "none"] for _, words, it in summary(found, bankroll)]
    flat = percent(found.flat_bet_ev, 3, signed=True)
    blocks: list[Block] = [
        table,
        *_below_the_spread(found),
        Table([f"With a bankroll of {show_amount(bankroll)}", "Value"], figures),
        (*kelly_words(found, bankroll), " A flat bet with the same play has an EV of ", flat, "."),
        " ".join(assumptions(found)),
    ]
    data = ramp_data(found, bankroll)
    return Report("Betting by the count", context(found.conditions), blocks, data, sheet, INEXACT)


@question
class RampQuestion(TableQuestion, name="count ramp"):
    """The advantage at each count, and what a spread wins.

    Counts are floored true counts, or running counts for KO, REKO and Red 7. The strategy optimal
    plays as is best for each count; basic keeps to the full shoe's chart but for the indices.

    Examples:
      odds count ramp --spread 1:1,2:4,3:8 --penetration 75% --indices i18
      odds count ramp --decks 1 --spread -9:0,1:10,3:40 --bankroll 5000
    """

    spread: str = option(
        "The bet from each count up, and the first bet below them all. 0 sits out.",
        "COUNT:BET,...",
        REQUIRED,
    )
    bankroll: str | None = option(f"For Kelly bets and ruin. [{USUAL_BANKROLL} top bets]", "X")
    strategy: str | Document | None = options.strategy(
        None, f"{STRATEGIES} [optimal, or basic with --indices]"
    )

    @property
    def play(self) -> str | Document:
        return self.strategy or ("optimal" if self.indices is None else "basic")

    def answer(self) -> Report:
        given = self.bankroll
        bankroll = None if given is None else read_positive(given, "The bankroll", MAX_BANKROLL)
        return self.about(ramp_view(self.setup.game.ramp(self.spread, **self.table), bankroll))

    def draw(self, report: Report, picture: Picture) -> None:
        counts = report.data["counts"].items()
        advantages = {n: at["advantage"] for n, at in counts if at["frequency"] > SHOWN_ABOVE}
        count = f"{report.data['count_name'].capitalize()}, floored"
        plot = picture(count, "Advantage (estimated)", "The player's advantage by count")
        plot.lines({"": advantages}, 0, percent=True)

"""A counter's plan: the best bets, and what the trip is worth."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from odds.answers.count.ramp import Keyed, by_count, kelly_words, ramp_data, summary
from odds.answers.count.table import INEXACT, TableQuestion, assumptions, context
from odds.answers.options import REQUIRED, option
from odds.answers.question import Picture, question
from odds.answers.views import shows
from odds.counting.goals import USUAL_HOURS, USUAL_ROUNDS_PER_HOUR
from odds.game.notation.numbers import show_amount, so_many
from odds.report.model import Amount, Block, Cell, Figure, Paragraph, Report, Table, ev, percent

if TYPE_CHECKING:
    from odds.counting.plan import Plan

OVERBET = 1.25
"""Bets this many times the size asked for earn a warning."""
WAYS_OUT = "Try a wider spread, deeper penetration, better rules, --indices, or --enter-at."
RUIN = "Ruin is the chance of ever losing the bankroll if you never resize the bets."


def _span(low: int | None, above: int | None) -> str:
    if low is None:
        return "any" if above is None else f"{above - 1:+} or less"
    if above is None:
        return f"{low:+} or more"
    return f"{low:+}" if above == low + 1 else f"{low:+} to {above - 1:+}"


def _bets(plan: "Plan") -> Table:
    ramp, spread = plan.ramp, plan.spread
    rows: list[list[Cell]] = []
    for step, span in enumerate(pairwise([None, *spread.counts[1:], None])):
        own = [at for count, at in ramp.counts.items() if spread.step(count) == step]
        weights = [at.played if spread.bets[step] else at.frequency for at in own]
        won = sum(at.advantage * weight for at, weight in zip(own, weights, strict=True))
        bet = Amount(show_amount(spread.bets[step])) if spread.bets[step] else Amount("watch")
        advantage = percent(won / often, signed=True) if (often := sum(weights)) else None
        rows.append([_span(*span), bet, percent(float(often)), advantage])
    bets = "Bet" if ramp.hands == 1 else "Bet on each hand"
    return Table(
        [ramp.conditions.system.count_name.capitalize(), bets, "Rounds", "Advantage"], rows
    )


def _verdict(plan: "Plan") -> Iterator[Paragraph]:
    goals, needed = plan.goals, plan.bankroll_needed
    if goals.kelly is goals.ruin is None:
        if not plan.beats_the_game:
            yield ("These bets do not beat the game.",)
        return
    limits = f"bets from {show_amount(goals.min_bet)} to {show_amount(goals.max_bet)}"
    if not plan.beats_the_game and needed is None:
        yield (f"This game cannot be beaten with {limits}. Those below lose least. {WAYS_OUT}",)
    elif needed is not None and goals.ruin is not None:
        yield (
            f"No {limits} keep the risk of ruin within {show_amount(100 * goals.ruin)}% on this "
            "bankroll. Those below are the safest; they need a bankroll of ",
            Figure(needed, 0),
            ".",
        )
    elif needed is not None:
        yield (
            f"This game cannot be beaten with this bankroll and {limits}: the bets that it can "
            "afford do not make up for the minimum bets. The best spread needs a bankroll of ",
            Figure(needed, 0),
            ".",
        )
    elif goals.kelly and plan.ramp.kelly_scale(float(goals.bankroll * goals.kelly)) < 1 / OVERBET:
        yield (
            "The minimum bets at low counts eat much of the win, so the risk of ruin is higher "
            "than Kelly bets alone would bring. --ruin sizes the bets by that risk instead.",
        )


def _figures(plan: "Plan") -> Iterator[Keyed]:
    yield "win_per_hour", "Win per hour", ev(plan.win_per_hour, 2)
    deviation = Figure(plan.standard_deviation_per_hour, 2)
    yield "standard_deviation_per_hour", "Standard deviation per hour", deviation
    for key, words, figure in summary(plan.ramp, plan.goals.bankroll):
        if key not in ("win_rate", "standard_deviation"):
            yield key, words, figure
        if key == "n0":
            hours = plan.n0 and plan.n0 / float(plan.goals.rounds_per_hour)
            yield "n0_hours", "N0, in hours", Figure(hours, 0) if hours else None


def _trip(plan: "Plan") -> Table:
    trip = plan.trip
    rows: list[list[Cell]] = [
        ["Chance of being ahead", percent(trip.ahead)],
        ["Chance of being broke", percent(trip.broke)],
    ]
    rows += [[f"Result, {p}th percentile", ev(it, 0)] for p, it in trip.percentiles.items()]
    return Table([f"After {so_many(plan.goals.hours, 'hour')}", "Value"], rows)


def _sizing(plan: "Plan") -> str:
    goals = plan.goals
    pace = f"{so_many(goals.rounds_per_hour, 'round')} an hour"
    if goals.kelly is goals.ruin is None:
        return f"The bets are your own, at {pace}."
    aim = "full Kelly" if goals.kelly == 1 else f"{show_amount(goals.kelly or 0)} of Kelly"
    if goals.ruin is not None:
        aim = f"a risk of ruin of at most {show_amount(100 * goals.ruin)}%"
    return (
        f"Bets are sized for {aim}, from {show_amount(goals.min_bet)} to "
        f"{show_amount(goals.max_bet)} in chips of {show_amount(goals.chip)}, at {pace}."
    )


@shows("Plan")
def plan_view(plan: "Plan") -> Report:
    ramp, goals, figures = plan.ramp, plan.goals, list(_figures(plan))
    heading = [f"With a bankroll of {show_amount(goals.bankroll)}", "Value"]
    verdict = list(_verdict(plan))
    blocks: list[Block] = [
        *verdict,
        _bets(plan),
        Table(heading, [[words, figure or "none"] for _, words, figure in figures]),
        _trip(plan),
        *([kelly_words(ramp, goals.bankroll)] if plan.beats_the_game and not goals.kelly else []),
        " ".join([_sizing(plan), *assumptions(ramp), RUIN]),
    ]
    data = {
        "beats_the_game": plan.beats_the_game,
        "bankroll_needed": plan.bankroll_needed,
        "bets": plan.bets,
        **{key: figure and figure.value for key, _, figure in figures},
        "trip": plan.trip,
        **vars(goals),
        **ramp_data(ramp, goals.bankroll),
    }
    sheet = by_count(ramp, goals.bankroll)[1]
    title, headline = "A counter's plan: win per hour", ev(plan.win_per_hour, 2)
    return Report(title, context(ramp.conditions), blocks, data, sheet, INEXACT, headline)


@question
class PlanQuestion(TableQuestion, name="count plan"):
    """The best bet for each count, and what a trip is worth.

    --plot draws the bankroll's percentiles over the trip.

    Examples:
      odds count plan --bankroll 10000 --min-bet 15 --max-bet 180 --indices i18
      odds count plan --bankroll 20000 --min-bet 25 --max-bet 300 --ruin 5%
    """

    bankroll: str = option("All the money that you would risk.", "X", REQUIRED)
    min_bet: str | None = option("The least bet on a hand.", "X")
    max_bet: str | None = option("The most that you would bet on one.", "X")
    spread: str | None = option("Your own bets, in place of the best.", "COUNT:BET,...")
    chip: str | None = option("Bets are multiples of this. [5 if it fits the limits]", "X")
    kelly: str | None = option("Bet this fraction of the Kelly bets. [1]", "SHARE")
    ruin: str | None = option("Or win most within this risk of ruin, such as 5%.", "CHANCE")
    hours: str = option("The trip's length.", "X", str(USUAL_HOURS))
    rounds_per_hour: str = option("Played or watched.", "X", str(USUAL_ROUNDS_PER_HOUR))
    history: bool = False
    """Whether the data gives the percentiles of the result after various numbers of hours."""

    def answer(self) -> Report:
        goals = {name: getattr(self, name) for name in PlanQuestion.__annotations__}
        history = goals.pop("history") or self.writing.plot
        plan = self.setup.game.plan(**goals, **self.table)
        view = plan_view(plan)
        if history:
            view = view._replace(data={**view.data, "history": plan.history()})
        return self.about(view)

    def draw(self, report: Report, picture: Picture) -> None:
        plot = picture("Hours", "Bankroll (estimated)", "The bankroll over the trip")
        plot.bands(report.data["bankroll"], report.data["history"])

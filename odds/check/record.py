"""A record of rounds, as wins, pushes and losses or as money, against a fair game. In floats."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor, lcm, sqrt
from typing import NamedTuple

import numpy as np

from odds.analysis.edge import value_round
from odds.analysis.outcomes import Outcomes, outcomes
from odds.check.changes import ONLY_MONEY, SLIPS, Changes
from odds.check.samples import RARE, Count, alone, one_in, rarity, read_rounds
from odds.check.verdict import Check, CheckedFigure
from odds.exact import Solver
from odds.game.notation.numbers import read_number, show_amount
from odds.game.rules import changed
from odds.game.strategy import NAMED, Strategy, optimal
from odds.support.errors import OddsError

MAX_RESULTS = 2**23
"""The most different net results that are told apart."""
BUILT_IN = ("basic", *NAMED)
FAR = 8
"""No record that is this many of the stated game's standard deviations from an EV fits it."""
Play = tuple[Solver, Strategy]


class Record(NamedTuple):
    counts: Mapping[str, int]
    """Those of the wins, pushes and losses that are known."""
    net: Fraction | None
    rounds: int | None

    @staticmethod
    def read(given: Mapping[str, object], net: object, rounds: int | None) -> "Record":
        counts = {key: read_rounds(n, f"--{key}", 0) for key, n in given.items() if n is not None}
        total, is_whole = sum(counts.values()), len(counts) == len(given)
        if rounds is not None and (total > rounds or (is_whole and total < rounds)):
            raise OddsError(f"The counts add up to {total:,}, not to --rounds: correct one.")
        rounds = total if is_whole else rounds
        if rounds is None and (net is not None or len(counts) < 2):
            raise OddsError("Say how many rounds were played: add --rounds.")
        if not (rounds or total):
            raise OddsError("The record has no rounds: give some wins, pushes or losses.")
        return Record(counts, None if net is None else read_number(net, "--net"), rounds)


def tails(round_: Outcomes, rounds: int, net: Fraction) -> tuple[float, float]:
    """The chances that so many rounds net at most this, and at least this.

    The sum's transform is one round's, to a power. It is taken over all the sums but those that
    Bernstein's inequality makes rarer than one in 10^13.
    """
    unit = lcm(*(result.denominator for result in round_.net))
    reach = 8 * sqrt(rounds * round_.variance) + 25 * max(map(abs, round_.net))
    if (size := 2 ** ceil(2 * reach * unit).bit_length()) > MAX_RESULTS:
        raise OddsError("That has too many different results: use fewer rounds or simpler payouts.")
    one = np.zeros(size)
    for result, chance in round_.net.items():
        one[int(result * unit) % size] += chance
    lowest = round(rounds * round_.ev * unit) - size // 2
    chances = np.roll(np.fft.irfft(np.fft.rfft(one / one.sum()) ** rounds), -lowest % size)
    below, above = (
        min(max(end - lowest, 0), size) for end in (floor(net * unit) + 1, ceil(net * unit))
    )
    as_bad, as_good = np.clip([chances[:below].sum(), chances[above:].sum()], 0, 1).tolist()
    return as_bad, as_good


def _of_counts(record: Record, round_: Outcomes) -> Check:
    chances = {"wins": round_.win, "pushes": round_.push, "losses": round_.lose}
    trials = record.rounds or sum(record.counts.values())
    listed = 1 if record.rounds else sum(chances[key] for key in record.counts)
    counts = {k: Count(n, trials, float(chances[k] / listed)) for k, n in record.counts.items()}
    figures = tuple(
        CheckedFigure(key, None, f"{count.seen:,}", count.mean, alone(count, len(counts)) >= RARE)
        for key, count in counts.items()
    )
    rare = rarity([list(counts.values())])
    said = f"{one_in(rare, 'fair session', 'has', 'have')} counts this far off."
    return Check(rare >= RARE, None, said, figures, as_far_off=rare)


def _of_net(net: Fraction, rounds: int, round_: Outcomes) -> Check:
    as_bad, as_good = tails(round_, rounds, net)
    rare, how = min((as_bad, "badly"), (as_good, "well"))
    said = f"{one_in(rare, 'fair session', 'goes', 'go')} this {how}."
    figure = CheckedFigure(
        "net", None, show_amount(net), float(rounds * round_.ev), rare >= RARE / 2
    )
    return Check(figure.agrees, None, said, (figure,), as_bad=as_bad, as_good=as_good)


def _against(record: Record, round_: Outcomes) -> Check:
    if record.net is None or record.rounds is None:
        return _of_counts(record, round_)
    money = _of_net(record.net, record.rounds, round_)
    if not record.counts:
        return money
    counts = _of_counts(record, round_)
    return replace(
        money,
        agrees=money.agrees and counts.agrees,
        explanation=f"{money.explanation} {counts.explanation}",
        figures=counts.figures + money.figures,
        as_far_off=counts.as_far_off,
    )


def _likeliness(check: Check) -> float:
    return min(p for p in (check.as_far_off, check.as_bad, check.as_good) if p is not None)


def _fitting(record: Record, games: Mapping[Changes, Play], spread: float) -> list[Changes]:
    """Those that the record agrees with, the likeliest first. Most fall at their EV."""
    checks = {}
    for change, (solver, strategy) in games.items():
        with suppress(OddsError):  # Its splits empty the shoe.
            if record.net is not None and record.rounds:
                off = record.net - record.rounds * value_round(solver, strategy).ev
                if abs(off) > FAR * spread * sqrt(record.rounds):
                    continue
            if (check := _against(record, outcomes(solver, strategy))).agrees:
                checks[change] = _likeliness(check)
    return sorted(checks, key=checks.__getitem__, reverse=True)


def _with_slips(record: Record, solver: Solver, strategy: Strategy) -> dict[Changes, Play]:
    games = {}
    for slip in SLIPS:
        with suppress(OddsError):  # The rules clash.
            rules = changed(solver.rules.settings(), dict(slip), type(solver.rules))
            if rules != solver.rules and (record.net is not None or dict(slip).keys() - ONLY_MONEY):
                games[slip] = Solver(rules, solver.full, exact=False), strategy
    return games


def check_record(
    record: Record, solver: Solver, strategy: Strategy, built_in: Callable[[str], Strategy]
) -> Check:
    if (found := _against(record, round_ := outcomes(solver, strategy))).agrees:
        return found
    plays = {name: play for name in BUILT_IN if (play := built_in(name)) is not strategy}
    others: dict[Changes, Play] = {(("strategy", name),): (solver, plays[name]) for name in plays}
    # A program's play does not adapt to its slip, as the best play would.
    chart, spread = plays["basic"] if strategy is optimal else strategy, round_.standard_deviation
    fits = _fitting(record, others, spread)
    fits = fits or _fitting(record, _with_slips(record, solver, chart), spread)
    if not fits:
        said = (
            "No built-in strategy fits it, nor one usual slip. If a program made it, check the "
            "program's table of the dealer's totals next."
        )
        return replace(found, explanation=f"{found.explanation} {said}")
    words = ", or ".join(SLIPS.get(fit, f"the strategy {fit[0][1]}") for fit in fits)
    return replace(
        found, fits=dict(fits[0]), explanation=f"{found.explanation} It would fit {words}."
    )

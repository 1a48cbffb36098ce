"""A bet for each count, and how deep the shoe is dealt."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from odds.game.count import MAX_COUNT
from odds.game.notation.numbers import read_number, read_whole, show_amount, tidy
from odds.game.shoe import Shoe
from odds.support.errors import OddsError, quoted

USUAL_PENETRATION = "75%"
MAX_BET = 10**9


class Spread(NamedTuple):
    """From each of the `counts` up, one of the `bets`."""

    counts: tuple[int, ...]
    bets: tuple[Fraction, ...]

    def step(self, floored_count: int) -> int:
        """Which of the bets applies. Below the first count, the first does."""
        return max(bisect_right(self.counts, floored_count) - 1, 0)

    def bet(self, floored_count: int) -> Fraction:
        return self.bets[self.step(floored_count)]

    def __str__(self) -> str:
        bets = (show_amount(bet).replace(",", "") for bet in self.bets)
        return ",".join(f"{count}:{bet}" for count, bet in zip(self.counts, bets, strict=True))

    @staticmethod
    def of(bets: Mapping[int, Fraction]) -> "Spread":
        """The fewest steps that give these bets. The first is the last count of the lowest run."""
        runs = [list(run) for _, run in groupby(sorted(bets), bets.get)]
        counts = (runs[0][-1] if runs[1:] else 0, *(run[0] for run in runs[1:]))
        return Spread(counts, tuple(bets[run[0]] for run in runs))


FLAT = Spread((0,), (Fraction(1),))


GivenSpread = str | Mapping[int, object] | Spread


def read_spread(spread: GivenSpread) -> Spread:
    """Read `1:1,2:4,3:8`: from each floored count up, that bet."""
    if isinstance(spread, Spread):
        return spread
    if not isinstance(spread, str):
        try:
            spread = ",".join(f"{count}:{bet}" for count, bet in dict(spread).items())
        except (TypeError, ValueError):
            raise OddsError(f"A spread gives a bet for each count, not {quoted(spread)}.") from None
    steps = re.split(r"[,; ]+", re.sub(r" ?[:=] ?", ":", tidy(spread)).strip(",; "))
    bets: dict[int, Fraction] = {}
    for step in steps:
        if re.fullmatch(r"\d+-\d+", step):
            raise OddsError(
                f"The spread {quoted(step)} gives no counts: write count:bet, as in 1:1,2:4,3:8, "
                "or let `odds count plan` find them from --min-bet and --max-bet."
            )
        if step.count(":") != 1:
            raise OddsError(
                f"Cannot read {quoted(step)} in the spread: write count:bet, as in 1:1,2:4,3:8."
            )
        count, bet = step.split(":")
        if (whole := read_whole(count, "A count in the spread")) in bets:
            raise OddsError(f"The spread gives the count {whole} twice: keep one.")
        bets[whole] = read_number(bet, "A bet in the spread")
    if min(bets.values()) < 0 or not 1e-6 <= max(bets.values()) <= MAX_BET:
        raise OddsError(f"The spread's bets must run from 0 to {MAX_BET:,}, and not all be 0.")
    if max(map(abs, bets)) > MAX_COUNT:
        raise OddsError(f"The spread's counts must run from -{MAX_COUNT} to {MAX_COUNT}.")
    return Spread(tuple(sorted(bets)), tuple(bet for _, bet in sorted(bets.items())))


def cut_card(penetration: object, shoe: Shoe) -> int:
    """How many cards are dealt before the shuffle. Reads `75%`, `0.75`, `3/4` or `75`."""
    if shoe.infinite:
        raise OddsError("The infinite deck has no cut card: give a number of decks.")
    share = read_number(penetration, "The penetration")
    share /= 100 if share >= 10 and "%" not in str(penetration) else 1
    if not 0 < share < 1:
        raise OddsError(
            f"The penetration is the share of the shoe that is dealt, above 0 and below 100%, "
            f"not {quoted(penetration)}: write it as in 75%."
        )
    return min(max(round(share * shoe.size), 1), shoe.size - 1)

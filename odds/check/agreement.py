"""Whether a table's figures agree with a game's."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from odds.check.samples import RARE, Count, alone, rarity
from odds.game.cards import Number
from odds.game.strategy.rows import NATURAL, Pair
from odds.reading.decimals import FINEST
from odds.reading.figures import BEST, Figures, Stated, by_sample
from odds.support.errors import OddsError

FLOAT_ERROR = 1e-14
"""What floats may add to a gap."""


class Gap(NamedTuple):
    cell: Stated
    expected: Number | None
    size: float
    """In units of the last place, or in standard deviations."""
    agrees: bool
    sampled: Count | None = None


def _stake(cell: Stated) -> int:
    """A bet that, won or lost whole, swings at least as much as a cell's play."""
    if isinstance(cell.hands, Pair) and cell.play in ("split", BEST):
        return 4
    return 2 if cell.play in ("double", BEST) or cell.hands == NATURAL else 1


class Judge:
    """A decimal is held to its last place, and a sample to what chance allows."""

    def __init__(self, table: Figures, rounds: int | None) -> None:
        self.table, self._rounds, self._are_counts = table, rounds, table.form == "counts"
        sizes = {cell.trials for cell in table.cells}
        self.is_sample = self._are_counts or rounds is not None or None not in sizes
        if rounds is not None and sizes - {None, rounds}:
            raise OddsError("The table gives the size of its own samples: leave --rounds out.")
        for sample in by_sample(table.cells) if self._are_counts else ():
            self._require_size(sample)

    def _require_size(self, counts: Sequence[Stated]) -> None:
        deals, seen = counts[0].trials or self._rounds, sum(cell.value for cell in counts)
        if deals is None and len(counts) == 1:
            raise OddsError("One count for an upcard needs its number of deals: add --rounds.")
        if deals is not None and (seen > deals or (len(counts) > 5 and seen < deals)):
            raise OddsError(
                f"The counts for the upcard {counts[0].upcard_label} add up to {seen}, not to its "
                f"{deals} deals. --rounds is the deals for each upcard, and may be left out."
            )

    def gaps(
        self, cells: Sequence[Stated], figures: Sequence[Number | None], slack: float = 0
    ) -> list[Gap]:
        """For some EVs, or for one of the dealer's samples. Figures may be out by the `slack`."""
        pairs = list(zip(cells, figures, strict=True))
        if not self.is_sample:
            return [_to_last_place(cell, figure, slack) for cell, figure in pairs]
        seen, listed = sum(cell.value for cell in cells), sum(filter(None, figures)) or 1
        gaps = []
        for cell, figure in pairs:
            if figure is None:
                gaps.append(Gap(cell, None, inf, False))
            elif trials := cell.trials or self._rounds:
                gaps.append(self._sampled(cell, figure, trials, slack))
            else:  # With no number of deals, counts can only be weighed against each other.
                gaps.append(self._sampled(cell, figure / listed, int(seen), slack))
        return gaps

    def _sampled(self, cell: Stated, figure: Number, trials: int, slack: float) -> Gap:
        """An EV is taken for the share of bets won, which allows a little too much for pushes."""
        seen, chance, rounding = float(cell.value), float(figure), float(cell.unit) + slack
        if self._are_counts:
            count, figure = Count(seen, trials, chance, rounding * trials), figure * trials
        elif cell.play:
            span = 2 * max(_stake(cell), abs(chance))
            won = (0.5 + seen / span) * trials
            count = Count(won, trials, 0.5 + chance / span, rounding * trials / span)
        else:
            count = Count(seen * trials, trials, chance, rounding * trials)
        agrees = alone(count, len(self.table.cells)) >= RARE
        return Gap(cell, figure, count.deviations, agrees, count)

    def rarity(self, gaps: Sequence[Gap]) -> float | None:
        """For a whole table that is a sample. Each EV is a sample of its own."""
        samples = defaultdict(list)
        for gap in gaps:
            if gap.sampled:
                samples[gap.cell if gap.cell.play else gap.cell.sample].append(gap.sampled)
        return rarity(list(samples.values())) if samples else None

    def agrees(self, gaps: Sequence[Gap]) -> bool:
        """For a whole table."""
        rare = self.rarity(gaps)
        return all(gap.agrees for gap in gaps) and (rare is None or rare >= RARE)


def _to_last_place(cell: Stated, figure: Number | None, slack: float) -> Gap:
    if figure is None:
        return Gap(cell, None, inf, False)
    if not (cell.unit or slack or isinstance(figure, float)):  # Two fractions.
        return Gap(cell, figure, float(abs(cell.value - figure) / FINEST), cell.value == figure)
    off, unit = abs(float(cell.value) - float(figure)), float(cell.unit or FINEST)
    return Gap(cell, figure, off / unit, off <= unit + slack + FLOAT_ERROR)

"""Whether a table's figures agree with a game's."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from odds.check.samples import RARE, Count, alone, rarity
from odds.game.cards import Number
from odds.reading.decimals import FINEST
from odds.reading.figures import Figures, Stated, by_sample
from odds.support.errors import OddsError


class Gap(NamedTuple):
    cell: Stated
    expected: Number | None
    size: float
    """In units of the last place, or in standard deviations."""
    agrees: bool
    sampled: Count | None = None


class Judge:
    """A decimal is held to its last place, and a sample to what chance allows."""

    def __init__(self, table: Figures, rounds: int | None) -> None:
        self.table, self.rounds, self._are_counts = table, rounds, table.form == "counts"
        self.is_sample = self._are_counts or rounds is not None
        if rounds is not None and not table.is_dealers:
            raise OddsError(
                "EVs are held to their last place, not as a sample: leave --rounds out."
            )
        for sample in by_sample(table.cells) if self._are_counts else ():
            if rounds is None and len(sample) == 1:
                raise OddsError("One count for an upcard needs its number of deals: add --rounds.")
            seen, is_whole = sum(cell.value for cell in sample), len(sample) > 5
            if rounds is not None and (seen > rounds or (is_whole and seen < rounds)):
                raise OddsError(
                    f"The counts for the upcard {sample[0].upcard_label} add up to {seen}, and "
                    f"--rounds is the deals for each upcard: correct it, or leave it out."
                )

    def gaps(
        self, cells: Sequence[Stated], figures: Sequence[Number | None], slack: float = 0
    ) -> list[Gap]:
        """For some EVs, or for one of the dealer's samples. Figures may be out by the `slack`."""
        pairs = list(zip(cells, figures, strict=True))
        known = [(cell, figure) for cell, figure in pairs if figure is not None]
        if len(known) < len(pairs) or not self.is_sample:
            return [_to_last_place(cell, figure, slack) for cell, figure in pairs]
        trials = self.rounds or sum(cell.value for cell in cells)
        # With no number of deals, counts can only be weighed against each other.
        listed = 1 if self.rounds else sum(figure for _, figure in known) or 1
        return [self._sampled(cell, figure / listed, int(trials), slack) for cell, figure in known]

    def _sampled(self, cell: Stated, chance: Number, trials: int, slack: float) -> Gap:
        scale = 1 if self._are_counts else trials
        rounding = float(cell.unit) * scale + slack * trials
        count = Count(float(cell.value * scale), trials, float(chance), rounding)
        agrees = alone(count, len(self.table.cells)) >= RARE
        return Gap(cell, chance * trials / scale, count.deviations, agrees, count)

    def rarity(self, gaps: Sequence[Gap]) -> float | None:
        """For a whole table that is a sample."""
        counts = {gap.cell: gap.sampled for gap in gaps if gap.sampled}
        samples = [[counts[cell] for cell in each] for each in by_sample(list(counts))]
        return rarity(samples) if samples else None

    def agrees(self, gaps: Sequence[Gap]) -> bool:
        """For a whole table."""
        rare = self.rarity(gaps)
        return all(gap.agrees for gap in gaps) and (rare is None or rare >= RARE)


def _to_last_place(cell: Stated, figure: Number | None, slack: float) -> Gap:
    if figure is None:
        return Gap(cell, None, inf, False)
    off = abs(cell.value - Fraction(figure))
    allowed = cell.unit + Fraction(slack) + (FINEST if isinstance(figure, float) else 0)
    return Gap(cell, figure, float(off / (cell.unit or FINEST)), off <= allowed)

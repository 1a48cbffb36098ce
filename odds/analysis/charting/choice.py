"""The best cell for each row, from what its plays are worth."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from odds.analysis.charting.tally import (
    OPENING,
    POSSIBLE,
    REACHING,
    Group,
    payback_of,
    weight_of,
)
from odds.game.hand import SPLIT, Action
from odds.game.strategy.cells import CELLS, FORFEIT, SIZES, stepped

TOTAL_CELLS = tuple(cell for cell, plays in CELLS.items() if SPLIT not in plays)
DOUBLED_CELLS = ("S", "Ds", FORFEIT)
TIE = 1e-12
"""Two cells are equal if only this much rounding separates them."""
WORTH_A_ROUND, WORTH_A_HAND = 2e-6, 0.02
"""A cell changes with the number of cards if that gains so much a round, or so much each time."""
WORTH_A_ROW = 0.002
"""What exact cards must gain each time to overrule their total."""


def _best(cells: Iterable[str], *measures: Callable[[str], float]) -> str:
    """The best cell by the first measure, with each later one breaking the ties left."""
    left = list(cells)
    for measure in measures:
        if len(left) > 1:
            values = list(map(measure, left))
            good_enough = max(values) - TIE * abs(max(values))
            left = [cell for cell, value in zip(left, values, strict=True) if value >= good_enough]
    return left[0]


def _fallback(cell: str) -> str:
    return "S" if cell == FORFEIT else cell[-1].upper()


def for_total(groups: Sequence[Group], cells: Sequence[str] = TOTAL_CELLS) -> str:
    """By the hands that reach the row; where they leave a choice, by those that could."""
    return _best(
        cells,
        lambda cell: payback_of(groups, cell, REACHING),
        lambda cell: payback_of(groups, cell, OPENING),
        lambda cell: payback_of(groups, cell, POSSIBLE) * (not weight_of(groups, OPENING)),
        lambda cell: payback_of(groups, _fallback(cell), POSSIBLE),
    )


def _of_play(groups: Sequence[Group], play: Action) -> float:
    return sum(group.paybacks[play][REACHING] for group in groups)


def for_pair(groups: Sequence[Group]) -> str:
    """A pair's groups list every play, with those that are not open far below the rest."""
    return _best(
        CELLS,
        lambda cell: _of_play(groups, CELLS[cell][0]),
        lambda cell: _of_play(groups, CELLS[cell][-1]),
    )


def for_cards(groups: Sequence[Group], inherited: str) -> str:
    """The cell that these cards have anyway, unless another is clearly better."""
    if SPLIT in groups[0].paybacks:
        best = for_pair(groups)
        gain = _of_play(groups, CELLS[best][0]) - _of_play(groups, CELLS[inherited][0])
    else:
        best = _best(
            TOTAL_CELLS,
            lambda cell: payback_of(groups, cell, POSSIBLE),
            lambda cell: payback_of(groups, _fallback(cell), POSSIBLE),
        )
        inherited_plays = inherited if inherited in TOTAL_CELLS else best
        gain = payback_of(groups, best, POSSIBLE) - payback_of(groups, inherited_plays, POSSIBLE)
    return best if gain > WORTH_A_ROW * weight_of(groups, POSSIBLE) else inherited


def _merits(groups: Sequence[Group], cells: Sequence[str]) -> list[float]:
    """What each cell is worth to hands of one size, where a change of cell costs 1."""
    if not groups:
        return [0] * len(cells)
    way = REACHING if weight_of(groups, REACHING) else POSSIBLE
    weight, payback = weight_of(groups, way), cache(partial(payback_of, groups))
    return [
        payback(cell, REACHING) / WORTH_A_ROUND
        + (payback(cell, way) + 1e-4 * payback(_fallback(cell), way)) / weight / WORTH_A_HAND
        for cell in cells
    ]


def by_cards(groups: Sequence[Group], cells: Sequence[str], most: int) -> str:
    """The best run of cells for two cards, three, and so on, with few changes along it."""
    runs: dict[str, tuple[float, list[str]]] = dict.fromkeys(cells, (0, []))
    for size in range(SIZES[0], (last := min(most, SIZES[-1])) + 1):
        own = [group for group in groups if min(group.size, last) == size]
        lead, leader = _first_best(runs.values())
        for cell, more in zip(cells, _merits(own, cells), strict=True):
            merit, run = _first_best([runs[cell], (lead - 1, leader)])
            runs[cell] = merit + more, [*run, cell]
    return stepped(_first_best(runs.values())[1])


def _first_best(runs: Iterable[tuple[float, list[str]]]) -> tuple[float, list[str]]:
    return max(runs, key=lambda run: round(run[0], 7))


def rivals(groups: Sequence[Group], cell: str, margin: float) -> Iterator[str]:
    """The cells that keep this one's first play or its fallback, and are nearly as good."""
    way = REACHING if weight_of(groups, REACHING) else POSSIBLE
    for rival in TOTAL_CELLS:
        if rival[:-1] == cell[:-1] or _fallback(rival) == _fallback(cell):
            behind = payback_of(groups, cell, way) - payback_of(groups, rival, way)
            if 0 < behind < margin * weight_of(groups, way):
                yield rival

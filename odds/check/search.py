"""The search for the fewest changes under which all of a table agrees.

Most candidates fall at one telling cell, whose figure many of them share. Only one that passes
all the telling cells meets the whole table, and a cell that it then fails becomes telling too.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from odds.check.agreement import Gap, Judge
from odds.check.changes import KINDS, MAX_CHANGES, Changes, candidates
from odds.check.games import Variant, variant
from odds.game.cards import ACE, Number
from odds.game.strategy.rows import Pair, total_of
from odds.reading.figures import Stated
from odds.support.errors import OddsError
from odds.support.progress import Progress

Cells = tuple[Stated, ...]
MAX_TRIALS = 400
"""How many games' telling cells a search may work out: a few seconds."""
CHANCE_MOVES, EV_MOVES = 0.05, 0.5
"""One deck's figure is nearer than this to the infinite deck's, and n decks' n times nearer."""
QUICKEST_FIRST = (9, 10, 8, 7, 6, 5, 4, 3, 2, ACE, None)
"""With a high card up the dealer has few hands, and a 9 hides no natural."""


def columns_of(cells: Sequence[Stated]) -> list[Cells]:
    """The cells that are worked out together, the quickest first."""
    columns = defaultdict(list)
    for cell in cells:
        columns[cell.sample, cell.play].append(cell)
    return sorted(map(tuple, columns.values()), key=lambda c: QUICKEST_FIRST.index(c[0].upcard))


def _bearing_on(cell: Stated) -> set[str]:
    return {key for key, kind in KINDS.items() if kind.bears_on(cell)}


def _cost(cell: Stated) -> tuple[int, int]:
    """The cheapest cell is one that few changes bear on, and whose hand draws few cards."""
    total, soft = total_of(cell.hands) if cell.hands else (0, False)
    draws = 0 if cell.hands == Pair(ACE) else abs(18 - (total - 10 if soft else total))
    return len(_bearing_on(cell)), draws


class Search:
    def __init__(self, stated: Variant, judge: Judge, missed: Sequence[Stated]) -> None:
        """`missed` are the cells that differ from the game as stated."""
        self._stated, self._judge, self._columns = stated, judge, columns_of(judge.table.cells)
        self._telling: list[tuple[Cells, set[str]]] = []
        self._game, self._figures = cache(self._variant), cache(self._work_out)
        self._passes, self._trials = cache(self._try), 0
        self._tell(judge.table.cells)
        self._tell(missed or judge.table.cells)

    def _tell(self, cells: Sequence[Stated]) -> None:
        """Make the cheapest of some cells telling or, in a dealer's table, all of its upcard."""
        cell = min((cell for column in columns_of(cells) for cell in column), key=_cost)
        whole = (cell,) if cell.play else next(each for each in self._columns if cell in each)
        self._telling.append((whole, _bearing_on(cell)))

    def _variant(self, changes: Changes) -> Variant | None:
        with suppress(OddsError):  # The rules clash.
            return variant(self._stated, dict(changes), not self._judge.table.is_dealers)
        return None

    def _work_out(self, changes: Changes, cells: Cells) -> list[Number | None]:
        with suppress(OddsError):  # The shoe cannot deal them.
            if game := self._game(changes):
                self._trials += 1
                return game.figures(cells)
        return [None] * len(cells)

    def _gaps(self, changes: Changes, cells: Cells, slack: float = 0) -> list[Gap]:
        return self._judge.gaps(cells, self._figures(changes, cells), slack)

    def _try(self, changes: Changes, cells: Cells) -> bool:
        """A game of whole decks is first tried as the infinite deck, which all of them share."""
        others = tuple(change for change in changes if change[0] != "decks")
        decks = dict(changes).get("decks", self._stated.rules.decks)
        is_whole = others != changes or self._stated.shoe == self._stated.book.shoe
        if isinstance(decks, int) and is_whole and not self._stated.rules.bonuses:
            slack = (EV_MOVES if cells[0].play else CHANCE_MOVES) / decks
            if not all(g.agrees for g in self._gaps((("decks", "inf"), *others), cells, slack)):
                return False
        return all(gap.agrees for gap in self._gaps(changes, cells))

    def _misfit(self, changes: Changes) -> float | None:
        """How far off the whole table is, if all of it agrees."""
        for cells, keys in self._telling:
            if not self._passes(tuple(each for each in changes if each[0] in keys), cells):
                return None
        gaps: list[Gap] = []
        for column in self._columns:
            gaps += self._gaps(changes, column)
            if missed := [gap.cell for gap in gaps if not gap.agrees]:
                self._tell(missed)
                return None
        return sum(gap.size**2 for gap in gaps) if self._judge.agrees(gaps) else None

    def fits(self, progress: Progress | None) -> tuple[list[Changes], int]:
        """The fits with the fewest changes, the closest first, and how many changes were tried."""
        stated = self._stated
        settings = stated.rules.settings(every=True) | {"no_blackjack": stated.no_blackjack}
        if stated.shoe != stated.book.shoe:
            del settings["decks"]
        for size in range(1, MAX_CHANGES + 1):
            misfits = {}
            for changes in candidates(settings, self._judge.table.cells, size):
                if self._trials > MAX_TRIALS:
                    break
                if (misfit := self._misfit(changes)) is not None:
                    misfits[changes] = misfit
                if progress:
                    progress(min(self._trials / MAX_TRIALS, 1))
            if misfits or self._trials > MAX_TRIALS:
                return sorted(misfits, key=misfits.__getitem__), size - 1
        return [], MAX_CHANGES

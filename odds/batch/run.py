"""A sheet of shoes in, one result a row out, with any finished rows taken from the journal."""

from collections import deque
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from odds.batch.evaluate import TASKS_AHEAD, Inexact, ShoeOrError, Value, Valuer
from odds.batch.groups import watched
from odds.batch.journal import Journal
from odds.batch.lanes import is_ample
from odds.batch.sheet import ShoeRow
from odds.game.cards import Number
from odds.game.shoe import Shoe
from odds.support.errors import OddsError
from odds.support.workers import Idle, Workers

INEXACT = "inexact"


class ValuedRow(NamedTuple):
    line: int
    cells: list[str]
    ev: Number | None
    error: str

    @classmethod
    def of(cls, row: ShoeRow, value: Value) -> "ValuedRow":
        if isinstance(value, OddsError):
            return cls(row.line, row.cells, None, str(value))
        return cls(row.line, row.cells, value, "")

    @classmethod
    def read(cls, entry: Any) -> "ValuedRow":
        line, cells, ev, error, *marks = entry
        if not isinstance(ev, str | float | None) or (ev is None) != bool(error):
            raise ValueError(entry)
        if isinstance(ev, str):
            ev = Fraction(ev)
        elif INEXACT in marks:
            ev = Inexact(ev or 0)
        return cls(line, cells, ev, error)

    @property
    def is_inexact(self) -> bool:
        return isinstance(self.ev, Inexact)

    def entry(self) -> list[object]:
        ev = str(self.ev) if isinstance(self.ev, Fraction) else self.ev
        marks = [INEXACT] if self.is_inexact else []
        return [self.line, self.cells, ev, self.error, *marks]


class SheetRun:
    """One pass over some rows. They are `live` if the next may be a long time coming."""

    def __init__(
        self, rows: Iterable[ShoeRow], valuer: Valuer, workers: Workers, live: bool = False
    ) -> None:
        self._rows, self._valuer, self._workers, self._live = iter(rows), valuer, workers, live
        self._mended: dict[int, ValuedRow] = {}

    def results(self, done: int = 0) -> Iterator[ValuedRow]:
        waiting: deque[ShoeRow] = deque()
        faults: list[OddsError] = []

        def shoes() -> Iterator[ShoeOrError | Idle]:
            try:
                for row in watched(self._rows) if self._live else self._rows:
                    if not isinstance(row, Idle):
                        waiting.append(row)
                    yield row if isinstance(row, Idle) else row.shoe
            except OddsError as fault:  # The rows before it still get their results.
                faults.append(fault)

        executor, at_once = self._workers
        for value in self._valuer.values(shoes(), executor, TASKS_AHEAD * at_once, done=done):
            yield ValuedRow.of(waiting.popleft(), value)
        if faults:
            raise faults[0]

    def resumed(self, journal: Journal) -> Iterator[ValuedRow]:
        """Each row's result: from the journal, or else added to it before it is passed on."""
        done = 0
        for result in journal.entries(ValuedRow.read):
            if (row := next(self._rows, None)) is None or row.cells != result.cells:
                raise journal.mismatch(f"other rows, from line {result.line}")
            if journal.is_of_first_release and self._could_run_out(row.shoe):
                # That release gave a figure even where split hands empty the shoe.
                result = self._mended[done] = ValuedRow.of(row, self._valuer.value(row.shoe))
            done += 1
            yield result
        for result in self.results(done):
            journal.add(result.entry())
            yield result

    def _could_run_out(self, shoe: Shoe | OddsError) -> bool:
        return isinstance(shoe, Shoe) and not is_ample(shoe, self._valuer.rules)

    def finished(self, journal: Journal) -> Iterator[ValuedRow]:
        """All the results once more, after `resumed` has ended."""
        for place, result in enumerate(journal.entries(ValuedRow.read)):
            yield self._mended.get(place, result)

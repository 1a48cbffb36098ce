"""A chain's transitions as a sparse matrix: SciPy's, or NumPy alone where SciPy is missing."""

from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np

from odds.support.arrays import Values

SMALLEST_BLOCK = 64
"""Smaller blocks cost more in calls than they save in arithmetic."""


def has_scipy() -> bool:
    return find_spec("scipy") is not None


@dataclass(frozen=True)
class Transitions:
    """The chance of each move from one state to another. Moves that coincide add up."""

    chances: Values
    to: Values
    origin: Values
    size: int

    def __matmul__(self, states: Values) -> Values:
        return np.bincount(self.to, self.chances * states[self.origin], self.size)

    def quickest(self) -> Any:
        """These transitions, or SciPy's matrix of them, which multiplies several times faster."""
        if not has_scipy():
            return self
        from scipy import sparse

        places = self.to.astype(np.int32), self.origin.astype(np.int32)
        return sparse.csr_array((self.chances, places), (self.size, self.size))

    def among(self, first: int, count: int) -> "Transitions":
        """The moves that stay within a run of states which holds every origin."""
        inside = (first <= self.to) & (self.to < first + count)
        to, origin = self.to[inside] - first, self.origin[inside] - first
        return Transitions(self.chances[inside], to, origin, count)

    def visits(self, start: Values) -> Values:
        """Solve `visits = start + self @ visits` directly.

        Cut into blocks as wide as the longest move, each block of states reaches only its two
        neighbours, so one sweep forward eliminates them and one sweep back fills them in.
        """
        width = max(int(abs(self.to - self.origin).max(initial=0)), SMALLEST_BLOCK)
        blocks = -(-self.size // width)
        order = np.argsort(self.to // width, kind="stable")
        bounds = np.searchsorted(self.to[order] // width, np.arange(blocks + 1))
        starts = np.pad(start, (0, blocks * width - self.size)).reshape(blocks, width)
        # Each block in terms of the next, and a constant.
        solved: list[Values] = [np.zeros((width, width + 1))]
        for block in range(blocks):
            moves = order[bounds[block] : bounds[block + 1]]
            rows = np.zeros((width, 3 * width))
            places = self.to[moves] - block * width, self.origin[moves] - (block - 1) * width
            np.add.at(rows, places, self.chances[moves])
            before, own, after = np.hsplit(rows, 3)
            carried = before @ solved[-1]
            known = np.column_stack([after, starts[block] + carried[:, -1]])
            solved.append(np.linalg.solve(np.eye(width) - own - carried[:, :-1], known))
        visits = [np.zeros(width)]
        for each in solved[:0:-1]:
            visits.append(each[:, :-1] @ visits[-1] + each[:, -1])
        return np.concatenate(visits[:0:-1])[: self.size]


def work_of(transitions: Any) -> int:
    """The cost of one product, in entries of SciPy's matrix. NumPy's entries count fivefold."""
    return 5 * len(transitions.to) if isinstance(transitions, Transitions) else int(transitions.nnz)

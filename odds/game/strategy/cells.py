"""What the cells of a chart mean.

A cell may change with the number of cards. `Ds3S5` is Ds, but S with three cards or more, and
with five or more a hit, which is what a number means with no play after it.
"""

import re
from collections.abc import Container, Sequence
from functools import cache
from itertools import groupby

from odds.game.hand import DOUBLE, HIT, RESCUE, SPLIT, STAND, SURRENDER, Action

CELLS: dict[str, tuple[Action, ...]] = {
    "S": (STAND,),
    "H": (HIT,),
    "Ds": (DOUBLE, STAND),
    "Dh": (DOUBLE, HIT),
    "P": (SPLIT,),
    "Rs": (SURRENDER, STAND),
    "Rh": (SURRENDER, HIT),
    "Rp": (SURRENDER, SPLIT),
}
"""What each cell means: the first of its plays that is legal."""
FORFEIT = "F"
PLAYS = CELLS | {FORFEIT: (RESCUE, STAND)}
"""The plays of every cell, with the one that only a doubled hand has."""
WITHOUT_DAS = {"Ph": "H", "Ps": "S", "Pd": "Dh"}
"""The cells that split only with DAS, and what they are without it."""
SIZES = range(2, 10)
"""The numbers of cards that a cell can tell apart. The last stands for any more as well."""


@cache
def steps_of(cell: str) -> tuple[tuple[int, str], ...]:
    """Each number of cards from which the cell changes, and the plain cell it then is."""
    steps = re.findall(r"(\d)(\D*)", f"{SIZES[0]}{cell}")
    return tuple((int(size), plain or "H") for size, plain in steps)


def with_cards(cell: str, size: int) -> str:
    """The plain cell for a hand of so many cards."""
    return next(plain for least, plain in reversed(steps_of(cell)) if size >= least)


def stepped(by_size: Sequence[str]) -> str:
    """One cell from the plain ones for two cards, three, and so on."""
    runs = groupby(zip(SIZES, by_size, strict=False), lambda each: each[1])
    cell = "".join(f"{next(run)[0]}{plain}" for plain, run in runs)[1:]
    return re.sub(r"(?<=\d)H$", "", cell)


def is_split(plain: str) -> bool:
    return plain in WITHOUT_DAS or SPLIT in PLAYS.get(plain, ())


def play_of(plain: str, legal: Container[Action]) -> Action:
    for action in PLAYS[plain]:  # A chart's search asks this often, and a generator is slower.
        if action in legal:
            return action
    return STAND if STAND in legal else HIT


def first_play(cell: str) -> Action:
    """What a two-card hand does where everything is allowed."""
    plain = with_cards(cell, SIZES[0])
    return SPLIT if plain in WITHOUT_DAS else PLAYS[plain][0]


def _in_words(plain: str) -> str:
    if plain in WITHOUT_DAS:
        return f"split if DAS, else {PLAYS[WITHOUT_DAS[plain]][0]}"
    return "rescue" if plain == FORFEIT else ", else ".join(PLAYS[plain])


def meaning(cell: str) -> str:
    (_, first), *later = steps_of(cell)
    changes = " and ".join(f"{_in_words(plain)} with {size} or more" for size, plain in later)
    return f"{_in_words(first)}, but {changes} cards" if later else _in_words(first)

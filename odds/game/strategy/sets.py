"""The named sets of index plays."""

import re
from collections.abc import Sequence

from odds.game.cards import ACE, TEN
from odds.game.hand import DOUBLE, SPLIT, STAND, SURRENDER, Total
from odds.game.notation.numbers import tidy
from odds.game.strategy.indices import INSURANCE, Asked, IndexPlay, IndexPlays
from odds.game.strategy.rows import Pair
from odds.support.documents import Document
from odds.support.errors import OddsError, quoted

NAMES = "i18, fab4, i18+fab4, top-N or all"


def _totals(play: str, upcards: dict[int, tuple[int, ...]]) -> set[Asked]:
    return {(Total(total), up, play) for total, own in upcards.items() for up in own}


# Don Schlesinger's Illustrious 18 and Fab 4.
I18: set[Asked] = {
    INSURANCE,
    (Pair(TEN), 5, SPLIT),
    (Pair(TEN), 6, SPLIT),
    *_totals(DOUBLE, {9: (2, 7), 10: (TEN, ACE), 11: (ACE,)}),
    *_totals(STAND, {12: (2, 3, 4, 5, 6), 13: (2, 3), 15: (TEN,), 16: (9, TEN)}),
}
FAB4 = _totals(SURRENDER, {14: (TEN,), 15: (9, TEN, ACE)})
_SETS = {"i18": I18, "illustrious18": I18, "fab4": FAB4, "fabfour": FAB4, "insurance": {INSURANCE}}
_TOP = r"top(\d{1,4})"


def _parts(text: str) -> list[str]:
    return re.split(r"[+&,]|and", re.sub(r"[ _-]", "", tidy(text)))


def names_set(text: str) -> bool:
    return all(part in (*_SETS, "all", "none") or re.fullmatch(_TOP, part) for part in _parts(text))


def require_indices(given: str | Document) -> str | Document:
    """Refuses any text that the library would go on to try as a path."""
    if isinstance(given, str) and not names_set(given):
        raise unknown(given)
    return given


def unknown(given: object) -> OddsError:
    return OddsError(f"There is no set of indices or file {quoted(given)}: give a file, {NAMES}.")


def named(text: str, derived: Sequence[IndexPlay]) -> IndexPlays:
    """Those of the derived indices, the most valuable first, that the text names."""
    places: set[Asked] = set()
    for part in _parts(text):
        if part == "all" or (top := re.fullmatch(_TOP, part)):
            most = None if part == "all" or not top else int(top[1])
            if most == 0:
                raise OddsError("top-0 names no index: write top-1 or more.")
            places.update(index.place for index in derived[:most])
        places.update(_SETS.get(part, ()))
    return IndexPlays(tuple(index for index in derived if index.place in places))

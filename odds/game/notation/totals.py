"""Sets of totals and of cards that a rule names, such as `9-11,soft 19-20`, read and written."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby

from odds.game.cards import CARDS, Card, names
from odds.game.hand import TOTALS, Total
from odds.game.notation.hands import read_cards
from odds.game.notation.numbers import tidy
from odds.support.errors import OddsError, quoted

_RUN = re.compile(r"(hard|soft)? ?(?:(\d{1,2})(?: ?(?:-|to|\.\.) ?(\d{1,2}))?)?")
_NOTHING = ("none", "no", "off", "false", "")


def _as_text(given: object) -> str:
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    return tidy(",".join(map(str, given)) if is_list else str(given))  # type: ignore[call-overload]


def read_totals(given: object, rule: str) -> frozenset[Total]:
    """Totals are hard until the word soft. `hard`, `soft` and `any` alone are all of those."""
    if (text := _as_text(given)) in (*_NOTHING, "any"):
        return frozenset(TOTALS if text == "any" else ())
    found, soft = set[Total](), False
    for part in re.split(r" ?(?:[,/+&;]|\band\b) ?|(?<=\d) (?=[hs])", text):
        if not (match := _RUN.fullmatch(part)) or not part:
            raise OddsError(f"{rule} takes totals, as in 9-11, or none; not {quoted(given)}.")
        soft = match[1] == "soft" if match[1] else soft
        held = [each.total for each in TOTALS if each.soft == soft]
        low, high = (int(match[2]), int(match[3] or match[2])) if match[2] else (held[0], held[-1])
        if not held[0] <= low <= high <= held[-1]:
            kind = "soft" if soft else "hard"
            raise OddsError(f"{rule}: {kind} totals run from {held[0]} up to 21, not {part}.")
        found |= {Total(total, soft) for total in range(low, high + 1)}
    return frozenset(found)


def _runs(totals: Collection[Total], soft: bool) -> list[str]:
    kind = [each for each in TOTALS if each.soft == soft]
    if all(each in totals for each in kind):
        return ["soft" if soft else "hard"]
    runs = ([t.total for t in run] for held, run in groupby(kind, totals.__contains__) if held)
    written = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return [f"soft {each}" if soft else each for each in written]


def show_totals(totals: Collection[Total]) -> str:
    if len(totals) == len(TOTALS):
        return "any"
    return ",".join([*_runs(totals, False), *_runs(totals, True)]) or "none"


def read_ranks(given: object) -> frozenset[Card]:
    """Some cards, each standing for its pair: `A,8` or `aces and tens`."""
    text = re.sub(r"(?<=\w)'?s\b", "", _as_text(given).replace("sixes", "6"))
    return frozenset(() if text in _NOTHING else read_cards(text))


def show_ranks(cards: Collection[Card]) -> str:
    return names(card for card in CARDS if card in cards) or "none"

"""The plays in a chart file: its cells, its legend, and rows that are written in words."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from odds.game.cards import UPCARDS, Card
from odds.game.notation.hands import WORDS
from odds.game.notation.numbers import tidy
from odds.game.strategy.cells import FORFEIT

AS_TOTAL = "N"
"""In a table of pairs: do not split, and play the total."""
_SPELLINGS = {
    "H": "h",
    "S": "s st",
    "D": "d dd db",
    "Dh": "dh hd",
    "Ds": "ds b",
    "P": "p sp spl y yes",
    "Ph": "ph hp yn sph",
    "Ps": "ps sps",
    "Pd": "pd",
    "R": "r sr su sur surr",
    "Rh": "rh hr x uh srh suh surh",
    "Rs": "rs u us srs sus surs",
    "Rp": "rp up usp rsp srp sup surp",
    FORFEIT: "f fs",
    AS_TOTAL: "n no",
}
_CELLS = {word: cell for cell, words in _SPELLINGS.items() for word in words.split()}
_LETTERS = {"hit": "h", "draw": "h", "stand": "s", "stay": "s", "stick": "s", "double": "d"}
_LETTERS |= {"dbl": "d", "split": "p", "surrender": "r", "rescue": "f", "forfeit": "f"}
VERB = rf"(?:{'|'.join(_LETTERS)})\b"
_LINK = r"\b(?:if (?:not )?(?:allowed|possible|permitted|offered)|if not|or|else|otherwise|down)\b"
_IF_DAS = r"(?:only )?if (?:das|doubl\w+ after split\w*)(?: is)?(?: allowed| offered)?"
_NO_SPLIT = r"(?:never|no|do not|don't|dont)[ _-]?split"
_BUT = r",? but (.+?) with ([3-9]) or more(?: cards)?"
_MEANING = rf"(?:{_NO_SPLIT}|{VERB})(?:[ ,/(]+(?:{VERB}|{_IF_DAS}|{_LINK})\)?)*"
_KEY = re.compile(rf"(?<![\w/])([a-z]{{1,3}}|[a-z]/[a-z]|\d)([ ,;:=-]+)({_MEANING})", re.I)
_REFERENCE = re.compile(
    r"(?:(?:play|treat)(?:ed)? )?(?:(?:the )?same as|like|as|see|=) ?(?:row )?(.+)"
)
WORDY = rf"(?:always|never|do not|don't|same|like|as|see|play|treat)\b|{VERB}|="
"""How a row that is written in words begins."""


def bare(text: str) -> str:
    """Tidy, and without Markdown's emphasis or a spreadsheet's quote."""
    return re.sub(r"^(\*+|_+|`)(.+)\1$", r"\2", tidy(text)).strip("'\" ")


def _plain_cell(text: str) -> str | None:
    text = re.sub(_NO_SPLIT, "n", text)
    text = re.sub(rf"^split,? {_IF_DAS}$", "ph", text)
    text = re.sub(rf"^split,? {_IF_DAS}", "split", text)
    words = re.split(r"[\s/,().-]+", re.sub(_LINK, " ", text.replace("_", " ")))
    return _CELLS.get("".join(_LETTERS.get(word, word) for word in words))


@lru_cache(maxsize=4096)
def read_cell(text: str) -> str | None:
    """A cell in our letters. A double or surrender may still lack its fallback."""
    text = re.sub(_BUT, r"\2\1", bare(text))
    first, *later = re.split(r"(\d+)", text)
    sizes = later[::2]
    if sizes != sorted(set(sizes)) or not set(sizes) <= set("3456789"):
        return None
    plains = [_plain_cell(first), *(_plain_cell(part or "h") for part in later[1::2])]
    if None in plains or (sizes and any(str(plain)[0] in "PN" for plain in plains)):
        return None
    return "".join(f"{size}{plain}" for size, plain in zip(["", *sizes], plains, strict=True))


def read_value(text: str) -> str | None:
    """A hand's value for deciding a switch: a whole number."""
    match = re.fullmatch(r"([+-]?[0-9]{1,6})(\.0+)?", bare(text))
    return match and f"{int(match[1]):+}"


def is_spelled_out(text: str) -> bool:
    return bool(re.search(rf"\b{VERB}", tidy(text)))


def _keys_in(line: str) -> Iterator[tuple[str, str]]:
    """What a line of a legend says: `H = hit, S = stand`, or one such with no sign."""
    line = re.sub(r'(?i)^[\W_]*((key|legend|where)\b\W*)?|[\t|"*`]', " ", line[:400]).strip()
    listing = _KEY.match(line)
    for match in _KEY.finditer(line):
        code, sign, meaning = match.groups()
        is_hand = re.fullmatch(r"(?i)[atjqk]{2}|ace|ten|[4-9]", code) and "=" not in sign
        is_word = re.fullmatch(f"(?i){VERB}|{_LINK}|but|and|not", code)
        if (listing or "=" in sign) and not (is_hand or is_word) and (cell := read_cell(meaning)):
            yield code, cell


def is_key(line: str) -> bool:
    return any(_keys_in(line))


class Legend:
    """The cells of one file. Its own legend, if it has one, overrules the usual letters."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._own: dict[str, str] = {}
        for line in lines:
            for code, cell in _keys_in(line):
                # "Dh = double" says less than the letters do, and nothing against them.
                usual = read_cell(code) or ""
                self._own.setdefault(code, usual if usual.startswith(cell) else cell)
        self._any_case = {code.lower(): cell for code, cell in self._own.items()}

    def cell(self, text: str) -> str | None:
        return self._own.get(text) or self._any_case.get(text.lower()) or read_cell(text)


def read_reference(words: str) -> str | None:
    """The label in `like hard 9`."""
    match = _REFERENCE.fullmatch(words)
    return match and match[1]


def _upcards(text: str) -> list[Card] | None:
    found: list[Card] = []
    text = re.sub(r"\b(?:an?|the) (?=\w)(?!or|and)|\bdealer(?:'s)?|\bshows\b", "", text)
    for part in re.split(r",|\bor\b|\band\b", text):
        ends = [WORDS.get(end.strip()) for end in re.split(r"-|\bto\b|\bthrough\b", part)]
        places = [UPCARDS.index(card) for card in ends if card]
        if len(places) != len(ends) or len(ends) > 2 or places[0] > places[-1]:
            return None
        found += UPCARDS[places[0] : places[-1] + 1]
    return found


def read_sentence(words: str) -> dict[Card | None, str] | None:
    """The cells of `always stand`, or of `double vs 3-6, otherwise hit`. None keys the rest."""
    everywhere = r"^always | always$| (?:vs\.?|against) (?:all|anything|everything|any \w+)$"
    words = re.sub(everywhere, "", words.strip(". "))
    if cell := read_cell(words):
        return {None: cell}
    cells: dict[Card | None, str] = {}
    for clause in re.split(rf"[,;]? (?:else|otherwise),? |[,;]? (?={VERB})", words):
        play, *against = re.split(r" (?:vs?\.?|versus|against|on|if|when) ", clause, maxsplit=1)
        upcards: list[Card] | list[None] | None = _upcards(against[0]) if against else [None]
        if not (cell := read_cell(play)) or not upcards or cells.keys() & upcards:
            return None
        cells |= dict.fromkeys(upcards, cell)
    if cells.get(None) == "S":
        return {upcard: "Ds" if cell == "D" else cell for upcard, cell in cells.items()}
    return cells

"""What a cell says of plays: our letters, other people's, words, and a file's own legend."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from odds.game.cards import Card
from odds.game.strategy.cells import FORFEIT
from odds.game.strategy.rows import SUITED
from odds.reading.hands import VERSUS, read_upcards
from odds.reading.words import bare

AS_TOTAL = "N"
"""In a table of pairs: do not split, and play the total."""
_SPELLINGS = {
    "H": "h ht",
    "S": "s st std",
    "D": "d dd db",
    "Dh": "dh hd ddh",
    "Ds": "ds b dds",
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
MARK = r"[*'\"$#%^†‡]+"
"""What follows a cell that has a footnote."""
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
_SPELLED_OUT = {word: str(total) for total, word in enumerate(_TEENS.split(), 11)} | {
    r"surr?\.?|surrendering|give up|fold": "surrender",
    r"dd(?= \w+ ?v)|doubling": "double",
    r"(hit|split)ting|(stand|stay)ing": r"\1\2",
}
_LINK = r"\b(?:if (?:not )?(?:allowed|possible|permitted|offered)|if not|or|else|otherwise|down)\b"
_IF_DAS = r"(?:only )?if (?:das|doubl\w+ after split\w*)(?: is)?(?: allowed| offered)?"
_NO_SPLIT = r"(?:never|no|do not|don't|dont)[ _-]?split"
_BUT = r",? but (.+?) with ([3-9]) or more(?: cards)?"
_MEANING = rf"(?:{_NO_SPLIT}|{VERB})(?:[ ,/(]+(?:{VERB}|{_IF_DAS}|{_LINK})\)?)*"
_KEY = re.compile(rf"(?<![\w/])([a-z]{{1,3}}|[a-z]/[a-z]|\d)([ ,;:=(-]+)({_MEANING})", re.I)
_FOOTNOTE = rf"(?:^|\s)(?:[a-z]{{1,2}}\d?)?({MARK})(?![a-z])([^*\"$#%^†‡;]*)"


def _plain_cell(text: str) -> str | None:
    text = re.sub(rf"^split,? {_IF_DAS}$", "ph", re.sub(_NO_SPLIT, "n", text))
    text = re.sub(_LINK, " ", re.sub(rf"^split,? {_IF_DAS}", "split", text.replace("_", " ")))
    return _CELLS.get("".join(_LETTERS.get(word, word) for word in re.split(r"[\s/,().-]+", text)))


@lru_cache(maxsize=4096)
def read_cell(text: str) -> str | None:
    """A cell in our letters. A double or surrender may still lack its fallback."""
    text = re.sub(r"(?<=[a-z])(Or|Else)?(?=Hit|Stand|Split)|^Action\.", " ", text[:200])
    text = re.sub(_BUT, r"\2\1", re.sub(r"^\[(.*)\]$", r"\1", bare(text)))
    first, *later = re.split(r"(\d+)", text)
    sizes = later[::2]
    if sizes != sorted(set(sizes)) or not set(sizes) <= set("3456789"):
        return None
    plains = [_plain_cell(first), *(_plain_cell(part or "h") for part in later[1::2])]
    if None in plains or (sizes and any(str(plain)[0] in "PN" for plain in plains)):
        return None
    return "".join(f"{size}{plain}" for size, plain in zip(["", *sizes], plains, strict=True))


def split_mark(text: str) -> tuple[str, str]:
    """A cell, and the mark of its footnote if it has one."""
    match = re.fullmatch(rf"(.+?) ?({MARK})", bare(text))
    return (match[1], match[2]) if match else (text, "")


def verbs_in(text: str) -> set[str]:
    """The plays that a text spells out, as their letters."""
    return {_LETTERS[verb].upper() for verb in re.findall(rf"\b{VERB}", bare(text))}


def spelled_out(remark: str) -> str:
    """Bare prose with its plays as verbs and its totals as numbers: `Surr. sixteen`, `15x10 R`."""
    text = re.sub(r"(?<=\d)x(?=\d|[at]\b)", " vs ", bare(remark))
    if re.search(rf"\d ?{VERSUS}", text):  # Only beside a decision is a letter a play.
        text = re.sub(r"^([hsdpr])[hsp]?(?=[:=])|(?<= )([hsdpr])[hsp]?$", _verb_for, text)
    for words, plain in _SPELLED_OUT.items():
        text = re.sub(rf"\b(?:{words})(?!\w)", plain, text)
    return text


def _verb_for(letter: re.Match[str]) -> str:
    return next(verb for verb, its in _LETTERS.items() if its == letter[0][0])


def _keys_in(line: str) -> Iterator[tuple[str, str]]:
    """What a line of a legend says: `H = hit, S = stand`, or one such with no sign."""
    line = re.sub(r'(?i)^[\W_]*((key|legend|where)\b\W*)?|[\t|"*`]', " ", line[:400]).strip()
    line = re.sub(r"[\u2013\u2014]|\bmeans\b", "-", line)
    if re.match(rf"(?i){_MEANING} ?=", line):  # Stand = X, but not the rule Surrender = N.
        line = re.sub(rf"(?i)({_MEANING}) ?= ?(?![yn])(\w)\b", r"\2 = \1;", line)
    listing = _KEY.match(line)
    for match in _KEY.finditer(line):
        code, sign, meaning = match.groups()
        is_hand = re.fullmatch(r"(?i)[atjqk]{2}|ace|ten|[4-9]", code) and "=" not in sign
        is_word = re.fullmatch(f"(?i){VERB}|{_LINK}|but|and|not", code)
        if (listing or "=" in sign) and not (is_hand or is_word) and (cell := read_cell(meaning)):
            yield code, cell


class Footnote(NamedTuple):
    """Hit instead with two of these three cards, in this suit, since the third pays a bonus."""

    bonus: tuple[Card, ...]
    suit: str


def _footnotes_in(line: str) -> Iterator[tuple[str, Footnote]]:
    """The marks of a Spanish 21 chart, as in `* hit if any 6-7-8 is possible`."""
    for mark, words in re.findall(_FOOTNOTE, bare(line[:400])):
        bonuses = {(6, 7, 8): r"6\W*7\W*8", (7, 7, 7): r"7\W*7|7'?s|sevens"}
        suit = "spades" if "spade" in words else SUITED if "suit" in words else ""
        suit = "" if re.search(r"(any|mixed) suit", words) else suit
        for bonus, pattern in bonuses.items():
            if re.search(pattern, words) and re.search(
                r"(?<!not )(?<!n't )\bhit\b(?! unless)", words
            ):
                yield mark, Footnote(bonus, suit)


def is_key(line: str) -> bool:
    return any(_keys_in(line)) or any(_footnotes_in(line))


class Legend:
    """The cells of one file. Its own legend, if it has one, overrules the usual letters."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._own: dict[str, str] = {}
        self.footnotes: dict[str, list[Footnote]] = {}
        for line in lines:
            for mark, footnote in _footnotes_in(line):
                self.footnotes.setdefault(mark, []).append(footnote)
            for code, cell in _keys_in(line):
                # "Dh = double" says less than the letters do, and nothing against them.
                usual = read_cell(code) or ""
                self._own.setdefault(code, usual if usual.startswith(cell) else cell)
        self._own = {code.lower(): cell for code, cell in self._own.items()} | self._own

    def cell(self, text: str) -> str | None:
        """A cell in our letters, whatever mark it has."""
        text = split_mark(text)[0]
        return self._own.get(text) or self._own.get(text.lower()) or read_cell(text)


def read_sentence(words: str) -> dict[Card | None, str]:
    """The cells of `always stand`, or of `double vs 3-6, otherwise hit`. None keys the rest."""
    everywhere = r"^always | always$| (?:vs\.?|against) (?:all|anything|everything|any \w+)$"
    words = re.sub(everywhere, "", words.strip(". "))
    if cell := read_cell(words):
        return {None: cell}
    cells: dict[Card | None, str] = {}
    for clause in re.split(rf"[,;]? (?:else|otherwise),? |[,;]?(?: and)? (?={VERB})", words):
        clause, *but = re.split(r",? except (?:for )?", clause, maxsplit=1)
        play, *against = re.split(rf" (?:{VERSUS}|on|if|when) ", clause, maxsplit=1)
        upcards: Sequence[Card | None] = read_upcards(against[0]) if against else [None]
        if but:
            spared = {*read_upcards(but[0])}
            upcards = [*{*upcards} - spared] if spared and spared < {*upcards} else []
        if not (cell := read_cell(play)) or not upcards or cells.keys() & upcards:
            return {}
        cells |= dict.fromkeys(upcards, cell)
    if cells.get(None) == "S":
        return {upcard: "Ds" if cell == "D" else cell for upcard, cell in cells.items()}
    return cells

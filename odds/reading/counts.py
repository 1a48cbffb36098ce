"""What a cell says of figures and counts: `-0,54`, `TC >= +3`, `stand at 0 or more, else hit`."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from odds.game.cards import ACE, TEN, Card
from odds.game.count import MAX_COUNT
from odds.game.hand import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Total
from odds.game.strategy.indices import INSURE, QUESTIONS, IndexPlay, turns_down, usual_question
from odds.game.strategy.rows import Pair, Row
from odds.reading.plays import read_cell, verbs_in
from odds.reading.words import bare, name_of
from odds.support.errors import OddsError, quoted

AS_IN = "as in '16 vs 10: stand at 0 or more'"
_PLAYS: dict[str, str] = {"H": HIT, "S": STAND, "D": DOUBLE, "P": SPLIT, "R": SURRENDER}
_OR_SURRENDER = {*product(map(Total, (13, 14, 15, 17)), (8, 9, TEN, ACE))} - {(Total(15), TEN)}
_FILLER = """a at if when whenever on the true running count counts tc rc index of is it to than
then but only late early down take buy yes y otherwise else hi lo play and or reaches
with threshold drops falls goes gets"""
_MORE, _LESS = "more|higher|above|up|over|greater|better", "less|lower|below|under|down|worse"
_AT_LEAST = rf"at least|not? (?:{_LESS})|(?:from|gt?e|min|minimum)\b|^(?:up|positive)$"
_AT_MOST = rf"at most|not? (?:{_MORE})|up to|(?:lt?e|max|maximum)\b"
_TERMS = {
    "unknown": r"\b[hs]17\b|\bif no\b|!=|[≠±]|~~",
    "arrow": r"[-=]>(?! ?[+-]?\d)",
    "from_it": rf">=|=>|(?:or|and|&) ?(?:{_MORE})\b|{_AT_LEAST}|(?<=\d) ?\+(?! ?\d)",
    "up_to_it": rf"<=|=<|(?:or|and|&) ?(?:{_LESS})\b|{_AT_MOST}|(?<=\d)-(?![\w-])",
    "above": r">|(?:above|over|more|greater|higher|exceeds|gt)\b",
    "below": r"<|(?:below|under|less|lower|lt)\b|^(?:down|negative)$",
    "number": r"[+-]?(?:\d+(?:\.\d+)?|\.\d+)",
    "negation": r"don'?t\b|do not|no\b|not\b|never|n\b|decline|skip|refuse",
    "unless": r"unless|until|except",
    "rival": r"instead(?: of)?|rather than|otherwise|else|basic(?: strategy)?(?: says)?|normally",
    "word": r"[^\W\d]+",
}
_RESPELLED = {
    r"(?<=[a-z])[_-](?=[a-z])": " ",
    r"^([+-]?\d+),(\d+)$": r"\1.\2",
    r"(^|: |\b(?:at|tc|rc|below|above)|[<>=]) ?([+-]) (?=\d)": r"\1 \2",
    r"(greater|more|less)(?: than)? or equal(?: to)?": r"or \1",
    r"(?:minus|negative) (?=\d)": "-",
    r"\b(?:any|is) positive(?! \d)": "> 0",
    r"\b(?:any|is) negative": "< 0",
    "give up": "surrender",
    r"([+-]?\d[\d.]*) ?<(=?) ?(?=[tr]c|true|count)": r">\2 \1 ",  # As in 4 <= TC.
    r"([+-]?\d[\d.]*) ?>(=?) ?(?=[tr]c|true|count)": r"<\2 \1 ",
}
_TERM = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _TERMS.items()))


class Side(NamedTuple):
    """The counts on one side of a number."""

    below: bool
    includes_it: bool


_SIDES = {"from_it": Side(False, True), "above": Side(False, False)}
_SIDES |= {"up_to_it": Side(True, True), "below": Side(True, False)}


class Play(NamedTuple):
    name: str
    """Empty where the words only say no."""
    refused: bool = False
    is_rival: bool = False
    """Whether it is what is done on the other side of the index."""


Term = Fraction | Side | Play


def is_figure(text: str) -> bool:
    """A number, a fraction or a percentage, with a point or a comma."""
    digits = r"\d[\d.,]*|[.,]\d+|\d{1,3}([ '_]\d{3})+"
    return bool(re.fullmatch(rf"~?[+-]?({digits})(e[+-]?\d+|/\d+)? ?%?", bare(text)))


def _play_named(word: str) -> str | None:
    if re.fullmatch(r"i|ins(ure|urance)?", word):
        return INSURE
    stem = re.sub(r"(?<=\w{3})(?:(?<=t)ting|ing|s)$", "", word).replace("doubling", "double")
    cell = read_cell(word) or read_cell(stem) or read_cell(f"{stem}e")
    return _PLAYS.get(cell[0]) if cell and word not in ("b", "x", "u", "us", "up") else None


@lru_cache(maxsize=4096)
def read_terms(text: str) -> tuple[tuple[Term, ...], bool]:
    """The counts, sides and plays in a text, in order, and whether it holds nothing else."""
    text = bare(text[:400])
    for pattern, plain in _RESPELLED.items():
        text = re.sub(pattern, plain, text)
    terms: list[Term] = []
    whole, refused, is_rival = True, False, False
    for match in _TERM.finditer(text):
        kind, word = match.lastgroup, match[0]
        if kind == "number":
            terms.append(Fraction(word[:30]))
        elif kind in _SIDES:
            # In a column of its own, "above" is the opposite of "below".
            is_alone = word in ("above", "over", "higher", "more") and not re.search(r"\d", text)
            terms.append(_SIDES["from_it" if is_alone else kind])
        elif kind in ("negation", "rival"):
            refused, is_rival = refused or kind == "negation", is_rival or kind == "rival"
        elif kind == "unless" and terms and isinstance(last := terms[-1], Play):
            terms[-1] = last._replace(refused=not last.refused)
        elif kind in ("word", "unknown", "unless") and word not in _FILLER.split():
            if word.isalpha() and (play := _play_named(word)):
                terms.append(Play(play, refused, is_rival))
                refused = is_rival = False
            else:
                whole = False
    return (*terms, Play("", True, is_rival)) if refused else tuple(terms), whole


def require_terms(text: str, what: str = f"understood. Write it {AS_IN}") -> list[Term]:
    """What a text says. A part set apart, with no play and no signed count, may be a remark."""
    terms: list[Term] = []
    for at, part in enumerate(re.split(r"[()|#]|//|\. | - (?=[a-z])", bare(text))):
        found, whole = read_terms(part)
        if not whole and (not at or verbs_in(part) or re.search(r"[+-]\d+(?![.\d]*%)", part)):
            raise OddsError(f"{quoted(text.strip(' |:'))} is not {what}.")
        terms += found if whole else ()
    return terms


def _kinds_in(text: str) -> set[type]:
    terms, whole = read_terms(text)
    return {type(term) for term in terms} if whole else set()


def is_count(text: str) -> bool:
    terms, whole = read_terms(text)
    return whole and [type(term) for term in terms if not isinstance(term, Side)] == [Fraction]


def is_side(text: str) -> bool:
    return _kinds_in(text) == {Side}


def is_advice(text: str) -> bool:
    """A play, with perhaps its count. `Take` is one, beside insurance."""
    is_brief = len(read_terms(text)[0]) < 7 and len(re.findall(r"\b[a-zA-Z]\b", text)) < 3
    is_yes = re.fullmatch("take|take it|buy|yes|y", bare(text))
    return bool(is_yes) or (is_brief and Play in _kinds_in(text))


def has_count(terms: Sequence[Term]) -> bool:
    return Fraction in map(type, terms)


def heading_terms(heading: str) -> list[Term]:
    """The play and the side that a column's heading names, as in `Hit if TC <=`."""
    signs = re.findall(r"[<>]=?+(?! ?[tr]c| ?true| ?count)", bare(heading))
    if signs == [">="] and not verbs_in(heading):  # It heads many a row that turns to hit below.
        signs = []
    terms = dict.fromkeys(read_terms(" ".join([name_of(heading), *signs]))[0])
    kinds = [*map(type, terms)]
    return [term for term in terms if type(term) is not Fraction and kinds.count(type(term)) == 1]


def completed(terms: Sequence[Term], heading: Sequence[Term]) -> list[Term]:
    """A row's terms, with its heading's play and side where it has none. They go together."""
    own = [term for term in terms if not (isinstance(term, Play) and term.is_rival)]
    lacks = {Play, Side} - set(map(type, own))
    if Play in map(type, heading) and Play not in lacks:
        return list(terms)
    return [*{type(term): term for term in heading if type(term) in lacks}.values(), *terms]


@dataclass
class _Clause:
    """A play, and what is said of when to make it."""

    play: Play | None = None
    count: Fraction | None = None
    side: Side | None = None


def _clauses(terms: Sequence[Term]) -> list[_Clause]:
    """A count or a side goes with the play before it, but a rival takes only a second one."""
    clauses = [_Clause()]
    for term in terms:
        last = clauses[-1]
        if last.play and last.play.is_rival and clauses[0].count is None:
            last = clauses[0]
        if isinstance(term, Play):
            if last.play or term.is_rival:
                clauses.append(last := _Clause())
            last.play = term
        elif isinstance(term, Side) and (not last.side or last.side.below == term.below):
            last.side = max(last.side or term, term)  # "From 3 or more" says it twice.
        elif isinstance(term, Fraction) and last.count is None:
            last.count = term
        else:
            raise OddsError(f"one play has two counts. Give each its own line, {AS_IN}.")
    return clauses


def _beyond(said: _Clause, clauses: list[_Clause]) -> Play | None:
    """The play on the other side of the same count, as in `surrender at 0, hit below 0`."""
    for each in clauses:
        is_opposite = bool(each.side and each.side.below) != bool(said.side and said.side.below)
        if is_opposite and each.count is not None and abs(each.count - (said.count or 0)) <= 1:
            return each.play
    return None


def _question(row: Row | None, upcard: Card, play: str, rival: str, is_below: bool) -> str:
    """Which play a row is about. Hitting is only what is left, and so at times is standing."""
    always_stands = row in (Pair(TEN), Total(19, True), Total(20, True))
    if play and rival:
        question = min(play, rival, key=[INSURE, *QUESTIONS, HIT].index)
    elif play in ("", HIT) or (play == STAND and (is_below or always_stands)):
        question = usual_question(row, upcard)
    else:
        question = play
    if not play and not rival and question == STAND and (row, upcard) in _OR_SURRENDER:
        raise OddsError(f"no play is named, and it could be stand or surrender. Write it {AS_IN}.")
    if (row is None) != (question == INSURE):
        raise OddsError(f"{question} is no index play for {row or 'insurance'}.")
    if question == SPLIT and not isinstance(row, Pair):
        raise OddsError(f"{row} is no pair to split: write the pair, as in T,T.")
    return question


def index_plays(
    row: Row | None, upcard: Card, terms: Sequence[Term]
) -> Iterator[tuple[IndexPlay, str]]:
    """Each index that the terms give, and the play that they name for it.

    Two plays with no direction, or a play that only gives way to another, turn as the game does.
    """
    if not has_count(terms):
        raise OddsError(f"an empty cell is not an index. Give a count, {AS_IN}.")
    clauses = _clauses(terms)
    other = next((each for each in reversed(clauses) if each.count is None), _Clause())
    opposite = other.side and Side(not other.side.below, not other.side.includes_it)
    for said in clauses:
        if said.count is None:
            continue
        if abs(said.count) > MAX_COUNT:
            raise OddsError(f"an index runs from -{MAX_COUNT:,} to {MAX_COUNT:,}.")
        (play, refused, _), side = said.play or Play(""), said.side or opposite
        beyond = other.play or _beyond(said, clauses)
        rival = beyond.name if row and beyond and beyond.name != play else ""
        # An index for standing rules the hands that cannot surrender.
        rival = "" if (play, rival) == (STAND, SURRENDER) and row != Total(17) else rival
        question = _question(row, upcard, play, rival, bool(side and side.below))
        is_made = ((play or question) == question) != refused
        if side and said.play:
            below = side.below == is_made
        else:
            below = turns_down((row, upcard, question)) and (play != question or bool(rival))
        is_lower = side and side.below == side.includes_it  # The count itself is on the lower side.
        index = math.floor(said.count) + 1 if is_lower else math.ceil(said.count)
        yield IndexPlay(row, upcard, question, index, below), play

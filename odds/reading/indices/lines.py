"""Index plays from the lines of a list with a header, a grid, or sentences."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from odds.game.cards import Card
from odds.game.hand import SPLIT
from odds.game.notation.hands import read_card
from odds.game.notation.numbers import tidy
from odds.game.strategy.indices import IndexPlay
from odds.reading.indices import words
from odds.reading.sheets import column_name
from odds.support.errors import OddsError, quoted

COLUMNS = ("hand", "upcard", "play", "index")
_NAMES = {
    "hand": "player player_hand player_s_hand your_hand you total player_total hand_vs_upcard "
    "hand_vs_dealer situation",
    "upcard": "dealer up up_card dealer_up dealer_upcard dealer_up_card dealer_card dealer_s_card "
    "dealer_s_upcard dealer_shows vs",
    "play": "action deviation move from do decision",
    "index": "threshold count index_number hi_lo_index",
    "true_count": "tc",
    "running_count": "rc",
    "worth": "",
    "other": "below below_that otherwise else basic basic_strategy",
}
_COLUMN = {word: column for column, names in _NAMES.items() for word in (column, *names.split())}
NOTE = r"\[[RPDSI]<?[+-]\d"
"""How an index card's bracket begins."""
LONGEST = 200
"""The characters of a line or a cell that can belong to an index play."""
_COUNTS = ("index", "true_count", "running_count")
_SENTENCE = re.compile(
    rf"(?:(?P<first>{words.PLAY})(?: on)? )?(?P<decision>ins\w*|take ins\w*|"
    r".+?(?:vs?\.?|versus|against) ?(?:an? (?=\w+\b[ :,]))?(?:10|11|ace|ten|[2-9atjqk]))"
    rf"(?:[ :,;=]+(?:- )?(?P<play>{words.PLAY}))?[ :,;]+(?:- (?=\D|\d+ ))?(?P<bound>.*\d.*)"
)
_LOOKS_LIKE_A_PLAY = (
    r"\bvs?\.? ?\w+.*\d|^ins\w*\b.*\d|\d.*\b(stand|hit|double|split|surrender)\b.*\d"
)


def column_of(cell: str) -> str | None:
    return _COLUMN.get(column_name(re.sub(r"\(.*\)", "", cell)))


def _columns(cells: list[str]) -> list[str | None] | None:
    """The columns that a line names, if it is the header of a list."""
    named = list(map(column_of, cells))
    if "hand" not in named and "play" in named:  # The first such column says what is decided.
        named[named.index("play")] = "hand"
    counted = not set(named).isdisjoint(_COUNTS) or {"play", "worth"} <= {*named}
    return named if "hand" in named and counted else None


def _upcards(cells: list[str], fewest: int = 3) -> dict[int, Card] | None:
    """The upcard of each column, if the line is the header of a grid."""
    found = {}
    for place, cell in enumerate(cells):
        if cell.isalnum():
            with suppress(OddsError):
                found[place] = read_card(cell)
    order = [(card - 2) % 10 for card in found.values()]
    rising = all(a + 1 == b for a, b in pairwise(order[order[:2] == [9, 0] :]))
    enough = len(found) >= max(len(cells) - 1, fewest) and (0 not in found or len(found) == 10)
    return found if rising and enough else None


def is_header(cells: list[str]) -> bool:
    return bool(_columns(cells) or _upcards(cells))


def is_record(cells: list[str]) -> bool:
    """Whether a line holds the usual four columns."""
    return len(cells) == len(COLUMNS) and bool(re.fullmatch(words.PLAY, tidy(cells[2])))


class IndexReader:
    """Reads lines in turn. A header or a heading holds until the next."""

    def __init__(self, count_name: str, title: str, is_card: bool) -> None:
        """In an index card, only what stands in brackets is an index."""
        self._count, self._is_card = count_name.replace(" ", "_"), is_card
        self._columns: list[str | None] | None = None
        self._upcards: dict[int, Card] | None = None
        self._play_named = self._kind_named = ""
        """The play that the last heading named, and its kind of hand."""
        self._head(title * ("." not in title))  # A workbook's sheet may be named for its play.

    def read(self, cells: list[str]) -> list[IndexPlay]:
        line, several = tidy(" ".join(cells)).strip("#*• "), sum(map(bool, cells)) > 1
        if not line.strip(" -=:+"):
            return []
        if columns := _columns(cells):
            self._columns, self._upcards = columns, None
        elif upcards := _upcards(cells, 1 if self._is_card and cells[0].isalpha() else 3):
            self._columns, self._upcards = None, upcards
            self._head(cells[0])
        elif self._is_card:
            return list(self._on_card(cells, line))
        elif cells[0].startswith("#") or not (several or re.search(r"\d|\bvs?\b", line)):
            self._head(line)
        elif self._upcards and several and not re.search(" vs? |^ins", line):
            return list(self._across(cells))
        elif self._columns and several:
            return [self._listed(cells, self._columns)]
        elif is_record(cells):
            return [self._listed(cells, list(COLUMNS))]
        else:
            return self._sentence(re.sub(r"^(\d+[.)]|-) ", "", line))
        return []

    def _head(self, text: str) -> None:
        """Keep the play and the kind of hand that a heading names."""
        plays = set(re.findall(r"\b(stand(?!ard)|doubl(?!e.deck)|split|surrender)", tidy(text)))
        kinds = set(re.findall(r"\b(hard|soft(?! 17)|pair)", tidy(text)))
        if plays:
            self._play_named = plays.pop().replace("doubl", "double") if len(plays) == 1 else ""
            self._kind_named = ""
        if kinds:
            self._kind_named = kinds.pop() if len(kinds) == 1 else ""

    def _decision(self, hand: str, upcard: str = "") -> words.Decision:
        kind = self._kind_named or "pair" * (self._play_named == SPLIT and bool(self._upcards))
        bare = re.match(r"(\d+|[at])($| ?v)", tidy(hand))
        return words.read_hand_and_upcard(f"{kind} {hand}" if bare else hand, upcard)

    def _sentence(self, line: str) -> list[IndexPlay]:
        if match := _SENTENCE.fullmatch(line[:LONGEST]):
            if match["first"] and match["play"]:
                raise OddsError(f"{quoted(line)} names two plays: keep one.")
            play = match["first"] or match["play"]
            return [self._play(self._decision(match["decision"]), play, match["bound"])]
        if re.search(_LOOKS_LIKE_A_PLAY, line[:LONGEST]):
            raise OddsError(f"cannot read {quoted(line)}: write it as in 16 vs T stand +0.")
        self._head(line)
        return []

    def _play(
        self, decision: words.Decision, play: str | None, bound: str, other: str = ""
    ) -> IndexPlay:
        if decision[0] is not None and not (play := play or self._play_named):
            raise OddsError("no play is named: add stand, double, split or surrender.")
        return words.index_play(decision, play or "", bound, other)

    def _listed(self, cells: list[str], columns: list[str | None]) -> IndexPlay:
        first = columns.index("hand")
        held = cells[first : first + 2]
        if len(cells) == len(columns) + 1 and len(held[0]) < 3 and held[0] in (held[1], "A", "a"):
            cells = [*cells[:first], ",".join(held), *cells[first + 2 :]]  # T,T without quotes.
        if len(cells) > len(columns):
            raise OddsError("there are more cells than in the header. Put quotes around T,T.")
        if twice := [each for each in columns if each and columns.count(each) > 1]:
            raise OddsError(f"the header has two columns for the {twice[0]}: keep one.")
        return self.record({name: cell for name, cell in zip(columns, cells, strict=False) if name})

    def record(self, row: dict[str, str]) -> IndexPlay:
        if "index" not in row and self._count not in row and not set(row).isdisjoint(_COUNTS):
            raise OddsError(f"this system's indices are in the {self._count.replace('_', ' ')}.")
        play, bound = row.get("play", ""), row.get("index", row.get(self._count, ""))
        if not bound and (match := re.fullmatch(rf"({words.PLAY}) (.*\d.*)", tidy(play))):
            play, bound = match.groups()
        decision = self._decision(row.get("hand", ""), row.get("upcard", ""))
        return self._play(decision, play, bound, row.get("other", "").strip("- "))

    def _cells(self, cells: list[str], mark: str) -> Iterator[tuple[words.Decision, str]]:
        """The cells of a grid's row that hold the `mark`, each with its decision."""
        upcards = self._upcards or {}
        for place, cell in enumerate(cells[1:], int(0 not in upcards)):  # It may lack a corner.
            if re.search(mark, cell):
                if place not in upcards:
                    raise OddsError(f"{quoted(cell)} stands under no upcard.")
                yield self._decision(cells[0], str(upcards[place])), cell

    def _across(self, cells: list[str]) -> Iterator[IndexPlay]:
        for decision, cell in self._cells(cells, r"\d"):
            match = re.fullmatch(rf"({words.PLAY}) ?([^a-z].*)", tidy(cell))
            yield self._play(decision, *(match.groups() if match else (None, cell)))

    def _on_card(self, cells: list[str], line: str) -> Iterator[IndexPlay]:
        if line in ("hard", "soft", "pairs"):
            self._head(line)
        if match := re.match(r"insure ([^.]*)\.", line):
            yield words.index_play(words.read_hand_and_upcard("insurance"), "", match[1])
        elif not self._upcards or len(cells) != len(self._upcards) + 1:
            if re.search(rf"\w{NOTE}", " ".join(cells)):
                raise OddsError("this row of the card has not one cell for each upcard.")
            return
        first, _, last = cells[0].partition("-")
        spanned = first.isdigit() and last.isdigit() and len(cells[0]) < 6
        for label in map(str, range(int(first), int(last) + 1)) if spanned else cells[:1]:
            for decision, cell in self._cells([label, *cells[1:]], NOTE):
                for note in cell.partition("[")[2].rstrip("]").split():
                    yield words.index_play(decision, note[0], note[1:])

"""Index plays from a file: sentences, a table with a line for each, or a grid."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, product

from odds.game.cards import ACE, Card, name
from odds.game.hand import HIT, SPLIT, Total
from odds.game.notation.hands import read_card, read_hand
from odds.game.notation.numbers import so_many
from odds.game.strategy.indices import INSURE, IndexPlay, IndexPlays, turns_down
from odds.game.strategy.rows import Cards, Pair, Row
from odds.game.strategy.sets import unknown
from odds.reading import counts, grids, hands
from odds.reading.columns import HAND_ROLES, Role, Table, hand_in, is_hand, is_header, sections
from odds.reading.contents import open_sheets
from odds.reading.counts import (
    AS_IN,
    Play,
    Side,
    Term,
    is_advice,
    is_count,
    read_terms,
    require_terms,
)
from odds.reading.draft import no_hand
from odds.reading.lines import JSON, Line, read_lines
from odds.reading.plays import VERB, read_cell, verbs_in
from odds.reading.words import bare, name_of
from odds.support.documents import tell
from odds.support.errors import OddsError, error_prefix, quoted
from odds.support.files import Source, exists

_INSURANCE = (
    r"\b(?:ins(?:ur[a-z]*?)?(?:\b|_|(?=index|thres|tc))|even money)\.?(?: bet|\W+even money)?"
    r"(?:\W*(?:vs?\.?|against)? ?(?:an )?(?:a|ace)\b)?"
)
_MORE_UPCARDS = r"(?:(?:[-/]|,? (?:or|and|to) |, ?(?=[\w, ]+:))(?:[2-9atjqk]|10|ace)\b)*"
_A_COUNT = (
    r"(?<![\w%])(?:[+-]|(?:at|tc|rc|count(?: of| is)?|below|above|[<>=]) ?)\d+(?![\d.:]*[%:]\d?)"
)
_A_HAND = r"\b(?:[4-9]|1\d|20|(?:a|t|\w+teen|twelve)\W?[2-9t]?(?= v))s?\b(?! ?(?:deck|unit|hand|%))"
_TABLE_RULES = (
    r"^[^(]*(?:deck[^(]*,|,[^(]*deck|rules:|illustrious.*fab).*|doubl\w+.(?:deck|after \w+)"
    r"|dealer (?:\w+ )?(?:hit|stand)[^,]*|\b(?:no|without) \w+|\w+ (?<!if )(?:not )?allowed"
    r"|split (?:up )?to|\w+ (?:your|the) bet|soft.17"
)
"""The parts of a title that name a play, but not that of the rows below."""
_BRACKET = r"(?i)\[([RPDSI]<?[+-]\d[^\]]*)\]"
"""What a cell of our own index card says."""
_ONLY = r"(?:\d\+? )?(?:cards?|decks?|[hs]17|das|[sd]d|shoes?) only|only (?:with|in|for) [\w+ ]+"
"""A remark that limits a play to some hands or games, as no index can."""
_WRITE = f"Write it {AS_IN}."
_COUNTS = {"true count": "tc|true", "running count": "rc|running"}
_COUNT_COLUMNS = ("count", "second count", "third count", "fourth count")
Sentence = tuple[str, str, str]
"""A hand, its upcards, and the other words."""


def _rows(hand: str, kind: str) -> list[Row | None]:
    if re.search(_INSURANCE, bare(hand)):
        return [None]
    label = hands.read_label(hand, kind) or hands.read_label(hand, kind, hands.BY_TOTALS)
    if not label or label != hands.Label("", label.rows) or isinstance(label.rows[0], Cards):
        read_hand(hand)  # It knows the usual slips.
        raise OddsError(
            f"an index is for a total or pair, not for the cards {quoted(hand)}. {_WRITE}"
        )
    return [row for row in label.rows if isinstance(row, Total | Pair)]


def _split(text: str, numbered: bool = False) -> Sentence | None:
    """A text that speaks of insurance, or of a hand `vs` a card. It may be `numbered` in a list."""
    text = re.sub(r"^(?:[-*•>#]+ |[1-9]\d*[.):] |\d+ \| |\d+,? (?=ins))+", "", bare(text))
    if found := hands.find_decision(text):
        before, hand, upcard, after = found
        ranked = numbered and re.fullmatch(r"(\d+),? (?!\1\b)(.+)", hand)
        more = re.findall(f"^{_MORE_UPCARDS}", after)[0]
        hand = ranked[2] if ranked and is_hand(ranked[2]) else hand
        return hand, upcard + more, f"{before} {after.removeprefix(more).removeprefix(' - ')}"
    if re.search(_INSURANCE, text):
        return "insurance", "", re.sub(_INSURANCE, " insure ", text)
    return None


def _split_terse(text: str) -> Sentence | None:
    """A text such as `16-10 S 0` or `stand 16 10 0`, which has no `vs`."""
    play = "".join(re.findall(rf"^{VERB} ", text))
    text = text.removeprefix(play)
    for end in re.finditer(r"\b(?=\W)", text[:30]):
        decision, rest = hands.split_decision(text[: end.start()]), text[end.start() :]
        if decision and is_hand(decision[0]) and not re.match(r"\W+\d+\W+[a-z]+\W+\d", rest):
            return *decision, play + rest
    return None


def _upcards(text: str) -> list[Card]:
    return hands.read_upcards(bare(text)) or [hands.read_upcard(text) or read_card(text)]


def _is_tag(hand: str, upcard: str, rest: str) -> bool:
    """Whether `7-9 0` or `10, A: -1` may give what some cards count, rather than an index."""
    numbers = re.findall(r"\d+", rest)
    if hand in ("8", "9", "10", "11") and len(numbers) == 1:
        rises = (hands.read_upcard(upcard) or 0) not in range(2, int(hand) + 1)
        return rises and hand != "11" and int(numbers[0]) < 3
    return bool(hands.read_upcard(hand))


def _seems_a_play(text: str, has_play: object) -> bool:
    """Whether a line that could not be read holds a hand and a count, and so is no remark."""
    rest, counted = re.subn(_A_COUNT, "", re.sub(_TABLE_RULES, "", text))
    start = r"\d+|[at]{1,2}\d?" if has_play else r"1[2-9]|a\W?[2-9]"
    is_terse = re.match(rf"\W*({start})\W+(\w+\W+){{1,4}}\d+\W*$", text)
    if re.search(r"(\b\d\w* vs?\w?\.? \w+|\bvs?\.? \d\w*)\W+(tc\W*)?\d+\W*$", text):
        return True
    if not has_play:
        return bool(is_terse and len(re.findall(r"\d+", text)) > 2)
    return bool(is_terse or re.search(f"{_A_HAND}|vs" if counted else r"\w vs?\b.*\d$", rest))


def _grid_header(line: Line) -> grids.Header | None:
    """A grid may have only some upcards. They run in order, unlike a row of indices."""
    header = grids.header_of(line, 3 - bool(line.cells and verbs_in(line.cells[0]))) or {}
    order = [(card - 2) % 10 for card in chain(*header.values()) if isinstance(card, int)]
    rises = all(0 <= b - a <= 1 for a, b in pairwise(order[order[:2] == [9, 0] :]))
    is_whole = len(order) >= min(len(line.filled) - 1, 10) and (0 not in header or len(order) > 9)
    return {at + (0 in header): up for at, up in header.items()} if rises and is_whole else None


def _roles(count_name: str) -> dict[str, Role]:
    count = Role(f"index|threshold|trigger|count|{_COUNTS[count_name]}", is_count)
    foreign = next(words for each, words in _COUNTS.items() if each != count_name)
    return {"foreign": Role(foreign, is_count), **HAND_ROLES} | {
        "hand": HAND_ROLES["hand"]._replace(fits=lambda text: is_hand(text) or _split(text)),
        "count": count._replace(needed=True),
        "side": Role("direction|sign|when|condition|comparison|operator|op", counts.is_side),
        "rival": Role("basic|bs|below|otherwise|else|default|normal|usual", is_advice),
        "play": Role("play|action|deviation|move|from|do|decision", is_advice, needed=True),
    }


def _with_count(
    terms: list[Term], record: dict[str, str], headings: dict[str, str], role: str
) -> list[Term]:
    """A row's play with one of its counts, its rival, and what their headings say."""
    if not counts.has_count(terms):
        count = f"{record.get(role, '')} | {record.get('side', '')}"
        terms = [*require_terms(count, "an index, such as +3"), *terms]
    over_count, over_play, over_rival = (
        counts.heading_terms(headings.get(each, "")) for each in (role, "play", "rival")
    )
    if Side(below=True, includes_it=True) in over_rival:
        over_play.append(Side(below=False, includes_it=False))
    rivals = [term for term in read_terms(record.get("rival", ""))[0] if isinstance(term, Play)]
    terms = counts.completed(counts.completed(terms, over_count), over_play)
    return [*terms, *(rival._replace(is_rival=True) for rival in rivals)]


class _Reader:
    """Reads lines in turn. A heading holds until rows have come and another one follows."""

    def __init__(self, count_name: str) -> None:
        self.plays: dict[IndexPlay, str] = {}
        """Each with the play that it was written as."""
        self.mentions: list[tuple[Line, str, str]] = []
        """Lines that name a hand and an upcard, and no count."""
        self.warnings: list[str] = []
        self.unused: list[str] = []
        """The headings of the columns that are passed over."""
        self._count_name, self._roles = count_name, _roles(count_name)

    def read(self, lines: list[Line], title: str) -> None:
        def starts(line: Line) -> object:
            return is_header(line, self._roles) or _grid_header(line)

        self._heading: list[Term] = []
        self._at: Sequence[Term] = ()
        self._kind, self._has_rows = "", False
        self._is_card = any(re.search(_BRACKET, bare(line.text)) for line in lines)
        self._numbered = any(re.match(r"\W*1\b", line.text) for line in lines)
        self._head(title)
        lines = grids.stacked(grids.turned(lines) if grids.is_sideways(lines) else lines, starts)
        for header, below in sections(lines, starts):
            grid = _grid_header(header)
            table = None if grid or self._is_card else self._table(header, below)
            # Between spaces, "Surrender when the count is" passes for a header.
            corner = header.filled[: -len(grid)] if grid else header.filled * header.spaced
            self._head(" ".join(corner))
            for line in below:
                known = len(self.plays)
                with error_prefix(f"{line.where}: "):
                    if not (self._across(line, grid) or self._record(line, table)):
                        self._sentence(line)
                if len(self.plays) > known and (limit := re.search(_ONLY, bare(line.text))):
                    self.warnings.append(
                        f"Warning: {line.where} says '{limit[0]}', but is always followed."
                    )

    def _head(self, text: str) -> None:
        """Keep the play and the kind of hand that a heading names. The Fab 4 are surrenders."""
        words = re.sub(f"(?i){_TABLE_RULES}|\\.", " ", text)
        kind = hands.heading_in(words).kind.replace("surrender", "")
        words = re.sub(r"\bins\w*|\d+|\b(?!at|or)\w\w?\b", "", bare(words))
        terms = read_terms(re.sub(r"\b(fab|give)\b", "surrender", words))[0]
        plays = {term.name for term in terms if isinstance(term, Play)} - {""}
        if len(plays) == 1 or (self._has_rows and text and (plays or not kind)):
            self._heading, self._kind = list(dict.fromkeys(terms)) if len(plays) == 1 else [], ""
        self._kind, self._has_rows = kind or self._kind, self._has_rows and not text

    def _add(self, hand: str, upcard: str, terms: Sequence[Term], kind: str = "") -> None:
        if re.match(r"s \d", hand) and Play not in map(type, terms):
            raise OddsError(f"in {quoted(hand.upper())}, S may be soft or stand. {_WRITE}")
        rows = _rows("T,T" if hand == "20" and Play(SPLIT) in terms else hand, kind or self._kind)
        for row, card in product(rows, _upcards(upcard) if upcard or rows[0] else [ACE]):
            if row is None and card != ACE:
                raise OddsError(f"insurance is offered against an ace, not {quoted(upcard)}.")
            said = counts.completed(terms, self._heading if row else [Play(INSURE)])
            self.plays.update(counts.index_plays(row, card, said))
        self._has_rows = True

    def _sentence(self, line: Line) -> None:
        text = bare(str(line))
        if self._is_card:  # Its other prose only explains the brackets.
            if re.search(r"\w\[[rpdsi]<?[+-]", text):
                raise OddsError("this row of the card has not one cell for each upcard.")
            text = text.partition(".")[0] if re.match(r"insure |\w+$", text) else ""
        # In 16-10-S-4, dashes set the parts apart, so the last one is no minus.
        text = re.sub(r"(?<=\w)-([a-z]+)-(?=[+-]?\d)", r" \1 ", text)
        has_play = re.search(r"\W(s|h|d|p|r|sp|sur?|d[hsd])\W", text) or verbs_in(text)
        hand, upcard, rest = _split(text, self._numbered) or _split_terse(text) or ("", "", "")
        is_plain = read_terms(rest)[1] and (has_play or self._heading or _split(text))
        has_count = re.search(r"(?<![\w:])\d+(?![\d.]*(%|:\d))|(any|is) (posi|nega)tive", rest)
        is_no_tag = line.separator == JSON or not _is_tag(hand, upcard, rest)
        is_named = upcard and (has_play or _split(text) or (is_no_tag and read_terms(rest)[1]))
        insures = re.search(rf"^\W*(\w+ )?insure.*(\btc|[+<>=-] ?\d|{_A_COUNT})", rest)
        if has_count and (is_plain or is_named or insures):
            if hands.find_decision(rest) and not read_terms(rest.partition("(")[0])[1]:
                raise OddsError(f"it names several hands. Give each its own line, {AS_IN}.")
            self._add(hand, upcard, require_terms(rest))
        elif self._at and is_plain and _split(text) and (has_play or not upcard):
            self._add(hand, upcard, [*require_terms(rest), *self._at])
        elif _split(text) and (upcard or re.search(_A_COUNT, rest)):
            self.mentions.append((line, hand, upcard or "A"))
        elif _seems_a_play(text, has_play):
            raise OddsError(f"cannot read {quoted(line)}. {_WRITE}")
        else:
            self._head(text)
            if re.search(r"\d", text):  # A count may head the plays that it calls for.
                is_over = is_count(text) and re.search(_A_COUNT, text)
                self._at = read_terms(text)[0] if is_over else ()

    def _table(self, header: Line, lines: list[Line]) -> Table | None:
        names = header.cells
        if names[3:5] == ["index", "decision"]:  # Our own file goes on with figures at one depth.
            names = names[:4] + ["notes"] * len(names[4:])
        table = Table(names, lines if header.filled else [], self._roles)
        table.take("rival", self._roles["rival"])
        table.take("side", self._roles["side"])
        count = self._roles["count"]
        is_named = bool(re.search(count.names, name_of(table.headings.get("count", ""))))
        for role in _COUNT_COLUMNS[1:]:
            table.take(role, count, by_heading=is_named)
        is_list = table.places.keys() & {"upcard", "play"} or any(
            _split(e.text) for e in lines if e.filled[1:]
        )
        if not is_list or "hand" not in table.places:
            return None
        headings = [table.headings[role] for role in _COUNT_COLUMNS if role in table.places]
        said = {tuple(counts.heading_terms(heading)) for heading in headings} - {()}
        if len(headings) > max(len(said), 1):  # But "Stand at" may be beside "Surrender at".
            if header.spaced:
                return None
            both = " and ".join(map(quoted, headings[:2]))
            raise OddsError(f"{header.where}: the columns {both} both hold counts. Keep one.")
        self.unused += [] if header.spaced else table.unused
        return table

    def _record(self, line: Line, table: Table | None) -> bool:
        """Read a line of a table with a line for each play, if it is one."""
        is_prose = len(line.cells) != (table and table.width) or any(
            re.fullmatch(hands.VERSUS, bare(cell)) for cell in line.cells
        )
        if not table or len(line.filled) < 2 or (line.spaced and is_prose):
            return False
        record = table.record(line)
        heading, hand = hand_in(record, hands.Heading())
        upcard, play, count = (record.get(role, "") for role in ("upcard", "play", "count"))
        found = _split(hand) or (_split(line.text) if not hand else None)
        is_decision = is_hand(hand) and hands.read_upcard(upcard)
        if not (found or is_decision or is_advice(play) or is_count(count)):
            return False
        if not (hand or found):
            raise OddsError(f"no hand is named. {_WRITE}")
        if record.get("play") == "" and not (found or self._heading):
            raise OddsError(f"no play is named. {_WRITE}")
        if found or (not upcard and (found := _split_terse(f"{bare(hand)} "))):
            hand, upcard, play = found[0], found[1] or upcard, play or (found[2] if hand else "")
        terms = require_terms(play, "a play: write stand, double, split or surrender")
        if record.get("foreign") and not (count or counts.has_count(terms)):
            raise OddsError(f"this system's indices are in the {self._count_name}.")
        for role in [role for role in _COUNT_COLUMNS if record.get(role)] or ["count"]:
            said = _with_count(terms, record, table.headings, role)
            self._add(hand, upcard, said, heading.kind.replace("surrender", ""))
        return True

    def _across(self, line: Line, grid: grids.Header | None) -> bool:
        """Read a row of a grid, if the line is one."""
        label = " ".join(line.cells[: min(grid or [0])])
        is_insurance = self._is_card and label == "insurance"
        if not grid or (_split(line.text) and not is_insurance):
            return False
        if not (is_insurance or is_hand(label)):
            others = [cell for cell in line.filled[1:] if not read_cell(cell)]
            if len(line.cells) > 4 and not line.spaced and others and all(map(is_count, others)):
                raise no_hand(label)
            return False
        if line.spaced and len(line.cells) != max(grid) + 1:
            if self._is_card:
                return False
            raise OddsError(grids.NO_EMPTY_CELLS)
        for at, cell in list(enumerate(map(bare, line.cells)))[min(grid) :]:
            texts = " ".join(re.findall(_BRACKET, cell)).split() if self._is_card else [cell]
            for text in (text for text in texts if re.search(r"\d|^[at]$", text)):
                if not (upcards := [name(up) for up in grid.get(at, ()) if isinstance(up, int)]):
                    raise OddsError(f"{quoted(cell)} stands under no upcard.")
                self._add(label, " or ".join(upcards), require_terms(text))
        return True


def _notes(plays: dict[IndexPlay, str], unused: list[str], file: object) -> Iterator[str]:
    hits = sum(written == HIT and not play.below for play, written in plays.items())
    unnamed = sum(not written for written in plays.values())
    account = f"Read {quoted(file)}: {so_many(len(plays), 'index play')}"
    if hits:
        turn, their = ("turns", "its") if hits == 1 else ("turn", "their")
        account += f"; {hits} {turn} to hit below {their} count"
    if unused:
        account += f"; nothing is taken from {', '.join(map(quoted, dict.fromkeys(unused)))}"
    yield account + (f"; {unnamed} with no play named take the usual one." if unnamed else ".")
    for place, (play, *others) in IndexPlays(tuple(plays)).by_place.items():
        if not others and play.below != turns_down(place):
            yield f"Warning: '{play}' turns against the game. It is followed as written."


def open_indices(source: Source, count_name: str) -> IndexPlays:
    """`count_name` chooses the column where a table has both true and running counts."""
    if isinstance(source, str) and not exists(source):
        raise unknown(source)
    sheets, reader = open_sheets(source), _Reader(count_name)
    with error_prefix(f"In the index file {quoted(source)}, "):
        for sheet in sheets:  # A workbook's sheet may be named for its play.
            title = sheet.name if len(sheets) > 1 or "." not in sheet.name else ""
            reader.read(read_lines(sheet.text, ["index_plays"]), title)
        listed = {(play.row, play.upcard) for play in reader.plays}
        for line, hand, upcard in reader.mentions:
            if not listed >= set(product(_rows(hand, ""), _upcards(upcard))):
                raise OddsError(f"{line.where}: {quoted(line)} has no count to follow. {_WRITE}")
        if not reader.plays:
            raise OddsError(f"there are no index plays. Write each on a line, {AS_IN}.")
        indices = IndexPlays(tuple(reader.plays))
        for low, high in (pair for own in indices.by_place.values() for pair in pairwise(own)):
            if low.below == high.below or low.index == high.index:
                raise OddsError(f"it says both {low}, and {high.when}. Keep one.")
    tell(notes := (*_notes(reader.plays, reader.unused, source), *reader.warnings))
    return indices.with_notes(notes)

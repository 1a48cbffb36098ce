"""What a cell says of hands and upcards. A label is read whole or not at all."""

import re
from functools import lru_cache
from typing import NamedTuple

from odds.game.cards import ACE, TEN, Card
from odds.game.hand import TOTALS, Hand, Total
from odds.game.notation.hands import WORDS
from odds.game.strategy.cells import SIZES
from odds.game.strategy.rows import DOUBLED, FREE, NATURAL, PAIRS, SUITED, VALUES, Cards, Pair, Row
from odds.reading.words import bare, name_of, tokens

Hands = Row | Cards
Tokens = tuple[str, ...]
NO_HAND = (Total(0), Total(1), Total(2), Total(3))
"""Rows that programs list, though no hand reaches them."""
MAX_LABEL, MAX_LISTED = 60, 16
RANK = "|".join(sorted(WORDS, key=len, reverse=True))
VERSUS = r"(?<!fi)(?<!se)(?:versus|against|vs?(?![b-il-su-z])\.?)"
"""It may touch its hand and its upcard, as in `TTvA`, but is not in five or seven."""
_JOINERS, _THROUGH = {*",;:+/&_|.\\-", "and", "or"}, {"-", "to", "through", "thru", "..", "..."}
_DEALER = r"^(?:dealer(?:'?s)?|vs?\.?|up ?card|card|up|show(?:s|ing)|has|[ _:]|d(?=\w\w?$))+"
_PADDING = r"\b(?:players?|your|totals?|hands?|basic|strategy|chart|for|of|table(?: \d)?)\b"
_SUIT = r"(.+?) (?:in |all )?(suited|same suit|spades|hearts|diamonds|clubs)"
_AND_UP = r"(>=?|over|above) (.+)|()(.+?) (?:\+|up|(?:or|and|&) (?:more|up|higher|above|over))"
_AND_DOWN = (
    r"(<=?|-|up to|under|below) (.+)|()(.+?) (?:-|(?:or|and|&) (?:less|lower|below|under|fewer))"
)
_STRICTLY = ("<", ">", "over", "above", "under", "below")
_TABLES = {
    DOUBLED[2]: "doubled (?:thrice|three times)|after (?:three|3) doubles",
    DOUBLED[1]: "doubled twice|redoubled|after (?:two|2) doubles",
    DOUBLED[0]: "(?:already )?doubled(?: once)?|after (?:a double|doubling)",
    FREE: "free(?: bet(?= hand))?(?= hands?| hard| soft| pair|$)",
    VALUES: "switch(?:ing)? values?|hand values|switch(?= hard| soft| pair| blackjack)",
}
_KINDS = {
    "hard": "hards?",
    "soft": "softs?",
    "pairs": "(?:pair|split)(?:s|ting| ?splitting| pairs)*",
    "cards": "exact cards",
    "surrender": "(?:late |early )?surrenders?",
}
_KIND_WORDS = {"hard": "hard", "soft": "soft", "pair": "pairs", "pairs": "pairs", "cards": "cards"}


class Heading(NamedTuple):
    """What the rows under a heading are. Either part may be unsaid."""

    table: str = ""
    kind: str = ""


class Style(NamedTuple):
    """How one file writes the labels that files differ on."""

    prefixed: bool = False
    """Hard rows read `n16`, so `s8` is a pair."""
    two_cards: bool = False
    """Every two cards have a row, so `9-2` is no range."""
    pair_totals: bool = False
    """Pairs go by their totals, so 8 is two fours."""


USUAL, BY_TOTALS = Style(), Style(pair_totals=True)


class Label(NamedTuple):
    table: str
    rows: tuple[Hands, ...]
    sizes: range = SIZES
    """The numbers of cards that the line is for."""


def _table_of(text: str) -> tuple[str, str]:
    """The table that the text begins by naming, and the rest of it."""
    for table, pattern in _TABLES.items():
        if match := re.match(rf"(?:{pattern})\b[ :,]*", text):
            return table, text[match.end() :]
    return "", text


@lru_cache(maxsize=1024)
def read_heading(text: str) -> Heading | None:
    """A text that only says what the rows below it are, such as `Soft totals`."""
    text = re.sub(r"(?i)\([^()]*\)\W*$|\b(?:vs\.?|against) (?:the )?dealer.*", "", text[:200])
    table, rest = _table_of(name_of(text).strip("# "))
    rest = re.sub(_PADDING, "", re.sub(r"^aces? (?=hands|totals)", "soft ", rest))
    rest = " ".join(rest.split())
    kind = next((kind for kind, words in _KINDS.items() if re.fullmatch(words, rest)), "")
    return Heading(table, kind) if kind or (table and not rest) else None


def heading_in(name: str) -> Heading:
    """What a name says of rows among its other words, as `bs_soft_totals.csv` does."""
    stem = re.sub(r"\.\w+$", "", name)
    kinds = {heading.kind for word in name_of(stem).split() if (heading := read_heading(word))}
    return read_heading(stem) or Heading("", kinds.pop() if len(kinds) == 1 else "")


def _cards(words: Tokens) -> tuple[Card, ...]:
    """The cards of `A,7`, `A|7`, `T6` or `1111`, with nothing left over."""
    names = [word for word in words if word not in _JOINERS]
    if not names or {words[0], words[-1]} & _JOINERS or "or" in words:
        return ()
    both = re.fullmatch(f"({RANK})({RANK})", words[0])
    if len(names) == 1 and words[0] not in WORDS and both and "1" not in both.groups():
        names = list(both.groups())  # But 16 is a total, and no ace and six.
    return tuple(WORDS[name] for name in names) if set(names) <= set(WORDS) else ()


def _numbered(kind: str, number: int, style: Style) -> Row | None:
    if kind == "pairs":
        if style.pair_totals:
            number = 11 if number == 2 else 0 if number % 2 else number // 2
        return pair if (pair := Pair(ACE if number == 11 else number)) in PAIRS else None
    if kind == "soft" and 0 < number <= TEN:  # The card beside the ace.
        number += 11
    return row if (row := Total(number, kind == "soft")) in (*TOTALS, *NO_HAND) else None


def _by_number(text: str, kind: str, style: Style) -> Row | None:
    """A number, with perhaps a letter for its kind on either side."""
    if not (match := re.fullmatch(r"(?:([hnspa]) (?:[_:-] )?)?(\d\d?)(?: ([a-z]{1,2}))?", text)):
        return None
    letter, number = (match[1] or "") + (match[3] or ""), int(match[2])
    if letter == "s" and style.prefixed:
        letter = "p"
    if letter in ("a", "s"):
        return _numbered("soft", number, style) if number >= 12 else None
    if letter == "d":
        return _numbered("pairs", number, BY_TOTALS)
    if letter in ("ds", "sd", "sp", "ps"):
        return Pair(ACE) if number == 12 else None
    kinds = {"": kind, "h": "hard", "n": "hard", "p": "pairs"}
    return _numbered(kinds[letter], number, style) if letter in kinds else None


def _by_cards(words: Tokens, kind: str, style: Style) -> Hands | None:
    text, cards = " ".join(words), _cards(words)
    if match := re.fullmatch(rf"p ?(?:[_:-] )?({RANK})|({RANK}) ?e?s", text):
        return Pair(WORDS[match[1] or match[2]])
    if kind == "cards" and len(cards) > 1 and sum(cards) <= 21:
        return Cards(Hand.of(cards).cards)
    if len(set(cards)) == 1 and (len(cards) == 2 or (len(cards) == 1 and kind == "pairs")):
        return Pair(cards[0])
    if len(cards) != 2 or kind == "pairs":
        return None
    if ACE in cards:
        # In 10-11 the eleven is a total, and in 1-8 the one is.
        is_total = re.fullmatch(r"\d+\D+11|1 - \d+", text) and kind != "soft"
        return None if is_total and not style.two_cards else Total(Hand.of(cards).total, True)
    are_neighbours = re.fullmatch(r"\d+[^\d+]+\d+", text) and cards[1] == cards[0] + 1
    are_totals = are_neighbours or re.fullmatch(r"\d+ - \d+|\d+", text)
    return Cards(Hand.of(cards).cards) if style.two_cards or not are_totals else None


def _one_row(words: Tokens, kind: str, style: Style) -> Hands | None:
    text = " ".join(words)
    if match := re.fullmatch(_SUIT, text):
        row = _by_cards(tuple(match[1].split()), "cards", style)
        suit = match[2].replace("same suit", SUITED)
        return row._replace(suit=suit) if isinstance(row, Cards) else None
    if (both := re.fullmatch(r"(\d+) (?:/|or) (\d+)", text)) and int(both[2]) == int(both[1]) + 10:
        return _numbered("soft", int(both[2]), style)
    if text in ("bj", "blackjack", "natural"):
        return NATURAL
    return _by_number(text, kind, style) or _by_cards(words, kind, style)


def _between(first: Hands | None, last: Hands | None) -> list[Hands]:
    if isinstance(first, Pair) and isinstance(last, Pair):
        low, high = sorted((PAIRS.index(first), PAIRS.index(last)))
        return list(PAIRS[low : high + 1])
    if isinstance(first, Total) and isinstance(last, Total) and first.soft == last.soft:
        low, high = sorted((first.total, last.total))
        return [Total(total, first.soft) for total in range(low, high + 1)]
    return []


def _kind_after(row: Hands, kind: str) -> str:
    """In `A,8-10` and `s13/14` the second part is soft too."""
    return "soft" if isinstance(row, Total) and row.soft else kind


@lru_cache(maxsize=4096)
def _span(words: Tokens, kind: str, style: Style) -> list[Hands]:
    """One row, a range such as `A2-A5`, or an open one such as `17+` or `<9`."""
    if row := _one_row(words, kind, style):
        return [row]
    for pattern, end in ((_AND_UP, 21), (_AND_DOWN, 4)):
        if match := re.fullmatch(pattern, " ".join(words)):
            row = _one_row(tuple((match[2] or match[4]).split()), kind, style)
            if isinstance(row, Total):
                rows = _between(row, Total(max(end, 12) if row.soft else end, row.soft))
                return [each for each in rows if each != row or match[1] not in _STRICTLY]
    for at in (at for at, word in enumerate(words) if word in _THROUGH):
        first = _one_row(words[:at], kind, style)
        last = first and _one_row(words[at + 1 :], _kind_after(first, kind), style)
        if rows := _between(first, last):
            return rows
    return []


@lru_cache(maxsize=4096)
def _listed(words: Tokens, kind: str, style: Style) -> list[Hands]:
    """Spans of one kind of row, however they are set apart: `3,3/2,2`, `8s and aces`."""
    if rows := _span(words, kind, style):
        return rows
    for at in range(min(len(words) - 1, 7), 0, -1):  # No span is longer than A,2-A,5.
        if words[at] != "-" and words[at - 1] != "-" and (first := _span(words[:at], kind, style)):
            rest = _listed(
                words[at + (words[at] in _JOINERS) :], _kind_after(first[0], kind), style
            )
            if rest and type(rest[0]) is type(first[0]) and rest[0] not in NO_HAND:
                return first + rest
    return []


def _rows(text: str, kind: str, style: Style) -> list[Hands]:
    text = re.sub("(hard|soft|pairs?)", r" \1 ", text.replace("_", " "))
    words = tokens(re.sub(_PADDING, " ", text))
    if kinds := {_KIND_WORDS[word] for word in words if word in _KIND_WORDS}:
        rest = " ".join(word for word in words if word not in _KIND_WORDS)
        words, kind = tuple(rest.strip(":,/| ").lstrip("- ").split()), kinds.pop()
        is_low = kind == "soft" and words and words[0].isdigit() and int(words[0]) < 12
        if kinds or (is_low and len(words) == 1):
            return []
    if rows := _span(words, kind, style):
        return rows
    if len(words) > MAX_LISTED:
        return []
    rows, cards = _listed(words, kind, style), _cards(words)
    # 9,10 and 6,7,8 could be cards as well as totals, but 13,14 could not.
    could_be_cards = cards and sum(cards) <= 21 and ACE not in cards and len({*rows}) == len(rows)
    return [] if kind == "hard" and could_be_cards and Total in map(type, rows) else rows


def _sizes(aside: str) -> range | None:
    """`3+ cards`, `2 cards`, `3-4 cards`."""
    aside = aside.replace("two", "2").replace("three", "3").replace("multi", "3+")
    match = re.fullmatch(r"([2-9])(?:-([2-9])|(\+| or more))?[ -]?cards?( or more| only)?", aside)
    if not match:
        return None
    upward = match[3] or match[4] == " or more"
    return range(int(match[1]), SIZES.stop if upward else int(match[2] or match[1]) + 1)


def _says_the_same(aside: str, rows: list[Hands], style: Style) -> bool:
    """Whether an aside only restates its label, as in `soft 18 (A,7)` or `16 (not 8,8)`."""

    def totals(each: list[Hands]) -> set[int]:
        return {row.total if isinstance(row, Total) else row.hand.total for row in each}

    no_pairs = re.fullmatch(r"(not?|non|except|excl\w*\.?)[ -](a )?(pairs?|(\w+)\W?\4)", aside)
    readings = (_rows(aside, kind, style) for kind in ("hard", "cards"))
    return bool(no_pairs) or any(totals(reading) == totals(rows) for reading in readings)


@lru_cache(maxsize=4096)
def read_label(text: str, kind: str = "", style: Style = USUAL) -> Label | None:
    """The rows that a label such as `A,7`, `5-8` or `17+` names. A bare number is of `kind`."""
    if len(text) > MAX_LABEL:
        return None
    table, label = _table_of(bare(text).strip(":= "))
    kind = kind if kind in _KIND_WORDS else "hard"
    label = re.sub(r"^[(\[](.*)[)\]]$", r"\1", label)
    match = re.fullmatch(r"(.+?) ?\((.+)\)|(.+?),? with (.+)", label)
    label, aside = (match[1] or match[3], match[2] or match[4]) if match else (label, "")
    if aside in (*_KIND_WORDS, SUITED):
        label, aside = f"{label} {aside}", ""
    if not (rows := _rows(label, kind, style)):
        return None
    if label.isdigit() and _rows(aside, "hard", style) == [Total(int(label), True)]:
        rows = [Total(int(label), True)]  # As in 13 (A,2).
    if sizes := _sizes(aside):
        return Label(table, tuple(rows), sizes)
    return Label(table, tuple(rows)) if not aside or _says_the_same(aside, rows, style) else None


def names_hand(text: str) -> bool:
    """In some reading. Which one is settled when the whole file has been seen."""
    styles = (USUAL, Style(prefixed=True, two_cards=True), BY_TOTALS)
    return any(read_label(text, kind, style) for style in styles for kind in ("", "pairs", "cards"))


@lru_cache(maxsize=1024)
def read_upcard(text: str) -> Card | None:
    """One upcard. `10/J/Q/K` and `1 (11)` name one, but `T,T` and `A,A` are hands."""
    text = re.sub(r"^(.+?) ?\((.+)\)$", r"\1/\2", re.sub(_DEALER, "", bare(text[:MAX_LABEL])))
    cards = _cards(words := tokens(text.rstrip(":")))
    one_name = len({*words} - _JOINERS) == len(cards)
    return cards[0] if len(cards) == 1 or ({*cards} in ({TEN}, {ACE}) and one_name) else None


def read_upcards(text: str) -> list[Card]:
    """The upcards of `3-6`, `9, 10 or an ace`; none if anything else is there."""
    text = re.sub(r"\b(?:an?|the) (?=\w)(?!or|and)|\bdealer(?:'s)?|\bshow(?:s|ing)\b", "", text)
    spans = re.findall(rf"\b({RANK})(?: ?(?:-|to|through) ?({RANK}))?\b|(\w+)", text)
    if any(other not in ("", "or", "and") for *_, other in spans):
        return []
    ends = ((Pair(WORDS[low]), Pair(WORDS[high or low])) for low, high, _ in spans if low)
    return [pair.card for span in ends for pair in _between(*span) if isinstance(pair, Pair)]


@lru_cache(maxsize=1024)
def read_dealer_totals(text: str) -> tuple[Total, ...]:
    """What a column is for where both of the dealer's cards are exposed."""
    label = read_label(re.sub(_DEALER, "", bare(text)))
    rows = [row for row in (label.rows if label else ()) if not isinstance(row, Cards)]
    lone = {Pair(ACE): Total(12, True), Pair(2): Total(4)}
    totals = tuple(row if isinstance(row, Total) else lone.get(row) for row in rows)
    return () if None in totals else tuple(filter(None, totals))


@lru_cache(maxsize=4096)
def split_decision(text: str) -> tuple[str, str] | None:
    """The hand and the upcard of `16 vs 10`, `A,7x2`, `soft_18_2` or `(18, 2, True)`."""
    text = bare(text[: MAX_LABEL + 1]).strip("()[]:= ").replace("'", "")
    if flagged := re.fullmatch(r"(.+?)[ ,_]+(true|false)", text):
        text = f"soft {flagged[1]}" if flagged[2] == "true" else flagged[1]
    for pattern in (rf"(.+?)[ _-]*(?:{VERSUS}|x)[ _-]*(.+)", r"(.+?) ?[,;:|/_ -] ?([a-z0-9]+)"):
        match = re.fullmatch(pattern, text)
        if (
            match
            and names_hand(match[1])
            and (read_upcard(match[2]) or read_dealer_totals(match[2]))
        ):
            return match[1], match[2]
    return None


def find_decision(text: str) -> tuple[str, str, str, str] | None:
    """Bare prose cut around its first `HAND vs UPCARD`: before, the hand, the upcard, after."""
    article = r"(?<=[ts] )(?<!vs )an? (?=\w)|an? (?=ace|ten|\d+\b.*\d)"  # Or else it is an ace.
    versus = rf"{VERSUS}|facing|(?:when |if |, )(?:the )?dealer(?: shows| has|(?= \w+:))"
    against = rf"[ _]*(?:{versus})[ _]*(?:{article}|the |dealer\S* )*({RANK})\b"
    for match in re.finditer(against, text):
        before = re.sub(r"\b(on|with) an? ", r"\1 ", text[: match.start()])
        for word in re.finditer(r"(?<![a-z0-9])[a-z0-9]", before):
            if read_label(hand := before[word.start() :]):
                return before[: word.start()], hand, match[1], text[match.end() :]
    return None

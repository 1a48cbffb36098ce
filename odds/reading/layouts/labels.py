"""What the headings and row labels of a chart file mean. A label is read whole or not at all."""

import re
from functools import lru_cache
from typing import NamedTuple

from odds.game.cards import ACE, TEN, Card
from odds.game.hand import TOTALS, Hand, Total
from odds.game.notation.hands import WORDS, kind_first
from odds.game.strategy.cells import SIZES
from odds.game.strategy.rows import DOUBLED, FREE, NATURAL, PAIRS, SUITED, VALUES, Cards, Pair, Row
from odds.reading.layouts.words import bare

Hands = Row | Cards
NO_HAND = (Total(0), Total(1), Total(2), Total(3))
"""Rows that programs list, though no hand reaches them."""
MAX_LABEL = 60
_RANK = "|".join(sorted(WORDS, key=len, reverse=True))
_JOIN = r" ?[,;:+/&_ -] ?| and "
_SUIT = r"(.+?) (?:in |of |all )?(suited|same suit|spades|hearts|diamonds|clubs)"
_AND_UP = r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|up|higher|above|over))"
_AND_DOWN = r"(?:<=|≤|up to) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer))"
_TABLES = {
    DOUBLED[2]: "doubled (?:thrice|three times)|after (?:three|3) doubles",
    DOUBLED[1]: "doubled twice|redoubled|after (?:two|2) doubles",
    DOUBLED[0]: "(?:already )?doubled(?: once)?|after (?:a double|doubling)",
    FREE: "free(?: bet(?= hand))?(?= hands?| hard| soft| pair|$)",
    VALUES: "switch(?:ing)? values?|hand values|switch(?= hard| soft| pair| blackjack)",
}
_KINDS = {
    "hard": "hard",
    "soft": "soft",
    "pairs": "(?:pair|split)(?:s|ting| ?splitting| pairs)*",
    "cards": "exact cards",
    "surrender": "(?:late |early )?surrenders?",
}
_PADDING = r"\b(?:player'?s?|your|totals?|hands?|basic|strategy|chart|for|table(?: \d)?)\b"


class Heading(NamedTuple):
    """What the rows under a heading are. Either part may be unsaid."""

    table: str = ""
    kind: str = ""


class LabelStyle(NamedTuple):
    """How one file writes the labels that files differ on."""

    prefixed: bool = False
    """Hard rows read `n16`, so `s8` is a pair."""
    two_cards: bool = False
    """Every two cards have a row, so `9-2` is no range."""
    pair_totals: bool = False
    """Pairs go by their totals, so 8 is two fours."""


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
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    text = re.sub(r"\([^()]*\)\W*$|\b(?:vs|against) (?:the )?dealer.*", "", bare(text))
    table, rest = _table_of(" ".join(re.sub(r"[^\w']|_", " ", text).split()))
    rest = re.sub(r"^aces? (?=hands|totals)", "soft ", rest)
    rest = " ".join(re.sub(_PADDING, "", rest).split())
    kind = next((kind for kind, words in _KINDS.items() if re.fullmatch(words, rest)), "")
    return Heading(table, kind) if kind or (table and not rest) else None


def heading_in(name: str) -> Heading:
    """What the name of a file or a sheet says of its rows, as `bs_soft_totals.csv` does."""
    stem = re.sub(r"\.\w+$", "", name)
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", stem)
    kinds = {heading.kind for word in words if (heading := read_heading(word))}
    return read_heading(stem) or Heading("", kinds.pop() if len(kinds) == 1 else "")


def cards_in(text: str) -> tuple[Card, ...]:
    """The cards of `A,7`, `A:7`, `T6` or `1111`, with nothing left over."""
    parts = re.split(_JOIN, text)
    if len(parts) == 1 and text not in WORDS:
        match = re.fullmatch(f"({_RANK})({_RANK})", text)
        # 16 is a total, and no ace and six.
        parts = list(match.groups()) if match and "1" not in match.groups() else parts
    return tuple(WORDS[part] for part in parts) if all(part in WORDS for part in parts) else ()


def _pair(number: int, by_total: bool) -> Pair | None:
    card = number if not by_total else 11 if number == 2 else 0 if number % 2 else number // 2
    pair = Pair(ACE if card == 11 else card)
    return pair if pair in PAIRS else None


def _numbered(kind: str, number: int, style: LabelStyle) -> Row | None:
    if kind == "pairs":
        return _pair(number, style.pair_totals)
    if kind == "soft" and 0 < number <= TEN:  # The card beside the ace.
        number += 11
    row = Total(number, kind == "soft")
    return row if row in (*TOTALS, *NO_HAND) else None


def _by_number(label: str, kind: str, style: LabelStyle) -> Row | None:
    kinds = {"": kind, "h": "hard", "n": "hard", "p": "pairs", "pair": "pairs"}
    kinds["s"] = "pairs" if style.prefixed else "soft"
    if match := re.fullmatch(r"(hard|soft|pair|[hnsp]|)[ _:-]?([0-9]{1,2})(?:\.0+)?", label):
        if match[1] in ("s", "soft") and int(match[2]) < 12 and not style.prefixed:
            return None
        return _numbered(kinds.get(match[1], match[1]), int(match[2]), style)
    if match := re.fullmatch(r"a ?(1[2-9]|2[01])|(1[2-9]|2[01]) ?a", label):
        return Total(int(match[1] or match[2]), True)
    if match := re.fullmatch(r"([0-9]{1,2}) ?(d|p|pair)", label):
        return _pair(int(match[1]), match[2] == "d" or style.pair_totals)
    return Pair(ACE) if re.fullmatch("12 ?(ds|sd|sp|ps)", label) else None


def _by_cards(label: str, kind: str, style: LabelStyle) -> Hands | None:
    if match := re.fullmatch(rf"(?:pairs?(?: of)?|p)[ _:-]?({_RANK})(?:'?s|es)?", label):
        return Pair(WORDS[match[1]])
    if match := re.fullmatch(rf"({_RANK})(?:'?s|es| pair)", label):
        return Pair(WORDS[match[1]])
    cards = cards_in(label)
    if kind == "cards" and len(cards) > 1 and sum(cards) <= 21:
        return Cards(Hand.of(cards).cards)
    if len(set(cards)) == 1 and (len(cards) == 2 or (len(cards) == 1 and kind == "pairs")):
        return Pair(cards[0])
    if len(cards) != 2 or kind == "pairs":
        return None
    if ACE in cards:
        # In 10-11 the eleven is a total, and in 1-8 the one is.
        is_total = re.fullmatch(r"\d+\D+11|1 ?- ?\d+", label) and kind != "soft"
        return None if is_total and not style.two_cards else Total(Hand.of(cards).total, True)
    is_list = re.fullmatch(r"\d+ ?- ?\d+|\d+", label) or (
        re.fullmatch(r"\d+[^\d+]+\d+", label) and cards[1] == cards[0] + 1
    )
    return Cards(Hand.of(cards).cards) if style.two_cards or not is_list else None


def _one_row(label: str, kind: str, style: LabelStyle) -> Hands | None:
    label = kind_first(label.strip())
    if match := re.fullmatch(_SUIT, label):
        row = _by_cards(match[1], "cards", style)
        suit = SUITED if match[2] == "same suit" else match[2]
        return Cards(row.cards, suit) if isinstance(row, Cards) else None
    if label in ("bj", "blackjack", "natural"):
        return NATURAL
    return _by_number(label, kind, style) or _by_cards(label, kind, style)


def _between(first: Hands | None, last: Hands | None) -> list[Hands]:
    if isinstance(first, Pair) and isinstance(last, Pair):
        low, high = sorted((PAIRS.index(first), PAIRS.index(last)))
        return list(PAIRS[low : high + 1])
    if isinstance(first, Total) and isinstance(last, Total) and first.soft == last.soft:
        low, high = sorted((first.total, last.total))
        return [Total(total, first.soft) for total in range(low, high + 1)]
    return []


def _open_ended(label: str, kind: str, style: LabelStyle) -> list[Hands]:
    """`17+`, `A8 and up`, `<9`."""
    if match := re.fullmatch(r"([<>]) ?([0-9]{1,2})", label):
        label = f"{match[1]}={int(match[2]) + (1 if match[1] == '>' else -1)}"
    for pattern, upward in ((_AND_UP, True), (_AND_DOWN, False)):
        match = re.fullmatch(pattern, label)
        if isinstance(row := match and _one_row(match[1] or match[2], kind, style), Total):
            return _between(row, Total(21 if upward else 12 if row.soft else 4, row.soft))
    return []


def _kind_after(row: Hands, kind: str) -> str:
    """In `A,8-10` and `s13/14` the second part is soft too."""
    return "soft" if isinstance(row, Total) and row.soft else kind


def _range(label: str, kind: str, style: LabelStyle) -> list[Hands]:
    for gap in re.finditer(r"-|to|through|thru|\.\.+", label):
        if first := _one_row(label[: gap.start()], kind, style):
            last = _one_row(label[gap.end() :], _kind_after(first, kind), style)
            if rows := _between(first, last):
                return rows
    return []


def _piece(label: str, kind: str, style: LabelStyle) -> list[Hands]:
    if row := _one_row(label, kind, style):
        return [row]
    return _open_ended(label, kind, style) or _range(label, kind, style)


def _listed(label: str, kind: str, style: LabelStyle) -> list[Hands]:
    """`2,2 / 3,3`, `A2, A3`, `13 or 14`, cut by the loosest separator that makes sense of it."""
    for separator in (r" ?(?:[/&;]|\bor\b|\band\b) ?", ", ", ",", " "):
        rows: list[Hands] = []
        for part in re.split(separator, label):
            if not (more := _piece(part, _kind_after(rows[0], kind) if rows else kind, style)):
                break
            rows += more
        else:
            # 9,10 and 6,7,8 could be cards, but 13,14 could not.
            cards = cards_in(label) if kind == "hard" and re.fullmatch(r"[\d\W]+", label) else ()
            if len(cards) < 2 or sum(cards) > 21 or ACE in cards or len(set(rows)) < len(rows):
                return rows if len({type(row) for row in rows}) == 1 else []
    return []


def _rows(label: str, kind: str, style: LabelStyle) -> list[Hands]:
    if rows := _piece(label, kind, style):
        return rows
    named = r"(hard|soft|pair|card)s?(?: totals?| hands?| of)?"
    if match := re.fullmatch(rf"{named}[ _:-]+(.+)", label):
        word, rest = match.groups()
    elif match := re.fullmatch(rf"(.+?)[ _]+{named}", label):
        rest, word = match.groups()
    else:
        return _listed(label, kind, style)
    return _rows(rest, word if word in ("hard", "soft") else f"{word}s", style)


def _sizes(aside: str) -> range | None:
    """`3+ cards`, `2 cards`, `3-4 cards`."""
    aside = aside.replace("two", "2").replace("three", "3").replace("multi", "3+")
    match = re.fullmatch(r"([2-9])(?:-([2-9])|(\+| or more))?[ -]?cards?( or more| only)?", aside)
    if not match:
        return None
    upward = match[3] or match[4] == " or more"
    return range(int(match[1]), SIZES.stop if upward else int(match[2] or match[1]) + 1)


def _says_the_same(aside: str, rows: list[Hands], style: LabelStyle) -> bool:
    """Whether an aside only restates its label, as in `soft 18 (A,7)`."""
    if re.fullmatch(r"(not?|non|except|excl\w*\.?)[ -](a )?(pairs?|(\w+)\W?\4)", aside):
        return True  # Pairs have rows of their own anyway.

    def totals(each: list[Hands]) -> set[int]:
        return {row.total if isinstance(row, Total) else row.hand.total for row in each}

    readings = (_rows(aside, kind, style) for kind in ("hard", "cards"))
    return any(totals(reading) == totals(rows) for reading in readings)


@lru_cache(maxsize=4096)
def read_label(text: str, kind: str, style: LabelStyle) -> Label | None:
    """The rows that a label such as `A,7`, `5-8` or `17+` names. A bare number is of `kind`."""
    if len(text) > MAX_LABEL:
        return None
    table, label = _table_of(bare(text).strip(": "))
    kind = kind if kind in ("soft", "pairs", "cards") else "hard"
    label = re.sub(r"^[(\[](.*)[)\]]$", r"\1", label).replace("'", "")
    match = re.fullmatch(r"(.+?) ?\((.+)\)|(.+?),? with (.+)", label)
    label, aside = (match[1] or match[3], match[2] or match[4]) if match else (label, "")
    if aside in ("hard", "soft", "pair", "pairs", SUITED):
        label, aside = f"{label} {aside}", ""
    if not (rows := _rows(label, kind, style)):
        return None
    if label.isdigit() and _rows(aside, "hard", style) == [Total(int(label), True)]:
        rows = [Total(int(label), True)]  # As in 13 (A,2).
    if sizes := _sizes(aside):
        return Label(table, tuple(rows), sizes)
    return Label(table, tuple(rows)) if not aside or _says_the_same(aside, rows, style) else None

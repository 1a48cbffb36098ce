"""One index play from the words for its hand, its play and its count."""

import math
import re

from odds.game.cards import ACE, Card
from odds.game.count import MAX_COUNT
from odds.game.hand import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Hand, Total
from odds.game.notation.hands import read_card, read_hand, split_question
from odds.game.notation.numbers import read_number, tidy
from odds.game.strategy.indices import INSURE, QUESTIONS, IndexPlay, decision_name
from odds.game.strategy.rows import Pair, Row
from odds.support.errors import OddsError, quoted

_SPELLINGS = {
    STAND: "stand|standing|stay|st|s",
    HIT: "hit|hitting|h",
    DOUBLE: "double[ -]down|doubles?|doubling|dbl|dd|dh|ds|d",
    SPLIT: "splits?|splitting|spl|sp|p",
    SURRENDER: "(?:late |early )?surrenders?|surr|sur|su|sr|rh|rs|rp|r",
    INSURE: "(?:take |buy )?insurance|insure|take(?: it)?|buy|ins|yes|i",
}
_NOT = r"don'?t |do not |no |not "
PLAY = rf"decline|(?:{_NOT})?(?:{'|'.join(_SPELLINGS.values())})"
"""A pattern for the words of a play."""
_INSURANCE = r"(?:take )?ins(?:urance|ure)?\.?(?: (?:bet|vs?\.? ?(?:a|ace|11?)))?"
_NUMBER = r"([+-]? ?\d+(?:[.,]\d+)?)"
_MORE, _LESS = "more|higher|above|up|over|greater", "less|lower|below|under|down"
_BOUNDS = {  # Whether the play is made below the count, and whether the count is on the lower side.
    rf"(?:>=|=>|≥|from) ?{_NUMBER}": (False, False),
    rf"or (?:{_MORE}) {_NUMBER}": (False, False),
    rf"{_NUMBER} ?(?:\+|(?:or|and|&) (?:{_MORE}))": (False, False),
    rf"(?:>|above|over|more than) ?{_NUMBER}": (False, True),
    rf"(?:<|below|under|less than) ?{_NUMBER}": (True, False),
    rf"(?:<=|=<|≤|up to|or (?:{_LESS})) ?{_NUMBER}": (True, True),
    rf"{_NUMBER} ?(?:-|(?:or|and|&) (?:{_LESS}))": (True, True),
}
_FILLER = r"^(?:(?:at|if|when|the|a|true|running|count|tc|rc|index|of|is|@|:|=(?![<>])) ?)+"
Decision = tuple[Row | None, Card]


def is_insurance(text: str) -> bool:
    return bool(re.fullmatch(_INSURANCE, tidy(text)))


def row_of(hand: Hand | Total) -> Row:
    """Indices go by pairs and totals, so A,7 is soft 18."""
    if isinstance(hand, Total):
        return hand
    if hand.is_pair:
        return Pair(hand.cards[0])
    if not hand.soft or len(hand.cards) > 2:
        raise OddsError(
            f"an index is for a total or a pair, not for the cards {hand}: write {hand.total}."
        )
    return Total(hand.total, hand.soft)


def read_hand_and_upcard(hand: str, upcard: str = "") -> Decision:
    """`16` and `T`, `16 vs T` alone, or insurance."""
    if is_insurance(hand):
        if tidy(upcard).strip("-/ ") not in ("", "n/a") and read_card(upcard) != ACE:
            raise OddsError(f"insurance is offered against an ace, not {quoted(upcard)}.")
        return None, ACE
    hand, upcard = (hand, upcard) if upcard else split_question(hand)
    hand, upcard = (re.sub(r"^(\d+)\.0+$", r"\1", text) for text in (hand, upcard))
    return row_of(read_hand(hand)), read_card(upcard)


def read_play(text: str) -> tuple[str, bool]:
    """A play, and whether the words say not to make it."""
    words = tidy(text).strip(".:* ").replace("decline", "no insurance")
    plain = re.sub(f"^(?:{_NOT})", "", words)
    for play, pattern in _SPELLINGS.items():
        if re.fullmatch(pattern, plain):
            return play, plain != words
    raise OddsError(
        f"{quoted(text) if text else 'an empty cell'} is not a play: "
        "write stand, double, split, surrender or insure."
    )


def read_bound(text: str) -> tuple[int, bool | None]:
    """The lowest floored count of the upper side, and whether the words name the lower side."""
    words = re.sub(_FILLER, "", tidy(text).strip("'*.~ "))
    for pattern, (below, on_lower_side) in ({_NUMBER: (None, False)} | _BOUNDS).items():
        if match := re.fullmatch(pattern, words):
            number = read_number(match[1].replace(" ", ""), "the index")
            if abs(number) > MAX_COUNT:
                raise OddsError(f"an index runs from -{MAX_COUNT:,} to {MAX_COUNT:,}.")
            return math.floor(number) + 1 if on_lower_side else math.ceil(number), below
    raise OddsError(
        f"{quoted(text) if text else 'an empty cell'} is not an index: "
        "write a count such as +3, or below -1."
    )


def _rival(row: Row | None, upcard: Card, play: str, below: bool) -> str | None:
    """What is done on the other side, where that is the play that the index is about."""
    if row is None or not (play == HIT or (play == STAND and below)):
        return None
    if isinstance(row, Pair):
        return SPLIT
    if row.soft and play == HIT and row.total > 17:
        return STAND if upcard == ACE or upcard > 6 else DOUBLE
    return DOUBLE if row.soft or row.total < 12 else STAND


def index_play(decision: Decision, play_text: str, bound: str, other_text: str = "") -> IndexPlay:
    """`other_text` is the play on the other side of the index, if the table gives one."""
    (row, upcard), (index, below) = decision, read_bound(bound)
    play, refused = (INSURE, False) if row is None and not play_text else read_play(play_text)
    if below is None and not other_text and (refused or play == HIT):
        raise OddsError(
            f"{quoted(play_text)} at {quoted(bound)} could hold above the count or below it: "
            f"write below {index:+}, or {index:+} or more."
        )
    below = bool(below) != refused
    other = read_play(other_text)[0] if other_text else _rival(row, upcard, play, below)
    order = [INSURE, *QUESTIONS, HIT]
    if other and order.index(other) < order.index(play):
        play, below = other, not below
    _require_sense(row, upcard, play)
    return IndexPlay(row, upcard, play, index, below)


def _require_sense(row: Row | None, upcard: Card, play: str) -> None:
    if (row is None) != (play == INSURE) or play == HIT:
        raise OddsError(f"{play} is no index play for {decision_name(row, upcard)}.")
    if play == SPLIT and not isinstance(row, Pair):
        raise OddsError(f"{row} is no pair to split: write the pair, as in T,T.")

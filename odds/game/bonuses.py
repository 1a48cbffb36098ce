"""Bonuses: hands that are paid at once, whatever the dealer makes."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any

from odds.game.cards import ACE, SUITS, TEN, Card, names
from odds.game.hand import Hand
from odds.game.notation.hands import face_in, read_suited_cards
from odds.game.notation.numbers import (
    read_payout,
    read_truth,
    read_within,
    show_payout,
    tidy,
)
from odds.support.errors import (
    OddsError,
    error_prefix,
    quoted,
    require_choice,
    require_range,
    suggestion,
)

MAX_BONUSES = 40
MAX_SUITED_CARDS = 5
MAX_DENOMINATOR = 1000
"""Of all the payouts together. It keeps the payoff table within machine integers."""
ANY_TOTAL = (4, 21)

_BY_SUIT = {"any": "3:2", "same": "2:1", "spades": "3:1"}
_21_WINS = [{"total": 21, "pays": "1:1", "after_double": True}]
LISTS: dict[str, list[Any]] = {
    "none": [],
    "21-wins": _21_WINS,
    "spanish": [
        *_21_WINS,
        {"total": 21, "min_cards": 5, "pays": "3:2"},
        {"total": 21, "min_cards": 6, "pays": "2:1"},
        {"total": 21, "min_cards": 7, "pays": "3:1"},
        *({"cards": "6,7,8", "suits": suits, "pays": pays} for suits, pays in _BY_SUIT.items()),
        *({"cards": "7,7,7", "suits": suits, "pays": pays} for suits, pays in _BY_SUIT.items()),
    ],
    "six-cards": [{"min_cards": 6, "pays": "1:1"}],
    "super-fun": [
        {"cards": "A,T", "suits": "diamonds", "pays": "2:1"},
        {"min_cards": 6, "pays": "1:1"},
        {"total": 21, "min_cards": 5, "pays": "2:1"},
    ],
}


@dataclass(frozen=True)
class Bonus:
    """One of a game's bonuses: exactly these `cards`, or a `total` in at least `min_cards`."""

    pays: Fraction
    cards: tuple[Card, ...] = ()
    suits: str = "any"
    total: tuple[int, int] = ANY_TOTAL
    """The lowest and the highest."""
    min_cards: int = 2
    after_double: bool = False
    after_split: bool = True
    face: str | None = None
    """The one rank of ten, J, Q or K, that a natural needs for it."""

    @property
    def is_natural(self) -> bool:
        """Whether it raises the natural's payout, and so is settled as a natural is."""
        return self.cards == (ACE, TEN)

    def matches(self, hand: Hand) -> bool:
        """Whether an unbusted hand, with the bet that is on it, qualifies."""
        if (hand.bet.doubles and not self.after_double) or (
            hand.bet.split_card and not self.after_split
        ):
            return False
        if not self.cards:
            low, high = self.total
            return low <= hand.total <= high and len(hand.cards) >= self.min_cards
        suits = ("any", "same", SUITS[hand.suit]) if hand.suit else ("any",)
        return hand.cards == self.cards and self.suits in suits and self.face in (None, hand.face)

    @property
    def _named_cards(self) -> str:
        return f"A,{self.face}" if self.face else names(sorted(self.cards))

    def settings(self) -> dict[str, Any]:
        """Its keys in a rules file, without those at their defaults."""
        usual = vars(Bonus(self.pays, face=self.face))
        given = {key: value for key, value in vars(self).items() if value != usual[key]}
        if isinstance(given.get("cards"), tuple):  # A caller may have given text, as in a file.
            given["cards"] = self._named_cards
        if isinstance(given.get("total"), tuple):
            low, high = self.total
            given["total"] = low if low == high else f"{low}-{high}"
        return given | {"pays": show_payout(read_payout(self.pays))}

    def __str__(self) -> str:
        low, high = self.total
        totals = "" if self.total == ANY_TOTAL else str(low) if low == high else f"{low} to {high}"
        length = f"{self.min_cards} or more cards" if self.min_cards > 2 else ""
        hand = self._named_cards or " in ".join(filter(None, (totals, length)))
        suits = {"any": "", "same": " of one suit"}.get(self.suits, f" of {self.suits}")
        doubled = ", doubled too" if self.after_double else ""
        return (hand or "any hand") + suits + doubled + ("" if self.after_split else ", unsplit")


def _read_cards(value: object) -> tuple[Card, ...]:
    cards, suits = read_suited_cards(value if isinstance(value, list | tuple) else str(value))
    if any(suits):
        raise OddsError("give the cards alone, and their suit under the key suits.")
    if len(cards) < 2 or sum(cards) > 21:
        raise OddsError(f"{quoted(value)} is no hand: give two cards or more that do not bust.")
    if (face := face_in(value)) and sorted(cards) != [ACE, TEN]:
        raise OddsError(
            f"{quoted(value)} names the rank {face}, but tens are told apart only in a natural, "
            "such as A,J. Write T for any ten."
        )
    return Hand.of(cards).cards


def _read_suits(value: object) -> str:
    word = tidy(str(value))
    word = {"suited": "same"}.get(word, word)
    spelled = SUITS.get(word) or (f"{word}s" if f"{word}s" in SUITS.values() else word)
    require_choice("it", spelled, ("any", "same", *SUITS.values()))
    return spelled


def _read_total(value: object) -> tuple[int, int]:
    if not (
        match := re.fullmatch(r"([0-9]{1,2})(?: ?(?:-|to|\.\.) ?([0-9]{1,2}))?", tidy(str(value)))
    ):
        raise OddsError(f'{quoted(value)} is not a total, such as 21, or a range, such as "4-20".')
    low, high = int(match[1]), int(match[2] or match[1])
    require_range("it", low, *ANY_TOTAL)
    require_range("its upper end", high, low, ANY_TOTAL[1])
    return low, high


def _read_min_cards(value: object) -> int:
    return read_within(value, "it", 2, 21)


_READERS: dict[str, Callable[[object], Any]] = {
    "cards": _read_cards,
    "suits": _read_suits,
    "total": _read_total,
    "min_cards": _read_min_cards,
    "pays": read_payout,
    "after_double": lambda value: read_truth(value, "it"),
    "after_split": lambda value: read_truth(value, "it"),
}


def _read_keys(given: Mapping[Any, object], where: str) -> dict[str, Any]:
    read: dict[str, Any] = {}
    for typed, value in given.items():
        if (key := tidy(str(typed)).replace("-", "_")) not in _READERS:
            hint = suggestion(key, _READERS) or f" The keys are {', '.join(_READERS)}."
            raise OddsError(f"{where} has the unknown key {quoted(typed)}.{hint}")
        if key in read:
            raise OddsError(f"{where} has the key {key} twice: keep one.")
        with error_prefix(f"{where}, key {key}: "):
            read[key] = _READERS[key](value)
        if key == "cards":
            read["face"] = face_in(value)
    return read


def _fault(keys: dict[str, Any]) -> str | None:
    """What is wrong with these keys, taken together."""
    cards, suited = keys.get("cards", ()), keys.get("suits", "any") != "any"
    if "pays" not in keys:
        return 'needs the key pays, as in pays = "3:2"'
    if suited and not cards:
        return "has the key suits, which needs the key cards"
    if cards and (extra := [key for key in ("total", "min_cards") if key in keys]):
        return f"has both cards and {extra[0]}: keep one"
    if not keys.keys() & {"cards", "total", "min_cards"}:
        return "names no hand: give the key cards, total or min_cards"
    if suited and len(cards) > MAX_SUITED_CARDS:
        return f"has suits for {len(cards)} cards: the limit is {MAX_SUITED_CARDS}"
    if keys.get("min_cards", 2) > keys.get("total", ANY_TOTAL)[1]:
        return "has a min_cards that no hand of its total can reach"
    return None


def _read_bonus(given: object, place: int) -> Bonus:
    where = f"bonus {place}"
    if isinstance(given, Bonus):
        given = given.settings()
    if not isinstance(given, Mapping):
        raise OddsError(f"{where} must be a table of keys, such as cards and pays.")
    if fault := _fault(keys := _read_keys(given, where)):
        raise OddsError(f"{where} {fault}.")
    return Bonus(**keys)


@cache
def named(name: str) -> tuple[Bonus, ...]:
    require_choice("bonuses", name, LISTS)
    return read_bonuses(LISTS[name])


def read_bonuses(given: object) -> tuple[Bonus, ...]:
    """A named list, or a list of bonuses, each with the keys that it has in a rules file."""
    if isinstance(given, str):
        return named(tidy(given).replace(" ", "-"))
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        raise OddsError(f"bonuses must be a list of bonuses, or one of {', '.join(LISTS)}.")
    if len(listed := list(given)) > MAX_BONUSES:
        raise OddsError(f"There are {len(listed)} bonuses: the limit is {MAX_BONUSES}.")
    bonuses = tuple(_read_bonus(each, place) for place, each in enumerate(listed, 1))
    for place in range(1, len(bonuses) + 1):
        if lcm(*(bonus.pays.denominator for bonus in bonuses[:place])) > MAX_DENOMINATOR:
            raise OddsError(
                f"bonus {place}, key pays: the payouts must share a denominator of at most "
                f"{MAX_DENOMINATOR:,}. Round this one."
            )
    return bonuses


def show_bonuses(bonuses: tuple[Bonus, ...]) -> str | list[dict[str, Any]]:
    """The list's name if it has one, and otherwise each bonus's keys."""
    same = (name for name in LISTS if len(LISTS[name]) == len(bonuses) and named(name) == bonuses)
    return next(same, None) or [bonus.settings() for bonus in bonuses]

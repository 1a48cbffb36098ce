"""Players' shorthand for a game, such as `6D H17 DAS LS`, and the presets."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from odds.errors import OddsError, nearest, quoted
from odds.notation.numbers import read_payout, tidy

Settings = dict[str, Any]

_HIT_OR_STAND: Settings = {"double": "none", "max_hands": 1, "peek": "none", "blackjack_pays": 1}
PRESETS: dict[str, Settings] = {
    "standard": {},
    "atlantic-city": {"decks": 8, "surrender": "late"},
    "vegas-h17": {"h17": True, "surrender": "late", "rsa": True},
    "single-deck": {"decks": 1, "h17": True, "das": False},
    "european": {"peek": "none", "double": "9-11", "max_hands": 2},
    "classroom": {"max_hands": 1, "double_any_cards": True, "blackjack_tie": "win"},
    "simple": _HIT_OR_STAND | {"decks": 1, "naturals": "none"},
    "casual": {"h17": True, "surrender": "late", "max_hands": 1},
    "gymnasium": _HIT_OR_STAND | {"decks": None, "naturals": "player"},
}

# Synonyms are separated by bars. A space in a word is optional.
_WORDS: dict[str, Settings] = {
    "SD|single deck|one deck": {"decks": 1},
    "DD|double deck|two decks": {"decks": 2},
    "four decks|four deck": {"decks": 4},
    "six decks|six deck": {"decks": 6},
    "eight decks|eight deck": {"decks": 8},
    "infinite deck|INF|infinite|inf decks": {"decks": None},
    "S 17|stand soft 17|stands soft 17|stands on soft 17|dealer stands on soft 17": {"h17": False},
    "H 17|hit soft 17|hits soft 17|dealer hits soft 17": {"h17": True},
    "DOA|DA2|double any": {"double": "any"},
    "D 9-11|D 9|double 9-11": {"double": "9-11"},
    "D 10-11|D 10|double 10-11": {"double": "10-11"},
    "no double|ND": {"double": "none"},
    "double any cards|DAN": {"double_any_cards": True},
    "DAS|DS|double after split": {"das": True},
    "nDAS|nDS|no DAS|no double after split": {"das": False},
    "LS|late surrender|surrender": {"surrender": "late"},
    "NLS|NS|no LS|no surrender": {"surrender": "none"},
    "ES|early surrender": {"surrender": "early"},
    "ES 10|early-ten surrender": {"surrender": "early-ten"},
    "RSA|resplit aces": {"rsa": True},
    "NRSA|no RSA|no resplit aces": {"rsa": False},
    "HSA|hit split aces": {"split_aces": "hit"},
    "DSA": {"split_aces": "double"},
    "NHSA|no HSA|no hit split aces": {"split_aces": "one-card"},
    "no peek|ENHC": {"peek": "none"},
    "peek|OBO": {"peek": "all"},
    "peek ace": {"peek": "ace"},
    "NRS|no resplit": {"max_hands": 2, "rsa": False},
    "no split": {"max_hands": 1},
    "BJ tie wins": {"blackjack_tie": "win"},
    "BJ tie loses": {"blackjack_tie": "lose"},
    "player's natural only": {"naturals": "player"},
    "no naturals": {"naturals": "none"},
    "informed splits": {"split_play": "informed"},
}
_NUMBERED: dict[str, Callable[[str], Settings]] = {
    r"(\d{1,12})[ -]?(?:decks?|d)": lambda decks: {"decks": int(decks)},
    r"spl ?(\d{1,2})": lambda splits: {"max_hands": int(splits) + 1},
    r"sp ?(\d{1,2})": lambda hands: {"max_hands": int(hands)},
    r"(\d{1,2})[ -]?(?:cc|card charlie)": lambda cards: {"charlie": int(cards)},
    r"(?:(?:bj|blackjack) ?)?(?:pays ?)?([\d.]{1,8} ?(?::|/|to) ?[\d.]{1,8})": lambda ratio: {
        "blackjack_pays": read_payout(ratio)
    },
}
_GAP = re.compile(r"(?<=\w)[-_](?=\w)|[ ,;|/()]*")
_SUGGESTIONS = [*"|".join(_WORDS).split("|"), "6D", "SPL3", "SP4"]
MAX_LENGTH = 300

Phrase = tuple[str, Settings]


@cache
def _patterns() -> list[tuple[re.Pattern[str], Settings]]:
    return [
        (re.compile(word.lower().replace(" ", "[ -]?")), settings)
        for words, settings in _WORDS.items()
        for word in words.split("|")
    ]


def _phrases_at(text: str, start: int) -> list[Phrase]:
    """Every known phrase that begins here, the longest first."""
    found = [(m[0], meaning) for word, meaning in _patterns() if (m := word.match(text, start))]
    found += [
        (match[0], meaning(match[1]))
        for pattern, meaning in _NUMBERED.items()
        if (match := re.compile(pattern).match(text, start))
    ]
    return sorted(found, key=lambda phrase: -len(phrase[0]))


def _phrases(text: str, typed: str) -> list[Phrase]:
    """Cut the text into known phrases, which need no space between them."""
    dead_ends: set[int] = set()

    def onward(start: int) -> list[Phrase] | None:
        start = gap.end() if (gap := _GAP.match(text, start)) else start
        if start == len(text):
            return []
        for phrase in [] if start in dead_ends else _phrases_at(text, start):
            if (rest := onward(start + len(phrase[0]))) is not None:
                return [phrase, *rest]
        dead_ends.add(start)
        return None

    if (phrases := onward(0)) is None:
        stuck = max(dead_ends)
        word = re.split("[ ,;]", text[:stuck])[-1] + re.split("[ ,;]", text[stuck:])[0]
        raise OddsError(
            f"Unknown rule {quoted(_as_typed(word, typed))}. Did you mean "
            f"{_closed(nearest(word, [*_SUGGESTIONS, *PRESETS]))}? `odds rules` lists the presets."
        )
    return phrases


def _as_typed(word: str, typed: str) -> str:
    match = re.search(re.escape(word), typed, re.IGNORECASE)
    return match[0] if match else word


def _preset(text: str) -> tuple[Settings, str]:
    """The preset that the text names, if any, and the rest of the text."""
    for name, settings in PRESETS.items():
        # With a space, "single deck" is only a number of decks.
        spelling = name if name == "single-deck" else name.replace("-", "[ _-]?")
        if match := re.search(rf"\b{spelling}\b", text):
            return settings, f"{text[: match.start()]} {text[match.end() :]}"
    return {}, text


def read_shorthand(typed: str) -> Settings:
    """The settings that a preset, shorthand or a preset with shorthand names."""
    if len(typed) > MAX_LENGTH:
        raise OddsError(f"The rules are too long to read: the limit is {MAX_LENGTH} characters.")
    preset, text = _preset(tidy(typed).strip(".\"'"))
    if _preset(text)[1] != text:
        raise OddsError(f"{quoted(typed)} names two presets: keep one.")
    settings: Settings = {}
    said_by: dict[str, str] = {}
    for word, meaning in _phrases(text, typed):
        for rule, value in meaning.items():
            if settings.setdefault(rule, value) != value:
                first, second = _as_typed(said_by[rule], typed), _as_typed(word, typed)
                raise OddsError(f"The rules {first} and {second} contradict each other: keep one.")
            said_by[rule] = word
    return preset | settings


def _closed(word: str) -> str:
    return re.sub(r"^([A-Z]+) (?=\d)", r"\1", word)


def show_rule(rule: str, value: Any) -> str:
    """One setting in shorthand that reads back, or nothing where there is no word for it."""
    if rule == "decks" and value != "inf":
        return "1 deck" if value == 1 else f"{value} decks"
    if rule == "max_hands" and value > 1:
        return f"SP{value}"
    if rule in ("blackjack_pays", "charlie"):
        return f"{value}-card Charlie" if rule == "charlie" and value else value or ""
    meaning = {rule: None if value == "inf" else value}
    return next((_closed(w.split("|")[0]) for w, each in _WORDS.items() if each == meaning), "")


def remark_on(typed: str) -> str | None:
    """What the reader of this shorthand should be told about how it was understood."""
    if re.search(r"obo\b", typed.lower()):
        return (
            "OBO (original bets only) is read as a peek game: the edge and strategy are the same."
        )
    return None

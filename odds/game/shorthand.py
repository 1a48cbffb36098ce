"""Players' shorthand for a game, such as `6D H17 DAS LS` or `Spanish 21, S17`."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple

from odds.game.declarations import DECLARATIONS, Settings
from odds.game.notation.numbers import read_number, read_payout, so_many, tidy
from odds.game.presets import PRESETS, USUAL_NAMES
from odds.support.errors import OddsError, quoted, suggestion

MAX_LENGTH = 400
_SLASHED_PAYOUTS = ("3/2", "6/5", "7/5", "2/1", "1/1")
_NUMBER = r"[\d.]{1,8}(?![\d.])"
_RATIO = rf"({_NUMBER} ?(?::|/|to|for) ?{_NUMBER})"
_SHARE = rf"({_NUMBER}(?: ?%|/{_NUMBER}))"
_GAP = re.compile(r"(?<=\w)[-_](?=\w)|[ ,;|/()]*")
_TOTALS = r"\d\d?(?:-\d\d?)?(?:/\d\d?(?:-\d\d?)?)*(?![\d:])"
_AND = r"(?:,? (?:or|and) |, ?)"
_NO_DECKS = r"(?![\d:%]| ?d(?:ecks)?\b)"
_DOUBLED = (
    rf"(?:(?:[789]|10){_AND})+11{_NO_DECKS}"
    rf"|(?:hard|(?:soft )?{_TOTALS})(?:[,/+] ?soft(?: {_TOTALS})?)*"
)
_TIED = rf"(?:(?:1[4-9]|20){_AND})+(?:1[5-9]|2[01]){_NO_DECKS}|{_TOTALS}"
_RANK = r"(?:aces|tens|(?:10|[2-9])s\b|10|[a2-9t])"
_UNSPLIT = rf"{_RANK}(?:(?:[,/]|{_AND}(?=(?:\d+|ace|ten)s)){_RANK})*"
NO_CUT_CARD = (
    "A continuous shuffler deals each round from a fresh shoe, so it has no cut card and no count "
    "to follow: leave CSM out, or ask about a single round."
)


class Reading(NamedTuple):
    """All that some shorthand says. `settings` leaves out the rules that it does not name."""

    settings: Settings
    penetration: Fraction | None = None
    """The share of the shoe that is dealt before a shuffle. It is no rule of a round."""
    continuous: bool = False
    """Whether a machine shuffles after every round."""


def _payout(text: str) -> Settings:
    return {"blackjack_pays": read_payout(text)}


def _ratio(text: str) -> Settings:
    """Without a word such as `pays`, most ratios with a slash say how deep the shoe is dealt."""
    if "/" not in text or text.replace(" ", "") in _SLASHED_PAYOUTS:
        return _payout(text)
    return _penetration(text)


def _penetration(text: str) -> Settings:
    share = read_number(text, "A penetration")
    if 0 < share < 1:
        return {"penetration": share}
    payout = f"{text.replace('/', ':')} or pays {text}" if "/" in text else "3:2"
    return {"refused": f"{quoted(text)} is no penetration. For a payout, write {payout}."}


def _doubling(totals: str) -> Settings:
    """Players write D8 for eight and up, as they write D9 and D10."""
    return {"double": f"{totals}-11" if totals.isdigit() and int(totals) < 11 else _list(totals)}


def _list(words: str) -> str:
    """`4s, 5s or 10s` as `4,5,10`."""
    return re.sub(rf"{_AND}(?!soft)", ",", re.sub(r"(?<=\d)s\b", "", words))


def _soft(total: str, hits: bool) -> Settings:
    return {"dealer_stands_on": int(total), "h17": hits}


# Besides rules, a phrase may give a preset, a penetration, ENHC, CSM or why it is refused.
_PHRASES: dict[str, Settings] = {
    "NRS|no resplit": {"max_hands": 2, "rsa": False},
    "ENHC": {"peek": "none", "enhc": True},
    "Pontoon": {
        "refused": "Pontoon is two games. For the Australian one, say Australian Pontoon "
        "(australian-pontoon). The British one is not supported."
    },
    "CSM|continuous shuffler|continuous shuffling machine": {"continuous": True},
}
_NUMBERED: dict[str, Callable[[str], Settings]] = {
    r"(\d{1,12})[ -]?(?:decks?|d)": lambda decks: {"decks": int(decks)},
    r"spl ?(\d{1,2})": lambda splits: {"max_hands": int(splits) + 1},
    r"sp ?(\d{1,2})": lambda hands: {"max_hands": int(hands)},
    r"(\d{1,2})[ -]?(?:cc|card charlie)": lambda cards: {"charlie": int(cards)},
    r"(?:dealer )?stands on (?:all )?(\d\d)s?": lambda total: {"dealer_stands_on": int(total)},
    r"(?:s ?|(?:dealer )?stands (?:on )?soft )(1[45689])": partial(_soft, hits=False),
    r"(?:h ?|(?:dealer )?hits (?:on )?soft )(1[45689])": partial(_soft, hits=True),
    rf"d(?:ouble)? ?({_DOUBLED}|soft)": _doubling,
    rf"double (?:on )?(?:hard (?=\d))?({_DOUBLED})(?: only)?": lambda t: {"double": _list(t)},
    rf"(?:ties lose|dealer wins ties) (?:on )?({_TIED})": lambda t: {"ties_lose": _list(t)},
    rf"(?:never split|no splitting|cannot split) ({_UNSPLIT})": lambda c: {"never_split": _list(c)},
    r"(\d) doubles": lambda doubles: {"doubles": int(doubles)},
    rf"(?:(?:bj|blackjack) ?(?:pays ?)?|pays ?){_RATIO}": _payout,
    _RATIO: _ratio,
    rf"{_SHARE} ?pen(?:etration)?": _penetration,
    rf"pen(?:etration)? ?{_SHARE}": _penetration,
    rf"({_NUMBER} ?%)": _penetration,
}
_ALONE = tuple(map(str, range(4, 11)))
_WRITTEN = {
    "max_hands": "SP{}",
    "charlie": "{}-card Charlie",
    "doubles": "{} doubles",
    "dealer_stands_on": "dealer stands on {}",
    "ties_lose": "ties lose on {}",
    "never_split": "never split {}",
}
_OTHER_GAMES = "`odds rules` lists the games that are"
_UNSUPPORTED = {
    "British Pontoon|English Pontoon": _OTHER_GAMES,
    "Zappit|Zappit 21|Zappit blackjack": _OTHER_GAMES,
    "Power|Power blackjack": _OTHER_GAMES,
    "split by rank|splitting by rank|split by rank only|split like tens only": (
        "any two tens are a pair here, and are seldom worth splitting"
    ),
    "redouble|redoubling": "give the most doubles on one hand, as in '3 doubles'",
}
Phrase = tuple[str, Settings]


def _words() -> Iterator[tuple[str, Settings]]:
    for name in PRESETS:
        # With a space, "single deck" is only a number of decks.
        spelled = name if name == "single-deck" else name.replace("-", " ")
        yield USUAL_NAMES.get(name, spelled), {"preset": name}
    for rule in DECLARATIONS.values():
        yield from ((words, {rule.name: value}) for value, words in rule.words.items())
    yield from _PHRASES.items()


@cache
def _vocabulary() -> list[Phrase]:
    known = [(word, meaning) for words, meaning in _words() for word in words.split("|")]
    return known + [
        (word, {"refused": f"{_closed(word)} is not supported: {way_out}."})
        for words, way_out in _UNSUPPORTED.items()
        for word in words.split("|")
    ]


def _spelling(word: str, text: str, start: int) -> str | None:
    """The word as it is spelled here, if it is. Compiling patterns would slow every command."""
    at = start
    for place, part in enumerate(word.lower().split(" ")):
        at += bool(place) and text[at : at + 1] in (" ", "-", "_")
        if not text.startswith(part, at):
            return None
        at += len(part)
    return text[start:at]


def _phrases_at(text: str, start: int) -> list[Phrase]:
    """Every known phrase that begins here, the longest first."""
    found = [
        (said, means) for word, means in _vocabulary() if (said := _spelling(word, text, start))
    ]
    if re.search(r"\d|split|hard|soft", text[start:]):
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
        known = [_closed(each) for each, means in _vocabulary() if "refused" not in means]
        raise OddsError(
            f"Unknown rule {quoted(_as_typed(word, typed))}."
            f"{suggestion(word, [*PRESETS, *known, '6D', 'SPL3', 'SP4'])} "
            "`odds rules` lists the presets."
        )
    return phrases


def _as_typed(word: str, typed: str) -> str:
    match = re.search(re.escape(word), typed, re.IGNORECASE)
    return match[0] if match else word


def _agreed(phrases: list[Phrase], typed: str) -> Settings:
    """What the phrases say together."""
    said: Settings = {}
    said_by: dict[str, str] = {}
    for word, meaning in phrases:
        if "refused" in meaning:
            raise OddsError(meaning["refused"])
        for rule, value in meaning.items():
            if said.setdefault(rule, value) != value:
                if rule == "preset":
                    raise OddsError(f"{quoted(typed)} names two presets: keep one.")
                first, second = _as_typed(said_by[rule], typed), _as_typed(word, typed)
                raise OddsError(f"The rules {first} and {second} contradict each other: keep one.")
            said_by[rule] = word
    return said


def read_shorthand(typed: str) -> Reading:
    """Read a preset, shorthand, or a preset with shorthand that changes it."""
    if typed in PRESETS:
        return Reading(dict(PRESETS[typed]))
    if len(typed) > MAX_LENGTH:
        raise OddsError(f"The rules are too long to read: the limit is {MAX_LENGTH} characters.")
    said = _agreed(_phrases(tidy(typed).lstrip("\"'").rstrip(".\"'"), typed), typed)
    preset, penetration = PRESETS[said.pop("preset", "standard")], said.pop("penetration", None)
    if (continuous := said.pop("continuous", False)) and penetration:
        raise OddsError("A continuous shuffler has no penetration: keep one of them.")
    if said.pop("enhc", False):  # It is often written beside OBO, to say only that nobody peeks.
        said.setdefault("natural_takes", "all")
    if said.get("natural_takes", "all") != "all":
        said.setdefault("peek", "none")
    return Reading(preset | said, penetration, continuous)


def _closed(word: str) -> str:
    return re.sub(r"^([A-Z]+) (?=\d)", r"\1", word)


def show_rule(rule: str, value: Any) -> str:
    """One plain setting in shorthand. All but a file's own bonuses read back."""
    if isinstance(value, list):
        return f"{len(value)} {'bonus' if len(value) == 1 else 'bonuses'} of its own"
    if rule == "decks" and value != "inf":
        return so_many(value, "deck")
    if words := DECLARATIONS[rule].words.get(value):
        return _closed(words.split("|")[0])
    if rule == "double":
        totals = re.sub(r",(?!soft)", "/", f"{value}-{value}" if value in _ALONE else value)
        return f"D{totals}" if totals[0].isdigit() else f"double {totals}"
    if rule == "ties_lose":
        value = value.replace(",", "/")
    return _WRITTEN.get(rule, "{}").format(value)

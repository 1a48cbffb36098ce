"""Cards, hands and questions such as `16 vs 10`, as people type them."""

import re
from collections.abc import Iterable, Mapping

from odds.game.cards import ACE, TEN, Card, Suit
from odds.game.hand import TOTALS, Hand, Total, Upcard
from odds.game.notation.numbers import tidy
from odds.support.errors import OddsError, quoted

_SPELLED = "ace two three four five six seven eight nine ten"
WORDS = {word: card for card, word in enumerate(_SPELLED.split(), 1)}
WORDS |= {"deuce": 2, "jack": TEN, "queen": TEN, "king": TEN, "10": TEN, "11": ACE, "a": ACE}
WORDS |= dict.fromkeys("tjqk", TEN) | {str(card): card for card in range(1, 10)}

_SYMBOLS = dict(zip("♠♥♦♣♤♡♢♧", "shdcshdc", strict=True))
_SUIT = re.compile(
    rf" ?([{''.join(_SYMBOLS)}])|,? (?:all |both )?(?:of |in )?(spade|heart|diamond|club)s?"
)
_RANK = "|".join(sorted(WORDS, key=len, reverse=True))
_SHORT, _LONG = ("|".join(w for w in _RANK.split("|") if (len(w) > 2) == long) for long in (0, 1))
_CARD = re.compile(  # "Aces" is no spade.
    rf"(?:({_LONG})|({_SHORT})([shdc])??)([♠♥♦♣])?(?={_RANK}|$)"
)
_PLURAL = rf"({_RANK})(?:'?s|es)"
_SEVERAL = re.compile(rf"\b({'|'.join(_SPELLED.split()[1:])}|[2-9](?= [a-z]{{3}})) {_PLURAL}\b")
_SEPARATORS = r"[\s,;+/&.\-()\[\]'\"]+"
_TOTAL = re.compile(r"(hard|soft|h|s)?[ -]?(\d{1,4})")
_PAIR = re.compile(rf"(?:(?:a )?pair (?:of )?({_RANK})(?:'?s|es)?|{_PLURAL})( (?:of|in) \w+)?")
_VERSUS = re.compile(r"(?<!fi)(?<!se)(?:versus|against|vs\.?|v\.?)")  # Not in five or seven.


def _cards_in(word: str) -> list[tuple[Card, Suit | None]] | None:
    """The cards of one unbroken word, such as `10h6c`, each with its suit if it has one."""
    if any(run not in WORDS and re.search("1(?!0)", run) for run in re.findall(r"\d+", word)):
        return None  # Is 16 a total, or an ace and a six?
    found = list(_CARD.finditer(word))
    if "".join(m[0] for m in found) != word or any(m[3] and m[4] for m in found):
        return None
    return [(WORDS[m[1] or m[2]], m[3] or _SYMBOLS.get(m[4])) for m in found]


def _suits_as_symbols(text: str) -> str:
    """Each suit as one symbol, straight after its card."""

    def symbol(match: re.Match[str]) -> str:
        return "♠♥♦♣"["shdc".index(_SYMBOLS[match[1]] if match[1] else match[2][0])] + " "

    if re.match(rf"\W*[{''.join(_SYMBOLS)}]", text):  # As in ♠K ♥6.
        text = re.sub(rf"([{''.join(_SYMBOLS)}]) ?(\w+)", r"\2\1", text)
    return _SUIT.sub(symbol, text)


def _shared_suits(text: str, suits: list[Suit | None]) -> tuple[Suit | None, ...]:
    """A suit that is said once for several cards: `6,8 of spades`, `6,8♠` or `♠6,8`."""
    step = 1 if re.match(rf"\W*[{''.join(_SYMBOLS)}]", text) else -1
    if not _SUIT.search(text):  # A letter, as in 6,8s, belongs to its own card.
        return tuple(suits)
    shared = suits[::step]
    for at in range(1, len(shared)):
        shared[at] = shared[at] or shared[at - 1]
    return tuple(shared[::step])


def _spelled_out(text: str) -> str:
    """`two aces` as two cards, and `a 10 and a 6` without its articles."""
    text = _SEVERAL.sub(lambda match: ",".join([match[2]] * WORDS[match[1]]), text)
    if " and " not in text or not re.search(rf"\ban? ({_RANK})\b", text):
        return text
    parts = re.split(",? and |, ?", text)
    if not all(re.fullmatch(r"an? \w+", part) for part in parts):
        raise OddsError(f"In {quoted(text)}, 'a' may be an ace: write only cards, as in A,10,6.")
    return ",".join(part.split()[1] for part in parts)


def read_suited_cards(
    cards: Card | str | Iterable[Card | str],
) -> tuple[tuple[Card, ...], tuple[Suit | None, ...]]:
    """A list of cards, and the suit of each, where it is given."""
    if isinstance(cards, Mapping):
        raise OddsError("Give cards as a list, with each as often as it occurs, not as a mapping.")
    listed = cards if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]
    text = _spelled_out(tidy(",".join(map(str, listed))))
    plain = re.sub(r"\band\b", " ", _suits_as_symbols(text))
    found: list[tuple[Card, Suit | None]] = []
    for word in filter(None, re.split(_SEPARATORS, plain)):
        if word in ("suited", "offsuit", "unsuited"):
            raise OddsError(f"Name the suits in place of '{word}', as in 6,8 of hearts or 6h,8c.")
        if (more := _cards_in(word)) is None:
            raise OddsError(
                f"{quoted(word)} is not a card. Cards are A, 2 to 10, T, J, Q and K; "
                "put commas between them."
            )
        found += more
    return tuple(card for card, _ in found), _shared_suits(text, [suit for _, suit in found])


def read_cards(cards: Card | str | Iterable[Card | str]) -> tuple[Card, ...]:
    """A list of cards, with any suits dropped."""
    return read_suited_cards(cards)[0]


def read_card(card: str | Card) -> Card:
    cards = read_cards(str(card))
    if len(cards) != 1:
        raise OddsError(f"{quoted(card)} is not one card: give one of A, 2 to 10, T, J, Q or K.")
    return cards[0]


def read_upcard(upcard: str | Card | Iterable[Card | str]) -> Upcard:
    """What the dealer shows: one card, or two."""
    cards = read_cards(upcard if isinstance(upcard, Iterable) else str(upcard))
    return Hand.of(cards) if len(cards) == 2 else read_card(",".join(map(str, cards)) or "nothing")


def face_in(cards: object) -> str | None:
    """The first jack, queen or king among some cards as typed. No other card has those letters."""
    found = re.search("[jqk]", tidy(str(cards)))
    return found and found[0].upper()


def _kind_first(text: str) -> str:
    """`18s` as `s18`, and `9 hard` as `hard9`. `8s` stays: it is a pair."""
    return re.sub(r"^(1[2-9]|2[01]|\d+(?= ?[hs]\w)) ?(hard|soft|h|s)$", r"\2\1", text)


def _read_total(kind: str | None, digits: str) -> Total | None:
    """A total, or None where the digits spell cards, as in `88`."""
    total = Total(int(digits), kind in ("soft", "s"))
    if total in TOTALS:
        return total
    if total.soft:
        raise OddsError(f"There is no {total}: soft totals run from 12 to 21.")
    if not kind and digits == "22":
        raise OddsError("22 could be a bust total or a pair: for two twos, write 2,2.")
    if not kind and 22 < total.total <= 30:
        raise OddsError(f"A total of {digits} is bust. For two cards, write {','.join(digits)}.")
    if kind or total.total < 4:
        raise OddsError(f"There is no {total} to play: totals run from 4 to 21, and more is bust.")
    return None


def read_hand(hand: str | int | Iterable[Card | str]) -> Hand | Total:
    """A hand's cards, with their suit if they share one, or a bare total."""
    if isinstance(hand, str) or not isinstance(hand, Iterable):
        hand = _kind_first(tidy(str(hand)).strip(" ,"))
        if (match := _TOTAL.fullmatch(hand)) and (total := _read_total(*match.groups())):
            return total
        if match := _PAIR.fullmatch(hand):
            hand = ",".join([match[1] or match[2]] * 2) + (match[3] or "")
    hand = hand if isinstance(hand, str | Mapping) else list(hand)
    cards, suits = read_suited_cards(hand)
    held = Hand.of(cards, suits[0] if len(set(suits)) == 1 else None)
    if len(held.cards) < 2:
        raise OddsError("A hand has two cards or more, as in A,7, or is a total, as in 16.")
    if held.total > 21:
        raise OddsError(f"{quoted(held)} makes {held.total}: the hand is bust, with no play left.")
    return held._replace(face=face_in(hand)) if held.cards == (ACE, TEN) else held


def read_two_hands(text: object, expected: bool = False) -> tuple[Card, Card, Card, Card] | None:
    """The cards of `T,6 and 5,T` in the order given, or None if it is not two hands of two.

    Where two hands are `expected`, other numbers of them or their cards are never run together.
    """
    sides = re.split(r" ?(?:\band\b|&|\|) ?", tidy(text)) if isinstance(text, str) else []
    if expected and len(sides) == 2 and all(re.fullmatch(r"a \w+", side) for side in sides):
        raise OddsError(f"In {quoted(text)}, 'a' may be an ace: write A,6 and A,5, or else 6,5.")
    if len(sides) < 2 or any(re.search(r"(^|, ?)an? \w+,?$", side) for side in sides):
        return None
    hands = [read_cards(side) for side in sides]
    if (sizes := [len(hand) for hand in hands]) != [2, 2]:
        if expected and sum(size > 1 for size in sizes) > 1:
            raise OddsError("A switch is between two hands of two cards, as in T,6 and 5,T.")
        return None
    (first, second), (third, fourth) = hands
    return first, second, third, fourth


def split_question(text: str) -> tuple[str, str]:
    """The hand and the upcard of `16 vs 10`."""
    sides = [side.strip() for side in _VERSUS.split(tidy(text))]
    if len(sides) != 2 or not all(sides):
        raise OddsError(
            f"Cannot read {quoted(text)}: give your hand, then vs, then the upcard, as in 16 vs 10."
        )
    return sides[0], re.sub(r"^(dealer|an?) (?=\w)", "", sides[1])

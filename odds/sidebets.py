"""Side bets: the ways to make each paying hand, and what the bet is worth."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, gcd, prod
from typing import NamedTuple

from odds.cards import ACE, DECK_SIZE, TEN
from odds.dealing.cards import DECK, PlayingCard
from odds.errors import OddsError, nearest, quoted
from odds.exact import BUSTED, Solver, dealer_hands, key_of, require_supply, size_of
from odds.game.rules import INSURANCE_PAYS
from odds.hand import Hand
from odds.notation.numbers import MAX_PAYOUT, read_number, so_many, tidy

LOSS = "loss"
Ways = Counter[str]
Pays = str | Sequence[object] | Mapping[str, object]


@dataclass(frozen=True)
class PayingHand:
    ways: int
    chance: Fraction
    pays: Fraction


@dataclass(frozen=True)
class SideBet:
    name: str
    hands: Mapping[str, PayingHand]
    """The paying hands, then `loss`."""

    @property
    def ev(self) -> Fraction:
        return sum((hand.chance * hand.pays for hand in self.hands.values()), Fraction(0))

    @property
    def variance(self) -> Fraction:
        return sum(hand.chance * hand.pays**2 for hand in self.hands.values()) - self.ev**2


def _deals(decks: int | None, size: int, rank: Callable[..., str]) -> Ways:
    """The combinations of `size` cards that make each hand; on the infinite deck, the orders."""
    ways: Ways = Counter()
    for cards in combinations_with_replacement(DECK, size):
        copies = [cards.count(card) for card in set(cards)]
        orders = factorial(size) // prod(map(factorial, copies))
        ways[rank(*cards)] += prod(comb(decks, n) for n in copies) if decks else orders
    return ways


def _pair(first: PlayingCard, second: PlayingCard) -> str:
    if first.rank != second.rank:
        return LOSS
    return "same-suit" if first == second else "same-colour" if first.red == second.red else "mixed"


def _poker(*cards: PlayingCard) -> str:
    ranks = "".join(card.rank for card in cards)  # They come in the deck's order, aces first.
    flush = len({card.suit for card in cards}) == 1
    if len(set(ranks)) == 1:
        return "suited-trips" if flush else "three-of-a-kind"
    if ranks in "A23456789TJQK" or ranks == "AQK":
        return "straight-flush" if flush else "straight"
    return "flush" if flush else LOSS


def _twenty(first: PlayingCard, second: PlayingCard) -> str:
    if Hand.of((first.value, second.value)).total != 20:
        return LOSS
    if first == second:
        return "queens-of-hearts" if (first.rank, first.suit) == ("Q", "h") else "matched-20"
    return "suited-20" if first.suit == second.suit else "any-20"


def _lucky_ladies(solver: Solver) -> Ways:
    """Each of the player's hands is counted with each pair of cards the dealer can then hold."""
    decks = solver.rules.decks
    dealt = comb(DECK_SIZE * decks - 2, 2) if decks else DECK_SIZE**2
    naturals = 4 * decks * (16 * decks - 2) if decks else 2 * 4 * 16
    hands = _deals(decks, 2, _twenty)
    ways = Counter({hand: count * dealt for hand, count in hands.items()})
    ways["queens-and-blackjack"] = hands["queens-of-hearts"] * naturals
    ways["queens-of-hearts"] -= ways["queens-and-blackjack"]
    return ways


def _buster(solver: Solver) -> Ways:
    """The ways are ordered deals of a fixed length, in lowest terms."""
    weights, ways = solver.weights(), Counter[str]()
    for upcard in solver.upcards:
        require_supply(weights, solver.rules, upcard)
        hands = dealer_hands(upcard, solver.rules.h17)
        busts = hands.where(hands.outcomes == BUSTED)
        keys = busts.keys + key_of([upcard])
        for size, weight in zip(size_of(keys), weights.weight(keys) * busts.orders, strict=True):
            ways[f"{size}-cards" if size < 8 else "8-or-more-cards"] += weight
    ways[LOSS] = weights.whole - ways.total()
    common = gcd(*ways.values())
    return Counter({hand: count // common for hand, count in ways.items()})


def _insurance(solver: Solver) -> Ways:
    if not solver.can_deal((ACE,)):
        raise solver.impossible((ACE,))
    left = solver.full if solver.full.infinite else solver.full.without([ACE])
    return Counter({"blackjack": left.counts[TEN - 1], LOSS: left.size - left.counts[TEN - 1]})


class Bet(NamedTuple):
    ways: Callable[[Solver], Ways]
    needs_suits: bool
    pays: dict[str, int]


_POKER_HANDS = ("suited-trips", "straight-flush", "three-of-a-kind", "straight", "flush")
_LADIES = ("queens-and-blackjack", "queens-of-hearts", "matched-20", "suited-20", "any-20")
_BUSTS = (*(f"{size}-cards" for size in range(3, 8)), "8-or-more-cards")
BETS = {
    "perfect-pairs": Bet(
        lambda solver: _deals(solver.rules.decks, 2, _pair),
        True,
        {"same-suit": 25, "same-colour": 12, "mixed": 6},
    ),
    "21+3": Bet(
        lambda solver: _deals(solver.rules.decks, 3, _poker), True, dict.fromkeys(_POKER_HANDS, 9)
    ),
    "lucky-ladies": Bet(
        _lucky_ladies, True, dict(zip(_LADIES, (1000, 125, 19, 9, 4), strict=True))
    ),
    "buster": Bet(_buster, False, dict(zip(_BUSTS, (2, 2, 4, 12, 50, 250), strict=True))),
    "insurance": Bet(_insurance, False, {"blackjack": INSURANCE_PAYS}),
}


def _known(text: str, known: Sequence[str], what: str) -> str:
    word = re.sub("[ _]", "-", tidy(text).replace(" + ", "+")).replace("color", "colour")
    if word not in known:
        raise OddsError(
            f"Unknown {what} {quoted(text)}. Did you mean {nearest(word, known)}? "
            f"The choices are {', '.join(known)}."
        )
    return word


def _read_pay(text: str) -> Fraction:
    pay = read_number(re.sub(":|to", "/", text), "A pay")
    if not -1 <= pay <= MAX_PAYOUT or re.match(r"0\d", text):
        raise OddsError(f"A pay runs from -1 (a loss) to {MAX_PAYOUT}, not {quoted(text)}.")
    return pay


def _typed(pays: Pays) -> str:
    if isinstance(pays, Mapping):
        return ",".join(f"{hand}={pay}" for hand, pay in pays.items())
    return ",".join(map(str, pays)) if isinstance(pays, list | tuple) else str(pays)


def _read_pays(text: str, hands: list[str]) -> dict[str, Fraction]:
    """Read `30,10,5` in the table's order, or `mixed=5` for the hands that change."""
    entries = [entry.strip() for entry in re.split("[,;]", tidy(text).strip(",; "))]
    if all("=" in entry for entry in entries):
        named = [entry.split("=", 1) for entry in entries]
        pays = {_known(hand, hands, "hand"): _read_pay(pay.strip()) for hand, pay in named}
        if len(pays) < len(named):
            raise OddsError("The pay table names a hand twice: keep one.")
        return pays
    entries = entries[0].split() if len(entries) == 1 and "to" not in entries[0] else entries
    listed = hands[1:] if hands[0] == "suited-trips" and len(entries) == len(hands) - 1 else hands
    if len(entries) != len(listed):
        needed = so_many(len(hands), "pay")
        raise OddsError(f"The pay table needs {needed}, for {', '.join(hands)}.")
    return dict(zip(listed, map(_read_pay, entries), strict=True))


def side_bet(solver: Solver, name: str, pays: Pays | None, has_suits: bool) -> SideBet:
    bet = BETS[name := _known(name, list(BETS), "side bet")]
    if bet.needs_suits and not has_suits:
        raise OddsError(f"{name} depends on suits, and this shoe has none: give only the decks.")
    given = _read_pays(_typed(pays), list(bet.pays)) if pays is not None else {}
    table = {hand: Fraction(pay) for hand, pay in bet.pays.items()} | given | {LOSS: Fraction(-1)}
    if "suited-trips" in table.keys() - given.keys():  # It is both of these hands.
        table["suited-trips"] = max(table["three-of-a-kind"], table["flush"])
    ways = bet.ways(solver)
    if not ways.total():
        raise solver.impossible()
    chances = {hand: Fraction(ways[hand], ways.total()) for hand in table}
    return SideBet(name, {h: PayingHand(ways[h], chances[h], pay) for h, pay in table.items()})

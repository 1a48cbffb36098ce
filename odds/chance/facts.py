"""The facts of a round that a question can name."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from odds.game.cards import ACE, TEN, Card
from odds.game.hand import BLACKJACK, BUST, Hand, Score
from odds.game.rulebook import DealerRule, Net

Value = bool | int | Fraction | str
Facts = tuple[tuple[str, Value], ...]
"""Some facts by name, in a form that can be a key."""

TRUTH, NUMBER, CARD, PLAY = "truth", "number", "card", "play"
ELEVEN = 11
CARD_VALUES = range(2, ELEVEN + 1)
PLAYS = ("hit", "stand", "double", "split", "surrender", "none")


class Fact(NamedTuple):
    words: str
    """A truth is a clause, and any other fact a noun."""
    kind: str
    values: Sequence[Value] = ()
    """All that it can be, where those can be listed."""
    denial: str = ""

    def show(self, value: Value) -> str:
        """A value as it is typed, and as it reads in a key."""
        named: dict[Value, str] = {TEN: "T", ELEVEN: "A"} if self.kind == CARD else {}
        return named.get(value, str(value).lower())


def _truth(words: str, denial: str) -> Fact:
    return Fact(words, TRUTH, (False, True), denial)


DEAL = {
    "first": Fact("your first card", CARD, CARD_VALUES),
    "second": Fact("your second card", CARD, CARD_VALUES),
    "start": Fact("your starting total", NUMBER, range(4, 22)),
    "soft": _truth("your first two cards are soft", "your first two cards are hard"),
    "pair": _truth("you are dealt a pair", "you are dealt no pair"),
    "blackjack": _truth("you are dealt a blackjack", "you are dealt no blackjack"),
}
DEALER = {
    "upcard": Fact("the upcard", CARD, CARD_VALUES),
    "dealer_total": Fact("the dealer's final total", NUMBER),
    "dealer_cards": Fact("the dealer's number of cards", NUMBER, range(2, 18)),
    "dealer_bust": _truth("the dealer busts", "the dealer does not bust"),
    "dealer_blackjack": _truth("the dealer has a blackjack", "the dealer has no blackjack"),
}
PLAYED = {
    "play": Fact("your first play", PLAY, PLAYS),
    "hands": Fact("your number of hands", NUMBER, range(1, 9)),
}
RESULT = {
    "net": Fact("your net result in bets", NUMBER),
    "win": _truth("you win", "you do not win"),
    "push": _truth("you push", "you do not push"),
    "lose": _truth("you lose", "you do not lose"),
}
HAND = {
    "total": Fact("your final total", NUMBER, range(4, 32)),
    "cards": Fact("your number of cards", NUMBER, range(2, 23)),
    "bust": _truth("you bust", "you do not bust"),
    "doubled": _truth("you double", "you do not double"),
}
FACTS = DEAL | DEALER | PLAYED | RESULT | HAND
NEED_PLAY = frozenset(PLAYED | RESULT | HAND)
NEED_DRAWS = frozenset({"dealer_total", "dealer_cards", "dealer_bust"})


def facts_under(rule: DealerRule) -> dict[str, Fact]:
    """The facts, with the totals that this dealer can end on."""
    totals = range(rule.outcomes[0], rule.most_pips + TEN + 1)
    return FACTS | {"dealer_total": FACTS["dealer_total"]._replace(values=totals)}


def in_order(shown: str) -> Fraction:
    """Where a value, as it is shown, comes among those of its fact."""
    named = ("false", "true", *PLAYS, "T", "A")
    return Fraction(TEN + named.index(shown) if shown in named else shown)


def among(asked: Collection[str], facts: Mapping[str, Value]) -> Facts:
    return tuple(each for each in facts.items() if each[0] in asked)


def of_card(card: Card) -> int:
    return ELEVEN if card == ACE else card


def of_deal(first: Card, second: Card) -> dict[str, Value]:
    hand = Hand.of((first, second))
    return {
        "first": of_card(first),
        "second": of_card(second),
        "start": hand.total,
        "soft": hand.soft,
        "pair": hand.is_pair,
        "blackjack": hand.total == 21,
    }


def of_dealer(score: Score, total: int, cards: int) -> dict[str, Value]:
    return {
        "dealer_total": total,
        "dealer_cards": cards,
        "dealer_bust": score == BUST,
        "dealer_blackjack": score == BLACKJACK,
    }


def of_hand(total: int, cards: int, doubles: int) -> dict[str, Value]:
    return {"total": total, "cards": cards, "bust": total > 21, "doubled": doubles > 0}


def of_result(net: Net) -> dict[str, Value]:
    return {"net": net, "win": net > 0, "push": net == 0, "lose": net < 0}

"""Small games for courses and homework, worked out by the plain recursion."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction

from odds import recursion
from odds.analysis.edge import value_round
from odds.analysis.position import Position
from odds.exact import Solver
from odds.game.cards import ACE, CARDS, MAX_DECKS
from odds.game.declarations import HIGHEST_STAND, LOWEST_STAND, read_decks
from odds.game.hand import DOUBLE, FIRST_BET, HIT, SPLIT, STAND, Action, Bet, Hand
from odds.game.notation.hands import read_cards
from odds.game.notation.numbers import read_payout, read_truth, read_within
from odds.game.rulebook import Net
from odds.game.rules import Rules
from odds.game.shoe import Shoe as OrdinaryShoe
from odds.game.strategy import optimal
from odds.recursion import PLAYS, Card, Cards, Outcome, Shoe, draws
from odds.support.errors import OddsError, quoted, require_range

NATURAL, BUST, UNFINISHED = "blackjack", "bust", "unfinished"
ORDINARY_DECK = dict(zip(CARDS, OrdinaryShoe.of(1).counts, strict=True))
MAX_TARGET, MAX_COPIES = 100, 1_000_000
MAX_HANDS = 400_000
"""The most hands, the dealer's among them, that one question may meet: about half a minute."""
TOO_LARGE = (
    f"That is too large for the plain recursion: it meets more than {MAX_HANDS:,} hands. Ask about "
    "one hand, or use fewer kinds of card, a lower target or decks=None."
)


class Chances(dict[str, Fraction]):
    """By final total, "blackjack" and "bust". A total may be looked up as a number too."""

    def __missing__(self, total: object) -> Fraction:
        if not isinstance(total, int):
            raise KeyError(total)
        return self[str(total)]


class Textbook:
    """A game like blackjack with any deck, target, ace and dealer's rule.

    `deck` says how many of each card one deck holds, and `decks=None` is the infinite deck. The
    card 1 is the ace, and one ace counts as `ace` where that fits. With `split`, a pair may split
    once, for one card each. A subclass changes anything else by overriding one of the rules below.

    >>> Textbook({1: 2, 2: 2, 3: 4}, target=7, ace=4, dealer_stands_on=6, split=True).ev()
    Fraction(27, 140)
    """

    def __init__(
        self,
        deck: Mapping[int, int] = ORDINARY_DECK,
        decks: int | None = 1,
        target: int = 21,
        ace: int = 11,
        dealer_stands_on: int = 17,
        blackjack_pays: Fraction | float | str = "3:2",
        split: bool = False,
    ) -> None:
        self.target = read_within(target, "target", 2, MAX_TARGET)
        self.ace = read_within(ace, "ace", 1, self.target)
        self.dealer_stands_on = read_within(dealer_stands_on, "dealer_stands_on", 1, self.target)
        self.blackjack_pays, self.split = read_payout(blackjack_pays), read_truth(split, "split")
        self.decks = read_decks(decks)
        require_range("decks", 1 if self.decks is None else self.decks, 1, MAX_DECKS)
        self.deck = _read_deck(deck)

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in vars(self).items())
        return f"{type(self).__name__}({settings})"

    # The rules

    def total(self, cards: Cards) -> int:
        soft = sum(cards) + self.ace - 1
        return soft if ACE in cards and soft <= self.target else sum(cards)

    def is_bust(self, cards: Cards) -> bool:
        return self.total(cards) > self.target

    def is_natural(self, cards: Cards) -> bool:
        return len(cards) == 2 and self.total(cards) == self.target

    def peeks(self, upcard: Card) -> bool:
        """Whether a dealer's natural ends the round before the hand is played."""
        return True

    def dealer_draws(self, cards: Cards) -> bool:
        return self.total(cards) < self.dealer_stands_on

    def outcome(self, cards: Cards) -> Outcome:
        """How the dealer's hand ends."""
        if self.is_natural(cards):
            return NATURAL
        if self.is_bust(cards):
            return BUST
        return UNFINISHED if self.dealer_draws(cards) else self.total(cards)

    def waits_for_dealer(self, hand: Cards) -> bool:
        return not self.is_bust(hand)

    def may_double(self, hand: Cards) -> bool:
        return len(hand) == 2

    def plays(self, hand: Cards, bet: Bet, upcard: Card) -> Iterable[str]:
        if bet.doubles or self.is_bust(hand) or self.is_natural(hand):
            return [STAND]
        return [STAND, HIT, DOUBLE] if self.may_double(hand) else [STAND, HIT]

    def doubled(self, hand: Cards, bet: Bet) -> Bet:
        return Bet(2 * bet.won, 2 * bet.risked, bet.doubles + 1)

    def showdown(self, total: int, dealer_total: int) -> Net:
        """What each unit of the bet nets when both sides have stood."""
        return 1 if total > dealer_total else -1 if total < dealer_total else 0

    def settle(self, hand: Cards, outcome: Outcome) -> Net:
        """What each unit of the bet nets on a hand that is no natural."""
        if self.is_bust(hand) or outcome == NATURAL:
            return -1
        return self.showdown(self.total(hand), outcome) if isinstance(outcome, int) else 1

    def net(self, hand: Cards, bet: Bet, upcard: Card, outcome: Outcome) -> Net:
        if self.is_natural(hand) and not bet.split_card:
            return 0 if outcome == NATURAL else self.blackjack_pays
        if outcome == NATURAL and self.peeks(upcard):
            return 0 if bet.extra else -1
        each = self.settle(hand, outcome)
        return each * (bet.won if each > 0 else bet.risked)

    # The questions

    def dealer(self, upcard: Card | str) -> Chances:
        """The chance of each way that the dealer's hand can end."""
        (up,) = cards = self._read(upcard, "The upcard is one card", 1, 1)
        with self._working_on([], [up]):
            chances = recursion.dealer(self, cards, self._shoe_without(cards))
        totals = range(self.dealer_stands_on, self.target + 1)
        listed = dict.fromkeys([*totals, NATURAL, BUST], Fraction(0)) | chances
        in_order = sorted(
            listed, key=lambda each: each if isinstance(each, int) else MAX_TARGET + 1
        )
        return Chances({str(outcome): listed[outcome] for outcome in in_order})

    def evs(self, hand: Iterable[Card] | str, upcard: Card | str) -> dict[Action, Fraction]:
        """The value of each legal play, given that no peek has found a natural."""
        held = self._read(hand, "A hand is two cards or more", 2, self.target)
        (up,) = self._read(upcard, "The upcard is one card", 1, 1)
        if self.is_bust(held):
            raise OddsError(f"The hand makes {self.total(held)}: it is bust, with no play left.")
        shoe = self._shoe_without((*held, up))
        if ordinary := self._ordinary():
            return {p: Fraction(v) for p, v in Position(ordinary, Hand.of(held), up).evs.items()}
        with self._working_on([held], [up]):
            values = self._values(held, up, shoe)
            natural = recursion.hole_card(self, up, shoe).get(NATURAL, 0) if self.peeks(up) else 0
        if natural == 1:
            raise OddsError("The dealer is sure to have a natural, so the hand is never played.")
        ended = natural * self.net(held, FIRST_BET, up, NATURAL)
        return {play: (value - ended) / (1 - natural) for play, value in values.items()}

    def ev(self) -> Fraction:
        """The value of a round, with the best play."""
        if ordinary := self._ordinary():
            return Fraction(value_round(ordinary, optimal).ev)
        deals = [
            (first * second * third, hand, up, shoe)
            for first, (up,), less_one in draws((), self._shoe_without(()))
            for second, card, less_two in draws((), less_one)
            for third, hand, shoe in draws(card, less_two)
        ]
        with self._working_on([hand for _, hand, _, _ in deals], self.deck):
            values = (p * max(self._values(hand, up, shoe).values()) for p, hand, up, shoe in deals)
            return sum(values, Fraction(0))

    def _ordinary(self) -> Solver | None:
        """The fast evaluator, for a finite game that it knows: the recursion would take an hour."""
        is_blackjack = (self.deck, self.target, self.ace) == (ORDINARY_DECK, 21, 11)
        is_declared = LOWEST_STAND <= self.dealer_stands_on <= HIGHEST_STAND
        is_known = is_blackjack and is_declared and not self.split
        if type(self) is not Textbook or not is_known or self.decks is None:
            return None
        rules = Rules(
            decks=self.decks,
            dealer_stands_on=self.dealer_stands_on,
            blackjack_pays=self.blackjack_pays,
            max_hands=1,
        )
        return Solver(rules, OrdinaryShoe.of(self.decks))

    def _values(self, hand: Cards, upcard: Card, shoe: Shoe) -> dict[Action, Fraction]:
        legal = self.plays(hand, FIRST_BET, upcard)
        values = {Action(p): Fraction(PLAYS[p](self, hand, FIRST_BET, upcard, shoe)) for p in legal}
        if self.split and hand == (hand[0], hand[0]) and HIT in values:
            values[SPLIT] = self._split(hand[0], upcard, shoe)
        return values

    def _split(self, card: Card, upcard: Card, shoe: Shoe) -> Fraction:
        """Each hand takes one card, and both stand."""
        bet, extra = Bet(split_card=card), Bet(split_card=card, extra=True)
        value = Fraction(0)
        for chance, first, less_one in draws((card,), shoe):
            for then, second, rest in draws((card,), less_one):
                for hand, own in ((first, bet), (second, extra)):
                    value += chance * then * recursion.stand(self, hand, own, upcard, rest)
        return value

    def _read(self, given: object, usual: str, fewest: int, most: int) -> Cards:
        listed = given if isinstance(given, Iterable) else [given]
        cards = read_cards(given) if isinstance(given, str) else [*map(_card, listed)]
        if not fewest <= len(cards) <= most:
            raise OddsError(f"{usual}, not {quoted(given)}.")
        return tuple(sorted(cards))

    def _shoe_without(self, cards: Cards) -> Shoe:
        for card in cards:
            copies = self.deck.get(card, 0) * (self.decks or len(cards))
            if cards.count(card) > copies:
                raise OddsError(
                    f"That takes {cards.count(card)} of the card {card}: the shoe has {copies}."
                )
        if self.decks is None:
            return Shoe(tuple(self.deck.items()), infinite=True)
        return Shoe(tuple((c, n * self.decks - cards.count(c)) for c, n in self.deck.items()))

    @contextmanager
    def _working_on(self, hands: list[Cards], upcards: Iterable[Card]) -> Iterator[None]:
        """Refuse a question that is too large, and let go of the recursion's memory after it."""
        played = self._count(hands, lambda hand: not self.is_bust(hand)) or 1
        dealt = [self._count([(up,)], self.dealer_draws) for up in upcards]
        # A finite shoe is another shoe after each hand, so the dealer plays out again.
        met = sum(played * (len(self.deck) if self.decks is None else each) for each in dealt)
        if met > MAX_HANDS:
            raise OddsError(TOO_LARGE)
        try:
            yield
        finally:
            recursion.forget()

    def _count(self, starts: list[Cards], may_draw: Callable[[Cards], bool]) -> int:
        """How many hands can draw on the way from these."""
        count, level = 0, set(starts)
        while level := set(filter(may_draw, level)):
            if (count := count + len(level)) * len(self.deck) > MAX_HANDS:
                raise OddsError(TOO_LARGE)
            level = {
                tuple(sorted((*hand, card)))
                for hand in level
                for card, copies in self.deck.items()
                if self.decks is None or hand.count(card) < copies * self.decks
            }
        return count


def _card(given: object) -> Card:
    return read_within(given, "A card", 1, MAX_TARGET)


def _read_deck(deck: object) -> dict[Card, int]:
    if not isinstance(deck, Mapping):
        raise OddsError("A deck says how many it holds of each card, as in {1: 2, 2: 2, 3: 4}.")
    read = {
        _card(card): read_within(n, "A number of cards", 0, MAX_COPIES) for card, n in deck.items()
    }
    if len(read) < len(deck) or not any(read.values()):
        raise OddsError("A deck holds at least one card, and names each card once.")
    return {card: read[card] for card in sorted(read) if read[card]}

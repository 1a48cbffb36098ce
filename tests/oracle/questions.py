"""The questions that tests ask."""

from fractions import Fraction
from itertools import product

from tests.oracle.cards import add, mix, remember, tally
from tests.oracle.house import BLACKJACK, BUST, Hand, House
from tests.oracle.player import Player, mean
from tests.oracle.shoe import Shoe

CARDS = range(1, 11)


def nets(results):
    """{net: probability}. What is missing from the whole is void rounds, which win nothing."""
    chances = [(Fraction(result.net), p) for result, p in results.items()]
    void = 1 - sum(results.values())
    return dict(sorted(tally(chances + [(Fraction(0), void)] * bool(void)).items()))


class Oracle:
    """`shoe` is ten counts, or {counts: weight} if the player cannot tell which is in use.

    With `infinite` the counts are proportions. With `void`, a round that empties the shoe is
    called off; without, it raises `RanOut`. `strategy(cards, up, legal)` narrows the plays that
    the best is chosen among; it is asked only where there is a choice. `rules` are `House`'s.
    """

    def __init__(self, shoe, *, infinite=False, void=False, strategy=None, **rules):
        self.house, self.strategy = House(**rules), strategy
        self.shoe = Shoe(shoe, self.house, infinite, void)
        remember(self, "_player _round")

    def dealer(self, up, no_blackjack=False):
        ends = self.shoe.dealer_ends(up, (), no_blackjack)
        totals = range(self.house.dealer_stands_on, 23 if self.house.dealer_22 == "push" else 22)
        names = {str(n): n for n in totals} | {"blackjack": BLACKJACK, "bust": BUST}
        return {name: ends.get(end, Fraction(0)) for name, end in names.items()}

    def evs(self, cards, up, after_split=None, **more):
        """`more` is the hand's one `suit`, how often it has `doubled`, and if it is `free`."""
        hand = self._hand(cards, after_split, **more)
        return {a: mean(self._advised(hand, up, a)) for a in self.house.legal(hand, up)}

    def results(self, cards, up, action, after_split=None, **more):
        return nets(self._advised(self._hand(cards, after_split, **more), up, action))

    def switch_evs(self, first, second, up):
        """Both hands together, after the peek. Each is given in the order dealt."""
        (a, b), (c, d) = first, second
        return {
            "keep": self._both((a, b), (c, d), up, switched=False),
            "switch": self._both((a, d), (c, b), up, switched=True),
        }

    def settle(self, cards, dealer, action="stand", after_split=None, **more):
        """The net result of a hand that ends by `action`, against the dealer's cards as dealt."""
        hand = self._hand(cards, after_split, **more)
        done = self.house.finish(hand, dealer[0], action)
        return self.house.collect([done], self.house.score(dealer))

    def outcomes(self):
        return nets(self._round())

    def ev(self):
        return self._switch_round() / 2 if self.house.switch else mean(self._round())

    def void_rate(self, card, up):
        """The chance that splitting this pair empties the shoe."""
        return 1 - sum(self._advised(self._hand((card, card), None), up, "split").values())

    def bust_rate(self):
        return self._average(lambda result: result.busted)

    def wager(self):
        """The average of all the player's own money that a round puts on the table."""
        return self._average(lambda result: result.wagered)

    def bonus_rate(self, place):
        """How many hands a round are paid this bonus of the list."""
        return self._average(lambda result: result.bonuses.count(place))

    def _average(self, measure):
        return sum((measure(result) * p for result, p in self._round().items()), Fraction(0))

    def _player(self, up, beside=()):
        return Player(self.house, self.shoe, self.strategy, up, beside)

    def _hand(self, cards, pair, suit=None, doubled=0, free=False, switched=False):
        won = 2**doubled
        return Hand(add(cards), suit, pair, won, won - free, doubled, switched)

    def _advised(self, hand, up, action):
        legal = self.house.legal(hand, up)
        if action not in legal:
            raise ValueError(f"{action} is not allowed here")
        if "surrender" in legal and self.house.surrenders_early(hand, up):
            return self._player(up).before_peek(hand, action)
        return self._player(up).after_peek(hand, action)

    def deals_in_order(self, size):
        """(what the dealer shows, the player's cards, probability)."""
        ups = product(CARDS, CARDS) if self.house.exposed else CARDS
        for up in (up for up in ups if self.shoe.chance(up, ())):
            for cards in product(CARDS, repeat=size):
                if p := self.shoe.chance(up, add(cards)):
                    yield up, cards, p

    def _deals(self, size):
        for up, cards, p in self.deals_in_order(size):
            yield add(up) if self.house.exposed else up, cards, p

    def _round(self):
        chances = tally(
            ((up, Hand(add(cards), suit, face=face)), p * q * r / len(faces))
            for up, cards, p in self._deals(2)
            for first, q in self.house.suits_with(Hand(()), cards[0]).items()
            for suit, r in self.house.suits_with(Hand(cards[:1], first), cards[1]).items()
            for faces in [self.house.faces(add(cards))]
            for face in faces
        )
        return mix((p, self._player(up).opening(hand)) for (up, hand), p in chances.items())

    def _both(self, first, second, up, switched):
        return sum(
            mean(self._player(up, add(other)).best_after_peek(Hand(add(own), switched=switched)))
            for own, other in ((first, second), (second, first))
        )

    def _switch_round(self):
        return sum(p * self._switch_deal(cards, up) for up, cards, p in self._deals(4))

    def _switch_deal(self, cards, up):
        hands = cards[:2], cards[2:]
        found = self.house.peeks(up) and self.shoe.natural_chance(up, self.shoe.see(cards), False)
        ended = sum(mean(self._player(up).against_natural(Hand(add(hand)))) for hand in hands)
        played = max(self.switch_evs(*hands, up).values()) if found < 1 else 0
        return found * ended + (1 - found) * played

"""Every way that a round can go, told in the facts that a question can name."""

from collections import namedtuple

from tests.oracle.cards import add, is_ace_and_ten, is_soft, mix, remember, tally, total
from tests.oracle.house import BLACKJACK, BUST, Finished, Hand, House
from tests.oracle.player import Player
from tests.oracle.shoe import Shoe, first_shown

Held = namedtuple("Held", (*Finished._fields, "total", "cards", "doubled"))
Dealer = namedtuple("Dealer", "score total cards")
NATURAL = Dealer(BLACKJACK, 21, 2)


def _held(done, hand):
    return Held(*done, total(hand.cards), len(hand.cards), hand.doubles > 0)


class _TellingHouse(House):
    """Its finished hands keep their real totals and lengths."""

    def finish(self, hand, up, action):
        return _held(super().finish(hand, up, action), hand)

    def score(self, dealer):
        return Dealer(super().score(dealer), total(dealer), len(dealer))


class _Witness(Player):
    """Follows a player's choices to the end: {(finished hands, the dealer's): probability}."""

    def __init__(self, player, house, shoe):
        self._choose = player._choose
        super().__init__(house, shoe, None, player.up)

    def _settle(self, seen, hands):
        ends = self.shoe.dealer_ends(self.up, seen, self.peeked)
        return {(hands, end): p for end, p in ends.items()}


def _result(net):
    return {"net": net, "win": net > 0, "push": net == 0, "lose": net < 0}


def _value(card):
    return 11 if card == 1 else card


class Rounds:
    """The rounds of an `Oracle`'s game. The dealer always plays the hand out."""

    def __init__(self, oracle):
        self.oracle, self.house, shoe = oracle, oracle.house, oracle.shoe
        self._house = _TellingHouse(**{k: getattr(self.house, k) for k in House.__annotations__})
        self._shoe = Shoe(shoe.shoes, self._house, shoe.infinite, shoe.void)
        remember(self, "rows _witness _ends")

    def rows(self, per):
        """(facts, probability) for each round, or for each hand."""
        return list(self._rows(per))

    def _rows(self, per):
        for (up, first, second), (play, hands, dealer), p in self._rounds():
            facts = {
                "first": _value(first),
                "second": _value(second),
                "upcard": _value(up),
                "start": total((first, second)),
                "soft": is_soft((first, second)),
                "pair": first == second,
                "blackjack": is_ace_and_ten((first, second)),
                "play": play,
                "hands": len(hands),
                "dealer_total": dealer.total,
                "dealer_cards": dealer.cards,
                "dealer_bust": dealer.score == BUST,
                "dealer_blackjack": dealer.score == BLACKJACK,
            }
            if per == "round":
                yield facts | _result(self.house.collect(hands, dealer.score)), p
                continue
            for hand in hands:
                own = {"total": hand.total, "cards": hand.cards, "doubled": hand.doubled}
                net = self.house.collect([hand], dealer.score)
                yield facts | own | {"bust": hand.total > 21} | _result(net), p

    def _rounds(self):
        house = self.house
        for up, cards, p in self.oracle.deals_in_order(2):
            faces = house.faces(add(cards))
            hands = tally(
                (Hand(add(cards), suit, face=face), q * r / len(faces))
                for first, q in house.suits_with(Hand(()), cards[0]).items()
                for suit, r in house.suits_with(Hand(cards[:1], first), cards[1]).items()
                for face in faces
            )
            seen = add(up) if house.exposed else up
            for end, q in mix((q, self._ends(seen, hand)) for hand, q in hands.items()).items():
                yield (first_shown(up), *cards), end, p * q

    def _witness(self, up):
        return _Witness(self.oracle._player(up), self._house, self._shoe)

    def _ends(self, up, hand):
        """{(the first play, the finished hands, the dealer's): probability}."""
        player = self.oracle._player(up)
        play = player.first_play(hand)
        found = player.peeked and self._shoe.natural_chance(up, self._shoe.see(hand.cards), False)
        ends = {}
        if found:
            early = play == "surrender" and not self.house.exposed
            early = early and self.house.surrenders_early(hand, up)
            scored = early or hand.is_natural
            done = self.house.finish(hand, up, play) if scored else Finished(4)
            ends[play if early else "none", (_held(done, hand),), NATURAL] = found
        if found < 1:
            played = self._witness(up).after_peek(hand, play)
            ends |= {(play, *end): (1 - found) * p for end, p in played.items()}
        return ends

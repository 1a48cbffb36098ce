"""Rulebooks that no declared rule makes, and what the plain recursion says under any rulebook."""

from fractions import Fraction

from odds import Rules, recursion
from odds.game.hand import BLACKJACK, BUST, FIRST_BET, HIT, STAND, Bet, Hand
from odds.game.rulebook import DealerRule, Rulebook, rulebook


class DrawsTo16(DealerRule):
    def draws(self, total, soft):
        return total < 16


class StandsOn16(Rulebook):
    dealer = DrawsTo16()


class MustReach15(Rulebook):
    def plays(self, hand, upcard, hands=1):
        legal = super().plays(hand, upcard, hands)
        must_draw = hand.total < 15 and HIT in legal
        return tuple(play for play in legal if play != STAND) if must_draw else legal


class SparesDoubles(Rulebook):
    def net(self, bet, player, dealer):
        return super().net(FIRST_BET if dealer == BLACKJACK else bet, player, dealer)


class Pays20More(Rulebook):
    def settle(self, player, dealer):
        usual = super().settle(player, dealer)
        return Fraction(7, 4) if player == 20 and usual > 0 else usual


class BustsTie(Rulebook):
    def settle(self, player, dealer):
        return 0 if player == dealer == BUST else super().settle(player, dealer)


class NoDoubleAgainstSix(Rulebook):
    def plays(self, hand, upcard, hands=1):
        legal = super().plays(hand, upcard, hands)
        return tuple(play for play in legal if (play, upcard) != ("double", 6))


class PeekTakesHalf(Rulebook):
    def net_after_peek(self, player):
        return max(super().net_after_peek(player), Fraction(-1, 2))


def _rules_of(book):
    """A module-level subclass of `Rules`, so that worker processes can find it."""
    name = f"{book.__name__}Rules"
    globals()[name] = type(name, (Rules,), {"book": book, "__module__": __name__})
    return globals()[name]


ALTERED = {
    book.__name__: _rules_of(book)
    for book in (
        *(StandsOn16, MustReach15, SparesDoubles, Pays20More),
        *(BustsTie, NoDoubleAgainstSix, PeekTakesHalf),
    )
}
"""Each takes the keywords of `Rules`."""


class Definition:
    """A rulebook as the recursion asks it. The recursion neither splits nor gives up."""

    def __init__(self, rules, counts, infinite=False):
        self.book, self.counts, self.infinite = rulebook(rules), counts, infinite

    def dealer_draws(self, cards):
        return self.book.dealer.draws(Hand.of(cards).total, Hand.of(cards).soft)

    def outcome(self, cards):
        return self.book.dealer.score(Hand.of(cards).total, len(cards))

    def waits_for_dealer(self, hand):
        return True

    def plays(self, hand, bet, upcard):
        legal = self.book.plays(Hand.of(hand, bet=bet), upcard) if sum(hand) <= 21 else [STAND]
        return [play for play in legal if play in recursion.PLAYS]

    def doubled(self, hand, bet):
        return self.book.doubled(Hand.of(hand, bet=bet))

    def net(self, hand, bet, upcard, outcome):
        score = self.book.score(Hand.of(hand, bet=bet))
        if outcome == BLACKJACK and self.book.peeks(upcard):
            return self.book.net_after_peek(score)
        return self.book.net(bet, score, outcome)

    def shoe_without(self, *cards):
        gone = () if self.infinite else cards
        left = tuple((card, n - gone.count(card)) for card, n in enumerate(self.counts, 1))
        return recursion.Shoe(left, self.infinite)

    def dealer(self, upcard):
        return recursion.dealer(self, (upcard,), self.shoe_without(upcard))

    def evs(self, hand, upcard):
        """After any peek."""
        hand, shoe = tuple(sorted(hand)), self.shoe_without(*hand, upcard)
        peeks = self.book.peeks(upcard)
        natural = recursion.hole_card(self, upcard, shoe).get(BLACKJACK, 0) if peeks else 0
        ended = natural * self.net(hand, Bet(), upcard, BLACKJACK)
        return {
            play: (recursion.PLAYS[play](self, hand, Bet(), upcard, shoe) - ended) / (1 - natural)
            for play in self.plays(hand, Bet(), upcard)
        }

    def ev(self):
        return sum(
            first * second * third * recursion.best(self, hand, Bet(), upcard, shoe)
            for first, (upcard,), less_one in recursion.draws((), self.shoe_without())
            for second, card, less_two in recursion.draws((), less_one)
            for third, hand, shoe in recursion.draws(card, less_two)
        )

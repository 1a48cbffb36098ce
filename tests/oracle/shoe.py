"""The next card and the dealer's hand, given `seen`: the player's cards on the table, sorted."""

from fractions import Fraction

from tests.oracle.cards import (
    ONE,
    add,
    is_ace_and_ten,
    is_soft,
    mix,
    normalise,
    remember,
    tally,
    total,
)


class RanOut(Exception):
    """A card was needed from an empty shoe."""


def first_shown(up):
    return up[0] if isinstance(up, tuple) else up


class Shoe:
    """With `void`, an empty shoe deals nothing, so such rounds drop out of every distribution."""

    def __init__(self, counts, house, infinite, void):
        self.shoes = normalise(counts if isinstance(counts, dict) else {tuple(counts): 1})
        self.house, self.infinite, self.void = house, infinite, void
        remember(self, "_deal _worlds _belief draws _dealer_from dealer_ends")

    def see(self, seen, *cards):
        # Cards from one infinite shoe tell nothing, and forgetting them merges states.
        return () if self.infinite and len(self.shoes) == 1 else add(seen, *cards)

    def chance(self, up, cards):
        """The chance of dealing these cards, in one order."""
        return sum(self._worlds(up, cards).values())

    def draws(self, up, seen):
        """{card: probability} for the player's next card."""
        belief = self._belief(up, seen, self.house.peeks(up)).items()
        return tally((c, p * q) for (s, _), p in belief for c, (q, _) in self._deal(s).items())

    def natural_chance(self, up, seen, peeked):
        belief = self._belief(up, seen, peeked).items()
        return sum(p for (_, dealer), p in belief if is_ace_and_ten(dealer))

    def dealer_ends(self, up, seen, peeked):
        belief = self._belief(up, seen, peeked).items()
        return mix((p, self._dealer_from(shoe, dealer)) for (shoe, dealer), p in belief)

    def _deal(self, shoe):
        """{card: (probability, the shoe after it)}."""
        if not any(shoe) and not self.void:
            raise RanOut
        taken = 0 if self.infinite else 1
        return {
            i + 1: (Fraction(n, sum(shoe)), (*shoe[:i], n - taken, *shoe[i + 1 :]))
            for i, n in enumerate(shoe)
            if n
        }

    def _worlds(self, up, seen):
        """{(shoe left, dealer's two cards): chance of dealing those, then `seen`}."""
        if seen:
            before = self._worlds(up, seen[:-1]).items()
            dealt = [(self._deal(shoe).get(seen[-1]), dealer, p) for (shoe, dealer), p in before]
            return {(deal[1], dealer): p * deal[0] for deal, dealer, p in dealt if deal}
        first = first_shown(up)
        dealt = [(self._deal(shoe).get(first), p) for shoe, p in self.shoes.items()]
        return {
            (left, add((first, hole))): p * deal[0] * q
            for deal, p in dealt
            if deal
            for hole, (q, left) in self._deal(deal[1]).items()
            if up in (first, (first, hole))
        }

    def _belief(self, up, seen, peeked):
        """The worlds given what the player knows; the order of the cards tells nothing."""
        worlds = self._worlds(up, seen).items()
        return normalise({w: p for w, p in worlds if not (peeked and is_ace_and_ten(w[1]))})

    def _dealer_from(self, shoe, cards):
        if total(cards) >= self.house.dealer_stands_on + (self.house.h17 and is_soft(cards)):
            return {self.house.score(cards): ONE}
        deal = self._deal(shoe).items()
        return mix((p, self._dealer_from(left, add(cards, card))) for card, (p, left) in deal)

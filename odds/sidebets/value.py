"""What a side bet is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, perm

from odds.exact import Solver, Weights
from odds.game.count import CountedShoe
from odds.game.rulebook import DealerRule
from odds.game.shoe import Shoe
from odds.sidebets.definition import LOSS, Definition, place_of
from odds.sidebets.pays import Pays, pay_table
from odds.sidebets.tally import weigh
from odds.support.arrays import Values
from odds.support.errors import OddsError
from odds.support.results import Result, brief

RUNS_OUT = "The shoe could run out of cards during this bet: leave more cards in it."

EVERY_DEALER = [DealerRule(h17, stands_on=n) for n in (17, 19, 14) for h17 in (True, False)]
"""Between them they make every hand that a dealer can."""


@dataclass(frozen=True)
class PayingHand(Result):
    """One line of a side bet's table. It `pays` so much to 1."""

    ways: int
    chance: Fraction
    pays: Fraction

    @property
    def one_in(self) -> Fraction | None:
        """It comes once in so many deals, if at all."""
        return 1 / self.chance if self.chance else None


@dataclass(frozen=True)
class SideBet(Result):
    """A side bet's table, with its exact EV and variance for a bet of 1."""

    name: str
    hands: Mapping[str, PayingHand]
    """The paying hands, then `loss`."""

    def __repr__(self) -> str:
        figures = f"ev={brief(self.ev)}, variance={brief(self.variance)}"
        return f"SideBet(name={self.name!r}, {figures}, hands={brief(self.hands)})"

    @property
    def ev(self) -> Fraction:
        return sum((hand.chance * hand.pays for hand in self.hands.values()), Fraction(0))

    @property
    def return_to_player(self) -> Fraction:
        """What comes back on average, with the stake."""
        return 1 + self.ev

    @property
    def variance(self) -> Fraction:
        return sum(hand.chance * hand.pays**2 for hand in self.hands.values()) - self.ev**2

    @property
    def hit_rate(self) -> Fraction:
        """The chance of winning anything."""
        return sum((hand.chance for hand in self.hands.values() if hand.pays > 0), Fraction(0))


def pays_of(bet: Definition, pays: Pays | None) -> dict[str, Fraction]:
    return pay_table({line.name: line.pays for line in bet.lines}, pays) | {LOSS: Fraction(-1)}


def require_suits(bet: Definition, whole_decks: bool) -> None:
    if bet.needs_suits and not whole_decks:
        raise OddsError(
            f"{bet.name} depends on suits or picture cards, and this shoe tells neither apart: "
            "give only the decks, or a count."
        )


def _in_suits(shoe: Shoe) -> Shoe:
    """The infinite deck as one deck, not one suit."""
    return Shoe(tuple(4 * count for count in shoe.counts), infinite=True)


def require_reachable(bet: Definition, lines: Values) -> None:
    """Refuse a hand that no shoe could make: it is a slip, most often in the order."""
    unmade = {place for place, weight in enumerate(lines[:-1]) if not weight}
    any_cards = Weights(_in_suits(Shoe.of(None)), exact=True)
    for dealer in EVERY_DEALER:
        if unmade:
            lines, _ = weigh(bet, dealer, lambda _: any_cards)
            unmade = {place for place in unmade if not lines[place]}
    for place in sorted(unmade):
        raise OddsError(
            f"In {bet.name}, {place_of(place + 1, bet.lines[place].name)} can never be paid: no "
            "cards fit its pattern, or an earlier hand takes them all. List the best hands first."
        )


def _combinations(bet: Definition, shoe: Shoe) -> int:
    """How many deals a pay table counts: combinations, or on the infinite deck, orders."""
    two_for_dealer = bool(bet.keys("dealer"))
    given = bool(bet.offered_against)
    cards = 2 * bet.deals_player + bet.deals_upcard + two_for_dealer - given
    if shoe.infinite:
        return int(shoe.size**cards)
    orders = 2 if bet.deals_player else 1
    if not (given or bet.keys("upcard", "match")):
        only_three = not bet.keys("player", "dealer")
        orders *= 3 if only_three else 2 if two_for_dealer and not bet.keys("three") else 1
    return perm(shoe.size - given, cards) // orders


def _ways(bet: Definition, shoe: Shoe | CountedShoe, chances: Sequence[Fraction]) -> list[int]:
    """Combinations where a fixed number of known cards decides the bet, else lowest terms."""
    whole = lcm(*(chance.denominator for chance in chances))
    if isinstance(shoe, Shoe) and not bet.dealer_draws:
        whole = lcm(whole, _combinations(bet, shoe))
    return [int(chance * whole) for chance in chances]


def value(bet: Definition, solver: Solver, pays: Pays | None) -> SideBet:
    """Where the bet needs suits, the solver's shoe must start as whole decks."""
    table = pays_of(bet, pays)
    shoe = _in_suits(solver.full) if solver.full.infinite and bet.needs_suits else solver.shoe
    solver = Solver(solver.rules, shoe)
    lines, whole = weigh(bet, solver.book.dealer, solver.weights)
    if not whole:
        raise solver.impossible(bet.offered_against[:1])
    if lines.sum() != whole:
        raise OddsError(RUNS_OUT)
    require_reachable(bet, lines)
    chances = [Fraction(weight, lines.sum()) for weight in lines]
    hands = map(PayingHand, _ways(bet, shoe, chances), chances, table.values())
    return SideBet(bet.name, dict(zip(table, hands, strict=True)))

"""The dealer's outcomes from any number of the dealer's cards, or from none."""

from odds.exact import Solver, dealer_hands, key_of
from odds.game.cards import Card, Number, names
from odds.game.hand import BLACKJACK, Hand, Score
from odds.support.errors import ImpossibleError, OddsError

MOST_CARDS = 21


def overall(solver: Solver, no_blackjack: bool) -> dict[Score, Number]:
    """All the upcards together. No card is in view yet, so a count is taken before the deal."""
    from odds.chance.rounds import Rounds, Wanted

    rule, wanted = solver.book.dealer, Wanted(frozenset({"dealer_total", "dealer_blackjack"}))
    parts: dict[Score, Number] = dict.fromkeys(rule.outcomes, 0)
    for known, chance in Rounds(solver).rows(wanted):
        facts = dict(known)
        if not facts["dealer_blackjack"]:
            parts[rule.score(int(facts["dealer_total"]), size=3)] += chance
        elif not no_blackjack:
            parts[BLACKJACK] += chance
    if not (whole := sum(parts.values())):
        raise solver.impossible()
    return {outcome: solver.ratio(part, whole) for outcome, part in parts.items()}


def from_holding(
    solver: Solver, cards: tuple[Card, ...], no_blackjack: bool
) -> dict[Score, Number]:
    """The cards may have come in any order in which the dealer would have drawn them all."""
    if not cards:
        raise OddsError("The dealer holds no cards: give some, such as T,6.")
    hands = ((dealer_hands(first, solver.book.dealer), key_of([first])) for first in set(cards))
    if len(cards) > MOST_CARDS or not any(key_of(cards) in each.keys + up for each, up in hands):
        raise ImpossibleError(
            f"The dealer would have stopped before holding {names(cards[:MOST_CARDS])}: "
            "give fewer cards."
        )
    if no_blackjack and sorted(cards) == [1, 10]:
        raise ImpossibleError("An ace and a ten are a blackjack: leave --no-blackjack out.")
    return solver.dealer(Hand.of(cards) if len(cards) > 1 else cards[0], no_blackjack)

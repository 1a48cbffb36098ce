"""A hand or a total that is about to decide, and whether the rules could bring it there."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from odds.analysis.finishes import Finishes, one_hand
from odds.analysis.totals import EVs, after_peek, average, worths
from odds.exact import Decisions, Endings, Solver, certain_natural
from odds.game.cards import Card, Number, name
from odds.game.hand import (
    BUST,
    FIRST_BET,
    HIT,
    OPENING_HANDS,
    Bet,
    Hand,
    Total,
    Upcard,
    hands_of_size,
    in_view,
)
from odds.game.notation.numbers import so_many
from odds.game.rulebook import INSURANCE_PAYS, Rulebook
from odds.game.strategy import never_split, optimal
from odds.support.arrays import Values
from odds.support.errors import ImpossibleError, OddsError, require_range


def asked_bet(book: Rulebook, split_card: Card | None, doubles: int, free: bool) -> Bet:
    """The bet on a hand that came from that split, has doubled so often, or rides a free bet."""
    rules = book.rules
    require_range("The number of doubles made", doubles, 0, rules.doubles)
    if split_card and book.most_hands(split_card) == 1:
        raise OddsError("These rules forbid splitting that pair, so no hand comes after a split.")
    if doubles and rules.free_doubles:
        raise OddsError("With free doubles a doubled hand can only stand: ask before it doubles.")
    if free and (not split_card or book.split_bets(split_card, FIRST_BET)[1].risked):
        raise OddsError(
            "A hand rides a free bet only after a free split: it needs rules with free splits, "
            "and the card that was split, which is not a ten."
        )
    return Bet(2**doubles, 2**doubles - free, doubles, split_card)


def _could_double(book: Rulebook, hand: Hand) -> bool:
    """Whether these cards can have come in an order that allows the doubles on their bet."""
    if not hand.bet.doubles:
        return len(hand.cards) >= 2 and hand.bet.split_card in (None, *hand.cards)
    bet = hand.bet._replace(doubles=hand.bet.doubles - 1)
    before = (
        Hand.of(hand.cards[:at] + hand.cards[at + 1 :], bet=bet) for at in range(len(hand.cards))
    )
    return any(
        book.may_double(each)
        and not book.is_natural(book.score(each))
        and _could_double(book, each)
        for each in before
    )


def _of_total(total: Total, bet: Bet) -> tuple[Hand, ...]:
    """The hands that a bare total averages, on this bet."""
    if not (bet.doubles or bet.split_card):
        return total.hands()
    dealt = hands_of_size(2 + bet.doubles) if bet.doubles else OPENING_HANDS
    hands = (h for h in dealt if (h.total, h.soft) == total and bet.split_card in (None, *h.cards))
    return tuple(hands) or total.hands()


def _hands(book: Rulebook, asked: Hand | Total, bet: Bet) -> tuple[Hand, ...]:
    if isinstance(asked, Total):
        hands = book.suits.spread(_of_total(asked, bet))
    elif book.suits.share(hand := book.suits.noted(asked)):
        hands = (hand,)
    else:
        raise ImpossibleError(f"The decks do not hold {asked}: check the suits and the decks.")
    if (charlie := book.rules.charlie) and len(hands[0].cards) > charlie:
        raise OddsError(f"{asked} won as a Charlie at {charlie} cards: give no more.")
    if card := bet.split_card:
        if not (hands := tuple(hand for hand in hands if card in hand.cards)):
            raise OddsError(
                f"A hand split from {name(card)},{name(card)} holds that card: "
                f"give its cards, as in {name(card)},3."
            )
        drew = Hand.of((card, 2), bet=Bet(split_card=card))
        if len(hands[0].cards) > 2 and HIT not in book.plays(drew, book.upcards[0]):
            raise OddsError("A split ace takes one card under these rules: see --split-aces.")
    if not (hands := tuple(hand for hand in hands if _could_double(book, hand.on(bet)))):
        raise OddsError(
            f"Under these rules {asked} cannot have made {so_many(bet.doubles, 'double')}: "
            "give all its cards, with those that the doubles drew."
        )
    return hands


def require_shown(book: Rulebook, upcard: Upcard) -> None:
    if book.rules.exposed and not isinstance(upcard, Hand):
        raise OddsError("Both of the dealer's cards are seen here: give both, as in 16 vs T,6.")
    if isinstance(upcard, Hand) and not book.rules.exposed:
        raise OddsError("The dealer shows one card under these rules: give one, or see --exposed.")


class Position:
    """A hand or total on a bet, against an upcard. The cards `beside` are another hand's."""

    def __init__(
        self,
        solver: Solver,
        asked: Hand | Total,
        upcard: Upcard,
        bet: Bet = FIRST_BET,
        beside: tuple[Card, ...] = (),
        partly: bool = False,
    ) -> None:
        """With `partly`, a split that the shoe is too short to value is left out, not refused."""
        require_shown(solver.book, upcard)
        hands = _hands(solver.book, asked, bet)
        self.solver, self.upcard, self.bet = solver, upcard, bet
        self.asked = hands[0] if isinstance(asked, Hand) else asked
        strategy = optimal if isinstance(asked, Hand) else never_split
        self.groups = solver.facing(hands, upcard, bet, strategy, beside)
        if not self.groups:
            raise solver.impossible((*hands[0].cards, *in_view(upcard, bet.split_card, beside)))
        self.worths = worths(self.groups, partly)
        if not self.worths:
            raise certain_natural(upcard)
        self.weight = sum(worth.weight for worth in self.worths.values())
        self.after_peek = bool(after_peek(self.groups[0])[0])

    @cached_property
    def evs(self) -> EVs:
        return average(self.solver, list(self.worths.values()))

    @property
    def is_natural(self) -> bool:
        return bool(self.groups[0].naturals)

    def share(self, weight: Any) -> Number:
        return self.solver.ratio(weight, self.weight)

    def finishes(self, endings: list[Endings]) -> Iterator[tuple[Finishes, Values]]:
        """For each group's endings: the finishes, and their weights as the player sees them."""
        for decisions, ends in zip(self.groups, endings, strict=True):
            spot, hand = decisions.spot, Finishes(decisions.spot, ends)
            joint, book, natural_at = one_hand(spot, hand), spot.book, spot.book.dealer.natural_at
            for score in decisions.naturals.values():
                nets = [book.in_units(book.net(self.bet, score, each)) for each in book.outcomes]
                results = [book.settle(score, each) for each in book.outcomes]  # A push may pay.
                hand.settle_as(~hand.busts, slice(None), nets, results)
            if self.after_peek:
                joint[:, natural_at] = 0
            elif spot.peeks:  # The peek is still to come.
                hand.settle_as(slice(None), natural_at, book.in_units(book.net_after_peek(BUST)))
            yield hand, joint

    def insurance(self) -> Number | None:
        hand = self.groups[0].hands[0].on(self.bet)
        offered = self.solver.book.offers_insurance(hand, self.upcard)
        return insurance_ev(self.groups) if offered else None


def insurance_ev(groups: list[Decisions]) -> Number:
    """The EV of insuring these hands, per unit of the insurance bet."""
    natural = sum(each.spot.natural(each.keys) @ each.orders for each in groups)
    weight = sum(each.spot.weight(each.keys) @ each.orders for each in groups)
    return groups[0].spot.weights.ratio((1 + INSURANCE_PAYS) * natural - weight, weight)

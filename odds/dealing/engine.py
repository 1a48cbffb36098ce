"""One round, from the deal to the settlement, as a series of questions to the players."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import inf

from odds.cards import Card
from odds.dealing.cards import PlayingCard
from odds.dealing.table import Holding, Table
from odds.errors import OddsError
from odds.game.rules import INSURANCE_PAYS
from odds.hand import BLACKJACK, BUST, DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, Hand, Score

INSURE, DECLINE, PLAY_ON = "insure", "decline", "play on"
INSURANCE_BET = Fraction(1, 2)

Amount = Fraction | int
"""Money, as a multiple of a seat's bet."""
Choices = tuple[str, ...]
Script = Iterator[tuple["Box", Choices]]
"""The questions of a round. Each answer is left in the round's `_choice`."""
_OVER: tuple["Box | None", Choices] = None, ()


class Box:
    """One hand on the table."""

    __slots__ = ("cards", "held", "seat", "stake", "surrendered")

    def __init__(self, seat: int, held: Holding, card: PlayingCard) -> None:
        self.seat, self.cards, self.stake, self.surrendered = seat, [card], 1, False
        self.held = held.after.get(card.value) or held.plus(card.value)

    def take(self, card: PlayingCard) -> None:
        self.cards.append(card)
        self.held = self.held.after.get(card.value) or self.held.plus(card.value)

    @property
    def hand(self) -> Hand:
        return self.held.hand

    @property
    def split_card(self) -> Card | None:
        return self.held.split_card


class Round:
    """While `turn` is a box, its player must `act` on one of the `choices`."""

    def __init__(
        self,
        table: Table,
        draw: Callable[[], PlayingCard],
        funds: Sequence[Amount | float] = (inf,),
    ) -> None:
        """Each seat's `funds` limit its doubles, splits and insurance."""
        self._table, self.rules, self._draw, self._funds = table, table.rules, draw, funds
        self.seats: list[list[Box]] = []
        for seat in range(len(funds)):
            self.seats.append([Box(seat, table.no_cards, draw())])
        self.dealer = Box(-1, table.no_cards, draw())
        self.upcard = self.dealer.cards[0].value
        for (box,) in self.seats:
            box.take(draw())
        self.dealer.take(draw())
        self.insured: set[int] = set()
        self._script, self._choice = self._run(), ""
        self.turn, self.choices = next(self._script, _OVER)

    def act(self, choice: str) -> None:
        if choice not in self.choices:
            raise OddsError(f"You cannot {choice} now: choose from {', '.join(self.choices)}.")
        self._choice = choice
        self.turn, self.choices = next(self._script, _OVER)

    def staked(self, seat: int) -> Amount:
        stakes = sum(box.stake for box in self.seats[seat])
        return stakes + INSURANCE_BET if seat in self.insured else stakes

    def _affords(self, seat: int, more: Amount) -> bool:
        return self.staked(seat) + more <= self._funds[seat]

    def _run(self) -> Script:
        peeks = self.rules.peeks(self.upcard)
        early = peeks and self.rules.surrenders_early
        for (box,) in self.seats:
            if self.rules.offers_insurance(box.held.hand, self.upcard):
                yield from self._offer_insurance(box)
            if early and SURRENDER in box.held.plays(self.upcard, 1):
                yield box, (SURRENDER, PLAY_ON)
                box.surrendered = self._choice == SURRENDER
        if not (peeks and self.dealer.held.dealer_score == BLACKJACK):
            dealer_matters = False
            for boxes in self.seats:
                for box in boxes:  # A split inserts a box, which this loop then reaches.
                    yield from self._play(box, boxes, early)
                    dealer_matters |= box.held.needs_dealer and not box.surrendered
            while dealer_matters and self.dealer.held.dealer_draws:
                self.dealer.take(self._draw())

    def _offer_insurance(self, box: Box) -> Script:
        if self._affords(box.seat, INSURANCE_BET):
            yield box, (INSURE, DECLINE)
            if self._choice == INSURE:
                self.insured.add(box.seat)

    def _play(self, box: Box, boxes: list[Box], surrender_closed: bool) -> Script:
        while box.held.score != BUST and box.stake == 1 and not box.surrendered:
            if len(box.cards) == 1:
                box.take(self._draw())
            choices = box.held.plays(self.upcard, len(boxes))
            if surrender_closed:
                choices = _without(choices, SURRENDER)
            if self._funds[box.seat] is not inf and not self._affords(box.seat, 1):
                choices = _without(choices, DOUBLE, SPLIT)
            if len(choices) > 1:
                yield box, choices
            if len(choices) == 1 or self._choice == STAND:
                return
            self._apply(self._choice, box, boxes)

    def _apply(self, choice: str, box: Box, boxes: list[Box]) -> None:
        if choice == SURRENDER:
            box.surrendered = True
        elif choice == SPLIT:
            card = box.cards.pop()
            other = Box(box.seat, self._table.holding(Hand.of(()), card.value), card)
            box.held = other.held
            boxes.insert(boxes.index(box) + 1, other)
        else:
            box.stake = 1 if choice == HIT else 2
            box.take(self._draw())

    @property
    def dealer_score(self) -> Score:
        return self.dealer.held.dealer_score

    def result(self, box: Box) -> Amount:
        """What one hand won, once the round is over."""
        if box.surrendered:
            return self.rules.settle_surrender(self.dealer_score)
        won = box.held.results[self.dealer.held.dealer_score]
        return won if box.stake == 1 else 2 * won

    def insurance_result(self, seat: int) -> Amount:
        if seat not in self.insured:
            return 0
        return INSURANCE_BET * (INSURANCE_PAYS if self.dealer_score == BLACKJACK else -1)

    def net(self, seat: int = 0) -> Amount:
        net = self.insurance_result(seat) if self.insured else 0
        for box in self.seats[seat]:
            net += self.result(box)
        return net


def _without(plays: tuple[Action, ...], *closed: Action) -> tuple[Action, ...]:
    return tuple(play for play in plays if play not in closed)

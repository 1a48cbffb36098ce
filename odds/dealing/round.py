"""One round, from the deal to the settlement, as a series of questions to the players."""

from collections.abc import Callable, Iterator

from odds.dealing import procedure
from odds.dealing.box import DEALER, Box
from odds.dealing.cards import PlayingCard
from odds.dealing.procedure import INSURANCE_BET
from odds.game.bonuses import Bonus
from odds.game.hand import (
    BLACKJACK,
    DOUBLE,
    FIRST_BET,
    KEEP,
    RESCUE,
    SPLIT,
    STAND,
    SURRENDER,
    SWITCH,
    Score,
)
from odds.game.rulebook import Net, rulebook
from odds.game.rules import Rules
from odds.support.errors import OddsError

INSURE, DECLINE, PLAY_ON = "insure", "decline", "play on"

Offer = tuple[str, ...]
Script = Iterator[tuple[Box, Offer]]
"""The questions of a round. Each answer is left in the round's `_choice`."""
_OVER: tuple[Box | None, Offer] = None, ()


class Round:
    """While `turn` is a box, its player must `act` on one of the `choices`.

    Money is in first bets. A seat at Switch has two boxes of one bet each, and its first box is
    asked whether to insure both and whether to switch.
    """

    def __init__(self, rules: Rules, draw: Callable[[], PlayingCard], seats: int = 1) -> None:
        self.rules, self.book, self._draw = rules, rulebook(rules), draw
        self._bets = 2 if rules.switch else 1
        self.seats = [
            [Box(self.book, seat, draw()) for _ in range(self._bets)] for seat in range(seats)
        ]
        self.dealer = Box(self.book, DEALER, draw())
        for box in (*self.boxes, self.dealer):
            box.take(draw())
        values = [card.value for card in self.dealer.cards]
        self.upcard = procedure.upcard_of(self.book, *values)
        self._cut_short = procedure.peek_finds_natural(self.book, *values)
        self.insured: set[int] = set()
        self._splits = [[box] for box in self.boxes]
        """The hands that have come of each first bet."""
        self._split: list[Box] = []
        self._script, self._choice = self._run(), ""
        self.turn, self.choices = next(self._script, _OVER)

    @property
    def boxes(self) -> list[Box]:
        return [box for boxes in self.seats for box in boxes]

    @property
    def shown(self) -> list[PlayingCard]:
        """The dealer's cards that are face up."""
        hidden = self.turn is not None and not self.rules.exposed
        return self.dealer.cards[:1] if hidden else self.dealer.cards[:]

    @property
    def split_hands(self) -> int:
        """How many hands have come of the first bet whose turn it is."""
        return len(self._split) if self.turn in self._split else 1

    def act(self, choice: str) -> None:
        if choice not in self.choices:
            way_out = f"choose from {', '.join(self.choices)}" if self.turn else "the round is over"
            raise OddsError(f"You cannot {choice} now: {way_out}.")
        self._choice = choice
        self.turn, self.choices = next(self._script, _OVER)

    def price(self, choice: str) -> Net:
        """What a choice would add to the player's own money on the table."""
        if self.turn is None or choice not in self.choices:
            return 0
        hand = self.turn.hand
        if choice == DOUBLE:
            return self.book.doubled(hand).risked - hand.bet.risked
        if choice == SPLIT:
            return self.book.split_bets(hand.cards[0], hand.bet)[1].risked
        return INSURANCE_BET * self._bets if choice == INSURE else 0

    def staked(self, seat: int) -> Net:
        stakes = sum(box.hand.bet.risked for box in self.seats[seat])
        return stakes + INSURANCE_BET * self._bets if seat in self.insured else stakes

    def _run(self) -> Script:
        for boxes in self.seats:
            yield from self._before_peek(boxes[0])
        if self._cut_short:
            return
        for boxes in self.seats:
            if self.rules.switch:
                yield from self._offer_switch(*boxes)
            for first in boxes[:]:
                self._split = next(each for each in self._splits if first in each)
                for box in self._split:  # A split inserts a box, which this loop then reaches.
                    yield from self._play(box)
        if any(procedure.needs_dealer(self.book, box.hand.bet, box.score) for box in self.boxes):
            while self.book.dealer.draws(self.dealer.hand.total, self.dealer.hand.soft):
                self.dealer.take(self._draw())

    def _before_peek(self, box: Box) -> Script:
        if self.book.offers_insurance(box.hand, self.upcard):
            yield box, (INSURE, DECLINE)
            if self._choice == INSURE:
                self.insured.add(box.seat)
        if procedure.asked_before_peek(self.book, box.hand, self.upcard):
            yield box, (SURRENDER, PLAY_ON)
            if self._choice == SURRENDER:
                box.give_up(self.book.given_up(box.hand, self.upcard))

    def _offer_switch(self, one: Box, other: Box) -> Script:
        yield one, (KEEP, SWITCH)
        if self._choice == SWITCH:
            (a, b), (c, d), bet = one.cards, other.cards, FIRST_BET._replace(switched=True)
            one.restart(bet, a, d)
            other.restart(bet, c, b)

    def _play(self, box: Box) -> Script:
        while box.in_play:
            if len(box.cards) == 1:
                box.take(self._draw())
            choices = procedure.plays_in_turn(self.book, box.hand, self.upcard, len(self._split))
            self._choice = choices[0]
            if len(choices) > 1:
                yield box, choices
            if self._choice == STAND:
                return
            self._apply(self._choice, box)

    def _apply(self, choice: str, box: Box) -> None:
        if choice in (SURRENDER, RESCUE):
            box.give_up(self.book.given_up(box.hand, self.upcard))
        elif choice == SPLIT:
            first, second = box.cards
            kept, added = self.book.split_bets(first.value, box.hand.bet)
            box.restart(kept, first)
            other = Box(self.book, box.seat, second, added)
            for boxes in (self._split, self.seats[box.seat]):
                boxes.insert(boxes.index(box) + 1, other)
        else:
            if choice == DOUBLE:
                box.hand = box.hand.on(self.book.doubled(box.hand))
            box.take(self._draw())

    @property
    def dealer_score(self) -> Score:
        """A dealer who had no need to draw may have stopped short."""
        return procedure.dealer_score(self.book, self.dealer.hand)

    def result(self, box: Box) -> Net:
        """What one hand won, once the round is over."""
        if self._cut_short:
            return self.book.net_after_peek(box.score)
        return self.book.net(box.hand.bet, box.score, self.dealer_score) + self._refund(box)

    def _refund(self, box: Box) -> Net:
        """Where the hands of a split share one loss, the first bears it and the rest get theirs."""
        if self.dealer_score != BLACKJACK or not self.book.pools(box.hand.bet, box.score):
            return 0
        split = next(each for each in self._splits if box in each)
        before = sum(self.book.pools(b.hand.bet, b.score) for b in split[: split.index(box)])
        return self.book.refund(before + 1) - self.book.refund(before)

    def bonus(self, box: Box) -> Bonus | None:
        """The bonus that a hand was paid, once the round is over."""
        return self.book.bonuses.get(box.score) if self.result(box) > 0 else None

    def insurance_result(self, seat: int) -> Net:
        insured = self._bets if seat in self.insured else 0
        return insured and insured * procedure.insurance_net(self.dealer_score)

    def net(self, seat: int = 0) -> Net:
        return self.insurance_result(seat) + sum(map(self.result, self.seats[seat]))

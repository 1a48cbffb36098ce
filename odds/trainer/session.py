"""Rounds one after another at one table. Money moves only when a round is settled."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from odds.cards import Number
from odds.dealing.cards import DealingShoe
from odds.dealing.engine import Box, Round
from odds.dealing.table import Table
from odds.errors import OddsError
from odds.game.count import System, true_count
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.hand import BLACKJACK, BUST
from odds.notation.numbers import show_amount
from odds.trainer.coach import choice_values
from odds.trainer.seats import Seat


class Session:
    def __init__(
        self, rules: Rules, seats: Sequence[Seat], seed: int, cut: int, system: System
    ) -> None:
        self.rules, self.seats, self.system = rules, seats, system
        self._table, self._full = Table(rules), Shoe.of(rules.decks)
        self.shoe = DealingShoe(self._full, Random(seed), cut)
        self.unit = seats[0].bet
        self.minimum = min(self.unit, Fraction(1))
        self.rounds = 0
        self.playing: list[Seat] = []
        self._costs: list[tuple[Seat, Number]] = []

    @property
    def solvent(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.coins >= self.minimum]

    @property
    def leaderboard(self) -> list[tuple[int, Seat]]:
        """Each seat with its rank. Equal coins share one."""
        ranked = sorted(self.seats, key=lambda seat: -seat.coins)
        return [(1 + sum(other.coins > seat.coins for other in ranked), seat) for seat in ranked]

    @property
    def winners(self) -> list[str]:
        alone = len(self.seats) == 1
        return [] if alone else [seat.name for rank, seat in self.leaderboard if rank == 1]

    def count(self, round_: Round | None = None) -> tuple[int, Fraction]:
        """The running and the true count of the cards that have been face up."""
        hidden = [card.value for card in self.shoe.cards[: self.shoe.left]]
        hidden += [round_.dealer.cards[1].value] if round_ else []
        last = self.system.first_count(self._full) + self.system.count_all(self._full)
        running = last - self.system.count(hidden)
        return running, true_count(running, max(len(hidden), 1))

    def place_bet(self, seat: Seat, bet: Fraction) -> None:
        if not self.minimum <= bet <= seat.coins:
            raise OddsError(f"Bet from {show_amount(self.minimum)} to {show_amount(seat.coins)}.")
        seat.bet = bet

    def deal(self) -> Round:
        """Deal to everyone who can bet. People have placed their bets; bots place theirs now."""
        self.playing, self._costs = self.solvent, []
        for seat in self.playing:
            self.place_bet(
                seat, seat.bot_bet(self.unit, self.count()[1]) if seat.strategy else seat.bet
            )
        return Round(self._table, self.shoe.draw, [seat.coins / seat.bet for seat in self.playing])

    def values(self, round_: Round, box: Box) -> dict[str, Number]:
        return choice_values(round_, box, self.shoe)

    def act(self, round_: Round, box: Box, choice: str, values: dict[str, Number]) -> Number:
        """Make a person's choice, and say what it cost in coins, if the coach had `values`."""
        seat = self.playing[box.seat]
        round_.act(choice)
        if not values:
            return Fraction(0)
        self._costs.append((seat, cost := seat.bet * (max(values.values()) - values[choice])))
        return cost

    def settle(self, round_: Round) -> bool:
        """Pay out a finished round, and say whether the shoe was then shuffled."""
        for place, seat in enumerate(self.playing):
            net = round_.net(place)
            seat.coins += seat.bet * net
            seat.staked += seat.bet
            scores = [box.held.score for box in round_.seats[place]]
            seat.tally.update(["rounds", "won" if net > 0 else "lost" if net < 0 else "pushed"])
            seat.tally.update(blackjacks=scores.count(BLACKJACK), busts=scores.count(BUST))
            seat.history.append(seat.coins)
        for seat, cost in self._costs:
            seat.tally.update(decisions=1, right=int(not cost))
            seat.mistakes += cost
        self.rounds += 1
        return self.shoe.clear_table()

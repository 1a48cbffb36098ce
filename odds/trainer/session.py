"""Rounds one after another at one table. Money moves only when a round is settled."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from random import Random
from typing import NamedTuple

from odds.counting.spread import USUAL_PENETRATION, cut_card
from odds.dealing.box import Box
from odds.dealing.cards import DealingShoe, PlayingCard
from odds.dealing.round import DECLINE, PLAY_ON, Round
from odds.game.cards import Card, Number
from odds.game.count import HI_LO, System
from odds.game.hand import DOUBLE, KEEP, SPLIT, STAND
from odds.game.notation.numbers import read_number, show_amount, so_many
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.risk.staking import require_stake
from odds.support.errors import OddsError, quoted, require_range
from odds.trainer import bots
from odds.trainer.counts import SeenCount
from odds.trainer.players import MAX_HANDS, MAX_SEATS, Player

PASSIVE = (STAND, DECLINE, PLAY_ON, KEEP)
"""Every question has one of these answers, which draw no card and stake nothing."""


@dataclass(frozen=True)
class TableTerms:
    """What a table is opened with."""

    rules: Rules
    coins: Fraction
    bet: Fraction
    cut: int
    rounds: int | None = None
    system: System = HI_LO

    @staticmethod
    def read(
        rules: Rules,
        bankroll: str,
        bet: str,
        penetration: str | None = None,
        rounds: int | None = None,
        system: System = HI_LO,
    ) -> "TableTerms":
        coins, unit = read_number(bankroll, "The bankroll"), read_number(bet, "The bet")
        require_stake(coins, unit)
        if rules.switch and coins < 2 * unit:
            raise OddsError("Switch is played with two equal bets: lower the bet.")
        full = rulebook(rules).shoe
        uncut = full.infinite and penetration is None
        cut = 0 if uncut else cut_card(penetration or USUAL_PENETRATION, full)
        return TableTerms(rules, coins, unit, cut, rounds, system)

    @property
    def shoe(self) -> Shoe:
        return rulebook(self.rules).shoe

    @property
    def minimum(self) -> Fraction:
        return min(self.bet, Fraction(1))

    @property
    def bets_a_seat(self) -> int:
        return 2 if self.rules.switch else 1

    def player(self, name: str, bot: str | None = None, hands: int = 1) -> Player:
        return Player(name, self.coins, self.bet, hands, bot)


class Seat(NamedTuple):
    """A place in one round."""

    player: Player
    bet: Fraction


class ShoeRanOut(Exception):
    """Every card is on the table, and the round wants another."""


class Session:
    """While `turn` is a person, they must `act`. Bots and forced plays need nobody."""

    def __init__(self, terms: TableTerms, players: Sequence[Player], random: Random) -> None:
        self.terms, self.rules, self.players = terms, terms.rules, list(players)
        self.shoe = DealingShoe(terms.shoe, random, terms.cut, spanish_deck=self.rules.spanish_deck)
        self.dealt: list[int] = []
        """How many cards each finished round took. With the seed, that restores the shoe."""
        self.round: Round | None = None
        """The open round, or else the last one. There is none after a void round."""
        self.seats: list[Seat] = []
        self.turn: Player | None = None
        self.shuffled = False
        self._drawn = 0
        self._costs: list[tuple[Player, Number]] = []

    def skip(self, dealt: Sequence[int]) -> None:
        """Deal past rounds again, to nobody."""
        for cards in dealt:
            for _ in range(cards):
                self.shoe.draw()
            self.shuffled = self.shoe.clear_table()
        self.dealt += dealt

    @property
    def rounds(self) -> int:
        return len(self.dealt)

    @property
    def solvent(self) -> list[Player]:
        least = self.terms.minimum * self.terms.bets_a_seat
        return [player for player in self.players if player.coins >= least]

    @property
    def over(self) -> bool:
        broke = all(player.bot for player in self.solvent)
        return not self.turn and (broke or self.rounds == self.terms.rounds)

    @property
    def leaderboard(self) -> list[tuple[int, Player]]:
        """Each player with their rank. Equal coins share one."""
        ranked = sorted(self.players, key=lambda player: -player.coins)
        return [(1 + sum(other.coins > each.coins for other in ranked), each) for each in ranked]

    @property
    def winners(self) -> list[str]:
        alone = len(self.players) == 1
        return [] if alone else [player.name for rank, player in self.leaderboard if rank == 1]

    def unseen(self) -> list[Card]:
        """The cards of a finite shoe that have not been face up, the hole card among them."""
        cards = self.shoe.cards[: self.shoe.left]
        if self.round and self.round.turn and not self.shoe.infinite:
            cards += self.round.dealer.cards[len(self.round.shown) :]
        return sorted(card.value for card in cards)

    def tally(self) -> SeenCount:
        return SeenCount.of(self.terms.system, self.terms.shoe, self.unseen())

    def most_bet(self, player: Player, hands: int) -> Fraction:
        """What the coins cover on each of so many hands, cut to whole cents where they divide."""
        bets = hands * self.terms.bets_a_seat
        if bets == 1:
            return player.coins
        return max(Fraction(floor(100 * player.coins / bets), 100), self.terms.minimum)

    def _room_for(self, player: Player) -> int:
        return MAX_SEATS - sum(each.hands for each in self.solvent if each is not player)

    def most_hands(self, player: Player) -> int:
        covered = player.coins // (self.terms.minimum * self.terms.bets_a_seat)
        return min(MAX_HANDS, self._room_for(player), covered)

    def require_room(self, player: Player, hands: int) -> None:
        require_range("The number of hands", hands, 1, MAX_HANDS)
        if hands > (room := self._room_for(player)):
            raise OddsError(f"The table has room for {so_many(room, 'hand')} of yours.")

    def place_bet(self, player: Player, bet: Fraction, hands: int = 1) -> None:
        require_range("The number of hands", hands, 1, MAX_HANDS)
        least, bets = self.terms.minimum, hands * self.terms.bets_a_seat
        if least * bets > player.coins:
            raise OddsError(f"{so_many(player.coins, 'coin')} cannot cover {so_many(bets, 'bet')}.")
        if not least <= bet <= player.coins / bets:
            most = show_amount(self.most_bet(player, hands))
            each = f" on each of {bets} hands" if bets > 1 else ""
            raise OddsError(f"Bet from {show_amount(least)} to {most}{each}.")
        player.bet, player.hands = bet, hands

    def deal(self, players: Sequence[Player] | None = None) -> None:
        """People have placed their bets; bots place theirs now. By default all who can, play."""
        players = self.solvent if players is None else players
        for player in players:
            if player.bot:
                wanted = self.terms.bet * bots.units(player.bot, self.tally)
                self.place_bet(player, min(wanted, self.most_bet(player, 1)))
        self.seats = [Seat(each, each.bet) for each in players for _ in range(each.hands)]
        self.shuffled, self._drawn, self._costs = False, 0, []
        self.round = Round(self.rules, self._draw, len(self.seats))
        self._go_on(None)

    def _draw(self) -> PlayingCard:
        try:
            card = self.shoe.draw()
        except OddsError:
            raise ShoeRanOut from None
        self._drawn += 1
        return card

    @property
    def asked(self) -> tuple[Round, Box]:
        """The open round, and the hand whose turn it is."""
        if not (self.round and self.round.turn):
            raise OddsError("No hand is waiting for a play.")
        return self.round, self.round.turn

    def at_stake(self, player: Player) -> Fraction:
        """The coins that the player has on the felt."""
        if not (self.round and self.round.turn):
            return Fraction(0)
        own = [(at, seat) for at, seat in enumerate(self.seats) if seat.player is player]
        return sum((seat.bet * self.round.staked(at) for at, seat in own), Fraction(0))

    @property
    def choices(self) -> tuple[str, ...]:
        """The open choices that the player's coins cover."""
        round_, box = self.asked
        player, bet = self.seats[box.seat]
        spare = player.coins - self.at_stake(player)
        return tuple(str(each) for each in round_.choices if bet * round_.price(each) <= spare)

    @property
    def free_choices(self) -> list[str]:
        """The doubles and splits that the house pays for."""
        price = self.asked[0].price
        return [each for each in self.choices if each in (DOUBLE, SPLIT) and not price(each)]

    def act(self, choice: str, cost: Number | None = None) -> None:
        """Make a person's choice. `cost` is what the coach says that it gave up, in coins."""
        if choice not in (choices := self.choices):
            raise OddsError(f"{quoted(choice)} is no choice now: choose from {', '.join(choices)}.")
        if self.turn and cost is not None:
            self._costs.append((self.turn, cost))
        self._go_on(choice)

    def stand(self) -> None:
        """Answer for someone who is not there."""
        self.act(next(choice for choice in self.choices if choice in PASSIVE))

    def _plain_choice(self) -> str | None:
        """The choice that needs no person."""
        (round_, box), choices = self.asked, self.choices
        if len(choices) == 1:
            return choices[0]
        if kind := self.seats[box.seat].player.bot:
            return bots.choice(kind, round_, choices, self.tally)
        done = box.hand.total == 21 and (not box.hand.soft or box.switched)
        return STAND if done and STAND in choices else None

    def _go_on(self, choice: str | None) -> None:
        assert self.round
        try:
            while self.round.turn and (choice := choice or self._plain_choice()):
                self.round.act(choice)
                choice = None
        except ShoeRanOut:
            self.round = None
        if self.round and self.round.turn:
            self.turn = self.seats[self.round.turn.seat].player
            return
        if self.round:
            self._settle(self.round)
        self.turn, self.shuffled = None, self.shoe.clear_table()
        self.dealt.append(self._drawn)

    def net(self, player: Player) -> Fraction:
        """What the finished round won for the player."""
        own = [(at, seat) for at, seat in enumerate(self.seats) if seat.player is player]
        return sum((seat.bet * self.round.net(at) for at, seat in own if self.round), Fraction(0))

    def _settle(self, round_: Round) -> None:
        for player in dict.fromkeys(seat.player for seat in self.seats):
            net = self.net(player)
            player.coins += net
            player.history.append(player.coins)
            player.events.update(["rounds", "won" if net > 0 else "lost" if net < 0 else "pushed"])
        for (player, bet), boxes in zip(self.seats, round_.seats, strict=True):
            player.staked += bet * self.terms.bets_a_seat
            player.events.update(
                blackjacks=sum(round_.book.is_natural(box.score) for box in boxes),
                busts=sum(box.hand.total > 21 for box in boxes),
            )
        for player, cost in self._costs:
            player.events.update(decisions=1, right_decisions=int(not cost))
            player.mistakes += cost

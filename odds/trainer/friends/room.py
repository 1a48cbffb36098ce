"""One shared table: who sits at it, whose move it waits for, and for how long."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, inf
from random import Random
from typing import Any

from odds.support.errors import OddsError
from odds.trainer.felt import felt, money
from odds.trainer.players import MAX_HANDS, MAX_SEATS, Player, read_name
from odds.trainer.session import Session, TableTerms

TURN_SECONDS = 30
"""How long the table waits for a play, and for the other bets once one is down."""
WATCHING_SECONDS = 3
SEAT_SECONDS = 10 * 60
"""How long a seat is kept for someone who has gone, except in a tournament."""
IDLE_SECONDS = 30 * 60


@dataclass(eq=False)
class Guest:
    player: Player
    token: str
    """The secret by which a browser comes back to this seat."""
    gone_since: float = inf
    away: bool = False
    """Whether they let the time run out. The table does not wait for them until they are back."""
    left: bool = False
    has_bet: bool = False


class Room:
    """A move either happens whole, or raises `OddsError` and changes nothing."""

    def __init__(self, terms: TableTerms, random: Random, now: float, game: str = "") -> None:
        self.game = game or str(terms.rules)
        """The rules in shorthand, with any penetration that they gave."""
        self.session = Session(terms, [], random)
        self.guests: list[Guest] = []
        self.started = not self.tournament
        self.step = 0
        """Counts the deals and plays. A play names the step it answers, so it counts only once."""
        self._deadline, self._last_move = inf, now

    @property
    def tournament(self) -> bool:
        return self.session.terms.rounds is not None

    @property
    def host(self) -> Guest | None:
        return next((guest for guest in self.guests if guest.gone_since == inf), None)

    @property
    def phase(self) -> str:
        if not self.started:
            return "gathering"
        if self.session.turn:
            return "playing"
        return "over" if self.tournament and self.session.over else "betting"

    def idle(self, now: float) -> bool:
        return now - self._last_move >= IDLE_SECONDS or all(guest.left for guest in self.guests)

    def sit(self, name: str, now: float) -> Guest:
        if self.tournament and self.started:
            raise OddsError("This tournament has begun. Ask for a new table.")
        if len(self.guests) >= MAX_SEATS:
            raise OddsError(f"This table is full: it seats {MAX_SEATS}.")
        player = self.session.terms.player(read_name(name, self.session.players))
        self.session.players.append(player)
        self.guests.append(guest := Guest(player, secrets.token_urlsafe(16)))
        self._moved(guest, now)
        return guest

    def guest_with(self, token: str) -> Guest | None:
        for guest in self.guests:
            if secrets.compare_digest(guest.token.encode(), token.encode()) and not guest.left:
                return guest
        return None

    def come_back(self, guest: Guest, now: float) -> None:
        guest.gone_since = inf
        self._moved(guest, now)

    def start(self, guest: Guest, now: float) -> None:
        if self.started or guest is not self.host:
            raise OddsError("Only the host starts a tournament, and only once.")
        self.started = True
        self._moved(guest, now)

    def most_hands(self, guest: Guest) -> int:
        """Everyone else keeps a seat, whether or not they have bet yet."""
        others = (g.player.hands if g.has_bet else 1 for g in self.guests if g is not guest)
        return max(min(MAX_HANDS, MAX_SEATS - sum(others)), 1)

    def bet(self, guest: Guest, step: int, bet: Fraction, hands: int, now: float) -> None:
        if self.phase != "betting" or step != self.step or guest.has_bet:
            raise OddsError("No bet is being asked of you now.")
        if hands > (most := self.most_hands(guest)):
            raise OddsError(f"The table has room for no more than {most} of your hands.")
        if (100 * bet).denominator > 1 and bet not in (guest.player.coins, self.session.terms.bet):
            raise OddsError("A bet has at most two decimals.")
        self.session.place_bet(guest.player, bet, hands)
        guest.has_bet = True
        self._deadline = min(self._deadline, now + TURN_SECONDS)
        self._moved(guest, now)

    def require_turn(self, guest: Guest, step: int) -> None:
        if self.session.turn is not guest.player or step != self.step:
            raise OddsError("It is not your turn.")

    def play(self, guest: Guest, step: int, choice: str, now: float) -> None:
        self.require_turn(guest, step)
        self.session.act(choice)
        self._stepped(now)
        self._moved(guest, now)

    def leave(self, guest: Guest, now: float) -> None:
        """Any open hand stands."""
        guest.left, guest.away, guest.gone_since = True, True, now
        self._advance(now)

    def tick(self, now: float) -> bool:
        """Let time pass, and say whether that changed anything."""
        before = self.step, len(self.guests), self._deadline
        if now >= self._deadline:
            for guest in list(self._awaited()):
                guest.away = True
        self._advance(now)
        return before != (self.step, len(self.guests), self._deadline)

    def _moved(self, guest: Guest, now: float) -> None:
        guest.away, self._last_move = False, now
        self._advance(now)

    def _stepped(self, now: float) -> None:
        self.step += 1
        self._deadline = now + TURN_SECONDS if self.session.turn else inf

    def _awaited(self) -> Iterator[Guest]:
        for guest in self.guests:
            owes_bet = not guest.has_bet and guest.player in self.session.solvent
            due = owes_bet if self.phase == "betting" else guest.player is self.session.turn
            if due and not guest.away:
                yield guest

    def _advance(self, now: float) -> None:
        """Go on until somebody who is here has to move."""
        if any(guest.has_bet for guest in self.guests) and not any(self._awaited()):
            self._deal(now)
        while self.session.turn and not any(self._awaited()):
            self.session.stand()
            self._stepped(now)
        if not self.session.turn and not (self.tournament and self.started):
            self._free_seats(now)
        nobody_to_bet = all(guest.gone_since < inf for guest in self._awaited())
        if self.tournament and self.phase == "betting" and nobody_to_bet:
            self._deal_unattended(now)

    def _deal(self, now: float) -> None:
        """Nobody sits out a tournament's round: the absent have the smallest bet made for them."""
        session, betting = self.session, []
        for guest in self.guests:
            if not guest.has_bet and self.tournament and guest.player in session.solvent:
                session.place_bet(guest.player, session.terms.minimum, 1)
                guest.has_bet = True
            if guest.has_bet:
                betting.append(guest.player)
            guest.has_bet = False
        if sum(player.hands for player in betting) > MAX_SEATS:  # Someone sat down meanwhile.
            for player in betting:
                player.hands = 1
        session.deal(betting)
        self._stepped(now)

    def _deal_unattended(self, now: float) -> None:
        """Those with coins are all absent, so the rounds deal themselves for whoever watches."""
        if now >= self._deadline and not any(self._awaited()):
            self._deal(now)
            self._advance(now)
        elif any(not guest.away and guest.gone_since == inf for guest in self.guests):
            wait = TURN_SECONDS if any(self._awaited()) else WATCHING_SECONDS
            self._deadline = min(self._deadline, now + wait)

    def _free_seats(self, now: float) -> None:
        self.guests = [
            guest
            for guest in self.guests
            if guest.has_bet or not (guest.left or now - guest.gone_since >= SEAT_SECONDS)
        ]
        self.session.players[:] = [guest.player for guest in self.guests]

    def notice(self) -> dict[str, Any]:
        """What someone with the link learns before sitting down."""
        terms = self.session.terms
        return {
            "rules": self.game,
            "rounds": terms.rounds,
            "coins": money(terms.coins),
            "names": [guest.player.name for guest in self.guests],
            "turn_seconds": TURN_SECONDS,
        }

    def view(self, guest: Guest, now: float) -> dict[str, Any]:
        awaited = list(self._awaited()) if self.started else []
        return self.notice() | {
            "phase": self.phase,
            "step": self.step,
            "felt": felt(self.session, guest.player),
            "host": self.host and self.host.player.name,
            "away": guest.away,
            "has_bet": guest.has_bet,
            "most_hands": self.most_hands(guest),
            "awaited": [each.player.name for each in awaited],
            "seconds": None if self._deadline == inf else max(ceil(self._deadline - now), 0),
            "absent": {
                each.player.name: "left" if each.left else "away" if each.away else "offline"
                for each in self.guests
                if each.away or each.gone_since < inf
            },
            "winners": self.session.winners if self.phase == "over" else [],
        }

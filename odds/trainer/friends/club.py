"""All of a server's tables, and the browsers at them. Text comes in, and letters go out."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any

from odds.game.notation.numbers import read_number, read_whole
from odds.game.rules import Rules
from odds.game.settings import read_game
from odds.support.errors import OddsError, require_range
from odds.trainer.friends.messages import read_message
from odds.trainer.friends.room import Guest, Room
from odds.trainer.session import TableTerms
from odds.trainer.situation import Situation

MAX_TABLES = 50
MAX_VISITORS = 400
MAX_TABLE_DECKS = 16
MAX_TOURNAMENT_ROUNDS = 200
MESSAGES_A_SECOND = 10
MESSAGES_AT_ONCE = 30
STANDING_SECONDS = 10 * 60
"""How long a connection may stay without a seat."""

Letter = dict[str, Any]


@dataclass(eq=False)
class Visitor:
    """One connection. `send` must not wait, and a letter with `closed` is its last."""

    send: Callable[[Letter], None]
    arrived: float
    allowance: float = MESSAGES_AT_ONCE
    heard: float = 0
    seat: tuple[str, Room, Guest] | None = None

    def may_speak(self, now: float) -> bool:
        earned = MESSAGES_A_SECOND * (now - self.heard)
        self.allowance, self.heard = min(self.allowance + earned, MESSAGES_AT_ONCE) - 1, now
        return self.allowance >= 0


@dataclass
class Club:
    review: Callable[[Visitor, Situation, str], None] = lambda visitor, situation, choice: None
    """Is handed each play once it is made, to coach on it when there is time."""
    shuffler: Callable[[], Random] = SystemRandom
    rooms: dict[str, Room] = field(default_factory=dict)
    visitors: set[Visitor] = field(default_factory=set)

    def arrive(self, send: Callable[[Letter], None], now: float) -> Visitor:
        self.visitors.add(visitor := Visitor(send, now, heard=now))
        if len(self.visitors) > MAX_VISITORS:
            self._close(visitor, "The server has too many visitors. Try again later.", now)
        return visitor

    def depart(self, visitor: Visitor, now: float) -> None:
        """The connection has ended. Its seat is kept."""
        self.visitors.discard(visitor)
        if seat := visitor.seat:
            visitor.seat, seat[2].gone_since = None, now
            self._show(seat[1], now)

    def hear(self, visitor: Visitor, text: str, now: float) -> None:
        if visitor not in self.visitors:
            return
        if not visitor.may_speak(now):
            self._close(visitor, "Too many messages came at once. Reload to sit down again.", now)
            return
        try:
            move, given = read_message(text)
            if visitor.seat:
                self._move(visitor, *visitor.seat[1:], move, given, now)
            else:
                self._admit(visitor, move, given, now)
        except OddsError as error:
            visitor.send({"error": str(error)})

    def tick(self, now: float) -> None:
        for name, room in list(self.rooms.items()):
            if room.idle(now):
                del self.rooms[name]
                for visitor in self._at(room):
                    visitor.seat = None
                    self._close(
                        visitor, "This table has ended: nobody was playing.", now, gone=True
                    )
            elif room.tick(now):
                self._show(room, now)
        for visitor in list(self.visitors):
            if not visitor.seat and now - visitor.arrived >= STANDING_SECONDS:
                self._close(visitor, "You have not sat down. Reload to try again.", now)

    def _at(self, room: Room) -> list[Visitor]:
        return [each for each in self.visitors if each.seat and each.seat[1] is room]

    def _show(self, room: Room, now: float) -> None:
        for visitor in self.visitors:
            if visitor.seat and visitor.seat[1] is room:
                visitor.send({"view": room.view(visitor.seat[2], now)})

    def _close(self, visitor: Visitor, why: str, now: float, gone: bool = False) -> None:
        """`gone` tells the browser that it has no seat to come back to."""
        visitor.send({"closed": why, "gone": gone})
        self.depart(visitor, now)

    def _admit(self, visitor: Visitor, move: str, given: dict[str, Any], now: float) -> None:
        if move == "open":
            name, room = secrets.token_urlsafe(12), self._new_room(given, now)
        elif move not in ("look", "sit", "return"):
            raise OddsError("Sit down at a table first.")
        elif (name := given["table"]) in self.rooms:
            room = self.rooms[name]
        else:
            self._close(visitor, "There is no such table. It may have ended.", now, gone=True)
            return
        guest = room.guest_with(given["token"]) if move == "return" else None
        if move in ("open", "sit"):
            guest = room.sit(given["name"], now)
        if guest is None:
            visitor.send({"notice": room.notice()})
            return
        for other in self._at(room):
            if other.seat and other.seat[2] is guest:
                other.seat = None
                self._close(other, "Your seat is now open in another window.", now)
        self.rooms[name], visitor.seat = room, (name, room, guest)
        room.come_back(guest, now)
        visitor.send({"seated": {"table": name, "token": guest.token}})
        self._show(room, now)

    def _new_room(self, given: dict[str, Any], now: float) -> Room:
        if len(self.rooms) >= MAX_TABLES:
            raise OddsError(f"The server has its limit of {MAX_TABLES} tables. Try again later.")
        rules, rounds = Rules.read(given["rules"]), None
        require_range("The number of decks", rules.decks or 1, 1, MAX_TABLE_DECKS)
        if given["rounds"].strip():
            rounds = read_whole(given["rounds"], "The number of rounds")
            require_range("The number of rounds", rounds, 1, MAX_TOURNAMENT_ROUNDS)
        if (reading := read_game(given["rules"])).continuous:
            raise OddsError("A table is dealt to a cut card: leave CSM out of the rules.")
        dealt = str(reading.penetration) if reading.penetration else None
        terms = TableTerms.read(rules, given["bankroll"], given["bet"], dealt, rounds)
        return Room(terms, self.shuffler(), now, f"{rules}, {dealt} pen" if dealt else "")

    def _move(
        self, visitor: Visitor, room: Room, guest: Guest, move: str, given: Letter, now: float
    ) -> None:
        if move == "start":
            room.start(guest, now)
        elif move == "bet":
            room.bet(guest, given["step"], read_number(given["bet"], "A bet"), given["hands"], now)
        elif move == "play":
            room.require_turn(guest, given["step"])
            situation = Situation.at(room.session)
            room.play(guest, given["step"], given["choice"], now)
            self.review(visitor, situation, given["choice"])
        elif move == "back":
            room.come_back(guest, now)
        elif move == "leave":
            room.leave(guest, now)
            visitor.seat = None
            self._close(visitor, "You have left the table.", now, gone=True)
        else:
            raise OddsError("You have a seat already.")
        self._show(room, now)

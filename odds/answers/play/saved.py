"""A game as a page keeps it between taps. With the seed, this deals it all again."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from odds.answers.values import FieldError
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.trainer.session import Session

MAX_SAVED_ROUNDS = 10_000
MAX_ROUND_CARDS = 500
MAX_DEALT = 500_000
_MONEY = re.compile(r"\d{1,200}(/[1-9]\d{0,200})?", re.ASCII)


def damaged(why: str) -> FieldError:
    return FieldError("saved", f"The saved game is damaged: {why}")


def _all_of(values: object, kind: type) -> bool:
    return isinstance(values, list) and all(type(each) is kind for each in values)


@dataclass
class SavedGame:
    """The table just before its last deal, and the choices made since."""

    dealt: list[int] = field(default_factory=list)
    """The number of cards in each earlier round."""
    coins: list[str] = field(default_factory=list)
    bet: str = ""
    """Empty until the first deal."""
    hands: int = 1
    moves: list[str] = field(default_factory=list)
    counted: bool = False
    """Whether the count has been asked for since that round ended."""

    @staticmethod
    def read(given: Mapping[str, Any]) -> "SavedGame":
        if set(given) != {each.name for each in fields(SavedGame)}:
            raise damaged("it has the wrong keys.")
        saved = SavedGame(**given)
        typed = (
            _all_of(saved.dealt, int) and _all_of(saved.moves, str) and _all_of(saved.coins, str)
        )
        if not (
            typed and (type(saved.bet), type(saved.hands), type(saved.counted)) == (str, int, bool)
        ):
            raise damaged("a value has the wrong type.")
        if saved.bet and not all(map(_MONEY.fullmatch, [saved.bet, *saved.coins])):
            raise damaged("its coins are not numbers.")
        possible = all(0 < cards <= MAX_ROUND_CARDS for cards in saved.dealt)
        if not possible or len(saved.dealt) >= MAX_SAVED_ROUNDS or sum(saved.dealt) > MAX_DEALT:
            raise damaged("its rounds could not have been dealt.")
        return saved

    @staticmethod
    def before_deal(session: "Session") -> "SavedGame":
        you, coins = session.players[0], [str(player.coins) for player in session.players]
        return SavedGame(list(session.dealt), coins, str(you.bet), you.hands)

    def replay(self, session: "Session") -> None:
        if not self.bet:
            return
        if len(self.coins) != len(session.players):
            raise damaged("it has other players.")
        try:
            session.skip(self.dealt)
            for player, coins in zip(session.players, self.coins, strict=True):
                player.coins = Fraction(coins)
            session.place_bet(session.players[0], Fraction(self.bet), self.hands)
            session.deal()
            for move in self.moves:
                session.act(move)
        except OddsError as error:
            raise damaged(str(error)) from None

"""Questions about side bets."""

from typing import TYPE_CHECKING

from odds.api.base import GameBase
from odds.exact import Solver

if TYPE_CHECKING:
    from odds.sidebets import Pays, SideBet


class SideBetting(GameBase):
    """The bets that are settled beside the main one."""

    def sidebet(self, name: str, pays: "Pays | None" = None) -> "SideBet":
        """`perfect-pairs`, `21+3`, `lucky-ladies`, `buster` or `insurance`. Always exact."""
        from odds.sidebets import side_bet

        self._require_known_cards("A side bet")
        return side_bet(Solver(self._rules, self._shoe), name, pays, self._as_shuffled)

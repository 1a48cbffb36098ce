"""Questions about side bets."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from odds.api.base import GameBase
from odds.support.documents import Document
from odds.support.errors import OddsError
from odds.support.files import open_document

if TYPE_CHECKING:
    from odds.sidebets.counts import SideBetCounts
    from odds.sidebets.definition import Definition
    from odds.sidebets.pays import Pays
    from odds.sidebets.value import SideBet

GivenBet = str | os.PathLike[str] | Document | Mapping[str, Any]


class SideBetting(GameBase):
    """The bets that are settled beside the main one."""

    def sidebet(self, name: GivenBet, pays: "Pays | None" = None) -> "SideBet":
        """`perfect-pairs`, `21+3`, `lucky-ladies`, `buster`, `insurance`, or your own bet.

        Your own is a TOML file, or a dict with its keys. Always exact. At a count, suits are
        averaged.

        >>> from odds import Game
        >>> Game("8D").sidebet("perfect-pairs").ev
        Fraction(-17, 415)
        """
        from odds.sidebets.value import value

        return value(self._side_bet(name), self._solver, pays)

    def sidebet_counts(
        self, name: GivenBet, cards_left: int, pays: "Pays | None" = None
    ) -> "SideBetCounts":
        """A side bet's EV at each count at this depth, and the counts that favour the player."""
        from odds.sidebets.counts import by_count

        return by_count(self._side_bet(name), self._rules.h17, self._counted(0, cards_left), pays)

    def _side_bet(self, name: GivenBet) -> "Definition":
        from odds.sidebets.definition import built_in, names_file, read_definition, read_mapping
        from odds.sidebets.value import require_suits

        if isinstance(name, Mapping):
            bet = read_mapping(name)
        elif isinstance(name, str) and not names_file(name):
            bet = read_definition(built_in(name))
        else:
            bet = read_definition(open_document(name))
        require_suits(bet, self._as_shuffled)
        if bet.offered_against and self._rules.exposed:
            raise OddsError(
                f"{bet.name} is made with the hole card unseen, so it is not offered where the "
                "dealer's cards are exposed: drop that rule."
            )
        return bet

"""A match play or a free bet, dealt card by card. What a push is worth is given, not found."""

from tests.oracle.house import BLACKJACK, House
from tests.oracle.player import Player
from tests.oracle.questions import Oracle

FIRST = -1
"""As a finished hand's `extra`, this marks the first hand of a split."""


class CouponHouse(House):
    def with_coupon(self, kind, push, full_natural):
        self.kind, self.push, self.full_natural = kind, push, full_natural
        return self

    def collect(self, hands, dealer):
        first = min(hands, key=lambda done: done.extra)._replace(extra=False)
        table = [done._replace(extra=done.extra > 0) for done in hands]
        net = super().collect(table, dealer)
        if self.kind == "free":  # The first bet was never cash.
            net -= super().collect([first._replace(won=1, risked=1)], dealer)
        result = self._result(first, dealer)
        if result > 0:
            return net + (result if self.full_natural and first.score == BLACKJACK else 1)
        return net + (self.push if result == 0 else 0)


class CouponPlayer(Player):
    def __init__(self, house, in_cash):
        super().__init__(house, in_cash.shoe, None, in_cash.up)
        self.in_cash = in_cash

    def _next_hand(self, parent, informed, table):
        if table.done:
            yield from self.in_cash._next_hand(parent, informed, table)
            return
        for after, p in super()._next_hand(parent, informed, table):
            yield after._replace(done=tuple(done._replace(extra=FIRST) for done in after.done)), p


class CouponOracle(Oracle):
    """`plain` is the oracle of the same table, with no surrender."""

    def __init__(self, plain, kind, push, full_natural=False):
        rules = {name: getattr(plain.house, name) for name in House.__dataclass_fields__}
        self.house = CouponHouse(**rules).with_coupon(kind, push, full_natural)
        self.plain, self.shoe, self._players = plain, plain.shoe, {}

    def _player(self, up, beside=()):
        if up not in self._players:
            self._players[up] = CouponPlayer(self.house, self.plain._player(up))
        return self._players[up]

"""The simulator's players: what each bets, and which page of plays it uses."""

import numpy as np

from odds.cards import DECK_SIZE
from odds.counting.deal import Deal
from odds.counting.spread import Spread
from odds.exact import Solver
from odds.simulation.playbook import Page, Playbook
from odds.strategy import Strategy


class Player:
    """Bets one unit and plays one way."""

    def __init__(self, solver: Solver, strategy: Strategy) -> None:
        for upcard in solver.upcards:
            solver.spot(upcard)  # Refuses a shoe that could run out.
        self.rules, self.shoe = solver.rules, solver.full
        self.playbook = Playbook(solver.weights(), solver.rules, strategy)
        self.tags: tuple[int, ...] = ()
        self.first_count = 0

    def prepare(self, count: int, cards_left: int) -> tuple[float, Page]:
        return 1.0, self.playbook.pages[0]


class CardCounter(Player):
    """Bets by the true count, and plays as is best for that count at the middle depth."""

    def __init__(self, solver: Solver, strategy: Strategy, deal: Deal, spread: Spread) -> None:
        self._deal, self._spread, self._bets = deal, spread, list(map(float, spread.bets))
        self.rules, self.shoe = solver.rules, solver.full
        self._richness, weights = deal.sample(deal.cut // 2)
        self.playbook = Playbook(weights, solver.rules, strategy)
        self.tags, self.first_count = deal.system.tags, deal.system.first_count(deal.full)
        self._known: dict[tuple[int, int], tuple[float, Page]] = {}

    def prepare(self, count: int, cards_left: int) -> tuple[float, Page]:
        if (count, cards_left) not in self._known:
            richness = self._deal.richness(count, self._deal.full.size - cards_left)
            page = self.playbook.pages[int(np.argmin(abs(self._richness - richness)))]
            bet = self._bets[self._spread.step(count * DECK_SIZE // cards_left)]
            self._known[count, cards_left] = bet, page
        return self._known[count, cards_left]

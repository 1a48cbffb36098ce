"""The evaluator's choices, copied into tables that answer in a microsecond."""

import numpy as np

from odds.cards import CARDS, Card
from odds.dealing.engine import DECLINE, INSURE, PLAY_ON, Round
from odds.exact import Weights, graph_from, opening, opening_spot
from odds.game.rules import Rules
from odds.hand import ACTIONS, OPENING_HANDS, SPLIT, SURRENDER
from odds.strategy import Strategy

Page = dict[tuple[Card, Card | None], bytes]
"""By upcard and split card: each hand's play, as a place in `ACTIONS`."""


class Playbook:
    """One page of plays for each shoe of the weights. It never takes insurance."""

    def __init__(self, weights: Weights, rules: Rules, strategy: Strategy) -> None:
        self.pages: list[Page] = [{} for _ in range(int(np.prod(weights.batch)))]
        graph = graph_from(OPENING_HANDS)
        self._rows = {graph.hand(row).cards: row for row in range(len(graph))}
        for upcard in (card for card in CARDS if weights.shoe.counts[card - 1]):
            decisions = opening(opening_spot(weights, rules, upcard), strategy)
            unsplit = decisions.evaluator.choices(None)
            unsplit[..., decisions.rows] = decisions.choices
            tables = {None: unsplit} | {
                card: decisions.splits.choices[..., at, :]
                for at, card in enumerate(decisions.pairs)
            }
            for split_card, table in tables.items():
                for page, plays in zip(self.pages, np.atleast_2d(table), strict=True):
                    page[upcard, split_card] = plays.tobytes()

    def play(self, round_: Round, page: Page) -> None:
        """Answer every question of the round."""
        while box := round_.turn:
            choices, held = round_.choices, box.held
            choice: str = ACTIONS[page[round_.upcard, held.split_card][self._rows[held.hand.cards]]]
            if choices[0] is INSURE:
                choice = DECLINE
            elif choices[1] is PLAY_ON and choice != SURRENDER:
                choice = PLAY_ON
            elif held.split_card and SPLIT in choices:
                choice = SPLIT
            round_.act(choice)

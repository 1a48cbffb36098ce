"""A playbook of the evaluator's own choices, for strategies that leave it plays to weigh."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from odds.analysis.switch import Switching
from odds.dealing.procedure import asked_before_peek
from odds.exact import Decisions, Policy, Solver, Weights, opening, opening_spot
from odds.game.cards import CARDS, Card
from odds.game.hand import FIRST_BET, OPENING_HANDS, SURRENDER, Bet, Hand
from odds.game.rulebook import Rulebook
from odds.game.strategy import Strategy
from odds.simulation.playbook import NEVER_SWITCHES, SAME_PAGE, move_for, two_cards
from odds.simulation.tables import (
    AT_LIMIT,
    BEFORE_PEEK,
    GIVES_UP,
    GIVES_UP_LATE,
    OCCASIONS,
    SPLITS,
    STANDS,
    WITH_ROOM,
)
from odds.support.arrays import Values


def _deciding_bets(book: Rulebook) -> set[Bet]:
    """Every bet on which a hand can have a choice."""
    bets = {FIRST_BET, *(bet for card in CARDS for bet in book.split_bets(card, FIRST_BET))}
    for _ in range(book.rules.doubles if book.decides_after_double else 0):
        bets |= {book.doubled(hand.on(bet)) for bet in bets for hand in OPENING_HANDS}
    return {bet for bet in bets if bet.doubles <= book.rules.doubles}


def _split_alike(plays: dict[Bet, Values]) -> dict[Card | None, Card | None]:
    """For each pair card, the first after whose split every hand is played in the same way."""
    firsts: dict[Hashable, Card | None] = {}

    def first_like(card: Card | None) -> Card | None:
        own = ((bet[:3], table.tobytes()) for bet, table in plays.items() if bet.split_card == card)
        return firsts.setdefault(frozenset(own), card)

    return {card: first_like(card) for card in (None, *CARDS)}


class EvaluatedPlaybook:
    """One page, or one for each of a batch of `weights`, or at Switch one for each other hand."""

    def __init__(self, solver: Solver, strategy: Strategy, weights: Weights | None = None) -> None:
        self._book = book = solver.book
        self._graph = solver.spot(solver.upcards[0]).graph
        batch = weights.batch if weights else ()
        self.pages = len(OPENING_HANDS) if book.rules.switch else int(np.prod(batch))
        shape = len(book.upcards), self.pages, len(self._graph)
        self._plays = {bet: np.zeros(shape, np.uint8) for bet in _deciding_bets(book)}
        self._switches = np.zeros((len(book.upcards), *[len(CARDS)] * 4), bool)
        for upcard in solver.upcards:
            spot, place = solver.spot(upcard), book.upcards.index(upcard)
            if book.rules.switch and isinstance(upcard, int):
                switching = Switching(solver, upcard, strategy, each=partial(self._copy, place))
                self._switches[place] = switching.switches()
            else:
                spot = opening_spot(weights, book.rules, upcard) if weights else spot
                self._copy(place, slice(None), opening(spot, strategy))
        self._alike = _split_alike(self._plays)

    def _copy(self, upcard: int, page: int | slice, decisions: Decisions) -> None:
        policy = Policy(decisions)
        for bet, plays in self._plays.items():
            plays[upcard, page] = policy.table(bet)

    def kind(self, hand: Hand) -> Hashable:
        if len(hand.cards) <= 2:
            return hand
        bet = Bet(*hand.bet[:3], hand.bet.split_card)  # A switch leaves no trace after a draw.
        return self._book.class_of(hand.on(bet)), hand.cards, self._alike[bet.split_card]

    def moves(self, hand: Hand) -> Values:
        book, bet = self._book, hand.bet._replace(switched=False)
        moves = np.zeros((self.pages, len(book.upcards), len(OCCASIONS)), np.uint8)
        if bet in self._plays:
            (row,) = self._graph.find([hand])
            moves[..., WITH_ROOM] = moves[..., AT_LIMIT] = self._plays[bet][:, :, row].T
        if hand.is_pair and bet.split_card:
            moves[..., WITH_ROOM] = SPLITS  # The policy that the exact value is of.
        if book.surrenders_early and len(hand.cards) == 2:
            for place, upcard in enumerate(book.upcards):
                own = moves[:, place]
                own[own == GIVES_UP_LATE] = move_for(book, hand, upcard, SURRENDER)
                if asked_before_peek(book, hand, upcard):
                    own[:, BEFORE_PEEK] = np.where(own[:, WITH_ROOM] == GIVES_UP, GIVES_UP, STANDS)
        return moves

    def switches(self) -> Values:
        return self._switches if self._book.rules.switch else NEVER_SWITCHES

    def page_beside(self) -> Values:
        pages = [[OPENING_HANDS.index(hand) for hand in row] for row in two_cards(FIRST_BET)]
        return np.array(pages, SAME_PAGE.dtype)

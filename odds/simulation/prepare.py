"""From a game and a player to the tables that a worker deals by."""

import numpy as np

from odds.counting.counter import CardCounter, Seating
from odds.dealing.cards import cards_of
from odds.exact import Solver
from odds.game.cards import CARDS
from odds.game.rulebook import Rulebook, rulebook
from odds.game.shoe import Shoe
from odds.game.strategy import Strategy
from odds.game.strategy.chart import Chart
from odds.game.strategy.indices import IndexPlays
from odds.simulation.counts import CountSample, Pager, counted_betting, flat_betting
from odds.simulation.lowering import dealer_tables, faces, hand_tables, parts_of_a_bet
from odds.simulation.playbook import AskedPlaybook, EvaluatedPlaybook, Playbook
from odds.simulation.tables import Lowered, TableLayout
from odds.support.arrays import Values
from odds.support.errors import OddsError


def lower(
    solver: Solver, strategy: Strategy, cut: int, seating: Seating, counter: CardCounter | None
) -> Lowered:
    """`cut` cards are dealt before a shuffle; 0 shuffles after every round."""
    book, shoe = rulebook(solver.rules), solver.full
    cards, values = _cards(book, shoe), [value for value, _ in faces(book)]
    playbook, pager = _playbook(solver, strategy, cut, counter)
    if counter:
        betting = counted_betting(shoe, values, counter, pager)
    else:
        betting = flat_betting(len(cards), values)
    boxes = 2 if book.rules.switch else 1
    return Lowered(
        dealer_tables(book),
        hand_tables(book, playbook),
        betting,
        TableLayout(seating.others * boxes, seating.hands * boxes, book.rules.switch, cut),
        cards,
        shoe.infinite,
        parts_of_a_bet(book) * boxes,
    )


def _cards(book: Rulebook, shoe: Shoe) -> Values:
    """Each card of the shoe, as a place among the `faces`."""
    if not book.suits.matter:
        return np.repeat(np.arange(len(CARDS), dtype=np.uint8), shoe.counts)
    if shoe != book.shoe:
        raise OddsError(
            "Suited bonuses cannot be simulated with seen cards, whose suits are unknown: "
            "leave the seen cards out."
        )
    places = {face: place for place, face in enumerate(faces(book))}
    real = cards_of(shoe, book.rules.spanish_deck)
    return np.array([places[card.value, card.suit] for card in real], np.uint8)


def _playbook(
    solver: Solver, strategy: Strategy, cut: int, counter: CardCounter | None
) -> tuple[Playbook, Pager | None]:
    book, indices = rulebook(solver.rules), counter.indices if counter else IndexPlays()
    if isinstance(strategy, Chart) or any(index.row for index in indices):
        return AskedPlaybook(book, strategy, indices), None
    if counter is None:
        return EvaluatedPlaybook(solver, strategy), None
    if book.rules.switch:
        raise OddsError("A counter at Blackjack Switch needs a chart: use the strategy basic.")
    sample = CountSample(solver.full, counter.system, cut // 2)
    return EvaluatedPlaybook(solver, strategy, sample.weights), sample.nearest

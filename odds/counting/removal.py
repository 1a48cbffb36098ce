"""What removing one card does, and how closely each system's tags follow that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from odds.analysis.edge import value_round
from odds.analysis.position import Position
from odds.analysis.totals import best_of
from odds.exact import Solver
from odds.game.cards import CARDS, TEN, Card, Number, name
from odds.game.count import SYSTEMS, System
from odds.game.hand import Action, Hand, Total, Upcard, shown
from odds.game.shoe import Shoe
from odds.game.strategy import optimal
from odds.game.strategy.indices import no_switch
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked
from odds.support.results import Result


@dataclass(frozen=True)
class Removal(Result):
    """The change in a value when one card leaves the shoe."""

    value: Number
    """The round's EV, or the lead of the best play over the runner-up, with no card removed."""
    plays: tuple[Action, Action] | None
    effects: Mapping[str, Number]
    correlations: Mapping[str, float | None]
    """Each system's correlation with the effects. For a round, that is its betting correlation."""
    insurance_correlations: Mapping[str, float | None]


def _correlation(tags: Sequence[int], values: Mapping[Card, Number], shoe: Shoe) -> float | None:
    """Pearson's correlation over the cards of the shoe, where both sides vary."""
    pairs = np.array([(tags[card - 1], float(value)) for card, value in values.items()]).T
    if not np.ptp(pairs, axis=1).all():
        return None
    spread = np.cov(pairs, fweights=[shoe.counts[card - 1] for card in values])
    return float(spread[0, 1] / np.sqrt(spread[0, 0] * spread[1, 1]))


def _removal(
    solver: Solver,
    value: Callable[[Solver], Number],
    plays: tuple[Action, Action] | None,
    on_table: tuple[Card, ...],
    system: System,
    progress: Progress | None,
) -> Removal:
    shoe = solver.shoe
    if solver.rules.switch:
        raise no_switch()
    if not isinstance(shoe, Shoe) or shoe.infinite:
        raise OddsError("Effects of removal need known cards: not a count or the infinite deck.")
    whole = value(solver)
    cards = [card for card in CARDS if not shoe.shortage((card, *on_table))]
    effects = {
        card: value(Solver(solver.rules, shoe.without([card]), solver.exact)) - whole
        for card in tracked(cards, progress)
    }
    tens: dict[Card, Number] = {card: -(card == TEN) for card in cards}
    systems = (*SYSTEMS, system)
    return Removal(
        whole,
        plays,
        {name(card): effect for card, effect in effects.items()},
        {each.name: _correlation(each.points, effects, shoe) for each in systems},
        {each.name: _correlation(each.points, tens, shoe) for each in systems},
    )


def on_round(solver: Solver, system: System, progress: Progress | None) -> Removal:
    return _removal(solver, lambda less: value_round(less, optimal).ev, None, (), system, progress)


def on_decision(solver: Solver, hand: Hand | Total, upcard: Upcard, system: System) -> Removal:
    if solver.rules.switch:
        raise no_switch()
    evs = dict(Position(solver, hand, upcard).evs)
    del evs[best := best_of(evs)]
    if not evs:
        raise OddsError(f"{hand} must stand, so no card changes the decision: give another hand.")
    second = best_of(evs)

    def lead(less: Solver) -> Number:
        now = Position(less, hand, upcard).evs
        return now[best] - now[second]

    on_table = (hand.cards if isinstance(hand, Hand) else ()) + shown(upcard)
    return _removal(solver, lead, (best, second), on_table, system, None)

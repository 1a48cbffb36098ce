"""Advice on one hand or total."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from odds.analysis.overrulings import Overruling, overrulings
from odds.analysis.position import Position
from odds.analysis.totals import best_of
from odds.exact import HITS, TOLERANCE, Decisions, Endings
from odds.game.cards import Number, name
from odds.game.hand import FIRST_BET, HIT, RESCUE, SPLIT, SURRENDER, Action, Hand, upcard_name
from odds.support.results import Result


@dataclass(frozen=True)
class PlayValue(Result):
    """A play's EV and its chances. A play of several hands, such as a split, has only an EV."""

    ev: Number
    win: Number | None = None
    push: Number | None = None
    lose: Number | None = None


@dataclass(frozen=True)
class Advice(Result):
    """The best play, and what every legal play is worth. EVs are per unit of the first bet."""

    hand: str
    upcard: str
    best: Action
    actions: Mapping[Action, PlayValue]
    after_peek: bool
    """Whether the figures are given that the dealer has no natural."""
    insurance: Number | None
    """The EV per unit of the insurance bet, before the peek, where it is offered."""
    bust_on_next_card: Number | None = None
    win_or_push_with_one_card: Number | None = None
    depends_on_cards: tuple[Overruling, ...] = ()
    """For a bare total: its hands that call for another play, the likeliest first."""
    cards: tuple[str, ...] = ()
    """The hand's cards. A bare total has none."""
    natural: bool = False
    hands_after: Mapping[Action, tuple["Advice", "Advice"]] | None = None
    """In Switch: the advice for each of the two hands, after keeping and after switching."""
    not_valued: Action | None = None
    """A legal split that could empty the shoe too often to be valued. `best` ignores it."""


def _play_value(position: Position, action: Action) -> PlayValue:
    ev, share = position.evs[action], position.share
    if action == SPLIT:
        return PlayValue(ev)
    if action in (SURRENDER, RESCUE):
        return PlayValue(ev, share(0), share(0), share(position.weight))
    found = list(position.finishes([each.endings_after(action) for each in position.groups]))
    weights = (
        sum(joint[hand.results == sign].sum() for hand, joint in found) for sign in (1, 0, -1)
    )
    return PlayValue(ev, *map(share, weights))


def _one_card(decisions: Decisions) -> Endings:
    choices = np.zeros(len(decisions.spot.graph), np.int8)
    choices[decisions.rows] = HITS
    return decisions.follow(decisions.orders, {decisions.bet: choices})


def _next_card(position: Position) -> tuple[Number | None, Number | None]:
    """The chance of a bust on one more card, and that of no loss by standing after it."""
    if HIT not in position.evs:
        return None, None
    found = list(position.finishes(list(map(_one_card, position.groups))))
    bust = sum(joint[hand.busts].sum() for hand, joint in found)
    not_lost = sum(joint[hand.results >= 0].sum() for hand, joint in found)
    return position.share(bust), position.share(not_lost)


def advice(position: Position) -> Advice:
    asked, evs = position.asked, position.evs
    bust, not_lost = _next_card(position)
    overruled: tuple[Overruling, ...] = ()
    if not isinstance(asked, Hand) and position.bet == FIRST_BET:
        overruled = overrulings(position.solver, asked, position.upcard, evs, position.worths)
    unsure = any(worth.split_error > TOLERANCE for worth in position.worths.values())
    return Advice(
        hand=str(asked),
        upcard=upcard_name(position.upcard),
        best=best_of(evs),
        actions={action: _play_value(position, action) for action in evs},
        after_peek=position.after_peek,
        insurance=position.insurance(),
        bust_on_next_card=bust,
        win_or_push_with_one_card=not_lost,
        depends_on_cards=overruled,
        cards=tuple(map(name, asked.cards)) if isinstance(asked, Hand) else (),
        natural=position.is_natural,
        not_valued=SPLIT if unsure else None,
    )

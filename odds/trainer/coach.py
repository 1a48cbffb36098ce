"""What each choice is worth, for the cards that the players have not seen."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from odds.analysis.position import Position, insurance_ev
from odds.analysis.edge import value_round
from odds.cards import CARDS, Card, Number
from odds.dealing.cards import DealingShoe
from odds.dealing.engine import DECLINE, INSURANCE_BET, INSURE, PLAY_ON, Box, Round
from odds.errors import OddsError
from odds.exact import Solver
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.hand import SURRENDER
from odds.strategy import optimal


def unseen(dealing: DealingShoe, more: Iterable[Card] = ()) -> Shoe:
    """The cards left in the shoe, with some others put back."""
    if dealing.infinite:
        return Shoe.of(None)
    counts = Counter(card.value for card in dealing.cards[: dealing.left]) + Counter(more)
    return Shoe(tuple(counts[card] for card in CARDS))


def _solver(round_: Round, box: Box, dealing: DealingShoe) -> Solver:
    """The game as the evaluator wants it: with this hand and the dealer's cards not yet dealt.

    The hole card goes back among the unseen cards, so nothing here depends on which it is.
    """
    dealt = [
        *box.hand.cards,
        *round_.dealer.hand.cards,
        *([box.split_card] if box.split_card else []),
    ]
    rules = round_.rules
    if box.split_card:  # The evaluator allows for one other split hand; any more use up room.
        rules = replace(rules, max_hands=rules.max_hands + 2 - len(round_.seats[box.seat]))
    if SURRENDER not in round_.choices:  # The peek is over, even where surrender was early.
        rules = replace(rules, surrender="none")
    return Solver(rules, unseen(dealing, dealt))


def choice_values(round_: Round, box: Box, dealing: DealingShoe) -> dict[str, Number]:
    """The EV of each open choice in bets, or nothing if too few cards are left to tell."""
    try:
        solver = _solver(round_, box, dealing)
        if INSURE in round_.choices:
            insured = INSURANCE_BET * insurance_ev(solver.facing([box.hand], round_.upcard))
            return {DECLINE: 0 * insured, INSURE: insured}
        evs = Position(solver, box.hand, round_.upcard, box.split_card).evs
    except OddsError:
        return {}
    if PLAY_ON in round_.choices:
        return {
            PLAY_ON: max(ev for play, ev in evs.items() if play != SURRENDER),
            SURRENDER: evs[SURRENDER],
        }
    return {play: ev for play, ev in evs.items() if play in round_.choices}


def next_round_ev(rules: Rules, dealing: DealingShoe) -> Number | None:
    try:
        return value_round(Solver(rules, unseen(dealing), exact=False), optimal).ev
    except OddsError:
        return None

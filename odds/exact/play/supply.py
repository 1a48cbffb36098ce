"""Whether a shoe holds enough cards to finish a round."""

import numpy as np

from odds.exact.dealer.hands import DRAWING, dealer_hands
from odds.exact.play.decisions import Decisions
from odds.exact.play.evaluator import FORBIDDEN
from odds.exact.play.splits import Splits
from odds.exact.play.suited import graph_from
from odds.exact.play.traits import SPLITS
from odds.exact.play.voids import TOLERANCE, error_bound, most_at_stake
from odds.exact.weights.counted import CountWeights
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import MASK, UNITS, key_of, size_of, unpack
from odds.game.cards import CARDS, ROUNDING, TEN, Card, names, pips
from odds.game.hand import Hand, Upcard, in_view, shown, upcard_name
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.support.arrays import Values
from odds.support.errors import OddsError

REFUND_ERROR = 0.002
"""What is allowed for taking three or more hands as independent in a refund. It is no bound."""
HAND_PIPS = 21 + TEN
"""The most that a finished hand can hold."""
ROUND_PIPS = 21 + 2 * TEN
"""The most that a hand and the dealer's two cards can hold while another card may be wanted."""


def _holds_more(weights: Weights, needed: int) -> bool:
    """Whether the cards surely total more than `needed` pips."""
    if not isinstance(weights, CountWeights):
        return weights.shoe.infinite or pips(weights.shoe.counts) > needed
    lowest = np.repeat(CARDS, weights.shoe.counts)[: weights.counted.cards_left]
    if int(lowest.sum()) > needed:
        return True
    return not weights.batch and weights.fewest_pips > needed


def _with_dealer(rules: Rules, hands: int, hand_pips: int = HAND_PIPS) -> int:
    """The most that so many hands and the dealer can hold while the dealer wants a card."""
    return hands * hand_pips + rulebook(rules).dealer.most_pips


def _longest_round(rules: Rules) -> int:
    """The most pips that any round can hold while another card is wanted."""
    return _with_dealer(rules, rules.max_hands) + TEN


def outlasts(shoe: Shoe, rules: Rules) -> bool:
    """Whether every round, however it is played, leaves a card in a finite shoe."""
    return pips(shoe.counts) > _longest_round(rules)


def leanest_usable(full: Shoe) -> int:
    """The fewest cards of this shoe that can finish a hand, whichever cards they are."""
    return int(np.searchsorted(np.repeat(CARDS, full.counts).cumsum(), ROUND_PIPS, "right")) + 1


def _dealer_runs_out(left: Values, rules: Rules, upcard: Upcard) -> bool:
    """Whether the dealer can take every card of some `left[card, shoe]` and want another."""
    hands = dealer_hands(upcard, rulebook(rules).dealer)
    drawing = set(hands.keys[hands.outcomes == DRAWING].tolist())
    return not drawing.isdisjoint((UNITS @ np.minimum(left, MASK // 2)).tolist())


def _runs_out(
    weights: Weights, rules: Rules, upcard: Upcard, hands: tuple[Hand, ...], out: int
) -> bool:
    keys = graph_from(hands).keys if hands else np.zeros(1, np.int64)
    keys = keys[size_of(keys) <= (rules.charlie or MASK)]
    left = np.array(weights.shoe.counts)[:, None] - unpack(keys + out)
    left = left[:, left.min(axis=0) >= 0]
    no_card_beside_the_hole = bool(hands) and (
        not left.size or left.sum(axis=0).min() < 3 - len(shown(upcard))
    )
    return no_card_beside_the_hole or _dealer_runs_out(left, rules, upcard)


def require_supply(
    weights: Weights,
    rules: Rules,
    upcard: Upcard,
    hands: tuple[Hand, ...] = (),
    split_card: Card | None = None,
) -> None:
    """Refuse a shoe that the dealer, with any one of these hands, could exhaust."""
    if _holds_more(weights, ROUND_PIPS + (split_card or 0) if hands else _with_dealer(rules, 0)):
        return
    out = key_of(in_view(upcard, split_card))
    if isinstance(weights, CountWeights) or _runs_out(weights, rules, upcard, hands, out):
        raise OddsError("The shoe could run out of cards during this hand: leave more cards in it.")


def require_supply_for_two(weights: Weights, rules: Rules) -> None:
    """Refuse a shoe that two hands, each split as far as it may be, might exhaust."""
    if not _holds_more(weights, _with_dealer(rules, 2 * rules.max_hands)):
        raise OddsError("The shoe could run out of cards during Switch: leave more cards in it.")


def _pips_needed(splits: Splits, card: Card, hand_pips: int) -> int:
    """The most that this split's hands and the dealer can hold while another card is wanted."""
    needed = _with_dealer(splits.spot.rules, splits.most_hands(card), hand_pips)
    return max(needed, ROUND_PIPS + card) + (splits.spot.split_card or 0)


def split_error(splits: Splits, card: Card) -> Values:
    """For each shoe of the batch, at most how far the split's EV is from dealing it out.

    It is 0 only where the EV is exact: no round can empty the shoe, and no refund is estimated.
    """
    is_estimated = splits.refunds and not splits.spot.weights.shoe.infinite
    estimate = REFUND_ERROR if is_estimated and splits.most_hands(card) > 2 else 0.0
    return _void_error(splits, card) + estimate


def _void_error(splits: Splits, card: Card) -> Values:
    weights, needed = splits.spot.weights, _pips_needed(splits, card, HAND_PIPS)
    if splits.most_hands(card) < 2 or _holds_more(weights, needed):
        return np.zeros(weights.batch)
    if not weights.batch and _holds_more(
        weights, _pips_needed(splits, card, splits.most_pips(card))
    ):
        return np.zeros(())
    bound = error_bound(splits, card, needed)
    # At a count the chances can be small enough to round to nothing.
    return np.maximum(bound, ROUNDING**2) if isinstance(weights, CountWeights) else bound


def short_for_split(card: Card, upcard: Upcard) -> OddsError:
    return OddsError(
        f"Splitting {names([card, card])} against {upcard_name(upcard)} could run the shoe out of "
        "cards too often to be valued: leave more cards in it, or allow fewer hands."
    )


def _most_won(splits: Splits, card: Card) -> float:
    return most_at_stake(splits, card) * splits.most_hands(card)


def _doubt(decisions: Decisions, card: Card) -> float:
    """At most how far this pair's split moves the payback of the round, in floats."""
    spot, places = decisions.spot, decisions.pairs[card]
    if not (error := float(split_error(decisions.splits, card))):
        return 0.0
    live, shares = spot.rough.live(decisions.keys[places]), decisions.orders[places].astype(float)
    if (decisions.choices[places] == SPLITS).any():
        if error > TOLERANCE:
            raise short_for_split(card, spot.upcard)
        return error * float(live @ shares)
    payback = decisions.paybacks[SPLITS][places]
    if payback[0] == FORBIDDEN and error > ROUNDING:  # It was proved to be only so far behind.
        payback = Splits(decisions.evaluator, [card]).paybacks(np.array([FORBIDDEN]))
    most = _most_won(decisions.splits, card)
    at_most = np.minimum(spot.weights.roughly(payback) + error * live, (1 + most) * live)
    return float(np.maximum(at_most - spot.weights.roughly(decisions.best[places]), 0) @ shares)


def is_exact(decisions: Decisions, squared: bool = False) -> bool:
    """Whether no split that is made, or might be better made, can empty the shoe.

    A round that could be off by more than the tolerance is refused: in its EV or, if `squared`,
    in its variance.
    """
    spot = decisions.spot
    if _holds_more(spot.weights, _longest_round(spot.rules)) and not spot.book.refunds:
        return True
    dealt = spot.live(decisions.keys) > 0
    pairs = (card for card, places in decisions.pairs.items() if dealt[places].any())
    doubts = {card: _doubt(decisions, card) for card in pairs}
    if not any(doubts.values()):
        return True
    for card in (card for card in doubts if squared and doubts[card]):
        doubts[card] *= 2 * _most_won(decisions.splits, card)
    whole = spot.rough.weight(np.zeros(1, np.int64))[0] * spot.graph.scale
    if sum(doubts.values()) > TOLERANCE * whole:
        raise short_for_split(max(doubts, key=lambda card: doubts[card]), spot.upcard)
    return False

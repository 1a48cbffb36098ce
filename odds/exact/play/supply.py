"""Whether a shoe holds enough cards to finish a round."""

import numpy as np

from odds.arrays import Values
from odds.cards import CARDS, TEN, Card, pips
from odds.errors import OddsError
from odds.exact.dealer.hands import DRAWING, dealer_hands
from odds.exact.play.splits import Splits
from odds.exact.play.suited import graph_from
from odds.exact.weights.counted import CountWeights, fewest_pips
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import MASK, UNITS, key_of, size_of, unpack
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.hand import Hand, Upcard, shown

DEALER_PIPS = 16
"""The highest hard total on which the dealer draws."""
ROUND_PIPS = 21 + 2 * TEN
"""The most that a hand and the dealer's two cards can hold while another card may be wanted."""


def _holds_more(weights: Weights, needed: int) -> bool:
    """Whether the cards surely total more than `needed` pips."""
    if not isinstance(weights, CountWeights):
        return weights.shoe.infinite or pips(weights.shoe.counts) > needed
    lowest = np.repeat(CARDS, weights.shoe.counts)[: weights.counted.cards_left]
    return int(lowest.sum()) > needed or fewest_pips(weights.counted) > needed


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
    if _holds_more(weights, ROUND_PIPS + (split_card or 0) if hands else DEALER_PIPS):
        return
    out = key_of((*shown(upcard), *filter(None, [split_card])))
    if isinstance(weights, CountWeights) or _runs_out(weights, rules, upcard, hands, out):
        raise OddsError("The shoe could run out of cards during this hand: leave more cards in it.")


def require_supply_for_two(weights: Weights, rules: Rules) -> None:
    """Refuse a shoe that two hands, each split as far as it may be, might exhaust."""
    if not _holds_more(weights, 2 * rules.max_hands * (21 + TEN) + DEALER_PIPS):
        raise OddsError("The shoe could run out of cards during Switch: leave more cards in it.")


def could_exhaust(splits: Splits, card: Card) -> bool:
    """Whether the hands of this split, played by its policy, might together exhaust the shoe."""
    spot = splits.spot
    hands = min(splits.limit(card), spot.weights.shoe.counts[card - 1])

    def holds(hand_pips: int) -> bool:
        needed = max(hands * hand_pips + DEALER_PIPS, ROUND_PIPS + card) + (spot.split_card or 0)
        return _holds_more(spot.weights, needed)

    return not holds(21 + TEN) and not holds(splits.most_pips(card))

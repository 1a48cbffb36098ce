"""What the rulebook says that finished hands net, against what the oracle's dealer collects."""

from contextlib import suppress
from itertools import combinations_with_replacement, product

import pytest

from odds import OddsError, Rules
from odds.game import hand as ours
from odds.game.rulebook import rulebook
from tests.oracle import house

SETTLING = {
    "naturals": ["both", "player", "none"],
    "natural_takes": ["all", "original", "one-a-hand", "busted-plus-one"],
    "blackjack_tie": ["push", "win", "lose"],
    "ties": ["push", "win", "lose"],
    "ties_lose": ["none", "20-21"],
}
EVERYWHERE = {"peek": "none", "dealer_22": "push", "charlie": 6, "bonuses": "21-wins"}
THEIRS = {
    ours.BUST: house.BUST,
    ours.BLACKJACK: house.BLACKJACK,
    ours.CHARLIE: house.CHARLIE,
    ours.BONUS: house.BONUS,
    ours.GAVE_UP: house.GAVE_UP,
    ours.GAVE_UP_LATE: house.SURRENDERED,
    ours.TWENTY_TWO: 22,
} | {total: total for total in range(16, 22)}
BETS = [ours.Bet(), ours.Bet(2, 2, doubles=1), ours.Bet(2, 1, doubles=1), ours.Bet(1, 0)]
"""A first bet, a double, a free double and a free hand."""


def games(**settling):
    for values in product(*settling.values()):
        given = EVERYWHERE | dict(zip(settling, values, strict=True))
        with suppress(OddsError):
            yield rulebook(Rules(**given)), house.House(**given)


def collected(dealer, hands, outcome):
    finished = [
        house.Finished(THEIRS[score], bet.won, bet.risked, (score == ours.BONUS) - 1, bet.extra)
        for bet, score in hands
    ]
    return dealer.collect(finished, THEIRS[outcome])


def test_one_hand():
    for book, dealer in games(**SETTLING):
        for bet, score, outcome in product(BETS, book.scores, book.outcomes):
            wanted = collected(dealer, [(bet, score)], outcome)
            assert book.net(bet, score, outcome) == wanted, (book.rules, bet, score, outcome)


@pytest.mark.parametrize("takes", SETTLING["natural_takes"])
def test_the_hands_of_a_split_against_a_natural(takes):
    [(book, dealer)] = games(natural_takes=[takes])
    _, further = book.split_bets(8, ours.Bet())
    ends = list(product(BETS, (ours.BUST, 18, ours.BONUS, ours.GAVE_UP_LATE)))
    for first, *others in combinations_with_replacement(ends, 3):
        hands = [first, *((bet._replace(extra=further.extra), score) for bet, score in others)]
        nets = sum(book.net(*hand, ours.BLACKJACK) for hand in hands)
        refund = book.refund(sum(book.pools(*hand) for hand in hands))
        assert nets + refund == collected(dealer, hands, ours.BLACKJACK), hands


def test_the_peek_ends_a_round_before_any_bonus_or_late_surrender():
    book = rulebook(Rules(bonuses="21-wins"))
    nets = {score: book.net_after_peek(score) for score in book.scores}
    assert nets == dict.fromkeys(book.scores, -1) | {ours.BLACKJACK: 0, ours.GAVE_UP: -0.5}


def test_a_later_natural_takes_all_of_a_surrendered_bet_but_half_of_a_rescued_one():
    book = rulebook(Rules(peek="none", surrender="late", rescue=True))
    for bet in BETS[:2]:
        score = book.given_up(ours.Hand.of((6, 10), bet=bet), 10)
        assert book.net(bet, score, ours.BLACKJACK) == -1

"""A home-made calculator with a slip in it, and whether a check names the slip."""

from itertools import product

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from odds import Game, Rules
from tests.oracle.homemade import Homemade

INFINITE = Game(Rules(decks="inf"))
SLIPS = [
    {"decks": 1},
    {"decks": 7},
    {"h17": True},
    {"no_blackjack": True},
    {"dealer_stands_on": 16},
    {"dealer_stands_on": 18},
    {"aces": "one"},
    {"aces": "eleven"},
    {"aces": "once"},
    {"ranks": "1-10"},
    {"ranks": "1-11"},
]
HANDS = [(2, 3), (4, 5), (2, 10), (6, 10), (8, 10), (1, 2), (1, 7)]


def printed(table, places):
    return {row: {key: f"{x:.{places}f}" for key, x in each.items()} for row, each in table.items()}


def turned(table):
    return {key: {row: table[row][key] for row in table} for key in next(iter(table.values()))}


def made_with(**changes):
    return Homemade(**{"decks": "inf"} | changes)


def each_slip(test):
    for slip in SLIPS:
        test = example(slip=slip, places=5, turn=False)(test)
    return test


@pytest.mark.slow
@settings(max_examples=8)
@each_slip
@given(slip=st.sampled_from(SLIPS), places=st.integers(5, 11), turn=st.booleans())
def test_a_slip_in_a_dealers_table_is_named(slip, places, turn):
    table = printed(made_with(**slip).dealer_table(), places)
    check = INFINITE.check(turned(table) if turn else table)
    assert (check.agrees, check.fits) == (False, slip)


@pytest.mark.slow
@settings(max_examples=8)
@given(slips=st.lists(st.sampled_from(SLIPS), max_size=3), places=st.integers(2, 6))
def test_a_fit_holds_for_every_cell(slips, places):
    changes = {key: value for slip in slips for key, value in slip.items()}
    if "ranks" in changes:
        changes.pop("decks", None)
    if "aces" in changes:
        changes.pop("h17", None)
    table = printed(made_with(**changes).dealer_table(), places)
    check = INFINITE.check(table)
    fits = {} if check.agrees else check.fits
    assert len(fits) <= len(changes)
    refit = made_with(**fits).dealer_table()
    for upcard, outcome in product(table, table["A"]):
        assert abs(refit[upcard].get(outcome, 0) - float(table[upcard][outcome])) <= 10**-places


@pytest.mark.slow
@pytest.mark.parametrize(
    ("play", "slip"),
    [
        ("hit", {"hit": "one-card"}),
        ("hit", {"aces": "eleven"}),
        ("hit", {"h17": True, "hit": "one-card"}),
        ("stand", {"decks": 2}),
        ("stand", {"aces": "one"}),
        ("double", {"ranks": "1-10"}),
        ("double", {"dealer_stands_on": 16}),
    ],
    ids=str,
)
def test_a_slip_in_a_table_of_evs_is_named(play, slip):
    table = printed(made_with(**slip).ev_table(play, HANDS), 6)
    assert INFINITE.check(table, action=play).fits == slip


@pytest.mark.parametrize("play", ["stand", "hit", "double"])
def test_right_evs_agree(play):
    check = INFINITE.check(made_with().ev_table(play, HANDS), action=play)
    assert (check.agrees, check.fits, len(check.figures)) == (True, None, 70)


@pytest.mark.slow
def test_one_wrong_cell_spoils_a_fit():
    table = printed(made_with(h17=True).dealer_table(), 4)
    table["3"][20] = f"{float(table['3'][20]) + 0.0002:.4f}"
    check = INFINITE.check(table)
    assert (check.agrees, check.fits) == (False, None)


@pytest.mark.parametrize(
    ("bust", "agrees"), [("0.4231", True), ("0.4232", True), ("0.4233", False)]
)
def test_a_decimal_may_be_out_by_one_in_its_last_place(bust, agrees):
    assert INFINITE.check({6: {"bust": bust}}).agrees == agrees  # It is 0.42315.


def test_a_fraction_must_be_equal():
    assert INFINITE.check({"A": {"blackjack": "4/13"}}).agrees
    assert not INFINITE.check({"A": {"blackjack": f"{4 * 10**20 + 1}/{13 * 10**20}"}}).agrees


def deal(draw, count, upcard, generator):
    """A simulator's counts. `count` adds a card to the total."""
    counts = dict.fromkeys([17, 18, 19, 20, 21, "bust"], 0)
    for cards in generator.choice(draw, (4000, 16)).tolist():
        hand = [upcard]
        while count(hand) < 17:
            hand.append(cards.pop())
        counts[count(hand) if count(hand) <= 21 else "bust"] += 1
    return counts


def rightly(hand):
    return next(
        (t for t in range(sum(hand), sum(hand) - 10 * hand.count(11) - 1, -10) if t <= 21), 22
    )


def as_drawn(hand):
    total = 0
    for card in hand:
        total += 1 if card == 11 and total > 10 else card
    return total


@pytest.mark.parametrize(
    ("draw", "count", "fits"),
    [
        ([*range(2, 12), 10, 10, 10], rightly, None),
        ([*range(2, 12), 10, 10, 10], as_drawn, {"aces": "fixed"}),
        (range(1, 12), rightly, {"ranks": "1-11"}),
    ],
)
def test_a_simulators_counts(draw, count, fits):
    generator = np.random.default_rng(1)
    check = INFINITE.check({up: deal(draw, count, up, generator) for up in (2, 7, 11)})
    assert (check.agrees, check.fits) == (fits is None, fits)


@pytest.mark.slow
def test_simulated_evs_are_a_sample_only_with_their_rounds():
    generator, evs = np.random.default_rng(1), made_with().ev_table("stand", [(6, 10)])["6,10"]
    sample = {up: 2 * generator.binomial(10**5, (1 + ev) / 2) / 10**5 - 1 for up, ev in evs.items()}
    table = printed({16: sample}, 5)
    assert INFINITE.check(table, action="stand", rounds=10**5).agrees
    assert "add --rounds" in INFINITE.check(table, action="stand").explanation

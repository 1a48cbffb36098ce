"""Every option, and every pair of options, on one shoe that tells them all apart."""

from itertools import combinations

import pytest
from hypothesis import settings

from odds import OddsError, Rules
from tests.samples import HOUSE_OPTIONS, OPTIONS, game_for, oracle_for, settings_of

SHOE = (3, 0, 0, 1, 2, 1, 0, 0, 0, 11)
"""It makes hard 9, 10 and 11, soft hands, three pairs, and hands of six cards."""
TESTED_ELSEWHERE = [("spanish_deck", True), ("natural_takes", "busted-plus-one")]
SETTINGS = [each for each in settings_of(OPTIONS | HOUSE_OPTIONS) if each not in TESTED_ELSEWHERE]
LOOK_ALIKE = [
    ("natural_takes", "original"),  # It has the edge of the peek game on any shoe.
    ("double", "hard"),
    ("double", "8-12,soft 19-20"),
    ("bonuses", "six-cards"),
]
HIDE_OTHERS = [("double", "none"), ("max_hands", 1)]
MOST_AT_ONCE = 2 if settings().max_examples > 1000 else 7


def rules_of(places):
    """The rules with these settings, or None if they do not go together."""
    given = dict(SETTINGS[place] for place in places)
    needed = {"peek": "none"} if "natural_takes" in given else {}
    try:
        return Rules(decks=2, **needed | given) if len(given) == len(places) else None
    except OddsError:
        return None


def mixes():
    """A few sets of rules, among which every pair of settings occurs together."""
    places = [place for place, setting in enumerate(SETTINGS) if setting not in HIDE_OTHERS]
    missing = {pair for pair in combinations(places, 2) if rules_of(pair)}
    partners = missing | {pair[::-1] for pair in missing}
    while missing:
        mix = list(min(missing))
        while len(mix) < MOST_AT_ONCE:
            fitting = (new for new in places if all((old, new) in partners for old in mix))
            gains = {
                new: len(missing & set(combinations(sorted([*mix, new]), 2))) for new in fitting
            }
            if not gains:
                break
            mix.append(max(gains, key=gains.get))
        missing -= set(combinations(sorted(mix), 2))
        yield rules_of(mix)


def test_the_shoe_tells_every_option_from_every_other():
    games = [(), *((place,) for place, each in enumerate(SETTINGS) if each not in LOOK_ALIKE)]
    assert len({game_for(rules_of(game), SHOE).edge() for game in games}) == len(games)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [*mixes(), *(Rules(**dict([setting])) for setting in HIDE_OTHERS)], ids=str
)
def test_every_pair_of_options(rules):
    assert game_for(rules, SHOE).round().ev == oracle_for(rules, SHOE).ev()

from fractions import Fraction

import pytest
from hypothesis import assume, given

from odds import OddsError, Rules
from odds.game.hand import Hand
from odds.game.presets import PRESETS, USUAL_NAMES
from odds.game.settings import read_game, show_toml
from tests.samples import HOUSE_OPTIONS, OPTIONS, any_rules, house_rules, settings_of, switch_rules

SAVED_FROM_OBO = """\
# 8 decks, S17, 3:2, peek, DOA, DAS, SP4
format = 1
decks = 8
h17 = false
blackjack_pays = "3:2"
blackjack_tie = "push"
naturals = "both"
peek = "all"
double = "any"
double_any_cards = false
das = true
max_hands = 4
rsa = false
split_aces = "one-card"
surrender = "none"
charlie = "off"
split_play = "unsplit"
"""
"""What release 1.1 wrote for `odds rules "8D OBO"`."""


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("6D H17 DAS LS RSA", {"h17": True, "surrender": "late", "rsa": True}),
        (
            "SD, s17, D9-11, nDAS, 6:5",
            {"decks": 1, "double": "9-11", "das": False, "blackjack_pays": Fraction(6, 5)},
        ),
        ("8 decks ENHC DOA SPL1", {"decks": 8, "peek": "none", "max_hands": 2}),
        (
            "dd/d10/nrs/es10",
            {"decks": 2, "double": "10-11", "max_hands": 2, "surrender": "early-ten"},
        ),
        ("4DH17DSNLS", {"decks": 4, "h17": True}),
        (
            "h 17  SP3 hsa ES da2 NRSA",
            {"h17": True, "max_hands": 3, "split_aces": "hit", "surrender": "early"},
        ),
        ("ES 10D", {"decks": 10, "surrender": "early"}),
        ("European H17", {"peek": "none", "double": "9-11", "max_hands": 2, "h17": True}),
        ("8D-H17-D9-11", {"decks": 8, "h17": True, "double": "9-11"}),
        (
            "eight decks, no double after split, resplit aces, surrender",
            {"decks": 8, "das": False, "rsa": True, "surrender": "late"},
        ),
        ("6D D9/10/11", {"double": "9-11"}),
        ("D10/11 S17 3/2", {"double": "10-11"}),
        ("6D S17 5/6", {}),
        ("DD pays 5/6", {"decks": 2, "blackjack_pays": Fraction(5, 6)}),
        ("7/5 8D 6.5/8", {"decks": 8, "blackjack_pays": Fraction(7, 5)}),
        ("BJ pays 11 for 5", {"blackjack_pays": "6:5"}),
        ("no hole card", {"peek": "none"}),
        ("ENHC OBO", {"peek": "none", "natural_takes": "original"}),
        ("OBO, no hole card", {"peek": "none", "natural_takes": "original"}),
        ("peek ace OBBO", {"peek": "ace", "natural_takes": "one-a-hand"}),
        ("8D bb+1", {"decks": 8, "peek": "none", "natural_takes": "busted-plus-one"}),
        ("double on 9, 10 or 11 DAS, 8 decks", {"double": "9-11", "decks": 8}),
        (
            "double on 10 only, dealer hits soft 18",
            {"double": "10", "dealer_stands_on": 18, "h17": True},
        ),
        ("dealer wins ties on 17, 18, 19, 20 decks", {"ties_lose": "17-19", "decks": 20}),
        ("no splitting 4s, 5s or 10s, 8D", {"never_split": [4, 5, 10], "decks": 8}),
        ("D8 2 decks", {"double": "8-11", "decks": 2}),
        ("D11, 6:5", {"double": "11", "blackjack_pays": "6:5"}),
        (
            "D9-11, soft 19-20 H16",
            {"double": "9-11,soft 19-20", "h17": True, "dealer_stands_on": 16},
        ),
        ("never split 4,5,T ties lose 17-19", {"never_split": [4, 5, 10], "ties_lose": "17-19"}),
        ("infinite blackjack", PRESETS["infinite-blackjack"]),
        ("Australian Pontoon ENHC", PRESETS["australian-pontoon"] | {"natural_takes": "all"}),
        (
            "Spanish deck 22 pushes 3 doubles",
            {"spanish_deck": True, "dealer_22": "push", "doubles": 3},
        ),
        ("single deck", {"decks": 1}),
        ("single-deck", {"decks": 1, "h17": True, "das": False}),
    ],
)
def test_shorthand(text, settings):
    assert Rules.parse(text) == Rules(**settings)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("6D H17 S17", "H17 and S17"),
        ("6D 8d", "6D and 8d"),
        ("6D DASS", "'DASS'. Did you mean DAS"),
        ("europaen", "european"),
        ("SPL9", "max_hands"),
        ("-DAS", "Unknown"),
        ("european casual", "two presets"),
        ("0D", "decks"),
        (".5 decks", "Unknown"),
        ("6D 7/6", "no penetration"),
        ("5/6 75%", "contradict"),
        ("Pontoon", "Australian Pontoon.*British one is not supported"),
        ("Power blackjack", "Power blackjack is not supported"),
        ("6D split by rank", "split by rank is not supported"),
        ("D11-9", "hard totals run"),
        ("stands on 20", "14 to 19"),
        ("zappit 6D", "Zappit is not supported"),
        ("peek BB+1", "escape the peek"),
        ("roulette", r"'roulette'\. `odds rules`"),
        ("free bet, rescue", "free doubles.*rescue"),
        ("switch exposed", "switching.*exposed"),
        ("switch ES", "switching.*ES"),
        ("missing.toml", "missing.toml"),
    ],
)
def test_bad_shorthand_is_refused_by_name(text, words):
    with pytest.raises(OddsError, match=words):
        Rules.parse(text)


@pytest.mark.parametrize(
    ("text", "preset"),
    [
        ("Spanish 21", "spanish-21"),
        ("SPANISH21", "spanish-21"),
        ("free bet", "free-bet"),
        ("Free Bet Blackjack", "free-bet"),
        ("double_exposure", "double-exposure"),
        ("Blackjack Switch", "switch"),
        ("Super Fun", "super-fun-21"),
    ],
)
def test_variants_by_their_usual_names(text, preset):
    assert Rules.parse(f"8D {text}") == Rules.parse(preset, decks=8) != Rules(decks=8)


@pytest.mark.parametrize(("text", "share"), [("5/6", "5/6"), ("4.5/6", "3/4"), ("pen 80%", "4/5")])
def test_a_penetration_is_kept_beside_the_rules(text, share):
    assert read_game(f"6D H17 {text}")[:2] == ({"decks": 6, "h17": True}, Fraction(share))


def test_text_is_never_opened_as_a_file(tmp_path):
    (path := tmp_path / "game.toml").write_text("decks = 2")
    assert Rules.parse(str(path)) == Rules.read("decks = 2") == Rules(decks=2)
    with pytest.raises(OddsError, match="Unknown rule"):
        Rules.read(str(path))


def test_explicit_options_win():
    assert Rules.parse("8D H17", h17=False) == Rules(decks=8)
    assert Rules.parse("peek", naturals="none").peek == "none"


def test_a_peek_for_no_natural_is_refused():
    with pytest.raises(OddsError, match="peek"):
        Rules(naturals="player", peek="ace")


@given(any_rules | house_rules | switch_rules)
def test_shorthand_reads_back(rules):
    assume("of its own" not in str(rules))
    assert Rules.parse(str(rules)) == rules


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("spanish-21 8D", "Spanish 21, 8 decks"),
        ("australian-pontoon OBBO", "Australian Pontoon, OBBO"),
        ("infinite-blackjack, peek ace, OBO", "Infinite Blackjack, peek ace, OBO"),
        ("H17 1:1 22 pushes", "6 decks, H17, 1:1, peek, DOA, DAS, SP4, 22 pushes"),
        ("exposed", "6 decks, S17, 3:2, peek, DOA, DAS, SP4, exposed"),
    ],
)
def test_a_title_names_a_variant_only_where_that_is_nearest(text, title):
    assert Rules.parse(text).title() == title


@pytest.mark.parametrize("preset", USUAL_NAMES)
def test_a_title_reads_back(preset):
    for rule, value in settings_of(OPTIONS | HOUSE_OPTIONS):
        try:
            rules = Rules.parse(preset, **{rule: value})
        except OddsError:
            continue
        assert "of its own" in str(rules) or Rules.parse(rules.title()) == rules


def test_a_file_saved_from_obo_before_format_3_stays_a_peek_game():
    assert Rules.read(SAVED_FROM_OBO) == Rules(decks=8) != Rules.parse("8D OBO")


@given(any_rules | house_rules | switch_rules)
def test_toml_reads_back(tmp_path_factory, rules):
    path = tmp_path_factory.getbasetemp() / "game.toml"
    path.write_text(show_toml(rules.settings()))
    assert Rules.parse(path) == rules


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_toml_as_windows_saves_it(tmp_path, encoding):
    text = "# Café\r\nDecks = “inf”\r\nmax-hands = 2\r\nblackjack_pays = 1.2\r\n"
    (tmp_path / "game.toml").write_bytes(text.encode(encoding))
    assert Rules.parse(tmp_path / "game.toml") == Rules.parse("inf SP2 6:5")


def test_no_peek_is_never_taken_for_the_default(tmp_path):
    (tmp_path / "game.toml").write_text("peek = false\ns17 = false")
    assert Rules.parse(tmp_path / "game.toml") == Rules.parse("ENHC H17")
    with pytest.raises(OddsError, match="peek"):
        Rules(peek=False)


def test_toml_copied_from_a_page_with_everything_quoted(tmp_path):
    (tmp_path / "game.toml").write_text('```toml\nformat = "1"\nmax_hands = "2"\nh17 = "Yes"\n```')
    assert Rules.parse(tmp_path / "game.toml") == Rules.parse("SP2 H17")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("deks = 2", "decks"),
        ("h17 = 3", "true or false"),
        ("format = 4", "format"),
        ("decks", "TOML"),
        ("", "no rules"),
        ("x" * 10**6 + "x", "too large"),
    ],
    ids=range(6),
)
def test_bad_toml_is_refused(tmp_path, text, words):
    (tmp_path / "game.toml").write_text(text)
    with pytest.raises(OddsError, match=words):
        Rules.parse(tmp_path / "game.toml")


@pytest.mark.parametrize(
    ("shorthand", "version"),
    [("D9", 1), ("exposed", 2), ("D8", 3), ("S16", 3), ("OBO", 3), ("infinite-blackjack", 3)],
)
def test_a_file_has_the_oldest_format_that_holds_its_rules(shorthand, version):
    written = show_toml(Rules.parse(shorthand).settings())
    assert written.startswith(f"format = {version}")
    assert Rules.read(written) == Rules.parse(shorthand)


def test_the_rules_say_what_they_mean():
    rules, eights = Rules(h17=True, surrender="late", das=False), Hand.of([8, 8])
    assert (rules.dealer_draws(17, True), rules.dealer_draws(17, False)) == (True, False)
    assert (rules.peeks(10), rules.peeks(9), rules.most_hands(1)) == (True, False, 2)
    assert rules.plays(eights, 10) == ("stand", "hit", "double", "split", "surrender")
    assert rules.plays(eights, 10, 8, 4) == ("stand", "hit")
    assert rules.offers_insurance(eights, 1) != rules.offers_insurance(eights, 1, 8)
    natural, split_21 = rules.score(Hand.of([1, 10])), rules.score(Hand.of([1, 10]), 1)
    assert (rules.settle(natural, 20), rules.settle(split_21, 20)) == (Fraction(3, 2), 1)
    assert (rules.settle_surrender(natural), rules.settle_surrender(20)) == (-1, Fraction(-1, 2))
    assert (rules.may_double(eights), rules.surrenders_early) == (True, False)

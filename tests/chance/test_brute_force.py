"""Drawn questions, against rounds dealt card by card."""

from collections import defaultdict
from fractions import Fraction
from operator import eq, ge, lt, ne

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odds import Game, OddsError, Rules, Shoe
from tests.counting.test_counted_shoes import FULL, HI_LO, shoes_at
from tests.exact.test_brute_force import mimic, never_bust
from tests.oracle.rounds import Rounds
from tests.samples import (
    ACES_AND_EIGHTS,
    TEN_RICH,
    any_rules,
    game_for,
    house_rules,
    oracle_for,
    small_shoes,
)

FEW = settings(max_examples=max(settings().max_examples // 4, 10))
OF_A_HAND = {"total", "cards", "bust", "doubled"}
RESULTS = {"net", "win", "push", "lose"}
TRUTHS = [
    *("soft", "pair", "blackjack", "dealer_bust", "dealer_blackjack"),
    *("win", "push", "lose", "bust", "doubled"),
]
NUMBERS = {
    **dict.fromkeys(["first", "second", "upcard"], (8, 10, 11)),
    **dict.fromkeys(["start", "total"], (12, 16, 20, 21)),
    **dict.fromkeys(["hands", "cards", "dealer_cards"], (2, 3)),
    "dealer_total": (20, 21, 22),
    "net": (-1, 0, 2),
}
FACTS = [*TRUTHS, *NUMBERS, "play"]
SIGNS = {"==": eq, "!=": ne, "<": lt, ">=": ge}


class Drawn:
    """An expression as it is typed, and as a function that was never parsed from that."""

    def __init__(self, text, value, *facts):
        self.text, self.value, self.facts = text, value, set().union(*facts)

    def __repr__(self):
        return repr(self.text)


def fact(name):
    return Drawn(name, lambda row: row[name], {name})


def compared(name, sign, value):
    return Drawn(f"{name} {sign} {value}", lambda row: SIGNS[sign](row[name], value), {name})


def joined(one, word, other):
    work = {
        "and": lambda a, b: a and b,
        "or not": lambda a, b: a or not b,
        "-": lambda a, b: a - b,
        "*": lambda a, b: a * b,
        "<": lt,
    }[word]
    text = f"({one.text}) {word} ({other.text})"
    return Drawn(text, lambda row: work(one.value(row), other.value(row)), one.facts, other.facts)


def pairs_of(parts, *words):
    return st.builds(joined, parts, st.sampled_from(words), parts)


def compared_with(name, signs, values):
    return st.builds(compared, st.just(name), st.sampled_from(signs), st.sampled_from(values))


terms = st.sampled_from([*NUMBERS, "net", "win"]).map(fact)
clauses = st.one_of(
    st.sampled_from(TRUTHS).map(fact),
    st.sampled_from(list(NUMBERS)).flatmap(lambda n: compared_with(n, list(SIGNS), NUMBERS[n])),
    compared_with("play", ["==", "!="], ["split", "none", "hit", "double", "surrender"]),
    pairs_of(terms, "<"),
)
events = clauses | pairs_of(clauses, "and", "or not")
questions = st.fixed_dictionaries(
    {"event": events},
    optional={
        "given": events,
        "mean": terms | pairs_of(terms, "-", "*"),
        "by": st.lists(st.sampled_from(FACTS), min_size=1, max_size=2, unique=True),
        "per": st.just("hand"),
    },
)


def key(row, by):
    cards = {10: "T", 11: "A"}
    return ",".join(
        cards.get(row[name], str(row[name]))
        if name in ("first", "second", "upcard")
        else str(row[name]).lower()
        for name in by
    )


def figures(rows, whole, measures):
    weight = sum(p for _, p in rows)
    means = {name: sum(p * each.value(row) for row, p in rows) for name, each in measures.items()}
    return {"share": weight / whole} | {name: part / weight for name, part in means.items()}


def assert_answers(game, rounds, question, strategy="optimal"):
    drawn = {name: each for name, each in question.items() if isinstance(each, Drawn)}
    by, typed = question.get("by", ()), question | {n: each.text for n, each in drawn.items()}
    named = set(by).union(*(each.facts for each in drawn.values()))
    per = "hand" if named & OF_A_HAND else question.get("per", "round")
    condition = drawn.get("given", Drawn("true", lambda row: True))
    rows = [(row, p) for row, p in rounds.rows(per) if p and condition.value(row)]
    try:
        ours = game.chance(**typed, strategy=strategy)
    except OddsError as error:
        pooled = per == "hand" and "net" in named and game.rules.natural_takes == "busted-plus-one"
        assert ("share one loss" in str(error) and pooled) or ("never" in str(error) and not rows)
        return
    assert ours.per == per
    if ours.estimated:
        assert (per, bool(named & RESULTS), game.rules.max_hands > 2) == ("round", True, True)
        assert isinstance(ours.chance, float) or isinstance(ours.mean, float)
        return
    measures = {"chance": drawn["event"]} | ({"mean": drawn["mean"]} if "mean" in drawn else {})
    whole, groups = sum(p for _, p in rows), defaultdict(list)
    for row, p in rows:
        groups[key(row, by)].append((row, p))
    overall = figures(rows, whole, measures)
    assert (ours.chance, ours.mean) == (overall["chance"], overall.get("mean"))
    if by:
        assert ours.by == {name: figures(own, whole, measures) for name, own in groups.items()}


@pytest.mark.slow
@FEW
@given(small_shoes(2), any_rules | house_rules, st.lists(questions, min_size=3, max_size=3))
def test_drawn_questions_under_drawn_rules(shoe, rules, asked):
    game, rounds = game_for(rules, shoe), Rounds(oracle_for(rules, shoe))
    for question in asked:
        assert_answers(game, rounds, question)


VARIANTS = ("spanish-21", "free-bet", "double-exposure")
TABLES = [
    {"event": fact("win"), "mean": fact("net"), "by": ["play", "dealer_total"]},
    {"event": fact("lose"), "mean": fact("dealer_cards"), "by": ["total", "cards"]},
    {"event": fact("doubled"), "mean": fact("net"), "by": ["hands", "first"]},
    {"event": fact("pair"), "mean": fact("net"), "by": ["upcard", "hands"]},
    {"event": fact("dealer_bust"), "mean": fact("second"), "by": ["net"]},
    {"event": fact("blackjack"), "by": ["upcard", "dealer_cards"]},
    {"event": fact("win"), "given": joined(compared("upcard", "==", 10), "and", fact("pair"))},
]


@pytest.mark.parametrize(
    "rules",
    [
        *map(Rules.parse, ["SP2 ES", "SP3 RSA OBO LS", "SP2 BB+1"]),
        *(Rules.parse(name, decks=2, max_hands=2) for name in VARIANTS),
        Rules(max_hands=2, dealer_stands_on=16, ties_lose="17-19", never_split="A"),
    ],
    ids=Rules.title,
)
@pytest.mark.slow
def test_each_kind_of_table(rules):
    game, rounds = game_for(rules, TEN_RICH), Rounds(oracle_for(rules, TEN_RICH))
    for question in TABLES:
        assert_answers(game, rounds, question)


@pytest.mark.parametrize(("name", "strategy"), [("mimic", mimic), ("never-bust", never_bust)])
def test_named_strategies(name, strategy):
    rules = Rules.parse("H17 SP2")
    rounds = Rounds(oracle_for(rules, TEN_RICH, strategy=strategy))
    for question in TABLES:
        assert_answers(Game(rules, TEN_RICH), rounds, question, name)


@pytest.mark.slow
def test_a_count_is_taken_before_the_deal():
    rules = Rules.parse("SP2 LS")
    game = Game(rules, FULL, running_count=-1, cards_left=23)
    rounds = Rounds(oracle_for(rules, shoes_at(HI_LO, -1, 2)))
    for question in TABLES:
        assert_answers(game, rounds, question)
    assert game.dealer()["bust"] == sum(p for row, p in rounds.rows("round") if row["dealer_bust"])


@pytest.mark.slow
def test_resplits_are_exact_on_the_infinite_deck():
    rules = Rules.parse("SP3 RSA BB+1")
    game = Game(rules, Shoe(ACES_AND_EIGHTS, infinite=True))
    rounds = Rounds(oracle_for(rules, ACES_AND_EIGHTS, infinite=True))
    assert not game.chance("win").estimated
    for question in TABLES:
        assert_answers(game, rounds, question)


def test_an_estimate_is_marked_and_near_and_leaves_the_mean_exact():
    rules = Rules(rsa=True)
    ours = Game(rules, ACES_AND_EIGHTS).chance("win", mean="net")
    nets = oracle_for(rules, ACES_AND_EIGHTS).outcomes()
    assert ours.estimated and isinstance(ours.chance, float)
    assert ours.chance == pytest.approx(sum(p for net, p in nets.items() if net > 0), abs=2e-3)
    assert ours.chance == pytest.approx(Game(rules, ACES_AND_EIGHTS).outcomes().win, abs=1e-12)
    assert isinstance(ours.mean, Fraction) and ours.mean == sum(n * p for n, p in nets.items())

"""What a type checker, a notebook and a careless caller see of the library."""

import ast
import doctest
import inspect
import pickle
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pandas
import pytest

import odds
from odds import Game, OddsError, Rules, Shoe, compare
from odds.support.results import Shown

METHODS = [name for name, _ in inspect.getmembers(Game, inspect.isfunction) if name[0] != "_"]
RESULTS = {
    "dealer": lambda game: game.dealer(9),
    "advise": lambda game: game.advise(16, "T"),
    "explain": lambda game: game.explain("T,6", "T"),
    "evs": lambda game: game.evs(),
    "round": lambda game: game.round(),
    "outcomes": lambda game: game.outcomes(),
    "risk": lambda game: game.risk(20, 1, 30),
    "formulas": lambda game: game.dealer_formulas("T"),
    "compare": lambda game: compare("gymnasium", "gymnasium H17"),
}


@cache
def small_game():
    return Game("1D no split")


def test_type_checkers_and_python_see_the_same_names():
    tree = ast.parse(Path(odds.__file__).read_text("utf-8"))
    imported = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias)} - {None}
    assert imported == set(odds.__all__)
    released = {"Action", "Game", "GymBlackjack", "OddsError", "Rules", "Shoe", "evaluate_shoes"}
    assert released <= imported


def test_mypy_rejects_wrong_names_and_values(tmp_path, monkeypatch):
    from mypy import api

    lines = [
        "from odds import Advice, Game, Rules, compare",
        "from odds import Nonsense  # wrong",
        'Rules(surrender="lat")  # wrong',
        'Rules(surrender="late", blackjack_pays="6:5").blackjack_pays.denominator',
        'advice: Advice = Game().advise("T,6", "T")',
        'Game().advise("T,6", "T").bets  # wrong',
        "Game(6)  # wrong",
        'compare("6D", Rules()).games[1].house_edge',
    ]
    (script := tmp_path / "use.py").write_text("\n".join(lines))
    monkeypatch.chdir(Path(odds.__file__).parent.parent)  # For the project's settings and cache.
    output = api.run([str(script), "--follow-imports=silent"])[0]
    rejected = {int(line) for line in re.findall(r"use\.py:(\d+): error", output)}
    assert rejected == {n for n, line in enumerate(lines, 1) if "wrong" in line}, output


def test_every_public_name_has_a_docstring_whose_examples_hold():
    public = [getattr(odds, name) for name in odds.__all__]
    members = [*public, *(getattr(Game, name) for name in METHODS)]
    assert [m for m in members if not m.__doc__ or m.__doc__.startswith(f"{m.__name__}(")] == []
    runner, parser = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS), doctest.DocTestParser()
    for each in members:
        names = {
            **vars(sys.modules[each.__module__]),
            **dict(zip(odds.__all__, public, strict=True)),
        }
        runner.run(parser.get_doctest(each.__doc__, names, each.__name__, None, 0))
    assert runner.failures == 0
    assert runner.tries >= 10


def _types_in(value):
    if is_dataclass(value):
        yield type(value)
        value = [getattr(value, each.name) for each in fields(value) if each.name != "bonuses"]
    for each in (
        value.values() if isinstance(value, dict) else value if type(value) in (list, tuple) else ()
    ):
        yield from _types_in(each)


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_can_be_looked_at(name):
    result = RESULTS[name](small_game())
    assert isinstance(result, Shown)
    assert {type(result), *_types_in(result)} <= {getattr(odds, each) for each in odds.__all__}
    assert len(repr(result)) < 600
    assert "<table>" in (html := result._repr_html_())
    assert name == "compare" or "1 deck, S17" in html
    assert len(pandas.DataFrame(result.rows()).select_dtypes("float").columns) > 0
    assert (copy := pickle.loads(pickle.dumps(result))) == result
    assert copy._repr_html_() == html


def test_rows_hold_the_results_own_figures():
    advice = small_game().advise("T,6", "T")
    frame = pandas.DataFrame(advice.rows()).set_index("action")
    assert frame.ev.to_dict() == {play: float(each.ev) for play, each in advice.actions.items()}


WRONG = [object(), b"6D", 1j, [[None]]]


@pytest.mark.parametrize("name", ["__init__", *METHODS])
def test_a_wrong_type_anywhere_is_refused(name):
    good = {"hand": "T,6", "upcard": "T", "chart": "basic", "bankroll": 9, "bet": 1, "rounds": 9}
    good |= {"name": "buster", "cards_left": 26, "spread": "1:1", "given": "i18"}
    call = Game if name == "__init__" else getattr(small_game(), name)
    parameters = inspect.signature(call).parameters
    needed = {key: good.get(key, 1) for key, p in parameters.items() if p.default is p.empty}
    for key in parameters:
        for wrong in WRONG:
            with pytest.raises(OddsError):
                call(**needed | {key: wrong})
                pytest.fail(f"{key}={wrong!r} was taken")


@pytest.mark.parametrize(
    "call",
    [
        lambda: Game(6),
        lambda: Game(None),
        lambda: Game().edge(None),
        lambda: Game().edge(lambda hand, upcard: "stand"),
        lambda: Game().dealer(True),
        lambda: Game(exact="no"),
        lambda: Rules.parse(6),
        lambda: Rules.parse(None),
        lambda: Rules(h17="yes"),
        lambda: Shoe(None),
        lambda: Shoe.parse(6),
        lambda: Shoe.of([]),
        lambda: Shoe.of(1).without(None),
        lambda: compare(1, 2),
        lambda: list(odds.evaluate_shoes(6)),
        lambda: list(odds.evaluate_shoes([], 6)),
        lambda: list(odds.evaluate_shoes([], strategy=None)),
        lambda: odds.GymBlackjack(sab="yes"),
    ],
)
def test_wrong_types_elsewhere(call):
    with pytest.raises(OddsError):
        call()


def test_numpys_values_are_the_right_types():
    game = Game(shoe=np.array([4] * 9 + [16]), seen=np.array([5]), exact=np.True_)
    assert game.dealer(np.int64(9)) == Game("1D", seen="5").dealer("9")


def test_a_game_can_be_copied_and_shared_by_threads():
    def asks(game):
        return [lambda up=up: game.advise("T,6", up) for up in (2, 2, 3, 3)]

    def counted():
        return Game("1D", running_count=2, cards_left=30)

    with ThreadPoolExecutor(4) as pool:
        shared = list(pool.map(lambda ask: ask(), asks(pickle.loads(pickle.dumps(counted())))))
    assert shared == [ask() for ask in asks(counted())]


@pytest.mark.parametrize("count", [{}, {"running_count": 1, "cards_left": 30}])
def test_a_game_answers_rightly_after_ctrl_c_at_any_point(count):
    def interrupted(game, calls):
        def trace(frame, event, argument):
            nonlocal calls
            if "exact" in Path(frame.f_code.co_filename).parts and (calls := calls - 1) == 0:
                raise KeyboardInterrupt

        sys.settrace(trace)
        try:
            game.advise("T,6", "T")
        except KeyboardInterrupt:
            return True
        finally:
            sys.settrace(None)
        return False

    right, calls = Game("1D", **count).advise("T,6", "T"), 1
    assert isinstance(right.actions["hit"].ev, Fraction)
    while interrupted(game := Game("1D", **count), calls):
        assert game.advise("T,6", "T") == right
        calls = calls * 3 // 2 + 1
    assert calls > 20

"""Nothing that a release gave to programs may go: `tests/saved/released.json` lists it all.

At a release, add its surface to the record: `python tests/api/test_released.py`.
"""

import inspect
import json
import re
import shlex
from functools import cache
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import odds
from odds.cli import main

RECORD = Path(__file__).parent.parent / "saved" / "released.json"
SMALL = "--decks 1 --max-hands 1"
TYPED = {"batch": "A,2,3,4,5,6,7,8,9,T\n4,4,4,4,4,4,4,4,4,16\n", "play": "\ns\n", "drill": "s\n"}
LINES = [
    "dealer --upcard A --seen 5",
    f"advise 16 vs A {SMALL}",
    f"advise T,6 vs T --explain {SMALL}",
    "tables out --rules gymnasium",
    f"edge {SMALL} --seen 5",
    f"chart {SMALL}",
    f"chart {SMALL} --exceptions",
    "ev --rules gymnasium",
    "compare gymnasium 'gymnasium H17'",
    "rules european",
    "outcomes --rules gymnasium",
    "risk --rules gymnasium --rounds 9",
    "sidebet insurance --decks 1",
    "sidebet insurance --decks 1 --by-count",
    f"count removal 16 vs 10 {SMALL}",
    f"count indices 16 vs 10 {SMALL}",
    f"count indices 16 vs 10 --cards-left 26 {SMALL}",
    f"count ramp --spread 1:1,2:4 --penetration 2/52 {SMALL}",
    f"count plan --bankroll 900 --min-bet 5 --max-bet 50 --penetration 9/52 {SMALL}",
    "batch --max-hands 1 --float",
    f"play --seed 1 {SMALL}",
    f"drill --seed 1 {SMALL}",
    "simulate --rules gymnasium --rounds 100 --seed 1",
    "formula dealer --upcard T",
    "formula insurance",
    "gymnasium",
]
CALLS = {
    "advise": ("T,6", "T"),
    "round": (),
    "chart": (),
    "outcomes": (),
    "risk": (20, 1, 9),
    "sidebet": ("insurance",),
    "removal": ("T,6", "T"),
    "indices": (26, "16 vs T"),
    "ramp": ("1:1,2:4", "2/52"),
    "simulate": (100,),
    "insurance_formulas": (),
}


def flags(command=main, path="odds"):
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from flags(command.get_command(context, name), f"{path} {name}")
    words = set()
    for option in command.params:
        named = isinstance(option, click.Option)
        words |= {*option.opts, *option.secondary_opts} if named else {"ARGUMENT"}
        words |= {f"={choice}" for choice in getattr(option.type, "choices", ())}
        if rule := odds.Rules.__dataclass_fields__.get(option.name):  # It may take free text.
            words |= {f"={value}" for value in rule.metadata.get("words", ())}
    yield path, words


def routes():
    from odds.answers import import_all
    from odds.answers.question import QUESTIONS

    import_all()
    return [(name, set(kind.__dataclass_fields__) - {"setup"}) for name, kind in QUESTIONS.items()]


def _parameters(function):
    """A word for each way of giving an argument: by name, by place, or by leaving it out."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        yield each.name
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"{place}:{each.name}"
        if each.default is not each.empty:
            yield f"{each.name}="


def _members(thing):
    names = {*dir(thing), *getattr(thing, "__dataclass_fields__", ())}
    kind = thing if isinstance(thing, type) else type(thing)
    built_in = (dir(base) for base in kind.__mro__ if base.__module__ == "builtins")
    return {name for name in names.difference(*built_in) if name[0] != "_"}


def names():
    yield "odds", set(odds.__all__)
    for name in odds.__all__:
        if inspect.isfunction(thing := getattr(odds, name)):
            yield f"{name}()", set(_parameters(thing))
            continue
        yield name, _members(thing)
        if name in ("Game", "Rules", "Shoe", "Bonus", "GymBlackjack"):
            yield f"{name}()", set(_parameters(thing))
        for member in _members(thing):
            if inspect.isfunction(method := getattr(thing, member, None)) or inspect.ismethod(
                method
            ):
                yield f"{name}.{member}()", set(_parameters(method))


def results():
    game = odds.Game("1D no split")
    return [(name, _members(getattr(game, name)(*given))) for name, given in CALLS.items()]


def _keys(value, path=""):
    """The path to each key. Those that are data, such as cards and counts, are all `*`."""
    if isinstance(value, list):
        yield from (key for each in value for key in _keys(each, path))
    elif isinstance(value, dict) and set(value) != {"exact", "value"}:
        for key, each in value.items():
            word = key if re.fullmatch(r"[a-z][a-z\d_]*", key) else "*"
            yield from (f"{path}{word}", *_keys(each, f"{path}{word}."))


def outputs():
    for line in LINES:
        for form in ("json", "csv"):
            words = shlex.split(f"{line} --format {form}")
            done = CliRunner().invoke(main, words, TYPED.get(words[0]))
            if done.exit_code == 0 and form == "json":
                yield f"{line}, JSON", set(_keys(json.loads(done.stdout)))
            elif done.exit_code == 0:
                yield f"{line}, CSV", set(done.stdout.splitlines()[0].split(","))


PARTS = {part.__name__: part for part in (flags, routes, names, results, outputs)}


@cache
def released():
    return json.loads(RECORD.read_text("utf-8"))


@pytest.mark.parametrize(
    "part",
    ["flags", "routes", "names"]
    + [pytest.param(part, marks=pytest.mark.slow) for part in ("results", "outputs")],
)
def test_nothing_released_has_gone(part, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    now = dict(PARTS[part]())
    gone = {key: set(was.split()) - now.get(key, set()) for key, was in released()[part].items()}
    assert {key: words for key, words in gone.items() if words} == {}
    assert released()[part].keys() <= now.keys()


if __name__ == "__main__":
    from contextlib import chdir, suppress
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder, chdir(folder):
        for part, find in PARTS.items():
            record = released().setdefault(part, {})
            with suppress(ModuleNotFoundError):  # Release 1.0 had no routes.
                for key, words in find():
                    record[key] = " ".join(sorted({*record.get(key, "").split(), *words}))
    RECORD.write_text(json.dumps(released(), indent=1, sort_keys=True) + "\n", "utf-8")

"""The front end's files, and what it needs to know before it can ask anything."""

from pathlib import Path
from typing import Any

import odds
from odds.answers.chance import COMMON, listed_facts
from odds.answers.picker import described
from odds.chance.facts import FACTS
from odds.game.count import SYSTEMS
from odds.game.declarations import DECLARATIONS, Declaration
from odds.game.presets import PRESETS, PURPOSES, title_of
from odds.game.rules import Rules
from odds.game.strategy import NAMED
from odds.risk.staking import PROGRESSIONS

STATIC = Path(__file__).with_name("static")
FOR_STUDY = ("classroom", "simple", "casual", "gymnasium")
"""The presets that no casino deals."""


def policy(scripts: str = "", connections: str = "") -> str:
    """The content security policy: the page's own files, and the sources that are added."""
    sources = {
        "default-src": "'none'",
        "script-src": f"'self' {scripts}",
        "connect-src": f"'self' {connections}",
        **dict.fromkeys(("style-src", "img-src", "manifest-src", "worker-src"), "'self'"),
        **dict.fromkeys(("base-uri", "form-action"), "'none'"),
    }
    return "; ".join(f"{kind} {allowed.strip()}" for kind, allowed in sources.items())


def _field(rule: Declaration) -> dict[str, Any]:
    """A rule with no reader of its own takes only the numbers in its limits."""
    numbers = range(rule.limits[0], rule.limits[1] + 1) if rule.limits and not rule.read else ()
    firsts = ((str(value), words.split("|")[0]) for value, words in rule.words.items())
    return {
        "name": rule.name,
        "label": rule.label,
        "help": rule.help,
        "default": rule.show(rule.default),
        "choices": list(map(str, rule.choices or numbers)),
        "abbreviations": {value: short for value, short in firsts if short.isupper()},
        "examples": rule.examples,
        "variant": rule.variant,
    }


def _preset(name: str) -> dict[str, Any]:
    rules = Rules(**PRESETS[name])
    return described(rules) | {
        "name": name,
        "title": title_of(name),
        "purpose": PURPOSES[name],
        "kind": "study" if name in FOR_STUDY else "variant" if rules.house_rules() else "blackjack",
    }


def setup() -> dict[str, Any]:
    """The document `setup.json`, from which the forms are made while the evaluator loads."""
    return {
        "version": odds.__version__,
        "rules": list(map(_field, DECLARATIONS.values())),
        "presets": list(map(_preset, PRESETS)),
        "systems": [system.name for system in SYSTEMS],
        "strategies": ["basic", *NAMED],
        "progressions": PROGRESSIONS,
        "facts": listed_facts(FACTS),
        "questions": COMMON,
    }

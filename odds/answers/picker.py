"""The rules as the page's picker shows them."""

import re
from collections.abc import Mapping
from typing import Any

from odds.answers.question import Question, question
from odds.answers.setup import RULES
from odds.chance.facts import facts_under
from odds.game.phrases import phrases
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.settings import read_game
from odds.support.errors import OddsError


def described(rules: Rules) -> dict[str, Any]:
    """A game with no name has for its title what sets it apart from the standard one."""
    shorthand, usual = str(rules), str(Rules()).split(", ")
    unusual = ", ".join(word for word in shorthand.split(", ") if word not in usual)
    return {
        "title": unusual if rules.title() == shorthand else rules.title(),
        "shorthand": shorthand,
        "settings": rules.settings(every=True),
        "words": phrases(rules),
        "dealer_totals": [*map(str, facts_under(rulebook(rules).dealer)["dealer_total"].values)],
    }


def _named(text: str) -> set[str]:
    reading = read_game(text)
    return {*reading.settings, *(["shuffle"] if reading.penetration or reading.continuous else [])}


def amended(offered: str, typed: str) -> str:
    """Shorthand that was typed into other shorthand, less the old words that the new overrule.

    >>> amended("6 decks, S17, 3:2", "6 decks, S17, 3:2 H17")
    '6 decks, 3:2, H17'
    """
    words, left, added = offered.split(", "), [], typed
    for word in words:
        added, found = re.subn(rf"(?<![^ ,]){re.escape(word)}(?![^ ,])", "", added, count=1)
        left += [word] if found else []
    if 2 * len(left) <= len(words) or not (added := added.strip(" ,")):
        return typed
    return ", ".join([*(word for word in left if not _named(word) & _named(added)), added])


@question
class PickedRules(Question, name="picked rules", takes=RULES):
    """One game's rules, in shorthand and in words, with what they say of the shuffle."""

    offered: str = ""
    """The shorthand that the rules were typed into. A word that is added overrules it."""

    @classmethod
    def of(cls, given: Mapping[str, Any], **listeners: Any) -> Question:
        if given.get("offered") and isinstance(given.get("named"), str):
            try:
                Rules.read(given["named"])
            except OddsError:
                given = {**given, "named": amended(given["offered"], given["named"])}
        return super().of(given, **listeners)

    def answer(self) -> dict[str, Any]:
        setup = self.setup
        reading, game = read_game(setup.named or "standard"), described(setup.rules)
        game["penetration"] = setup.penetration
        if setup.penetration:
            game["shuffle"] = f"{setup.penetration} pen"
            game["words"].append(f"Shuffled after {setup.penetration} of the shoe")
        elif reading.continuous:
            game["shuffle"] = "CSM"
            game["words"].append("Shuffled after every round")
        return game

"""The rules of a table, as people give them. `rulebook` says what they mean."""

import re
from collections.abc import Collection
from functools import cache
from os import PathLike
from typing import Any, ClassVar

from odds.game.cards import TEN, Card
from odds.game.declarations import DECLARATIONS, Declared, Settings
from odds.game.hand import Action, Bet, Hand, Score
from odds.game.presets import MARKS, PRESETS, title_of
from odds.game.rulebook import Net, Rulebook, rulebook
from odds.game.settings import open_game, read_game
from odds.game.shorthand import show_rule
from odds.support.documents import Document
from odds.support.errors import OddsError, quoted, suggestion
from odds.support.files import Source

ALWAYS_SHOWN = ("decks", "h17", "blackjack_pays", "peek", "double", "das", "max_hands")
CLASHES = {
    "free_doubles": ("doubles", "rescue", "surrender_any_cards"),
    "free_splits": ("doubles", "rescue", "surrender_any_cards"),
    "switch": ("exposed", "free_doubles", "free_splits", "bonuses"),
}
"""House rules that have no agreed meaning together."""


class Rules(Declared):
    """The rules of a table. `Rules()` is six decks, S17, DAS, four hands and 3:2.

    Each keyword is an option of the command line: `Rules(h17=True, surrender="late")`.

    >>> print(Rules.parse("2D H17 LS", blackjack_pays="6:5"))
    2 decks, H17, 6:5, peek, DOA, DAS, SP4, LS
    """

    book: ClassVar[type[Rulebook]] = Rulebook
    """What says their meaning. A subclass of the rules may name a subclass of it."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.naturals != "both" and self.peek != "none":
            raise OddsError(
                f"With naturals '{self.naturals}' the dealer has no natural to peek for: "
                "leave peek out, or set it to 'none'."
            )
        if self.natural_takes != "all" and self.peek == "all":
            raise OddsError(
                f"With natural_takes '{self.natural_takes}' some natural must escape the peek: "
                "set peek to 'none' or 'ace'."
            )
        house = self.house_rules()
        clashes = [
            (one, other) for one in house for other in CLASHES.get(one, ()) if other in house
        ]
        if self.switch and self.surrender.startswith("early"):
            clashes.append(("switch", "surrender"))
        if self.exposed and self.surrender == "early-ten":
            clashes.append(("exposed", "surrender"))
        for one, other in clashes:
            first, second = (
                f"{self.shorthand([r])} ({DECLARATIONS[r].flag})" for r in (one, other)
            )
            raise OddsError(f"The rules {first} and {second} are not supported together: drop one.")

    @classmethod
    def parse(cls, text: Source, **changes: Any) -> "Rules":
        """Read a preset, a TOML file or shorthand such as `6D H17 LS`; `changes` win over it."""
        if not isinstance(text, str | PathLike | Document):
            raise OddsError(f"Rules are a preset, shorthand or a file's path, not {quoted(text)}.")
        return changed(open_game(text).settings, changes, cls)

    @classmethod
    def read(cls, text: str | Document, **changes: Any) -> "Rules":
        """Read a preset, shorthand or the contents of a rules file. It never opens a file."""
        return changed(read_game(text).settings, changes, cls)

    def house_rules(self) -> list[str]:
        """The names of the rules that make this game a variant of blackjack."""
        variants = (rule for rule in DECLARATIONS.values() if rule.variant)
        return [rule.name for rule in variants if getattr(self, rule.name) != rule.default]

    def settings(self, *, every: bool = False) -> Settings:
        """The rules as plain values, such that `Rules(**rules.settings()) == rules`.

        House rules that are not in force are left out, unless `every` rule is asked for.
        """
        house = self.house_rules()
        return {
            name: rule.show(getattr(self, name))
            for name, rule in DECLARATIONS.items()
            if every or not rule.variant or name in house
        }

    def shorthand(self, only: Collection[str] | None = None) -> str:
        """These rules, or `only` some, as shorthand that `parse` reads back."""
        return self._written({*ALWAYS_SHOWN, *self._changes_to("standard")}, only)

    def title(self, only: Collection[str] | None = None) -> str:
        """A variant's name and what differs from it, or else the shorthand. `parse` reads both.

        >>> Rules.parse("spanish-21", decks=8).title()
        'Spanish 21, 8 decks'
        """
        house = self.house_rules()
        likely = (name for name, rule in MARKS.items() if rule in house)
        marked = (name for name in likely if MARKS[name] not in self._changes_to(name))
        preset = min(["standard", *marked], key=lambda name: len(self._changes_to(name)))
        if preset == "standard" or (only is not None and DECLARATIONS.keys() - {"decks", *only}):
            return self.shorthand(only)
        changes = self._changes_to(preset)
        if "natural_takes" in changes and self.peek != "none":  # Alone, it would say no peek.
            changes.add("peek")
        return ", ".join(filter(None, [title_of(preset), self._written(changes, only)]))

    def _changes_to(self, preset: str) -> set[str]:
        usual = _preset(preset)
        return {rule for rule in DECLARATIONS if getattr(self, rule) != getattr(usual, rule)}

    def _written(self, rules: Collection[str], only: Collection[str] | None) -> str:
        written = ", ".join(
            show_rule(name, value)
            for name, value in self.settings(every=True).items()
            if name in rules and (only is None or name in only)
        )
        return re.sub(r"\b([SH])17\b", rf"\g<1>{self.dealer_stands_on}", written)

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return rulebook(self).dealer.draws(total, soft)

    def peeks(self, upcard: Card) -> bool:
        return rulebook(self).peeks(upcard)

    def most_hands(self, pair_card: Card) -> int:
        return rulebook(self).most_hands(pair_card)

    @property
    def surrenders_early(self) -> bool:
        return rulebook(self).surrenders_early

    def offers_insurance(self, hand: Hand, upcard: Card, split_card: Card | None = None) -> bool:
        return rulebook(self).offers_insurance(_after(split_card, hand), upcard)

    def may_double(self, hand: Hand) -> bool:
        return rulebook(self).may_double(hand)

    def plays(
        self, hand: Hand, upcard: Card, split_card: Card | None = None, hands: int = 1
    ) -> tuple[Action, ...]:
        """The legal plays of an unbusted hand, which may be one of `hands` split from a pair."""
        return rulebook(self).plays(_after(split_card, hand), upcard, hands)

    def score(self, hand: Hand, split_card: Card | None = None) -> Score:
        """How the player's hand ranks if it ends here."""
        return rulebook(self).score(_after(split_card, hand))

    def settle(self, player: Score, dealer: Score) -> Net:
        """What a first bet nets, given both scores."""
        return rulebook(self).net(Bet(), player, dealer)

    def settle_surrender(self, dealer: Score) -> Net:
        """What giving up the first two cards nets."""
        return self.settle(rulebook(self).given_up(Hand.of((TEN, 6)), TEN), dealer)

    def __str__(self) -> str:
        return self.shorthand()

    def __repr__(self) -> str:
        usual = Rules().settings(every=True)
        given = (
            f"{name}={value!r}" for name, value in self.settings().items() if value != usual[name]
        )
        return f"Rules({', '.join(given)})"


@cache
def _preset(name: str) -> Rules:
    return Rules(**PRESETS[name])


def _after(split_card: Card | None, hand: Hand) -> Hand:
    return hand.on(hand.bet._replace(split_card=split_card)) if split_card else hand


def changed(settings: Settings, changes: Settings, kind: type[Rules] = Rules) -> Rules:
    """The rules that some settings give, with changes that win over them."""
    if unknown := sorted(changes.keys() - DECLARATIONS.keys()):
        raise OddsError(f"Unknown rule {quoted(unknown[0])}.{suggestion(unknown[0], DECLARATIONS)}")
    if changes.get("naturals", "both") != "both":
        settings = {name: value for name, value in settings.items() if name != "peek"}
    return kind(**settings | changes)


GivenRules = Rules | Source


def as_rules(given: GivenRules) -> Rules:
    return given if isinstance(given, Rules) else Rules.parse(given)

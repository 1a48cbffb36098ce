"""The game that a command's options name, and the heading of its report."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any

from odds.cards import DECK_SIZE, Card, names
from odds.cli import options
from odds.cli.options import COUNT, RULES, Command, Option, flag_of, with_options
from odds.cli.output import note, progress_bar
from odds.errors import OddsError
from odds.game.count import System, nearest_whole, true_count
from odds.game.rules import SWITCHES, Rules
from odds.game.settings import is_file
from odds.game.shoe import Shoe
from odds.game.shorthand import remark_on
from odds.notation.hands import read_cards
from odds.notation.numbers import read_number
from odds.report.cells import decimal
from odds.report.model import Block, Report, Table

if TYPE_CHECKING:
    from odds.api import Game


NO_BLACKJACK = "given no dealer blackjack"


def _switch(rule: str, uses: tuple[bool, ...]) -> bool:
    if len(set(uses)) > 1:
        other = "--s17" if rule == "h17" else flag_of(f"no_{rule}")
        raise OddsError(f"{flag_of(rule)} and {other} contradict each other: keep one.")
    return uses[0]


def changed_rules(given: dict[str, Any]) -> dict[str, Any]:
    """Take the rule options that were given out of a command's arguments."""
    changes: dict[str, Any] = {}
    for rule in RULES:
        if (value := given.pop(rule, None)) not in (None, ()):
            changes[rule] = _switch(rule, value) if rule in SWITCHES else value
    return changes


def read_rules(named: str | None, changes: Mapping[str, Any]) -> Rules:
    rules = Rules.parse(named or "standard", **changes)
    if named and not is_file(named) and (remark := remark_on(named)):
        note(remark)
    return rules


@dataclass(frozen=True)
class Setup:
    """The game options as they were given."""

    named: str | None
    changes: Mapping[str, Any]
    shown_rules: Collection[str]
    shoe: str | None = None
    seen: Sequence[str] = ()
    running_count: int | None = None
    true_count: str | None = None
    cards_left: int | None = None
    decks_left: str | None = None
    system: str | None = None
    use_float: bool = False

    @cached_property
    def rules(self) -> Rules:
        return read_rules(self.named, self.changes)

    @property
    def is_default(self) -> bool:
        return self == Setup(None, {}, self.shown_rules)

    @cached_property
    def full_shoe(self) -> Shoe:
        if self.shoe is not None and "decks" in self.changes:
            raise OddsError("--shoe and --decks both say what is in the shoe: keep one.")
        return Shoe.of(self.rules.decks) if self.shoe is None else Shoe.parse(self.shoe)

    @cached_property
    def seen_cards(self) -> tuple[Card, ...]:
        return read_cards(",".join(self.seen))

    @cached_property
    def counting(self) -> System:
        return System.parse(self.system or "Hi-Lo").begun_on(self.full_shoe)

    @cached_property
    def depth(self) -> int | None:
        """The cards left."""
        if self.decks_left is None:
            return self.cards_left
        if self.cards_left is not None:
            raise OddsError("--cards-left and --decks-left say the same thing: keep one.")
        return nearest_whole(DECK_SIZE * read_number(self.decks_left, "--decks-left"))

    @cached_property
    def count(self) -> tuple[int, int] | None:
        """The running count and the cards left, if that is all that is known."""
        if self.running_count is not None and self.true_count is not None:
            raise OddsError("--running-count and --true-count say the same thing: keep one.")
        if self.running_count is None and self.true_count is None:
            return None
        if self.depth is None:
            raise OddsError("A count needs a depth: add --cards-left or --decks-left.")
        if self.running_count is not None:
            return self.running_count, self.depth
        return nearest_whole(
            read_number(self.true_count, "--true-count") * self.depth / DECK_SIZE
        ), self.depth

    def refuse_idle_count_options(self) -> None:
        if not self.count and self.depth is not None:
            raise OddsError("A depth needs a count: add --running-count or --true-count.")
        if self.system and not (self.count or self.seen):
            raise OddsError(
                "--system has nothing to count: add --seen, --running-count or --true-count."
            )

    @cached_property
    def game(self) -> "Game":
        from odds.api import Game

        running_count, cards_left = self.count or (None, None)
        return Game(
            self.rules,
            None if self.shoe is None else self.full_shoe,
            seen=self.seen_cards,
            running_count=running_count,
            cards_left=cards_left,
            system=self.system or "Hi-Lo",
            exact=not self.use_float,
            progress=progress_bar(),
        )

    def count_after(self, shown: Sequence[Card] = ()) -> tuple[int, int] | None:
        """The running count and the cards left once the seen cards, and these, are gone."""
        if self.count or not self.seen_cards:
            return self.count
        left = self.full_shoe.without(self.seen_cards)
        return self.counting.first_count(left) + self.counting.count(shown), left.size - len(shown)

    def describe_count(self, count: tuple[int, int]) -> str:
        true = decimal(true_count(*count), 2, signed=True)
        running = f"{self.counting.name} running count {count[0]:+}"
        return f"{running}, {count[1]} cards left, true count {true}"

    def context(self, *conditions: str) -> str:
        shown = [rule for rule in self.shown_rules if rule != "decks" or self.shoe is None]
        seen = self.seen_cards
        parts = [
            self.rules.shorthand(shown),
            f"shoe {','.join(map(str, self.full_shoe.counts))}" if self.shoe is not None else "",
            f"seen {names(seen) if len(seen) <= 20 else f'{len(seen)} cards'}" if seen else "",
            self.describe_count(self.count) if self.count else "",
        ]
        return "; ".join(filter(None, [*parts, *conditions]))

    def report(
        self,
        title: str,
        blocks: Sequence[Block],
        data: Mapping[str, Any],
        sheet: Table,
        given: Sequence[str] = (),
        inexact: str = "",
        shown: Sequence[Card] = (),
    ) -> Report:
        """A report on this game. `shown` are the cards on the table, for the count."""
        about: dict[str, Any] = {"rules": self.rules.settings()}
        if self.shoe is not None or self.seen_cards:
            about["shoe"] = self.full_shoe.without(self.seen_cards).counts
        if count := self.count_after(shown):
            about["count"] = {
                "system": self.counting.name,
                "running_count": count[0],
                "cards_left": count[1],
                "true_count": true_count(*count),
            }
        return Report(
            title,
            self.context(*given),
            blocks,
            {**about, **data},
            sheet,
            inexact or self.why_inexact,
        )

    @property
    def why_inexact(self) -> str:
        if self.use_float:
            return "computed in floats"
        return "the hands of a split could together run this shoe out of cards"


def game_options(*extras: Option, rules: Collection[str] = tuple(RULES)) -> Option:
    """Adds the options for `rules` and the `extras`, and passes the command a `setup`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> Any:
            changes = changed_rules(given)
            own = {
                field.name: given.pop(field.name) for field in fields(Setup) if field.name in given
            }
            setup = Setup(changes=changes, shown_rules=rules, **own)
            if COUNT[0] in extras:
                setup.refuse_idle_count_options()
            return command(setup=setup, **given)

        return with_options(options.rules, *(RULES[rule] for rule in rules), *extras)(run)

    return decorate

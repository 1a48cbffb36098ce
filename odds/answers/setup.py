"""The game that a question is about, and the heading of its report."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from odds.answers.options import option, switch
from odds.game.cards import Card, names, spoken
from odds.game.count import Count, System, nearest_whole, read_count, show_count, suit_of
from odds.game.declarations import DECLARATIONS
from odds.game.hand import Hand, Upcard
from odds.game.notation.hands import read_cards
from odds.game.notation.numbers import read_number
from odds.game.rulebook import rulebook
from odds.game.rules import Rules, changed
from odds.game.settings import is_file, read_game
from odds.game.shoe import Shoe
from odds.game.shorthand import NO_CUT_CARD, Reading
from odds.game.strategy import NAMED, Strategy, built_in_name
from odds.reading.strategies import read_strategy
from odds.report.cells import decimal
from odds.report.model import Block, Report, Table
from odds.support.documents import Document
from odds.support.errors import OddsError, quoted
from odds.support.progress import Progress

if TYPE_CHECKING:
    from odds.api import Game


ALL_RULES = tuple(DECLARATIONS)
# The fields of `Setup`, in the groups in which questions take them.
RULES, SHOE, SYSTEM, FLOAT = ("named",), ("shoe", "seen"), ("system",), ("use_float",)
DEPTH = ("cards_left", "decks_left")
COUNT = ("running_count", "true_count", *DEPTH, *SYSTEM)
IGNORED_PENETRATION = (
    "The penetration of {} is ignored: this answer is for a round dealt from the shoe as stated. "
    "`odds simulate` and `odds count ramp` use it."
)
NO_SUPER_BONUS = (
    "Spanish 21's Super Bonus, a fixed sum for suited 7,7,7 against a 7, is left out: its worth "
    "depends on the size of the bet."
)
REFUND_ESTIMATED = (
    "what BB+1 spares three or more hands is estimated, as is a split that could empty the shoe"
)
NO_BLACKJACK = "given no dealer blackjack"


def spoken_up(upcard: Upcard) -> str:
    """What the dealer shows, as it reads in a sentence."""
    return str(upcard) if isinstance(upcard, Hand) else spoken(upcard)


def by_total(upcards: Iterable[Upcard]) -> list[Upcard]:
    """Exposed hands from hard 4 to soft 21. Single cards stay in their order."""
    return sorted(upcards, key=lambda up: (up.soft, up.total) if isinstance(up, Hand) else (0, 0))


def lacks_super_bonus(rules: Rules) -> bool:
    return rules.settings().get("bonuses") == "spanish"


def require_strategy(given: str | Document) -> str | Document:
    """Refuses any text that the library would go on to try as a path."""
    if isinstance(given, str) and not built_in_name(given):
        raise OddsError(
            f"There is no strategy or chart file {quoted(given)}: "
            f"give basic, {', '.join(NAMED)} or a chart."
        )
    return given


def ignore(note: str) -> None:
    """What becomes of a note that nobody listens for."""


@dataclass(frozen=True)
class Setup:
    """The game as it was given. No text in it is ever taken for a path."""

    named: str | Document | None = option(  # noqa: RUF009 (it makes a field)
        'A preset, a TOML file or shorthand: "6D H17 LS", spanish-21. '
        "`odds rules --help` adds the flags of house rules.",
        "GAME",
        key="rules",
        is_file=is_file,
    )
    changes: Mapping[str, Any] = field(default_factory=dict)
    shown_rules: Collection[str] = ALL_RULES
    shoe: str | None = option("Ten counts, for A, 2 ... 9, T, before the deal.", "COUNTS")
    seen: Sequence[str] = option("Cards gone from the shoe: 5,5,K.", "CARDS", ())
    running_count: str | None = option(
        "Only this count is known; it includes the cards shown.", "N"
    )
    true_count: str | None = option("The same as a true count.", "T")
    cards_left: int | None = option("Cards left when the count was taken.")
    decks_left: str | None = option("The same in decks, such as 2.5.", "D")
    system: str | None = option(
        "Hi-Lo, KO, REKO, Red 7, Hi-Opt I or II, Zen, Omega II, Wong Halves, Uston APC, "
        "Mentor, Ace-Five, or ten tags. [Hi-Lo]",
        "NAME",
    )
    use_float: bool = switch("Work in floats: quicker, not exact.", key="float")
    progress: Progress | None = field(default=None, compare=False)
    note: Callable[[str], None] = field(default=ignore, compare=False)
    """Hears remarks that belong beside the report, not in it."""

    @cached_property
    def _reading(self) -> Reading:
        return read_game(self.named or "standard")

    @cached_property
    def rules(self) -> Rules:
        rules = changed(self._reading.settings, dict(self.changes))
        if "bonuses" in self.shown_rules and lacks_super_bonus(rules):
            self.note(NO_SUPER_BONUS)
        return rules

    @property
    def penetration(self) -> str | None:
        """The share of the shoe that the shorthand says is dealt, written as an option gives it."""
        share = self._reading.penetration
        if share is None:
            return None
        return f"{100 * share}%" if (100 * share).denominator == 1 else str(share)

    def check_shuffling(self, has_cut_card: bool) -> None:
        """What the shorthand says of the shuffle must suit the question, or be said not to."""
        if has_cut_card and self._reading.continuous:
            raise OddsError(NO_CUT_CARD)
        if self.penetration and not has_cut_card:
            self.note(IGNORED_PENETRATION.format(self.penetration))

    def strategy(self, given: str | Document) -> Strategy:
        """A strategy by its name, or the chart in a document."""
        return read_strategy(require_strategy(given), self.game.chart)

    @property
    def is_default(self) -> bool:
        return self == Setup(None, {}, self.shown_rules)

    @cached_property
    def full_shoe(self) -> Shoe:
        if self.shoe is not None and "decks" in self.changes:
            raise OddsError("--shoe and --decks both say what is in the shoe: keep one.")
        return rulebook(self.rules).full_shoe(self.shoe)

    @cached_property
    def seen_cards(self) -> tuple[Card, ...]:
        return read_cards(",".join(self.seen))

    @cached_property
    def counting(self) -> System:
        return System.parse(self.system or "Hi-Lo").begun_on(self.full_shoe, suit_of(self.rules))

    @cached_property
    def depth(self) -> int | None:
        """The cards left."""
        if self.decks_left is None:
            return self.cards_left
        if self.cards_left is not None:
            raise OddsError("--cards-left and --decks-left say the same thing: keep one.")
        return nearest_whole(self.counting.deck_size * read_number(self.decks_left, "--decks-left"))

    @cached_property
    def count(self) -> tuple[Count, int] | None:
        """The running count and the cards left, if that is all that is known."""
        if self.running_count is not None and self.true_count is not None:
            raise OddsError("--running-count and --true-count say the same thing: keep one.")
        if self.running_count is None and self.true_count is None:
            return None
        if self.depth is None:
            raise OddsError("A count needs a depth: add --cards-left or --decks-left.")
        if self.running_count is not None:
            return read_count(self.running_count), self.depth
        true_count = read_number(self.true_count, "--true-count")
        return self.counting.running_count(true_count, self.depth), self.depth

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
            progress=self.progress,
        )

    def count_after(self, shown: Sequence[Card] = ()) -> tuple[Count, int] | None:
        """The running count and the cards left once the seen cards, and these, are gone."""
        if self.count or not self.seen_cards:
            return self.count
        left = self.full_shoe.without(self.seen_cards)
        return self.counting.first_count(left) + self.counting.count(shown), left.size - len(shown)

    def describe_count(self, count: tuple[Count, int]) -> str:
        true = decimal(self.counting.true_count(*count), 2, signed=True)
        running = f"{self.counting} running count {show_count(count[0])}"
        return f"{running}, {count[1]} cards left, true count {true}"

    def context(self, *conditions: str) -> str:
        shown = [rule for rule in self.shown_rules if rule != "decks" or self.shoe is None]
        seen = self.seen_cards
        parts = [
            self.rules.title(shown),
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
                "true_count": self.counting.true_count(*count),
            }
        return Report(
            title,
            self.context(*given),
            blocks,
            {**about, **data},
            sheet,
            inexact or self.why_inexact,
        )

    def about(
        self,
        view: Report,
        *given: str,
        strategy: str | Document | None = None,
        inexact: str = "",
        shown: Sequence[Card] = (),
    ) -> Report:
        """A result's view as a report on this game, and on a strategy if one is given."""
        data = {"strategy": str(strategy), **view.data} if strategy else view.data
        conditions = [view.context, f"strategy {strategy}" if strategy else "", *given]
        report = self.report(view.title, view.blocks, data, view.sheet, conditions, inexact, shown)
        return report._replace(headline=view.headline)

    @property
    def why_inexact(self) -> str:
        if self.use_float:
            return "computed in floats"
        if rulebook(self.rules).refunds and self.rules.max_hands > 2:
            return REFUND_ESTIMATED
        return "the hands of a split could together run this shoe out of cards"

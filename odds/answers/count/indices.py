"""The counts at which plays change: whole numbers for the dealt shoe, or exact ones at a depth."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from odds.answers import options
from odds.answers.count.table import INEXACT, counting
from odds.answers.options import argument, option
from odds.answers.question import Picture, Question, question
from odds.answers.setup import DEPTH, RULES, SHOE, SYSTEM, require_strategy
from odds.answers.views import shows
from odds.counting.spread import USUAL_PENETRATION, cut_card
from odds.game.count import show_count
from odds.game.hand import upcard_name
from odds.game.notation.numbers import show_amount
from odds.game.strategy.indices import IndexPlay, IndexPlays, hand_name, read_decision
from odds.game.strategy.sets import require_indices
from odds.report.cells import decimal
from odds.report.model import Amount, Block, Cell, Figure, Plain, Report, Table, percent
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.counting.indices import Index, Indices

IN_TURN = (
    "A hand asks in turn whether to surrender, split, double and stand. An index answers yes at "
    "its count and no elsewhere; the chart answers the rest. Count every card seen, yours too."
)
WORTH = (
    "Worth is the gain on the chart per round, in least bets, with a spread of 1 to 8. "
    "--output FILE.csv saves these for --indices, and --decks-left gives exact ones at one depth."
)
CUT_SHORT = "Left out at the counts where a split could run the shoe out of cards: "
AT_A_DEPTH = (
    "The running count (RC) includes your cards and the upcard; the true count is its lead over "
    "the expected count, for each deck left. Worth is the gain per round at this depth, at a flat "
    "bet."
)
NO_SURRENDER = " (if no surrender)"


def count_words(count_name: str) -> str:
    floored = ", floored" if count_name == "true count" else ""
    return f"Indices are {count_name}s{floored}."


def _record(play: IndexPlay) -> dict[str, str | int]:
    return {
        "hand": "insurance" if play.row is None else hand_name(play.row),
        "upcard": upcard_name(play.upcard),
        "play": str(play.play),
        "index": play.when if play.below else play.index,
    }


def index_data(plays: IndexPlays) -> list[dict[str, Any]]:
    """As an index file holds them."""
    return [_record(play) | {"worth": play.worth} for play in plays]


@shows("IndexPlays")
def plays_view(plays: IndexPlays) -> Report:
    rows: list[list[Cell]] = [
        [play.decision, f"{play.play} {play.when}", percent(play.worth, 5) if play.worth else None]
        for play in plays
    ]
    table, derived = Table(["Decision", "Play", "Worth"], rows), any(play.worth for play in plays)
    blocks: list[Block] = (
        [table, IN_TURN, WORTH] if derived else [table.without_last_column(), IN_TURN]
    )
    sheet = Table(
        ["hand", "upcard", "play", "index"], [[*_record(each).values()] for each in plays]
    )
    title = "Indices, the most valuable first" if derived else "Indices"
    none = ["No index gains on the chart at any count that comes up."]
    return Report(title, "", blocks if rows else none, {"index_plays": index_data(plays)}, sheet)


def _row(index: "Index") -> list[Cell]:
    return [
        index.decision + NO_SURRENDER * index.without_surrender,
        f"{index.play} at {decimal(index.true_count, 2, signed=True)} or more",
        index.below,
        Amount(show_count(index.running_count)),
        percent(index.worth, 5),
    ]


def _by_decision(found: list["Index"]) -> dict[str, list[dict[str, Any]]]:
    listed = defaultdict(list)
    for index in sorted(found, key=lambda index: index.running_count):
        count = index.running_count
        listed[index.decision].append(
            {
                "true_count": Plain(float(round(index.true_count, 2))),
                "running_count": count if isinstance(count, int) else Plain(float(count)),
                "below": index.below,
                "from": index.play,
                "worth": index.worth,
                "without_surrender": index.without_surrender,
            }
        )
    return {index.decision: listed[index.decision] for index in found}


@shows("Indices")
def depth_view(scan: "Indices") -> Report:
    rows = list(map(_row, scan.indices))
    table = Table(["Decision", "Play", "Below that", "RC", "Worth"], rows)
    none = f"No play changes between true counts of -{scan.reach} and +{scan.reach}."
    sheet = Table(
        ["decision", "true_count", "running_count", "below", "from", "worth"],
        [
            [
                each.decision,
                Figure(each.true_count),
                Amount(show_amount(each.running_count)),
                each.below,
                each.play,
                Figure(each.worth),
            ]
            for each in scan.indices
        ],
    )
    blocks: list[Block] = [table, AT_A_DEPTH] if rows else [none]
    if scan.cut_short:
        blocks.append(CUT_SHORT + "; ".join(scan.cut_short) + ".")
    data = {"indices": _by_decision(scan.indices), "cut_short": list(scan.cut_short)}
    return Report("Indices, the most valuable first", "", blocks, data, sheet)


def _side_by_side(plays: IndexPlays, whole: Table, exact: Table) -> Table:
    """Each whole-number index, and beside it the exact index of the same play, if there is one."""
    blank: list[Cell] = [None] * (len(exact.columns) - 1)

    def beside(play: IndexPlay) -> Sequence[Cell]:
        for row in exact.rows:
            decision, _, _, below, above, _ = row
            if decision == play.decision and play.play in (below, above):
                return row
        return [play.decision, *blank]

    rows = [[*row, *beside(play)] for play, row in zip(plays, whole.rows, strict=True)]
    return Table([*whole.columns, *exact.columns], rows)


@question
class IndicesQuestion(Question, name="count indices", takes=RULES + SHOE + DEPTH + SYSTEM):
    """The counts at which plays change.

    They are whole numbers for the whole dealt shoe, or exact at a depth if you give one. Name one
    decision, or insurance, to list only its indices; --plot draws that decision's EVs, or else
    those of the most valuable one, at the depth or at half the shoe.

    Examples:
      odds count indices --indices i18+fab4 --rules "6D H17 LS" --output mine.csv
      odds count indices --decks-left 3
      odds count indices 16 vs 10 --decks 2 --plot sixteen.png
    """

    decision: str | None = argument("[HAND vs UPCARD]", None)
    indices: str | Document | None = options.indices()
    penetration: str | None = option(f"How much is dealt. [{USUAL_PENETRATION}]", "SHARE")
    strategy: str | Document | None = options.strategy(None, "The chart to amend. [basic]")
    deck_estimate: str = options.deck_estimate()
    half_shoe: bool = False
    """Whether, given nothing but the game, the data adds the exact indices at half the shoe."""
    evs: bool = False
    """Whether the data has each play's EV by count, for the decision or the most valuable one."""

    def answer(self) -> Report:
        if (depth := self.setup.depth) is None:
            return self._whole_shoe()
        shorthand = self.penetration in (None, self.setup.penetration)
        if self.indices or self.strategy or self.deck_estimate != "exact" or not shorthand:
            raise OddsError(
                "At one depth the indices are exact and for the best play: leave the depth out, "
                "or else --indices, --strategy, --penetration and --deck-estimate."
            )
        given = f"{self.setup.counting}, {depth} cards left"
        return self.setup.about(self._at(depth), given, inexact="computed in floats")

    def _at(self, depth: int) -> Report:
        scan = self.setup.game.indices(depth, self.decision)
        view = depth_view(scan)
        data = {"system": self.setup.counting.name, "cards_left": depth, **view.data}
        if self.evs or self.writing.plot:
            drawn = scan.indices[0].decision if scan.indices else next(iter(scan.evs))
            data["evs"] = {drawn: scan.evs[drawn]}
        return view._replace(data=data)

    def _at_half_the_shoe(self) -> Report | None:
        """Release 1.0 gave these where no depth was named, so programs still get them."""
        half = self.setup.game.shoe.size // 2
        if self.evs or self.writing.plot:
            return self._at(half)
        plain = not (self.indices or self.penetration or self.strategy)
        wanted = self.half_shoe or self.writing.format in ("json", "csv")
        try:
            return self._at(half) if wanted and plain and self.deck_estimate == "exact" else None
        except OddsError as error:
            self.setup.note(f"The exact indices at half the shoe are left out. {error}")
            return None

    def _whole_shoe(self) -> Report:
        setup, penetration = self.setup, self.penetration or USUAL_PENETRATION
        wanted = self.decision and read_decision(self.decision)
        chart, system = self.strategy or "basic", setup.counting.estimating(self.deck_estimate)
        plays = setup.game.index_plays(
            require_indices(self.indices or "all"),
            penetration,
            require_strategy(chart),
            self.deck_estimate,
        )
        plays = IndexPlays(tuple(play for play in plays if wanted in (None, play.decision)))
        view = plays_view(plays)
        data = {"system": system.name, "count_name": system.count_name, **view.data}
        if exact := self._at_half_the_shoe():
            data |= exact.data
            view = view._replace(sheet=_side_by_side(plays, view.sheet, exact.sheet))
        view = view._replace(blocks=[*view.blocks, count_words(system.count_name)], data=data)
        given = counting(system, cut_card(penetration, setup.game.shoe))
        return setup.about(view, given, strategy=chart, inexact=INEXACT)

    def draw(self, report: Report, picture: Picture) -> None:
        [(drawn, evs)] = report.data["evs"].items()
        title = f"{drawn}: each play's EV by count, with {report.data['cards_left']} cards left"
        picture("True count", "EV (computed in floats)", title).lines(evs)

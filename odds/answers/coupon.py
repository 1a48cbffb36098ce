"""What a match play or a free bet is worth, and how to play it."""

from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING

from odds.answers.advise import advice_view
from odds.answers.options import argument, option, switch
from odds.answers.question import Question, question
from odds.answers.views import shows
from odds.game.cards import Card
from odds.game.hand import shown
from odds.game.notation.hands import read_card, read_cards, read_upcard, split_question
from odds.report.model import Block, Cell, Figure, Report, Style, Table
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.analysis.coupon import Coupon, CouponPlay

NAMES = {"match": "match play", "free": "free bet"}
STAKES = {
    "match": "The coupon rides beside a cash bet of its face value: together they win 2 or lose 1.",
    "free": "The coupon rides alone: it wins 1, and a loss costs only the coupon.",
}
TERMS = (
    "A double or a split adds one cash bet, and there is no surrender or rescue. After a split "
    "the coupon stays on the first hand: play the others as usual."
)


def _changes(changes: tuple["CouponPlay", ...]) -> Table:
    """One row for each hand's upcards that change alike."""
    from odds.report.charts import tinted

    alike: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for each in changes:
        alike[each.hand, each.play, each.usual].append(each.upcard)
    rows: list[list[Cell]] = [
        [hand, ", ".join(upcards), tinted(play), tinted(usual)]
        for (hand, play, usual), upcards in alike.items()
    ]
    return Table(["Hand", "Against", "Play", "Usually"], rows, "The plays that change")


@shows("Coupon")
def coupon_view(found: "Coupon") -> Report:
    from odds.report.charts import key_to

    blocks: list[Block] = [f"The worth is in face values. {STAKES[found.kind]} {TERMS}"]
    cells = {cell for each in found.changes for cell in (each.play, each.usual)}
    blocks += [_changes(found.changes), key_to(cells)] if cells else []
    rows: list[list[Cell]] = [[*vars(each).values(), Figure(found.value)] for each in found.changes]
    sheet = Table(["hand", "upcard", "usual", "play", "value"], rows)
    if not rows:
        blocks.append("No play changes.")
        sheet = sheet._replace(rows=[[None, None, None, None, Figure(found.value)]])
    data = {**vars(found), "chart": found.chart.tables}
    title = f"A {NAMES[found.kind]} is worth"
    return Report(title, "", blocks, data, sheet, headline=Figure(found.value))


@question
class CouponQuestion(Question, name="coupon"):
    """What a match play or a free bet is worth, and its plays.

    With a hand, it gives what `advise` gives. As HTML, it is a card to print.

    Examples:
      odds coupon match --rules "6D H17"
      odds coupon match 9,9 vs A
      odds coupon free --lost-on-push --output card.html
    """

    kind: str = argument("match|free", one_word=True, choices=tuple(NAMES))
    hand: str | None = argument("[HAND vs UPCARD]", None)
    full_natural: bool = switch("A natural pays the coupon at the table's rate, not 1:1.")
    lost_on_push: bool = switch("A push takes the coupon; usually it is played again.")
    after_split: str | None = option("The hand is the first from splitting these.", "CARD")

    @property
    def _terms(self) -> dict[str, bool]:
        return {"full_natural": self.full_natural, "lost_on_push": self.lost_on_push}

    @cached_property
    def _coupon(self) -> "Coupon":
        return self.setup.game.coupon(self.kind, **self._terms)

    @property
    def _hand(self) -> str:
        """Without the rest of the coupon's name, as in `odds coupon match play`."""
        return (self.hand or "").removeprefix(NAMES[self.kind].split()[1]).strip()

    def answer(self) -> Report:
        setup, terms = self.setup, self._terms
        conditions = [
            "a natural pays the coupon in full" if self.full_natural else "the coupon pays 1:1",
            "a push takes it" if self.lost_on_push else "it is played again after a push",
        ]
        if not self._hand:
            if self.after_split is not None:
                raise OddsError("--after-split is about one hand: give it, as in 8,3 vs 6.")
            view = coupon_view(self._coupon)
            view = view._replace(data={**view.data, **terms})
            return setup.about(view, *conditions, "counted before the deal" if setup.count else "")
        hand, upcard = split_question(self._hand)
        advice = setup.game.advise_coupon(
            self.kind, hand, upcard, after_split=self.after_split, **terms
        )
        on_table: list[Card] = [*read_cards(advice.cards), *shown(read_upcard(upcard))]
        if self.after_split is not None:
            on_table.append(read_card(self.after_split))
            conditions.append("after a split")
        coupon = f"with a {NAMES[self.kind]}, in face values"
        return setup.about(advice_view(advice), coupon, *conditions, shown=on_table)

    def written(self, report: Report, form: str, style: Style) -> str:
        from odds.report import charts
        from odds.report.formats import titled

        if form != "html" or self._hand:
            return super().written(report, form, style)
        return charts.card(titled(report, style), self._coupon.chart, {}, style)

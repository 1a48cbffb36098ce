"""The house edge, and the mistakes in a chart."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from odds.answers import options
from odds.answers.question import Question, question
from odds.answers.setup import by_total, lacks_super_bonus
from odds.answers.views import shows
from odds.game.cards import Number
from odds.game.hand import Hand, upcard_name
from odds.game.notation.hands import read_upcard
from odds.game.notation.numbers import show_payout
from odds.game.strategy import Strategy
from odds.report.model import Amount, Block, Cell, Figure, Report, Table, percent
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.analysis.edge import RoundValue
    from odds.analysis.review import Mistake

FAVOURS = "The shoe favours you: raise the bet."
DOES_NOT_FAVOUR = "The shoe does not favour you: keep the bet low."
RETURNS = (
    "A hand counts under the one bonus that pays it. A return is all that those hands win, in "
    "first bets, so it includes what they would have won with no bonus."
)
NO_CUT_CARD = (
    "There is no cut card: each round is dealt from the shoe as stated. Published edges often "
    "assume one, which makes them higher; `odds edge --penetration 75%` estimates that."
)

MODELLED = "what a cut card does is estimated by the counting model"


def _mistakes(found: list["Mistake"]) -> Block:
    if not found:
        return "The chart has no mistakes: no cell of basic strategy would improve it."
    rows: list[list[Cell]] = [
        [m.row, m.upcard, m.plays, m.should_play, percent(m.cost, 5)] for m in found
    ]
    columns = ["Hand", "Upcard", "Chart", "Basic", "Adds to the edge"]
    return Table(columns, rows, "Mistakes, costliest first (each as if corrected alone)")


def _wager(round_: "RoundValue") -> Iterator[Block]:
    if round_.wager is not None and round_.edge_on_wager is not None:
        yield (
            *("With doubles and splits, the average wager is ", Figure(round_.wager)),
            *(" first bets, and the house edge on that is ", percent(round_.edge_on_wager, 4), "."),
        )


def _bonuses(round_: "RoundValue") -> Iterator[Block]:
    rows: list[list[Cell]] = [
        [
            bonus.hand,
            Amount(show_payout(Fraction(bonus.pays))),
            percent(bonus.frequency, 5),
            Figure(1 / bonus.frequency, 0) if bonus.frequency else None,
            percent(bonus.returns, 5),
        ]
        for bonus in round_.bonuses
    ]
    if rows:
        often = sum(bonus.frequency for bonus in round_.bonuses)
        paid = sum(bonus.returns for bonus in round_.bonuses)
        rows.append(["in all", None, percent(often, 5), None, percent(paid, 5)])
        yield Table(["Hand", "Pays", "Frequency", "One in", "Return"], rows, "Bonuses, per round")
        yield RETURNS


def _with_cut_card(penetration: str, ev: Number, effect: float) -> Block:
    return (
        *(f"With a cut card at {penetration}, the house edge is ", percent(-ev - effect, 3)),
        *(": the cut card adds ", percent(-effect, 3), ". The other figures have none."),
    )


@shows("RoundValue")
def round_view(round_: "RoundValue") -> Report:
    upcards = by_total(map(read_upcard, round_.by_upcard))
    by_upcard: list[list[Cell]] = [
        [up, percent(round_.upcard_chances[up]), percent(round_.by_upcard[up], 4, signed=True)]
        for up in map(upcard_name, upcards)
    ]
    shown_as = "Dealer's cards" if isinstance(upcards[0], Hand) else "Upcard"
    blocks: list[Block] = [
        (
            *("The player's EV is ", percent(round_.ev, 4, signed=True), " of the first bet, "),
            *("so the return to player is ", percent(1 + round_.ev, 4), "."),
        ),
        Table([shown_as, "Chance", "Player's EV"], by_upcard),
        *_wager(round_),
        *_bonuses(round_),
    ]
    in_all: list[Cell] = ["all", Figure(sum(round_.upcard_chances.values())), Figure(round_.ev)]
    sheet = Table(["upcard", "probability", "ev"], [*by_upcard, in_all])
    data = {"house_edge": -round_.ev, "return_to_player": 1 + round_.ev, **vars(round_)}
    return Report("House edge", "", blocks, data, sheet, headline=percent(-round_.ev, 4))


@question
class EdgeQuestion(Question, name="edge"):
    """The house edge, a par sheet, and your own chart's mistakes.

    Examples:
      odds edge --rules "8D H17 DAS LS"
      odds edge --strategy mimic --exact
      odds edge --decks 1 --seen 5,5,4,6
      odds edge --strategy basic --penetration 75%
      odds edge --rules my.toml --output par.html
    """

    strategy: str | Document = options.strategy()
    penetration: str | None = options.option("Also estimate the edge with a cut card.", "SHARE")
    par: bool = options.switch("A par sheet: rules, variance, chart, method. HTML always is one.")

    @property
    def has_cut_card(self) -> bool:
        return self.penetration is not None

    def _cut_card_effect(self, play: Strategy) -> float | None:
        """A penetration that only came with the rules never costs the rest of the answer."""
        setup = self.setup
        if self.penetration is None:
            return None
        try:
            return setup.game.cut_card_effect(self.penetration, play)
        except OddsError as error:
            if self.penetration != setup.penetration:
                raise
            setup.note(f"The penetration of {self.penetration} is ignored. {error}")
            return None

    def answer(self) -> Report:
        setup, play = self.setup, self.setup.strategy(self.strategy)
        round_ = setup.game.round(play)
        view = round_view(round_)
        blocks = list(view.blocks)
        data: dict[str, Any] = dict(view.data)
        if count := setup.count_after():
            data["raise_bet"] = round_.ev > 0
            counted = "" if setup.count else f"{setup.describe_count(count)}. "
            blocks.insert(1, counted + (FAVOURS if round_.ev > 0 else DOES_NOT_FAVOUR))
        if isinstance(self.strategy, Document):
            data["mistakes"] = setup.game.mistakes(play)
            blocks.append(_mistakes(data["mistakes"]))
        inexact = ""
        if (effect := self._cut_card_effect(play)) is None:
            blocks.append(NO_CUT_CARD)
        else:
            data["ev_with_cut_card"] = round_.ev + effect
            blocks.insert(1, _with_cut_card(str(self.penetration), round_.ev, effect))
            rough = isinstance(round_.ev, float)
            inexact = f"{setup.why_inexact}, and {MODELLED}" if rough else MODELLED
        report = setup.about(
            view._replace(blocks=blocks, data=data),
            "counted before the deal" if setup.count else "",
            "per one hand's bet" if setup.rules.switch else "",
            "no Super Bonus" if lacks_super_bonus(setup.rules) else "",
            strategy=self.strategy,
            inexact=inexact,
        )
        if not (self.par or self.writing.format == "html"):
            return report
        from odds.answers.par import par_sheet

        said_elsewhere = [view.blocks[0], *_wager(round_), NO_CUT_CARD]
        remarks = [block for block in blocks if block not in said_elsewhere]
        return par_sheet(setup, report, round_, play, remarks)

"""How the dealer finishes."""

from collections.abc import Mapping
from contextlib import suppress

from odds.answers import options
from odds.answers.grids import grid_option, in_grid
from odds.answers.options import option
from odds.answers.question import Picture, Question, question
from odds.answers.setup import NO_BLACKJACK, Setup, by_total, spoken_up
from odds.answers.views import shows
from odds.game.cards import ACE, TEN, UPCARDS, Card, Number, name, names
from odds.game.declarations import DEALERS_RULES
from odds.game.hand import Hand, Upcard, shown, upcard_name
from odds.game.notation.hands import read_cards, read_upcard
from odds.game.rulebook import rulebook
from odds.report.model import Bar, Block, Cell, Figure, Report, Table, percent
from odds.support.errors import ImpossibleError, OddsError

Chances = Mapping[str, Number]
DEALER_RULES = ("decks", "peek", "exposed", *DEALERS_RULES)


def _chances(setup: Setup, upcard: Upcard | None, no_blackjack: bool) -> dict[str, Chances]:
    """One upcard, or all that the shoe can deal: single cards, and then any exposed hands."""
    every = dict.fromkeys([*UPCARDS, *by_total(rulebook(setup.rules).upcards)])
    found: dict[str, Chances] = {}
    for shown_as in () if upcard else map(upcard_name, every):
        with suppress(ImpossibleError):
            found[shown_as] = setup.game.dealer(shown_as, no_blackjack=no_blackjack)
    shown_as = upcard_name(upcard or TEN)  # With none found, this raises the reason.
    return found or {shown_as: setup.game.dealer(shown_as, no_blackjack=no_blackjack)}


def _overall(setup: Setup, no_blackjack: bool) -> Chances | None:
    with suppress(ImpossibleError):  # A count may be within reach only with an upcard in it.
        return setup.game.dealer(no_blackjack=no_blackjack)
    return None


def _after_peek(setup: Setup, upcards: Mapping[str, Chances]) -> dict[str, Chances]:
    peeked: dict[str, Chances] = {}
    for card in (TEN, ACE):
        if name(card) in upcards and not setup.rules.exposed and rulebook(setup.rules).peeks(card):
            with suppress(OddsError):  # A certain natural leaves nothing after the peek.
                peeked[name(card)] = setup.game.dealer(card, no_blackjack=True)
    return peeked


def _bars(chances: Chances, title: str, fractions: bool) -> Table:
    longest = max(chances.values())
    rows: list[list[Cell]] = [
        [outcome, percent(p), Bar(float(p / longest)), Figure(p, fraction=True)]
        for outcome, p in chances.items()
        if p or outcome != "blackjack"
    ]
    table = Table(["Total", "Chance", "", "Exactly"], rows, title)
    return table if fractions else table.without_last_column()


def _grid(upcards: Mapping[str, Chances], title: str) -> Table:
    rows: list[list[Cell]] = [
        [card, *map(percent, chances.values())] for card, chances in upcards.items()
    ]
    return Table(["Upcard", *next(iter(upcards.values()))], rows, title)


@shows("DealerChances")
def dealer_view(chances: Chances) -> Report:
    rows: list[list[Cell]] = [[outcome, Figure(p)] for outcome, p in chances.items()]
    sheet = Table(["outcome", "probability"], rows)
    return Report("How the dealer finishes", "", [_bars(chances, "", False)], chances, sheet)


@question
class DealerQuestion(Question, name="dealer", rules=DEALER_RULES):
    """The chance of each final dealer total.

    Examples:
      odds dealer --upcard 9
      odds dealer --decks 1 --h17 --no-blackjack
      odds dealer --holding T,6
    """

    upcard: str | None = option(
        "One upcard in detail. Default: all ten.", "CARD", argument="[UPCARD]", one_word=True
    )
    holding: str | None = option("Go on from these cards of the dealer's.", "CARDS")
    no_blackjack: bool = options.no_blackjack()
    grid: bool = grid_option()
    fractions: bool = True
    """Whether one upcard's table has a column of whole fractions."""

    def answer(self) -> Report:
        upcard = None if self.upcard is None else read_upcard(self.upcard)
        if isinstance(upcard, Hand) and not self.setup.rules.exposed:
            raise OddsError(
                "The dealer shows one card under these rules: give one, --holding or --exposed."
            )
        if upcard and self.holding is not None:
            raise OddsError("--holding lists all of the dealer's cards: leave the upcard out.")
        fractions = self.fractions and not (self.setup.use_float or self.writing.exact)
        if self.holding is None:
            report = _report(self.setup, upcard, self.no_blackjack, fractions)
            rows = _with_overall(report.data["upcards"], report.data.get("overall"))
        else:
            cards = read_cards(self.holding)
            report = _holding(self.setup, cards, self.no_blackjack, fractions)
            rows = {names(cards): report.data["holding"]}
        if not self.grid:
            return report
        grid = in_grid(report._replace(blocks=[_grid(rows, "")]), self.writing)
        return report._replace(sheet=grid.sheet)

    def draw(self, report: Report, picture: Picture) -> None:
        if self.holding is not None:
            picture("Final total", "Chance").bars({"": report.data["holding"]})
            return
        upcards = report.data["upcards"]
        if not self.upcard:
            singles = {up: chances for up, chances in upcards.items() if len(up) == 1}
            picture("Upcard", "Chance").stacks(_with_overall(singles, report.data.get("overall")))
            return
        [(upcard, chances)] = upcards.items()
        peeked = report.data["after_peek"].get(upcard)
        series = {"before the peek": chances, "after the peek": peeked} if peeked else {"": chances}
        picture("Final total", "Chance").bars(series)


def _with_overall(upcards: Mapping[str, Chances], overall: Chances | None) -> Mapping[str, Chances]:
    return {**upcards, "overall": overall} if overall else upcards


def _holding(setup: Setup, cards: tuple[Card, ...], no_blackjack: bool, fractions: bool) -> Report:
    chances = setup.game.dealer(holding=cards, no_blackjack=no_blackjack)
    title, blocks = f"How the dealer finishes from {names(cards)}", [_bars(chances, "", fractions)]
    given, sheet = [NO_BLACKJACK if no_blackjack else ""], dealer_view(chances).sheet
    return setup.report(title, blocks, {"holding": chances}, sheet, given, shown=cards)


def _report(setup: Setup, upcard: Upcard | None, no_blackjack: bool, fractions: bool) -> Report:
    upcards = _chances(setup, upcard, no_blackjack)
    peeked = {} if no_blackjack else _after_peek(setup, upcards)
    overall = None if upcard else _overall(setup, no_blackjack)
    views = {
        "Before the peek" if peeked else "": _with_overall(upcards, overall),
        f"After the peek, {NO_BLACKJACK}": peeked,
    }
    blocks: list[Block] = [
        _bars(view[upcard_name(upcard)], title, fractions) if upcard else _grid(view, title)
        for title, view in views.items()
        if view
    ]
    if overall and setup.count:
        blocks.append("Each upcard is part of the count. Overall, it is the count before the deal.")
    rows: list[list[Cell]] = [
        [card, outcome, Figure(p), Figure(peeked.get(card, chances)[outcome])]
        for card, chances in upcards.items()
        for outcome, p in chances.items()
    ]
    sheet = Table(["upcard", "outcome", "probability", "after_peek"], rows)
    sheet = sheet if peeked else sheet.without_last_column()
    title = (
        f"How the dealer finishes with {spoken_up(upcard)} up"
        if upcard
        else "How the dealer finishes"
    )
    given = NO_BLACKJACK if no_blackjack else "" if peeked else "unconditional"
    data = {"upcards": upcards, "after_peek": peeked} | ({"overall": overall} if overall else {})
    return setup.report(title, blocks, data, sheet, [given], shown=shown(upcard) if upcard else ())

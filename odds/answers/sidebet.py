"""A side bet's table, and the counts at which it favours the player."""

from typing import TYPE_CHECKING, Any

from odds.answers.options import argument, option, switch
from odds.answers.question import Question, question
from odds.answers.setup import COUNT, RULES, SHOE
from odds.answers.views import shows
from odds.game.cards import names
from odds.game.count import MAX_COUNTED_DECKS, show_count
from odds.game.declarations import DEALERS_RULES
from odds.game.notation.numbers import show_amount
from odds.report.cells import decimal
from odds.report.model import Amount, Block, Cell, Figure, Report, Table, ev, percent
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.sidebets.counts import CountValue, SideBetCounts
    from odds.sidebets.value import SideBet

SIDE_BET_RULES = ("decks", *(rule for rule in DEALERS_RULES if rule != "dealer_22"))
"""To a side bet, a dealer's 22 is a bust whatever it does to the main one."""
NOT_SAFE = (
    "That does not make it safe: a count made for this bet, or a deeper deal, may still beat it; "
    "`odds count removal --sidebet` shows which cards matter."
)
PAYS = "Pays to 1, or as 5 for 1, in the order shown or by name: mixed=5."


@shows("SideBet")
def side_bet_view(bet: "SideBet", with_ways: bool = True) -> Report:
    rows: list[list[Cell]] = [
        [
            *(key, Amount(show_amount(h.pays)), h.ways, percent(h.chance, 4)),
            *(ev(h.chance * h.pays, 6), None if h.one_in is None else Figure(h.one_in, 1)),
        ]
        for key, h in bet.hands.items()
    ]
    table = Table(["Hand", "Pays", "Ways", "Chance", "Return", "One in"], rows)
    if not with_ways:
        columns = [column for column in table.columns if column != "Ways"]
        table = Table(columns, [[*row[:2], *row[3:]] for row in rows])
    summary = (
        *("The return to player is ", percent(bet.return_to_player, 4), ". EV ", ev(bet.ev, 6)),
        *(
            ", variance ",
            Figure(bet.variance),
            ". It wins ",
            percent(bet.hit_rate),
            " of the time.",
        ),
    )
    hands = {
        key: {"pays": h.pays, "ways": h.ways, "probability": h.chance}
        | {"return": h.chance * h.pays, "one_in": h.one_in}
        for key, h in bet.hands.items()
    }
    data = {
        "name": bet.name,
        "hands": hands,
        "ev": bet.ev,
        "house_edge": -bet.ev,
        "return_to_player": bet.return_to_player,
        "variance": bet.variance,
        "hit_rate": bet.hit_rate,
    }
    sheet = Table(["hand", "pays", "ways", "probability", "return", "one_in"], rows)
    title = f"{bet.name}: house edge"
    return Report(title, "", [table, summary], data, sheet, headline=percent(-bet.ev, 4))


def _true(at: "CountValue") -> str:
    return decimal(at.true_count, 2, signed=True)


def _count(at: "CountValue") -> str:
    return f"{_true(at)} (running count {show_count(at.running_count)})"


def _verdict(found: "SideBetCounts") -> str:
    lowest, highest = found.counts[0], found.counts[-1]
    searched = f"true count from {_true(lowest)} to {_true(highest)}"
    stretches = []
    for first, last in found.favourable:
        if (first, last) == (lowest, highest):
            stretches.append(f"at every {searched}")
        elif first == lowest:
            stretches.append(f"at a true count of {_count(last)} or less")
        else:
            end = "up" if last == highest else f"to {_count(last)}"
            stretches.append(f"from a true count of {_count(first)} {end}")
    when = ", and ".join(stretches) or f"at no {searched}"
    said = f"By {found.system}, with {found.cards_left} cards left, it favours the player {when}."
    return said if stretches else f"{said} {NOT_SAFE}"


@shows("SideBetCounts")
def counts_view(found: "SideBetCounts") -> Report:
    rows: list[list[Cell]] = [
        [Amount(show_count(at.running_count)), ev(at.true_count, 2), percent(at.ev, 4, True)]
        for at in found.counts
    ]
    data: dict[str, Any] = {
        "system": found.system,
        "cards_left": found.cards_left,
        "index": found.index,
        "favourable": [{"from": a._asdict(), "to": b._asdict()} for a, b in found.favourable],
        "counts": [at._asdict() for at in found.counts],
    }
    blocks: list[Block] = [_verdict(found), Table(["Running count", "True count", "EV"], rows)]
    sheet = Table(["running_count", "true_count", "ev"], rows)
    return Report(f"{found.name} by the count", "", blocks, data, sheet)


def is_bet_file(text: str) -> bool:
    from odds.sidebets.definition import names_file

    return names_file(text)


def bet_document(bet: str | Document) -> Document:
    from odds.sidebets.definition import BUILT_IN, built_in

    if not bet:
        raise OddsError(f"Name a side bet: {', '.join(BUILT_IN)}, or a file of your own.")
    return built_in(bet) if isinstance(bet, str) else bet


@question
class SideBetQuestion(Question, name="sidebet", rules=SIDE_BET_RULES, takes=RULES + SHOE + COUNT):
    """A side bet's exact edge, and the counts that beat it.

    NAME is perfect-pairs, 21+3, lucky-ladies, buster, insurance, or a TOML file of your own.

    Examples:
      odds sidebet perfect-pairs --decks 8
      odds sidebet 21+3 --pays 100,40,30,10,5
      odds sidebet lucky-ladies --true-count 8 --decks-left 3
      odds sidebet lucky-ladies --definition --output mine.toml
    """

    depth_needs_count = False  # A depth or a system alone sets the search for a good count.
    bet: str | Document = argument("NAME", is_file=is_bet_file)
    pays: str | None = option(PAYS, "TABLE")
    by_count: bool = switch("List the EV at each running count.")
    definition: bool = switch("Print the bet's file, to start your own from.")

    @property
    def document(self) -> Document:
        return bet_document(self.bet)

    def _depth(self) -> int | None:
        """Where to look for favourable counts: as asked, or half way through whole decks."""
        setup = self.setup
        if setup.depth is not None:
            return setup.depth
        countable = setup.rules.decks is not None and setup.rules.decks <= MAX_COUNTED_DECKS
        plain = countable and setup.shoe is None and not setup.seen_cards
        return max(setup.game.shoe.size // 2, 1) if plain or setup.system or self.by_count else None

    def _counts(self, depth: int) -> Report:
        return counts_view(self.setup.game.sidebet_counts(self.document, depth, self.pays))

    def answer(self) -> Report | str:
        from odds.sidebets.definition import read_definition

        if self.definition:
            if self.pays or self.by_count or self.writing.format or not self.setup.is_default:
                raise OddsError("--definition prints the bet's file as it is: give only --output.")
            read_definition(self.document)  # A faulty file is no start for another.
            return self.document.text
        setup, depth = self.setup, self._depth()
        if self.by_count and depth is not None:
            if setup.count:
                raise OddsError("--by-count lists every count: give only the depth.")
            return setup.about(self._counts(depth))
        view = side_bet_view(setup.game.sidebet(self.document, self.pays), not setup.count)
        if depth is not None:
            counts = self._counts(depth)
            verdict = {key: each for key, each in counts.data.items() if key != "counts"}
            data = {**view.data, "counting": verdict}
            view = view._replace(blocks=[*view.blocks, counts.blocks[0]], data=data)
        return setup.about(view, *self._conditions())

    def _conditions(self) -> list[str]:
        from odds.sidebets.definition import read_definition

        bet = read_definition(self.document)
        offered = [f"offered against {names(bet.offered_against)}"] if bet.offered_against else []
        if not self.setup.count:
            return offered
        when = "counted with the upcard" if offered else "counted before the deal"
        return [*offered, when, "suits averaged" if bet.needs_suits else ""]

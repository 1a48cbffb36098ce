"""Index plays: where the count overrules a chart."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from odds.game.cards import ACE, TEN, Card
from odds.game.hand import (
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    Hand,
    Total,
    Upcard,
    upcard_name,
)
from odds.game.notation.hands import read_card, read_hand, split_question
from odds.game.notation.numbers import tidy
from odds.game.rules import Rules
from odds.game.strategy import Plays, Strategy, card_counts, never_bust, optimal
from odds.game.strategy.rows import Pair, Row
from odds.support.errors import OddsError
from odds.support.files import Source
from odds.support.results import Result

QUESTIONS = (SURRENDER, SPLIT, DOUBLE, STAND)
"""What a hand asks, in turn. If every answer is no, it hits."""
INSURE = "insure"
LETTERS = dict(zip((*QUESTIONS, INSURE), "RPDSI", strict=True))
NO_CHART = "Index plays amend a chart: use the strategy basic, or a chart's file."
NO_SUCH_DECISION = (
    "There is no such decision in this shoe at these counts. Indices are for insurance, "
    "two-card totals and pairs, as in 16 vs T or T,T vs 6."
)
Asked = tuple[Row | None, Upcard, str]
"""A row, an upcard and a play. Insurance has no row."""
INSURANCE: Asked = (None, ACE, INSURE)
_SPLIT_BELOW = {(Pair(8), TEN), (Pair(6), 7), (Pair(6), 8)}


def hand_name(row: Row | Hand) -> str:
    return str(row.hand if isinstance(row, Pair) else row).removeprefix("hard ")


def decision_name(row: Row | Hand | None, upcard: Upcard) -> str:
    return "insurance" if row is None else f"{hand_name(row)} vs {upcard_name(upcard)}"


def usual_question(row: Row | None, upcard: Card) -> str:
    """The play that a decision's index is about where a table names none, if that is plain."""
    if not isinstance(row, Total):
        return INSURE if row is None else DOUBLE if row == Pair(5) else SPLIT
    if row.soft:
        return STAND if row.total > 17 and upcard not in range(2, 7) else DOUBLE
    return DOUBLE if row.total < 12 else STAND


def turns_down(place: Asked) -> bool:
    """Whether the game makes this play below its index. A shoe rich in tens favours the rest."""
    row, upcard, play = place
    if play == SURRENDER:
        return upcard == ACE and row in (Total(17), Pair(8))
    return play == SPLIT and (row, upcard) in _SPLIT_BELOW


def read_decision(text: str) -> str:
    """The name of a first decision. Those go by pairs and totals: A,7 is soft 18, and 20 is T,T."""
    if tidy(text) == "insurance":
        return "insurance"
    typed, upcard = split_question(text)
    hand = read_hand(typed)
    first = hand.hands()[0] if isinstance(hand, Total) else hand
    if len(first.cards) > 2:
        raise OddsError(NO_SUCH_DECISION)
    return decision_name(rows_of(first)[0], read_card(upcard))


@dataclass(frozen=True)
class IndexPlay:
    """Make `play` at a count of `index` or more, and not below it; or, if `below`, the reverse."""

    row: Row | None
    upcard: Upcard
    play: str
    index: int
    below: bool = False
    worth: float | None = None
    """For a derived index: its estimated gain over the chart, per round, in least bets."""

    @property
    def place(self) -> Asked:
        return self.row, self.upcard, self.play

    @property
    def decision(self) -> str:
        return decision_name(self.row, self.upcard)

    @property
    def when(self) -> str:
        return f"below {self.index:+}" if self.below else f"at {self.index:+} or more"

    @property
    def note(self) -> str:
        """As an index card prints it: `S+4`, or `P<+8`."""
        return f"{LETTERS[self.play]}{'<' if self.below else ''}{self.index:+}"

    def holds(self, count: int) -> bool:
        return (count >= self.index) != self.below

    def __str__(self) -> str:
        return f"{self.decision}: {self.play} {self.when}"


@dataclass(frozen=True)
class IndexPlays(Result):
    """A set of index plays. Every count here is the floored one of `System.floored`."""

    plays: tuple[IndexPlay, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        """How their file was read, in one line, and then any warnings."""
        return tuple(vars(self).get("_notes", ()))

    def with_notes(self, notes: Iterable[str]) -> "IndexPlays":
        """These plays with notes, which are no field and so change no comparison or output."""
        noted = IndexPlays(self.plays)
        vars(noted)["_notes"] = tuple(notes)
        return noted

    def __iter__(self) -> Iterator[IndexPlay]:
        return iter(self.plays)

    def __len__(self) -> int:
        return len(self.plays)

    @cached_property
    def by_place(self) -> dict[Asked, list[IndexPlay]]:
        """In rising order. A play that is made between two counts has two indices."""
        found: dict[Asked, list[IndexPlay]] = {}
        for play in sorted(self.plays, key=lambda play: play.index):
            found.setdefault(play.place, []).append(play)
        return found

    def ruling(self, place: Asked, count: int) -> IndexPlay | None:
        """The index that says whether to make a play at this count."""
        if not (own := self.by_place.get(place)):
            return None
        return next((play for play in reversed(own) if play.index <= count), own[0])

    @property
    def counts(self) -> list[int]:
        """The counts at which anything changes, in rising order."""
        return sorted({play.index for play in self.plays})

    @property
    def insurance(self) -> list[IndexPlay]:
        return self.by_place.get(INSURANCE, [])

    def insures(self, count: int) -> bool:
        index = self.ruling(INSURANCE, count)
        return index is not None and index.holds(count)

    def concerning(self, hand: Hand, upcard: Upcard) -> list[IndexPlay]:
        """The indices that may decide this hand. A doubled or free hand has none."""
        if not self.plays or hand.bet.doubles or not hand.bet.risked:
            return []
        places = product(rows_of(hand), [upcard], QUESTIONS)
        return [index for place in places for index in self.by_place.get(place, ())]

    def decide(
        self, chart: Strategy, count: int, rules: Rules, hand: Hand, upcard: Upcard, legal: Plays
    ) -> tuple[Action, IndexPlay | None]:
        """The play at this count, and the last index that was asked on the way to it."""
        rows, asked = rows_of(hand), None
        if not self.concerning(hand, upcard):
            return _only(chart(rules, hand, upcard, legal)), None
        for play in (play for play in QUESTIONS if play in legal):
            own = rows
            if play == SURRENDER and SPLIT in legal:
                rest = _without(legal, SURRENDER)
                if self.decide(chart, count, rules, hand, upcard, rest)[0] == SPLIT:
                    own = rows[:1]  # Only a pair that is not split plays by its total.
            index = next(
                filter(None, (self.ruling((row, upcard, play), count) for row in own)), None
            )
            asked = index or asked
            if index.holds(count) if index else _only(chart(rules, hand, upcard, legal)) == play:
                return play, asked
            if index or play != SPLIT:  # Until an index refuses the split, the pair's row rules.
                legal = _without(legal, play)
        return HIT if HIT in legal else STAND, asked

    def at(self, count: int, chart: Strategy) -> Strategy:
        """The strategy that these indices make of a chart at one count."""
        return AtOneCount(self, count, chart)


@dataclass(frozen=True)
class AtOneCount:
    indices: IndexPlays
    floored: int
    chart: Strategy

    @property
    def card_counts(self) -> int | None:
        return card_counts(self.chart)

    def __call__(self, rules: Rules, hand: Hand, upcard: Upcard, legal: Plays) -> Plays:
        return (self.indices.decide(self.chart, self.floored, rules, hand, upcard, legal)[0],)


def answers(
    chart: Strategy, rules: Rules, hand: Hand, upcard: Upcard, legal: Plays
) -> Iterator[tuple[Action, bool]]:
    """What a chart says to each legal question, if those before it were answered no."""
    for play in (play for play in QUESTIONS if play in legal):
        yield play, (yes := _only(chart(rules, hand, upcard, legal)) == play)
        if yes or play != SPLIT:
            legal = _without(legal, play)


def rows_of(hand: Hand) -> list[Row]:
    total = Total(hand.total, hand.soft)
    return [Pair(hand.cards[0]), total] if hand.is_pair else [total]


def _without(legal: Plays, play: Action) -> Plays:
    return tuple(each for each in legal if each != play)


def no_switch() -> OddsError:
    return OddsError("Counting is not supported for Blackjack Switch: `odds simulate` deals it.")


def no_indices(rules: Rules) -> OddsError:
    game = "Blackjack Switch" if rules.switch else "Double Exposure"
    return OddsError(
        f"Indices are not supported for {game}: its plays go by more than a hand and an upcard."
    )


def require_chart(strategy: Strategy) -> None:
    """The strategies that weigh each hand's plays leave an index nothing to amend."""
    if strategy in (optimal, never_bust):
        raise OddsError(NO_CHART)


def _only(plays: Plays) -> Action:
    if len(plays) != 1:
        raise OddsError(NO_CHART)
    return plays[0]


GivenIndices = Source | IndexPlays

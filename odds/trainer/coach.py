"""What a player should have chosen, and what the other choice cost."""

from dataclasses import dataclass
from typing import NamedTuple

from odds.analysis.edge import value_round
from odds.dealing.round import DECLINE, INSURE, PLAY_ON
from odds.exact import Solver
from odds.game.cards import Number
from odds.game.hand import SPLIT, SWITCH, Action, Total
from odds.game.strategy import optimal
from odds.game.strategy.indices import INSURANCE, IndexPlay, IndexPlays
from odds.game.strategy.rows import DOUBLED, FREE, Pair, column_name, column_of, within
from odds.support.errors import OddsError
from odds.trainer.bots import basic_strategy, choice_within
from odds.trainer.counts import SeenCount
from odds.trainer.session import Session
from odds.trainer.situation import Situation, shoe_of


class Lesson(NamedTuple):
    """The choice that a chart or an index calls for, and why."""

    choice: str
    reason: str


class Verdict(NamedTuple):
    choice: str
    best: str
    cost: Number
    """In coins. It is below zero where these cards happened to favour breaking a lesson."""
    reason: str = ""

    @property
    def right(self) -> bool:
        return self.choice == self.best


def judge(situation: Situation, choice: str, lesson: Lesson | None = None) -> Verdict | None:
    """Against the lesson, or else the best choice for the unseen cards. A tie is no mistake."""
    if not (values := situation.values):
        return None
    best, reason = lesson or (max(values, key=values.__getitem__), "")
    cost = situation.bet * (values[best] - values[choice])
    return Verdict(choice, best if cost else choice, cost, reason)


def index_reason(index: IndexPlay, name: str, count: int) -> str:
    rule = f"{index.decision}, {index.play}" if index.row else "insurance, take it"
    return f"For {rule} {index.when}; the {name} is {count:+}."


@dataclass(frozen=True)
class Method:
    """Basic strategy, amended by any index plays: what a person can learn by heart."""

    indices: IndexPlays

    def lesson(self, session: Session) -> Lesson:
        (round_, box), choices, tally = session.asked, session.choices, session.tally()
        chart, count = basic_strategy(session.rules), tally.floored
        if INSURE in choices:
            choice = INSURE if self.indices.insures(count) else DECLINE
            return self._because(choice, self.indices.ruling(INSURANCE, count), tally)
        if not self.indices or SWITCH in choices:
            return self._because(choice_within(chart, round_, choices), None, tally)
        early = PLAY_ON in choices
        legal = round_.book.plays(box.hand, round_.upcard) if early else tuple(map(Action, choices))
        _, index = self.indices.decide(chart, count, session.rules, box.hand, round_.upcard, legal)
        choice = choice_within(self.indices.at(count, chart), round_, choices)
        return self._because(choice, index, tally)

    @staticmethod
    def _because(choice: str, index: IndexPlay | None, tally: SeenCount) -> Lesson:
        if index is None:
            return Lesson(choice, "Basic strategy says so.")
        return Lesson(choice, index_reason(index, tally.system.count_name, tally.floored))


def next_round_ev(session: Session) -> Number | None:
    """In floats, for the cards left. There is none where it would keep the table waiting."""
    rules = session.rules
    if rules.switch or rules.exposed:
        return None
    try:
        solver = Solver(rules, shoe_of(rules, session.unseen()), exact=False)
        return value_round(solver, optimal).ev
    except OddsError:
        return None


def chart_place(situation: Situation) -> tuple[str, str]:
    """The row and column of the chart that a decision belongs to. An offer has a row of its own."""
    hand, bet, choices = situation.hand, situation.hand.bet, situation.choices
    column = column_name(column_of(situation.upcard))
    if INSURE in choices or SWITCH in choices:
        return "insurance" if INSURE in choices else "switching", column
    table = DOUBLED[bet.doubles - 1] if bet.doubles else "" if bet.risked else FREE
    row = Pair(hand.cards[0]) if SPLIT in choices else Total(hand.total, hand.soft)
    return str(within(table, row)), column

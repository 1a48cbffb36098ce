"""Gymnasium's Blackjack-v1 solved, and the worth of a policy for it."""

from typing import TYPE_CHECKING, Any

from odds.answers.options import option, switch
from odds.answers.question import Question, question
from odds.game.cards import CARDS
from odds.report.model import Block, Cell, Figure, Play, Report, Table, ev
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.api.gym import GymBlackjack

COLUMNS = ("total", "upcard", "usable_ace", "action", "q_stick", "q_hit")
PLAYS = (Play("S", "stand"), Play("H", "hit"))
KEY = "S stick (0); H hit (1). CSV and JSON hold the action values."
GREEDY = "The file holds action values, so the policy takes the greater of each two. A tie sticks."
SOFT_21 = (
    "The observation does not tell a natural from a drawn soft 21. Sticking on (21, upcard, 1) is "
    "valued over both, as often as the optimal policy meets each; "
    "returns and regrets are exact either way."
)


def _grid(policy: dict[tuple[int, int, int], int], usable: int) -> Table:
    totals = sorted({total for total, _, ace in policy if ace == usable and total > 10})
    rows: list[list[Cell]] = [
        [str(total), *(PLAYS[policy[total, up, usable]] for up in CARDS)] for total in totals
    ]
    title = "With a usable ace" if usable else "With no usable ace (below 11, hit)"
    return Table(["Total", *map(str, CARDS)], rows, title)


def _scored(report: Report, solved: "GymBlackjack", policy: Document) -> Report:
    from odds.reading.policies import read_policy

    hits, greedy = read_policy(policy)
    value, regret = solved.value(hits), solved.regret(hits)
    figures = {"value": solved.value(), "policy_value": value, "regret": regret}
    verdict = ("Your policy returns ", ev(value, 7), ", a regret of ", Figure(regret, 7), ".")
    return report._replace(
        blocks=[report.blocks[0], verdict, GREEDY] if greedy else [report.blocks[0], verdict],
        data={**report.data, **figures, "greedy": greedy},
        sheet=Table(["figure", "value"], [[key, Figure(each)] for key, each in figures.items()]),
    )


@question
class GymnasiumQuestion(Question, name="gymnasium", rules=(), takes=()):
    """Exact action values for Gymnasium's Blackjack-v1.

    Examples:
      odds gymnasium --output truth.csv
      odds gymnasium --no-sab --natural --policy truth.csv
    """

    sab: bool = switch("The environment's sab flag. [sab, as in gym.make]", True)
    natural: bool = switch("Its natural flag: a winning natural pays 1.5. Needs --no-sab.")
    policy: Document | None = option(
        "Value a policy or a Q-table: CSV, JSON, Excel or .npy.", "FILE", is_file=lambda _: True
    )

    def answer(self) -> Report:
        if self.sab and self.natural:
            raise OddsError("The environment ignores natural while sab is on: add --no-sab.")
        from odds.api.gym import GymBlackjack

        solved = GymBlackjack(sab=self.sab, natural=self.natural)
        states = [(*seen, solved.policy[seen], *q) for seen, q in solved.q.items()]
        rows: list[list[Cell]] = [[*each[:4], *map(Figure, each[4:])] for each in states]
        data: dict[str, Any] = {
            "rules": solved.rules.settings(),
            "sab": self.sab,
            "natural": self.natural,
            "value": solved.value(),
            "states": [dict(zip(COLUMNS, each, strict=True)) for each in states],
        }
        best: Block = ("The optimal return is ", ev(solved.value(), 7), ".")
        blocks = [best, _grid(solved.policy, 0), _grid(solved.policy, 1), KEY, SOFT_21]
        context = f"Blackjack-v1, sab={self.sab}, natural={self.natural}; {solved.rules}"
        title = "Ground truth for Gymnasium's blackjack"
        report = Report(title, context, blocks, data, Table(COLUMNS, rows))
        return _scored(report, solved, self.policy) if self.policy else report

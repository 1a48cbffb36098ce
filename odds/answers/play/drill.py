"""The drills as they were asked for, a step of one for the page, and the terminal's summary."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, Literal, get_args

from odds.answers import options
from odds.answers.options import argument
from odds.answers.play.sitting import hashable, index_plays
from odds.answers.play.verdicts import bare, values_data, verdict_data
from odds.answers.question import Question, question
from odds.answers.setup import RULES, SYSTEM
from odds.report.model import Block, Figure, Report, Table
from odds.support.documents import Document
from odds.support.errors import OddsError, require_range

if TYPE_CHECKING:
    from odds.trainer.drills import Drill, Exercise, Marked, Practice

Kind = Literal["decisions", "indices", "countdown", "true-count"]
USUAL_INDICES = "i18+fab4"
WHAT_WOULD_RUN = (
    "This drill runs in plain blackjack, such as the standard game, with Hi-Lo. "
    "The decisions and countdown drills run under these rules."
)
MAX_MISSED = 5000
MOST_OWED = 1000


@question
class Drilling(Question, takes=RULES + SYSTEM):
    seed: int
    kind: Kind = argument("[KIND]", "decisions", one_word=True, choices=get_args(Kind))
    indices: str | Document | None = options.indices()

    def drill(self) -> "Drill":
        from odds.trainer.drills.counts import Countdown, TrueCounts
        from odds.trainer.drills.decisions import FirstDecisions
        from odds.trainer.drills.indices import IndexDrill

        setup = hashable(self.setup)
        if self.indices is not None and self.kind != "indices":
            raise OddsError("--indices is for the drill of index plays: ask for the drill indices.")
        if self.kind == "decisions":
            if setup.system:
                raise OddsError("This drill has no count: leave --system out.")
            return FirstDecisions(setup.rules)
        rules, system = setup.rules, setup.counting
        if self.kind == "countdown":
            return Countdown(rules, system)
        try:
            if self.kind == "true-count":
                return TrueCounts(rules, system)
            return IndexDrill(
                rules, system, index_plays(setup, self.indices or USUAL_INDICES, None)
            )
        except OddsError as error:
            if self.kind == "indices" and not (rules.house_rules() or setup.full_shoe.infinite):
                raise  # The indices are at fault, not the game.
            raise OddsError(f"{error} {WHAT_WOULD_RUN}") from None

    def summary(self, practice: "Practice", marks: Sequence["Marked"]) -> Report:
        asked, right = len(marks), sum(each.mark.right for each in marks)
        noun = "decisions" if self.kind in ("decisions", "indices") else "counts"
        figures: dict[str, Any] = {noun: asked, "right": right}
        blocks: list[Block] = []
        if self.kind == "decisions":
            figures["cost"] = sum((m.verdict.cost for m in marks if m.verdict), Fraction(0))
            blocks.append(("The mistakes cost ", Figure(figures["cost"]), " bets."))
        if practice.missed:
            blocks.append(f"Still to put right: {'; '.join(practice.missed)}.")
        cells = [each if isinstance(each, int) else Figure(each) for each in figures.values()]
        return self.setup.report(
            f"{right} of {asked} {noun} right",
            blocks,
            {"seed": self.seed, **figures, "missed": list(practice.missed)},
            Table(list(figures), [cells]),
            [f"seed {self.seed}"],
        )


@question
class DrillQuestion(Drilling, name="drill"):
    """The exercise that a seed and the misses deal, and with `told`, how that answer is marked."""

    missed: Mapping[str, int] = field(default_factory=dict)
    told: str | None = None

    def answer(self) -> dict[str, Any]:
        from odds.trainer.drills import Practice

        require_range("The number of misses", len(self.missed), 0, MAX_MISSED)
        missed = {name: min(owed, MOST_OWED) for name, owed in self.missed.items() if owed > 0}
        practice = Practice(self.drill(), missed)
        exercise = practice.deal(Random(self.seed))
        if self.told is None:
            return _shown(exercise)
        mark, verdict = practice.answer(exercise, self.told)
        marked = mark._asdict() | {"missed": dict(practice.missed), "answer": exercise.right}
        if verdict and (situation := exercise.situation):
            marked |= verdict_data(situation, verdict, "bets")
            marked |= {"answer": verdict.best, "values": values_data(situation)}
        return dict(bare(marked))


def _shown(exercise: "Exercise") -> dict[str, Any]:
    from odds.trainer.felt import buttons, face, total_of_cards

    return {
        "prompt": exercise.prompt,
        "hands": [
            {"cards": [*map(face, cards)], "total": total_of_cards(cards)}
            for cards in exercise.hands
        ],
        "dealer": [*map(face, exercise.dealer)],
        "stream": [*map(face, exercise.stream)],
        "facts": dict(exercise.facts),
        "tags": list(map(list, exercise.tags.items())),
        "choices": buttons(exercise.choices),
    }

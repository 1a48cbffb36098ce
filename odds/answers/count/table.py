"""What the questions about betting share: the table, the counter's play, and their wording."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from odds.answers import options
from odds.answers.options import option, switch
from odds.answers.question import Question, question
from odds.answers.setup import RULES, SHOE, SYSTEM, require_strategy
from odds.counting.spread import USUAL_PENETRATION
from odds.game.count import System, show_count
from odds.game.notation.numbers import so_many
from odds.game.strategy.sets import require_indices
from odds.report.model import Report
from odds.support.documents import Document

if TYPE_CHECKING:
    from odds.counting.ramp import Conditions, Ramp

INEXACT = "estimates from a model of the dealt shoe, which `odds simulate` can check"
STRATEGIES = "basic, optimal or a chart file."
_ESTIMATES = {"half": "decks left judged to a half", "whole": "decks left judged to a whole one"}


def counting(system: System, cut: int) -> str:
    parts = (str(system), _ESTIMATES.get(system.deck_estimate), f"shuffled after {cut} cards")
    return ", ".join(filter(None, parts))


def context(conditions: "Conditions") -> str:
    seating = conditions.seating
    parts = (
        counting(conditions.system, conditions.cut),
        so_many(seating.hands, "hand") * (seating.hands > 1),
        so_many(seating.others, "other player") * (seating.others > 0),
    )
    return "; ".join(filter(None, parts))


def _comings_and_goings(conditions: "Conditions") -> Iterator[str]:
    seating = conditions.seating
    if seating.enter_at is not None:
        yield (
            f"You watch each shoe, sit down at {seating.enter_at:+} or more, and get up at "
            f"{seating.gets_up_at:+} or less to watch again. Rounds watched take as long as any."
        )
    elif seating.leave_at is not None:
        yield f"At {seating.leave_at:+} or less you leave, and a fresh shoe is at hand at once."


def assumptions(found: "Ramp") -> Iterator[str]:
    """How the player bets, insures and moves, in sentences."""
    conditions, system = found.conditions, found.conditions.system
    if system.by_running_count:
        first = show_count(conditions.first_count)
        yield f"{system.name} bets and plays by the running count, which starts at {first}."
    else:
        yield "True counts are floored."
    if insurance := conditions.indices.insurance:
        yield f"Insurance is included: it is taken {insurance[0].when}."
    elif conditions.insures:
        yield "Insurance is included: it is taken whenever it is a good bet."
    else:
        yield "Insurance is not included: --insurance adds it, and so does --indices i18."
    yield from _comings_and_goings(conditions)
    if found.fewest_cards:
        yield (
            f"A round that starts with fewer than {found.fewest_cards} cards may run them out; "
            "the model finishes it from a fresh shoe."
        )


@question
class TableQuestion(Question, takes=RULES + SHOE + SYSTEM):
    """What every question about betting takes. These fields are `Game`'s own arguments."""

    penetration: str = option("How much of the shoe is dealt.", "SHARE", USUAL_PENETRATION)
    strategy: str | Document | None = options.strategy(None, f"{STRATEGIES} [basic]")
    indices: str | Document | None = options.indices()
    insurance: bool = switch("Insure whenever it is a good bet, with no index.")
    deck_estimate: str = options.deck_estimate()
    hands: int = options.hands()
    others: int = options.others()
    enter_at: int | None = option("Watch each shoe until this count.")
    leave_at: int | None = option("Get up at this count or less.")

    @property
    def play(self) -> str | Document:
        return self.strategy or "basic"

    @property
    def table(self) -> dict[str, Any]:
        """The arguments that `Game.ramp` and `Game.plan` share."""
        own = {name: getattr(self, name) for name in TableQuestion.__annotations__}
        indices = None if self.indices is None else require_indices(self.indices)
        return own | {"strategy": require_strategy(self.play), "indices": indices}

    def about(self, view: Report) -> Report:
        indices = f"indices {self.indices}" if self.indices else ""
        return self.setup.about(view, indices, strategy=self.play, inexact=INEXACT)

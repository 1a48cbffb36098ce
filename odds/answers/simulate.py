"""Real deals, set beside the exact EV or the counter's model."""

from math import sqrt
from typing import TYPE_CHECKING, Any

from odds.answers import options
from odds.answers.options import option
from odds.answers.question import Question, question
from odds.answers.setup import RULES, SHOE, SYSTEM
from odds.answers.views import shows
from odds.counting.spread import USUAL_PENETRATION, read_spread
from odds.game.cards import Number
from odds.game.notation.numbers import show_amount, so_many
from odds.game.strategy.sets import require_indices
from odds.report.model import Amount, Block, Cell, Figure, Report, Table, ev, percent
from odds.support import fast
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.simulation.summary import Simulation

LONG = 500_000
"""Rounds from which the wait without Numba is worth a hint."""
NOISE = 3
"""Standard errors within which a gap is called noise."""
RARE = 0.002
"""The text leaves out counts that come less often."""
PER_HAND = "A round's result is halved, so that the figures are for one hand's bet."

Figures = dict[str, tuple[str, Figure | None]]


def _figures(found: "Simulation", expected: tuple[str, Number | None] | None = None) -> Figures:
    error = found.standard_error
    figures: Figures = {
        "ev": ("Simulated mean per round", ev(found.ev, 6)),
        "standard_error": ("Its standard error", None if error is None else Figure(error, 6)),
    }
    if expected:
        label, value = expected
        gap = None if value is None else found.ev - value
        figures |= {
            "expected_ev": (label, None if value is None else ev(value, 6)),
            "gap": ("Gap", None if gap is None else ev(gap, 6)),
            "standard_errors_off": (
                "Gap in standard errors",
                ev(gap / error, 2) if error and gap is not None else None,
            ),
        }
    deviation = "Standard deviation per round", Figure(found.standard_deviation)
    return figures | {"standard_deviation": deviation}


def _by_count(found: "Simulation", count_name: str) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            f"{count:+}" if count else "0",
            percent(at.frequency),
            Amount(show_amount(at.bet)),
            None if at.advantage is None else percent(at.advantage, signed=True),
            None
            if at.variance is None
            else percent(sqrt(at.variance / at.frequency / found.rounds)),
            None if at.variance is None else Figure(at.variance, 3),
        ]
        for count, at in found.counts.items()
        if at.frequency >= RARE
    ]
    columns = [count_name.capitalize(), "Rounds", "Bet", "Advantage", "Its error", "Variance"]
    return [Table(columns, rows, "By the count before the deal, rare ones aside")] if rows else []


def _report(found: "Simulation", figures: Figures, *more: Block) -> Report:
    rows: list[list[Cell]] = [list(pair) for pair in figures.values() if pair[1] is not None]
    data: dict[str, Any] = vars(found) | {
        key: figure and figure.value for key, (_, figure) in figures.items()
    }
    data["counts"] = {count: vars(at) for count, at in found.counts.items()}
    if not found.counts:
        del data["counts"]
    sheet = Table(["figure", "value"], [[key, figure] for key, (_, figure) in figures.items()])
    title = f"{found.rounds:,} simulated rounds, seed {found.seed}"
    return Report(title, "", [Table(["Figure", "Value"], rows), *more], data, sheet)


@shows("Simulation")
def simulation_view(found: "Simulation") -> Report:
    return _report(found, _figures(found), *_by_count(found, "count"))


@question
class SimulateQuestion(Question, name="simulate", takes=RULES + SHOE + SYSTEM):
    """Deal real cards, and compare the result with the exact value.

    Ctrl-C reports the rounds dealt so far.

    Examples:
      odds simulate --rounds 100,000 --seed 1
      odds simulate --decks 1 --penetration 60% --rounds 50000 --jobs 2
      odds simulate --rounds 50000 --spread 1:1,2:4,3:8 --indices i18
    """

    rounds: int = option("Rounds to deal.", default=10**6)
    seed: int = 0
    strategy: str | Document | None = options.strategy(
        None, f"{options.STRATEGIES} [optimal; basic with --indices]"
    )
    penetration: str | None = option(
        "Deal to a cut card. Default: shuffle every round, or 75% for a counter.", "SHARE"
    )
    spread: str | None = option(
        "Count, and bet so much from each count up; 0 sits out.", "COUNT:BET,..."
    )
    indices: str | Document | None = options.indices()
    deck_estimate: str = options.deck_estimate()
    hands: int = options.hands()
    others: int = options.others()

    @property
    def has_cut_card(self) -> bool:
        return self._penetration is not None

    @property
    def _counts(self) -> bool:
        return self.spread is not None or self.indices is not None

    @property
    def _penetration(self) -> str | None:
        usual = USUAL_PENETRATION if self._counts else None
        return usual if self.penetration is None else self.penetration

    @property
    def _strategy(self) -> str | Document:
        usual = "optimal" if self.indices is None else "basic"
        return usual if self.strategy is None else self.strategy

    def answer(self) -> Report:
        return self.report(self.simulate())

    def simulate(self, jobs: int = 1, scheduler: str | None = None) -> "Simulation":
        """Where the work is done is no part of the question: only a terminal may say."""
        setup = self.setup
        if setup.system and not self._counts:
            raise OddsError("--system is for counting: add --spread or --indices.")
        if self.rounds >= LONG and (hint := fast.hint()):
            setup.note(hint)
        return setup.game.simulate(
            self.rounds,
            self.seed,
            setup.strategy(self._strategy),
            penetration=self._penetration,
            spread=self.spread,
            jobs=jobs,
            scheduler=scheduler,
            **self._habits(),
        )

    def _habits(self) -> dict[str, Any]:
        indices = None if self.indices is None else require_indices(self.indices)
        seats = {"hands": self.hands, "others": self.others}
        return {"indices": indices, "deck_estimate": self.deck_estimate, **seats}

    def _expected(self) -> Number:
        game, play = self.setup.game, self.setup.strategy(self._strategy)
        if self._counts and self._penetration:
            return game.ramp(
                self.spread or "0:1", self._penetration, play, **self._habits()
            ).win_rate
        return -self.hands * game.edge(play)

    def _verdict(self, distance: Figure | None) -> str:
        if distance is None:
            return "That is too few rounds or shoes to judge the gap."
        if abs(float(distance.value)) < NOISE:
            verdict = f"The gap is within {NOISE} standard errors, so noise explains it."
        else:
            verdict = (
                f"The gap is more than {NOISE} standard errors, which noise does once in 370 runs."
            )
        if self._counts:
            return f"{verdict} The model is an estimate too: `odds count ramp` shows it."
        if self._penetration:
            return f"{verdict} It includes the cut-card effect, which the exact EV leaves out."
        return verdict

    def report(self, found: "Simulation", compared: bool = True) -> Report:
        """Without `compared` nothing more is worked out, as befits a run that was cut short."""
        setup, expected, why_not = self.setup, None, "The run was stopped early."
        try:
            expected = self._expected() if compared else None
        except OddsError as error:
            why_not = f"There is no figure to compare it with. {error}"
        figures = _figures(
            found, ("Win rate in the model" if self._counts else "Exact EV", expected)
        )
        blocks: list[Block] = [
            why_not if expected is None else self._verdict(figures["standard_errors_off"][1]),
            *([PER_HAND] if setup.rules.switch else []),
            *_by_count(found, setup.counting.count_name),
        ]
        return setup.about(
            _report(found, figures, *blocks),
            *self._conditions(),
            strategy=self._strategy,
            inexact="simulated or estimated",
        )

    def _conditions(self) -> list[str]:
        system, spread = self.setup.counting, self.spread and read_spread(self.spread)
        return [
            f"penetration {self._penetration}" if self._penetration else "no cut card",
            f"{system} by the {system.count_name}" if self._counts else "",
            f"spread {spread}" if spread else "",
            f"indices {self.indices}" if self.indices else "",
            f"decks judged to a {self.deck_estimate}" if self.deck_estimate != "exact" else "",
            f"{self.hands} hands, each with the bet" if self.hands > 1 else "",
            so_many(self.others, "other player") if self.others else "",
        ]

"""A question about a round, and its answer."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from odds.chance import runs
from odds.chance.expression import Expression, Reader
from odds.chance.facts import FACTS, HAND, RESULT, Value, facts_under, in_order
from odds.chance.rounds import Rounds, Wanted
from odds.game.cards import Number
from odds.game.notation.numbers import read_within, tidy
from odds.game.rulebook import DealerRule
from odds.support.errors import OddsError, flag_for, require_choice
from odds.support.results import Result

Group = tuple[Value, ...]
"""The values of the facts that a table is by."""
Sums = dict[str, Number]


@dataclass(frozen=True)
class Chance(Result):
    """The answer to a question about a round. What was not asked for is None."""

    words: Mapping[str, str]
    """How the `event`, `given` and `mean` were read."""
    asked: frozenset[str] = field(repr=False)
    """Every fact that the question names."""
    per: str
    """What is counted: each `round`, or each `hand`."""
    chance: Number | None = None
    mean: Number | None = None
    facts: tuple[str, ...] = ()
    """The facts that `by` is keyed by."""
    by: Mapping[str, Mapping[str, Number]] | None = None
    """For each value, its `share` of all that meets the condition, and its `chance` and `mean`."""
    streak: Number | None = None
    at_least: Number | None = None
    trials: Mapping[str, int] | None = None
    """The `rounds`, and the `streak` and `at_least` that were asked of them."""
    estimated: bool = False
    """Whether the results of splits into three or more hands were estimated."""


def _read_trials(given: Mapping[str, object]) -> dict[str, int]:
    limits = {"streak": runs.MAX_STREAK, "at_least": runs.MAX_ROUNDS, "rounds": runs.MAX_ROUNDS}
    trials = {
        name: read_within(value, flag_for(name), 1, limits[name])
        for name, value in given.items()
        if value is not None
    }
    if trials and "rounds" not in trials:
        raise OddsError("Say in how many rounds: add --rounds.")
    if len(trials) == 1:
        raise OddsError("--rounds needs something to count: add --streak or --at-least.")
    return trials


class Query:
    """A question that has been read, and found to make sense."""

    def __init__(
        self,
        rule: DealerRule,
        event: str | None,
        given: str | None,
        mean: str | None,
        by: str | Iterable[str] | None,
        per: str | None,
        **trials: object,
    ) -> None:
        read = Reader(facts_under(rule))
        self.event = None if event is None else read.event(event)
        self.given = None if given is None else read.event(given)
        self.mean = None if mean is None else read.number(mean)
        names = by.split(",") if isinstance(by, str) else list(by or ())
        if len(names) > 2 or len(set(names := [read.fact(n).name for n in names])) < len(names):
            raise OddsError("--by takes one fact, or two different ones with a comma between.")
        self.by, self.trials = tuple(names), _read_trials(trials)
        if not self.event and (self.trials or not (self.mean or self.by)):
            others = "" if self.trials else ", or --mean or --by"
            raise OddsError(
                f"There is no event to find the chance of: give one, such as win{others}."
            )
        self._frame = frozenset(self.by) | (self.given.facts if self.given else set())
        measures = {"share": read.event("true"), "chance": self.event, "mean": self.mean}
        self._measures = {name: measure for name, measure in measures.items() if measure}
        self.facts = self._frame.union(*(each.facts for each in self._measures.values()))
        self.per = self._read_per(per)

    def _read_per(self, given: str | None) -> str:
        of_a_hand = sorted(self.facts & HAND.keys())
        per = ("hand" if of_a_hand else "round") if given is None else tidy(given)
        require_choice("--per", per, ("round", "hand"))
        if of_a_hand and per == "round":
            raise OddsError(
                f"{of_a_hand[0]} is a fact of one hand, and a round can have several: "
                "leave --per round out."
            )
        return per

    def _needs_whole_result(self, measure: Expression, refunds: bool) -> bool:
        """A mean that is linear in a round's net is the sum of the means of its hands."""
        linear = measure.degree <= (0 if refunds else 1) and not self._frame & RESULT.keys()
        return self.per == "round" and not linear

    def _sums(self, rounds: Rounds) -> dict[Group, Sums]:
        """For each group, the sum of each measure times its chance."""
        passes: dict[bool, dict[str, Expression]] = defaultdict(dict)
        for name, measure in self._measures.items():
            passes[self._needs_whole_result(measure, rounds.book.refunds)][name] = measure
        sums: dict[Group, Sums] = defaultdict(lambda: dict.fromkeys(self._measures, Fraction(0)))
        for whole_result, measures in passes.items():
            asked = self._frame.union(*(each.facts for each in measures.values()))
            wanted = Wanted(asked, self.per == "hand", whole_result, self.given)
            for known, chance in rounds.rows(wanted):
                facts = dict(known)
                if not self.given or self.given.value(facts):
                    own = sums[tuple(facts[name] for name in self.by)]
                    for name, measure in measures.items():
                        if value := measure.value(facts):
                            own[name] += chance * value
        return {group: own for group, own in sums.items() if own["share"] > 0}

    def answer(self, rounds: Rounds) -> Chance:
        if not (sums := self._sums(rounds)):
            words = self.given.words if self.given else "the round"
            raise OddsError(f"The condition never happens in this game: {words}.")
        whole = {name: sum(own[name] for own in sums.values()) for name in self._measures}

        def figures(own: Sums) -> Sums:
            found = {name: part / own["share"] for name, part in own.items()}
            found["share"] = own["share"] / whole["share"]
            if isinstance(found.get("chance"), float):
                found["chance"] = min(max(found["chance"], 0.0), 1.0)
            return {name: float(each) if rounds.in_floats else each for name, each in found.items()}

        overall, by = figures(whole), {self._key(group): figures(sums[group]) for group in sums}
        keys = sorted(by, key=lambda key: [*map(in_order, key.split(","))]) if self.by else []
        over = {
            name: getattr(runs, name)(overall["chance"], count, self.trials["rounds"])
            for name, count in self.trials.items()
            if name != "rounds"
        }
        parts = (part for own in sums.values() for part in own.values())
        read = {"event": self.event, "given": self.given, "mean": self.mean}
        return Chance(
            {name: each.words for name, each in read.items() if each},
            self.facts,
            self.per,
            overall.get("chance"),
            overall.get("mean"),
            self.by,
            {key: by[key] for key in keys} or None,
            trials=self.trials or None,
            estimated=rounds.estimates and any(isinstance(x, float) for x in parts),
            **over,
        )

    def _key(self, group: Group) -> str:
        return ",".join(FACTS[name].show(v) for name, v in zip(self.by, group, strict=True))

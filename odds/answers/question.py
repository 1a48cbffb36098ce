"""The base of every question, and the registry of them by name."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import Field, dataclass, field, fields
from inspect import get_annotations
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

from odds.answers.options import is_required, option, option_of, switch
from odds.answers.setup import ALL_RULES, COUNT, FLOAT, RULES, SHOE, Setup
from odds.report.formats import MAX_PLACES, WRITERS, render
from odds.report.model import Report, Style
from odds.support.errors import OddsError, flag_for, require_choice, require_range

if TYPE_CHECKING:
    from odds.report.plots import Plot

Kind = TypeVar("Kind")
Picture = Callable[..., "Plot"]
"""Starts a picture of the report, given the axes' labels and perhaps another title."""
QUESTIONS: dict[str, type["Question"]] = {}


@dataclass_transform(kw_only_default=True, frozen_default=True)
def question(kind: type[Kind]) -> type[Kind]:
    """A frozen dataclass, without the methods that no question needs: each slows the start."""
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(kind)


@question
class Writing:
    """How the answer is to be written. Some forms have room for more than others."""

    format: str | None = option(
        "Default: text, or as the output file's suffix says.", choices=tuple(WRITERS)
    )
    exact: bool = switch("Show whole fractions in place of decimals.")
    digits: int | None = option("Decimal places to show.", limits=(0, MAX_PLACES))
    plot: bool = False


@question
class Question:
    """What is asked, as plain values and documents. A subclass with a `name` registers itself.

    `rules` are the rules that bear on the answer, and so appear in its heading. `takes` are the
    fields of `Setup` that it uses. Its docstring is its command's help.
    """

    setup: Setup = field(default_factory=Setup)
    writing: Writing = field(default_factory=Writing)
    shown_rules: ClassVar[Collection[str]] = ALL_RULES
    takes: ClassVar[Collection[str]] = RULES + SHOE + COUNT + FLOAT
    depth_needs_count: ClassVar[bool] = True
    """Whether, where a count may be given, a depth or a system means nothing without one."""

    def __init_subclass__(
        cls,
        name: str = "",
        rules: Collection[str] | None = None,
        takes: Collection[str] | None = None,
    ) -> None:
        if rules is not None:
            cls.shown_rules = rules
        if takes is not None:
            cls.takes = takes
        if name:
            QUESTIONS[name] = cls

    @classmethod
    def options(cls) -> dict[str, Field[Any]]:
        """All that may be given besides single rules, by the name of its field."""
        own = [each for each in fields(cls) if each.type not in (Setup, Writing)]
        newest_first = [name for kind in cls.__mro__ for name in get_annotations(kind)]
        own.sort(key=lambda each: newest_first.index(each.name))
        game = [each for each in fields(Setup) if each.name in cls.takes]
        written = [each for each in fields(Writing) if each.metadata]
        return {each.name: each for each in (*own, *game, *written)}

    @classmethod
    def of(cls, given: Mapping[str, Any], **listeners: Any) -> "Question":
        """The question that a door was given: only what was stated, with its files opened."""

        def part(names: Collection[str]) -> dict[str, Any]:
            return {name: value for name, value in given.items() if name in names}

        for name, declared in cls.options().items():
            _require_allowed(declared, given.get(name))
        own, writing = part(cls.__dataclass_fields__), Writing(**part(Writing.__annotations__))
        game = part(cls.takes) | listeners
        setup = Setup(changes=part(ALL_RULES), shown_rules=cls.shown_rules, **game)
        if writing.exact and setup.use_float:
            raise OddsError("--float gives no fractions for --exact to show: keep one of them.")
        if cls.depth_needs_count and "running_count" in cls.takes:
            setup.refuse_idle_count_options()
        if setup.penetration and "penetration" in cls.__dataclass_fields__:
            own.setdefault("penetration", setup.penetration)
        asked = cls(setup=setup, writing=writing, **own)
        setup.check_shuffling(asked.has_cut_card)
        return asked

    @property
    def has_cut_card(self) -> bool:
        """Whether the question is about a shoe that is dealt for round after round."""
        return hasattr(self, "penetration")

    def answer(self) -> Report | Mapping[str, Any] | str:
        """A report, bare data where there is nothing to show, or a file's text as it is."""
        raise NotImplementedError

    def written(self, report: Report, form: str, style: Style) -> str:
        """The answer as the text of a file."""
        return render(report, form, style)

    def draw(self, report: Report, picture: Picture) -> None:
        """Draw the answer. The command of a question that overrides this takes `--plot`."""
        raise NotImplementedError


def _require_allowed(declared: Field[Any], value: Any) -> None:
    allowed, name = option_of(declared), flag_for(declared.name)
    if allowed.argument and allowed.choices and is_required(declared) and not value:
        raise OddsError(f"Say which {declared.name}: {' or '.join(allowed.choices)}.")
    if value is not None and allowed.choices:
        require_choice(allowed.flag or name, value, allowed.choices)
    if value is not None and allowed.limits:
        require_range(name, value, *allowed.limits)

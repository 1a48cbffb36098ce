"""The base of every question, and the registry of them by name."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from odds.answers.setup import ALL_RULES, Setup
from odds.report.formats import render
from odds.report.model import Report, Style

QUESTIONS: dict[str, type["Question"]] = {}


@dataclass(frozen=True, kw_only=True)
class Question:
    """What is asked, as plain values and documents. A subclass with a `name` registers itself.

    `rules` are the rules that bear on the answer, and so appear in its heading.
    """

    setup: Setup = field(default_factory=Setup)
    depth_needs_count: ClassVar[bool] = False
    """Whether a depth or a counting system means nothing here without a count."""
    shown_rules: ClassVar[Collection[str]] = ALL_RULES

    def __init_subclass__(cls, name: str = "", rules: Collection[str] = ALL_RULES) -> None:
        cls.shown_rules = rules
        if name:
            QUESTIONS[name] = cls

    def answer(self) -> Report | Mapping[str, Any]:
        """A report, or bare data where there is nothing to show."""
        raise NotImplementedError

    def written(self, report: Report, form: str, style: Style) -> str:
        """The answer as the text of a file."""
        return render(report, form, style)

"""The formats that a report can be written in. Each writer is imported when it is used."""

from importlib import import_module

from odds.report.cells import show
from odds.report.model import Report, Style

MAX_PLACES = 1000
WRITERS = {
    "text": ("text", "text"),
    "json": ("data", "as_json"),
    "csv": ("data", "as_csv"),
    "markdown": ("markup", "markdown"),
    "latex": ("markup", "latex"),
    "html": ("markup", "web_page"),
}
"""Each format's module and function in `odds.report`."""


def titled(report: Report, style: Style) -> Report:
    """The report with its headline written into its title."""
    if report.headline is None:
        return report
    return report._replace(title=f"{report.title} {show(report.headline, style)}", headline=None)


def render(report: Report, form: str, style: Style) -> str:
    module, function = WRITERS[form]
    text: str = getattr(import_module(f"odds.report.{module}"), function)(
        titled(report, style), style
    )
    return text

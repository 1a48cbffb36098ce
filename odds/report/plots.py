"""Pictures, by matplotlib. Everything drawn is a float."""

import io
import textwrap
from collections.abc import Callable, Mapping
from itertools import cycle, islice
from math import nan
from pathlib import Path
from typing import Any
from warnings import catch_warnings

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from odds.game.cards import Number
from odds.report.model import Report
from odds.support.files import write_whole

BLUE, RED, GREY = "#2b6cb0", "#c53030", "#718096"
_REPEATABLE = {"svg": {"Date": None}, "png": {"Software": None}}
_SETTINGS: Any = {"svg.hashsalt": "odds", "text.parse_math": False}


def _written(figure: float, percent: bool) -> str:
    """Nothing, for a figure that would read as nought."""
    return format(figure, ".1%" if percent else ".3f") if abs(figure) >= 0.0005 else ""


class Plot:
    """One picture. Draw on it once; that saves it."""

    def __init__(
        self, path: Path, report: Report, x_label: str, y_label: str, title: str = ""
    ) -> None:
        self._path, self._figure = path, Figure(figsize=(8, 4.5), layout="constrained")
        self._axes = axes = self._figure.subplots()
        heading = textwrap.fill(title or report.title, 75)
        self._figure.suptitle(heading, fontweight="bold", parse_math=False)
        axes.set_title(textwrap.fill(report.context, 100), fontsize=9, color=GREY, parse_math=False)
        axes.set(xlabel=x_label, ylabel=y_label, axisbelow=True)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e2e8f0")

    def _save(self, percent: bool = False) -> None:
        if percent:
            self._axes.yaxis.set_major_formatter(PercentFormatter(1))
        kind, picture = self._path.suffix.lower()[1:], io.BytesIO()
        with rc_context(_SETTINGS), catch_warnings(action="ignore"):  # A glyph may be missing.
            if self._axes.get_legend_handles_labels()[0]:
                self._figure.legend(loc="outside right center", frameon=False)
            self._figure.savefig(picture, format=kind, dpi=110, metadata=_REPEATABLE[kind])
        write_whole({self._path: picture.getvalue()})

    def bars(
        self,
        series: Mapping[str, Mapping[str, Number]],
        logarithmic: bool = False,
        percent: bool = True,
    ) -> None:
        """Chances or means side by side, one colour a series. A loss is red."""
        width = 0.8 / len(series)
        for place, (label, chances) in enumerate(series.items()):
            at = [x - 0.4 + width * (place + 0.5) for x in range(len(chances))]
            losses = (key.startswith("-") or value < 0 for key, value in chances.items())
            colours = [RED if loss else (BLUE, GREY)[place] for loss in losses]
            heights = list(map(float, chances.values()))
            bars = self._axes.bar(at, heights, width, color=colours, label=label, log=logarithmic)
            crowded = len(chances) > 20
            shown = ["" if crowded else _written(h, percent) for h in heights]
            self._axes.bar_label(bars, shown, fontsize=8)
            self._axes.set_xticks(range(len(chances)), list(chances), rotation=90 * crowded)
        if logarithmic:
            self._axes.yaxis.set_major_formatter(lambda chance, _: f"{100 * chance:.3g}%")
            self._axes.minorticks_off()
        self._save(percent and not logarithmic)

    def grid(
        self, cells: Mapping[str, Number], label: str, percent: bool, order: Callable[[str], Any]
    ) -> None:
        """A square for each key `row,column`, shaded by its figure. `order` sorts the headings."""
        sides = zip(*(key.split(",") for key in cells), strict=True)
        rows, columns = (sorted(set(side), key=order) for side in sides)
        figures = [[float(cells.get(f"{row},{column}", nan)) for column in columns] for row in rows]
        most, signed = max(abs(float(x)) for x in cells.values()) or 1, min(cells.values()) < 0
        shades, least = ("RdBu", -most) if signed else ("Blues", 0)
        image = self._axes.imshow(figures, shades, aspect="auto", vmin=least, vmax=most)
        self._figure.colorbar(image, label=label, format=PercentFormatter(1) if percent else None)
        self._axes.set_xticks(range(len(columns)), columns)
        self._axes.set_yticks(range(len(rows)), rows)
        self._axes.grid(False)
        for y, line in enumerate(figures if len(columns) <= 14 else []):
            for x, figure in enumerate(line):
                ink, text = (
                    "white" if abs(figure) > most / 2 else "black",
                    _written(figure, percent),
                )
                self._axes.text(x, y, text, color=ink, fontsize=7, ha="center", va="center")
        self._save()

    def stacks(self, columns: Mapping[str, Mapping[str, Number]]) -> None:
        """Each column's chances, piled up to one."""
        below, parts = [0.0] * len(columns), next(iter(columns.values()))
        shades = ["#bee3f8", "#90cdf4", "#4299e1", BLUE, "#1a365d", "#1a202c", "#ecc94b"]
        for part, shade in zip(parts, [*islice(cycle(shades), len(parts) - 1), RED], strict=True):
            heights = [float(column[part]) for column in columns.values()]
            self._axes.bar(list(columns), heights, bottom=below, color=shade, label=part)
            below = [sum(pair) for pair in zip(below, heights, strict=True)]
        self._save(percent=True)

    def lines(
        self,
        series: Mapping[str, Mapping[Any, Number]],
        level: float | None = None,
        percent: bool = False,
    ) -> None:
        for label, points in series.items():
            self._axes.plot(
                list(map(float, points)), list(map(float, points.values())), label=label.lstrip("_")
            )
        if level is not None:
            self._axes.axhline(level, color=GREY, linewidth=0.8)
        self._axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        self._save(percent)

    def bands(self, bankroll: Number, history: Mapping[Any, Mapping[int, float]]) -> None:
        """A bankroll over time, from the percentiles of its result at each moment."""
        rounds, start = list(history), float(bankroll)
        percentiles = {p: [start + at[p] for at in history.values()] for p in history[0]}
        for low, alpha in ((5, 0.2), (25, 0.4)):
            between = percentiles[low], percentiles[100 - low]
            label = f"{low}th to {100 - low}th\npercentile"
            self._axes.fill_between(
                rounds, *between, color=BLUE, alpha=alpha, linewidth=0, label=label
            )
        self._axes.margins(x=0)
        self.lines({"median": dict(zip(rounds, percentiles[50], strict=True))}, percentiles[50][0])

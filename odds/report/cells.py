"""Cells as plain text. Decimals are rounded from the fraction, never through a float."""

from odds.game.cards import Number
from odds.report.model import Amount, Bar, Block, Cell, Figure, Paragraph, Report, Style, Table

INEXACT = "~"
FLOAT_PLACES = 15


def decimal(value: Number, places: int, signed: bool = False) -> str:
    """Halves round away from zero."""
    top, bottom = value.as_integer_ratio()
    whole, part = divmod((2 * abs(top) * 10**places + bottom) // (2 * bottom), 10**places)
    sign = "-" if top < 0 else "+" if signed and top > 0 else ""
    return f"{sign}{whole}.{part:0{places}}" if places else f"{sign}{whole}"


def places_for(value: Number, usual: int, style: Style) -> int:
    places = usual if style.digits is None else style.digits
    return min(places, FLOAT_PLACES) if isinstance(value, float) else places


def is_fraction(figure: Figure, style: Style) -> bool:
    return (style.exact or figure.fraction) and not isinstance(figure.value, float)


def show_figure(figure: Figure, style: Style) -> str:
    if is_fraction(figure, style):
        return str(figure.value)
    places = places_for(figure.value, figure.places, style)
    text = decimal(figure.value * (100 if figure.percent else 1), places, figure.signed)
    mark = INEXACT if isinstance(figure.value, float) else ""
    return f"{mark}{text}%" if figure.percent else f"{mark}{text}"


def show_bar(bar: Bar, style: Style) -> str:
    if not style.unicode:
        return "#" * round(bar.share * style.bar_width)
    full, eighths = divmod(round(bar.share * style.bar_width * 8), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()


def printable(text: str) -> str:
    """With no control character left to move a terminal's cursor or break a row."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def show(cell: Cell, style: Style) -> str:
    if isinstance(cell, Figure):
        return show_figure(cell, style)
    if isinstance(cell, Bar):
        return show_bar(cell, style)
    if isinstance(cell, tuple):
        return cell.text
    if isinstance(cell, int):
        return f"{cell:,}"
    return printable(cell or "")


def alignments(table: Table) -> list[str]:
    """Numbers to the right, and everything else to the left."""
    numeric = [[isinstance(cell, Figure | Amount | int) for cell in row] for row in table.rows]
    return [
        "right" if any(row[at] for row in numeric) else "left" for at in range(len(table.columns))
    ]


def body(report: Report) -> list[Paragraph | Table]:
    """The report's blocks, with a footnote if any figure is not exact."""
    blocks: list[Block] = list(report.blocks)
    if any(isinstance(figure.value, float) for figure in report.figures()):
        blocks.append(f"{INEXACT} marks figures that are not exact: {report.inexact}.")
    return [(block,) if isinstance(block, str) else block for block in blocks]

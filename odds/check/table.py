"""A table of the dealer's chances, or of EVs, against the game as stated."""

from odds.check.agreement import Gap, Judge
from odds.check.changes import Changes, as_fits, in_words, may_meet_natural
from odds.check.games import Variant
from odds.check.samples import one_in
from odds.check.search import Search, columns_of
from odds.check.verdict import Check, CheckedFigure
from odds.exact import Solver
from odds.game.cards import name
from odds.game.notation.numbers import so_many
from odds.reading.figures import Figures, GivenTable, read_figures
from odds.support.errors import OddsError, quoted
from odds.support.progress import Progress

FEW = 0.1
"""So small a share of the figures is likelier to be mistyped than to be of another game."""


def _checked(gap: Gap, names_play: bool) -> CheckedFigure:
    cell = gap.cell
    row = str(cell.hands or cell.label) + (f", {cell.play}" if names_play else "")
    upcard = name(cell.upcard) if cell.upcard else "all"
    row += ", after the peek" if cell.after_peek else ""
    return CheckedFigure(row, upcard, cell.text, gap.expected, gap.agrees)


def _account(table: Figures, rounds: int | None) -> str:
    plays = ", ".join(dict.fromkeys(cell.play for cell in table.cells))
    what = f"EVs ({plays})" if plays else "the dealer's final totals"
    parts = [f"Read {what}, as {table.form}"]
    if rounds:
        parts.append(f"each {'hand' if plays else 'upcard'} was dealt {so_many(rounds, 'time')}")
    if not any(cell.upcard for cell in table.cells):
        parts.append("they are for all upcards together")
    if any(c.outcomes == ("21", "blackjack") and may_meet_natural(c) for c in table.cells):
        parts.append("blackjacks count under 21")
    if table.left_out:
        parts.append(f"not checked: {', '.join(map(quoted, table.left_out))}")
    return f"{'; '.join(parts)}."


def _agreement(judge: Judge, gaps: list[Gap]) -> str:
    missed, figures = sum(not gap.agrees for gap in gaps), so_many(len(gaps), "figure")
    if (rarity := judge.rarity(gaps)) is not None:
        return f"{one_in(rarity, 'fair sample', 'is', 'are')} this far off."
    if missed:
        return f"{missed} of {figures} {'differs' if missed == 1 else 'differ'}."
    return f"Right to the last place: {figures}."


def _fitting(fits: list[Changes]) -> str:
    said = f"These are the figures for {in_words(fits[0])}."
    others = "; ".join(map(in_words, fits[1:4])) + ("; and more" if fits[4:] else "")
    return f"{said} They also fit, no more closely: {others}." if others else said


def _unexplained(judge: Judge, gaps: list[Gap], tried: int) -> str:
    said = f"No game within {so_many(tried, 'change')} of this one gives all of them."
    if judge.is_sample:
        return said
    if sum(not gap.agrees for gap in gaps) <= FEW * len(gaps):
        return f"{said} So few differ that they may be mistyped."
    each = "upcard" if judge.table.is_dealers else "hand against each upcard"
    return f"{said} If they are simulated, add --rounds, with the deals for each {each}."


def _stated(solver: Solver, table: Figures, no_blackjack: bool) -> Variant:
    if not table.is_dealers:
        if no_blackjack:
            raise OddsError("EVs follow the rules' peek: give --peek in place of --no-blackjack.")
        if solver.rules.exposed:
            raise OddsError("EVs against two exposed cards are not checked: compare them by hand.")
        no_blackjack = solver.rules.peek != "none"
    return Variant(solver.rules, solver.full, no_blackjack, solver.exact)


def check_table(
    solver: Solver,
    given: GivenTable,
    action: str | None,
    rounds: int | None,
    no_blackjack: bool,
    progress: Progress | None,
) -> Check:
    table = read_figures(given, action)
    stated, judge = _stated(solver, table, no_blackjack), Judge(table, rounds)
    columns = columns_of(table.cells)
    gaps = [gap for cells in columns for gap in judge.gaps(cells, stated.figures(cells))]
    said, fits = _agreement(judge, gaps), list[Changes]()
    if not (agrees := judge.agrees(gaps)):
        missed = [gap.cell for gap in gaps if not gap.agrees]
        fits, tried = Search(stated, judge, missed).fits(progress)
        said += f" {_fitting(fits) if fits else _unexplained(judge, gaps, tried)}"
    names_play = len({cell.play for cell in table.cells}) > 1
    gaps.sort(key=lambda gap: (gap.agrees, -gap.size))
    return Check(
        agrees,
        as_fits(fits[0]) if fits else None,
        said,
        tuple(_checked(gap, names_play) for gap in gaps),
        _account(table, rounds),
        table.form,
        judge.rarity(gaps),
    )

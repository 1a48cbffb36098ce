import csv
import io
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds.report.cells import decimal
from odds.report.data import as_text_cell, csv_lines
from odds.report.formats import render
from odds.report.model import Figure, Report, Style, Table, percent

HOSTILE = "=1+1 <b>&|$x_{}%\\ \x1b[31m"
TABLE = Table(["who", "p"], [[HOSTILE, Figure(Fraction(-1, 3))], ["b", percent(0.5)]])
REPORT = Report(
    "Title", HOSTILE, [TABLE], {"third": Fraction(1, 3), "half": 0.5}, TABLE, "a reason"
)


@given(st.fractions(), st.integers(0, 40))
def test_decimals_are_rounded_from_the_fraction(value, places):
    assert abs(Fraction(decimal(value, places)) - value) <= Fraction(1, 2 * 10**places)


def test_halves_round_away_from_zero():
    assert [decimal(Fraction(n, 8), 2) for n in (1, -1, 0)] == ["0.13", "-0.13", "0.00"]


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("html", "=1+1 &lt;b&gt;&amp;|$x_{}%\\"),
        ("markdown", r"=1+1 &lt;b&gt;&amp;\|\$x\_{}%\\"),
        ("latex", r"=1+1 $<$b$>$\&$|$\$x\_\{\}\%\textbackslash{}"),
        ("csv", "'=1+1"),
        ("text", "=1+1 <b>"),
    ],
)
def test_users_text_stays_text(form, shown):
    text = render(REPORT, form, Style())
    assert shown in text
    assert "\x1b" not in text


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_floats_are_marked_even_beside_fractions(form):
    text = render(REPORT, form, Style(exact=True))
    assert all(part in text for part in ("-1/3", "~50.00%", "not exact: a reason"))


def test_latex_has_real_fractions():
    assert r"$-\frac{1}{3}$" in render(REPORT, "latex", Style(exact=True))


def test_csv_has_a_decimal_beside_each_fraction():
    rows = list(csv.reader(io.StringIO(render(REPORT, "csv", Style(digits=3)))))
    assert [row[1:] for row in rows] == [["p", "p_exact"], ["-0.333", "-1/3"], ["0.500", ""]]


def test_a_wide_table_is_cut_into_panels():
    wide = Table(["row", *"abcdefghijkl"], [["x", *[Figure(Fraction(1, 7), 12)] * 12]])
    text = render(REPORT._replace(blocks=[wide]), "text", Style())
    assert text.count("0.142857142857") == 12
    assert max(map(len, text.splitlines())) <= 80


def test_a_lone_carriage_return_stays_inside_its_cell():
    cells = ["a\r=1+1", as_text_cell("\r=1+1"), "b\nc"]
    assert list(csv.reader(io.StringIO(csv_lines([cells]), newline=""))) == [cells]
    assert cells[1].startswith("'")

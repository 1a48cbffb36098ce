"""The manual's examples are run as they stand."""

import doctest
import re

import pytest

import odds as package
from tests.samples import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_commands_print_what_the_page_shows(odds, page):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            line, shown = example.split("\n", 1)
            if line.startswith("cat "):
                with open(line.removeprefix("cat "), "w", encoding="utf-8") as file:  # noqa: PTH123
                    file.write(shown)
                continue
            result = odds.run(line.removeprefix("odds "))
            printed = result.stdout
            assert result.exit_code == printed.startswith("The table differs"), result.stderr
            assert doctest.OutputChecker().check_output(
                shown or "...", printed, doctest.ELLIPSIS
            ), f"{line}\n{printed}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed == 0


def test_the_packages_own_example():
    assert doctest.testmod(package)[:2] == (0, 2)


def test_links_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [link for page, link in links if not (page.parent / link).exists()] == []
    assert {(page.parent / link).resolve() for page, link in links} >= {
        page.resolve() for page in PAGES[1:]
    }


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_find_them(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text("utf-8")):
        assert anchor in anchors(page.parent / name if name else page)


def test_every_public_name_is_documented():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    methods = [name for name in dir(package.Game) if not name.startswith("_")]
    assert all(getattr(package, name) for name in package.__all__)
    assert [name for name in (*package.__all__, *methods) if f"`{name}" not in manual] == []

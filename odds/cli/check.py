"""`odds check`, whose exit status is its verdict."""

from odds.answers.check import CheckQuestion
from odds.cli.commands import command
from odds.cli.output import Output


@command(CheckQuestion)
def check(asked: CheckQuestion, out: Output) -> None:
    out.send(report := asked.answer())
    if not report.data["agrees"]:
        raise SystemExit(1)

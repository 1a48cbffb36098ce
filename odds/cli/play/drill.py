"""The conversation of `odds play --drill`."""

from fractions import Fraction
from itertools import count, islice

from odds.cards import name
from odds.cli.play.console import Console, total
from odds.cli.setup import Setup
from odds.exact import Solver
from odds.report.model import Block, Figure, Report, Table
from odds.trainer.drill import Drill


def _ask(drill: Drill, console: Console, number: int) -> None:
    decision = drill.deal()
    *cards, upcard = drill.faces(decision)
    values = drill.values[decision]
    console.say()
    held = f"{console.cards(cards)}  ({total(decision.hand)})"
    console.say(f"{number}. {held} against {console.cards([upcard])}")
    if cost := drill.answer(decision, console.choose(list(values), values)):
        console.correct(values, cost, "bets")
    elif console.coach != "off":
        console.say("  Right.", "green")
    if console.coach == "always":
        console.show_values(values)


def run_drill(setup: Setup, console: Console, rounds: int | None, seed: int) -> Report:
    drill = Drill(Solver(setup.rules, setup.full_shoe), seed)
    with console.until_quit():
        for number in islice(count(1), rounds):
            _ask(drill, console, number)
    asked, right, cost = len(drill.costs), drill.costs.count(0), sum(drill.costs, Fraction(0))
    missed = [f"{hand} vs {name(upcard)}" for hand, upcard in drill.missed]
    blocks: list[Block] = [("The mistakes cost ", Figure(cost), " bets.")]
    if missed:
        blocks.append(f"Still to put right: {'; '.join(missed)}.")
    data = {"seed": seed, "decisions": asked, "right": right, "cost": cost, "missed": missed}
    sheet = Table(["decisions", "right", "cost"], [[asked, right, Figure(cost)]])
    return setup.report(
        f"{right} of {asked} decisions right", blocks, data, sheet, [f"seed {seed}"]
    )

"""The conversation of a drill."""

from itertools import count, islice
from random import Random
from time import monotonic

from odds.answers.play.drill import Drilling
from odds.answers.play.sitting import MAX_ROUNDS
from odds.cli.play.console import Console
from odds.report.model import Report
from odds.support.errors import require_range
from odds.trainer.drills import Exercise, Marked, Practice
from odds.trainer.felt import total_of_cards

CARDS_A_LINE = 10


def _show(exercise: Exercise, console: Console, number: int) -> None:
    held = [f"{console.cards(cards)}  ({total_of_cards(cards)})" for cards in exercise.hands]
    parts = [f"{' and '.join(held)} against {console.cards(exercise.dealer)}"] if held else []
    parts += [f"{name.lower()} {value}" for name, value in exercise.facts.items()]
    line = ", ".join(parts) or exercise.prompt
    console.say()
    console.say(f"{number}. {line[0].upper()}{line[1:]}")
    for start in range(0, len(exercise.stream), CARDS_A_LINE):
        console.say(f"  {console.cards(exercise.stream[start : start + CARDS_A_LINE], width=3)}")


def _ask(practice: Practice, exercise: Exercise, console: Console) -> Marked:
    if exercise.choices:
        choice = console.choose(exercise.choices, lambda: console.show_values(exercise.situation))
        return practice.answer(exercise, choice)
    prompt = "Running count" if exercise.stream else exercise.prompt
    return console.ask(f"  {prompt} >", lambda answer: practice.answer(exercise, answer))


def practise(drilling: Drilling, console: Console, rounds: int | None) -> Report:
    if rounds is not None:
        require_range("The number of rounds", rounds, 1, MAX_ROUNDS)
    practice, random, marks = Practice(drilling.drill()), Random(drilling.seed), []
    console.say(f"{drilling.setup.rules.title()}. Type q to quit.")
    with console.until_quit():
        for number in islice(count(1), rounds):
            _show(exercise := practice.deal(random), console, number)
            began = monotonic()
            marks.append(marked := _ask(practice, exercise, console))
            if marked.verdict and not marked.verdict.right:
                console.correct(marked.verdict, "bets")
            else:
                console.mark(marked.mark)
            if exercise.stream and console.coach != "off":
                console.say(f"  {len(exercise.stream)} cards in {monotonic() - began:.1f} seconds.")
            if console.coach == "always" and exercise.situation:
                console.show_values(exercise.situation)
    return drilling.summary(practice, marks)

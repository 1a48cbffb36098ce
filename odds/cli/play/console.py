"""The terminal of `odds play`: showing cards, and asking until the answer makes sense."""

import sys
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from odds.answers.play.verdicts import TOO_FEW, correction, ranked
from odds.cli.output import Output, progress_bar, style_for
from odds.dealing.cards import PlayingCard
from odds.game.notation.numbers import tidy
from odds.report.cells import show
from odds.support.errors import OddsError, quoted
from odds.trainer.coach import Lesson, Verdict
from odds.trainer.counts import Mark
from odds.trainer.felt import key_of, offer_in
from odds.trainer.session import PASSIVE
from odds.trainer.situation import Situation

T = TypeVar("T")
SUITS = dict(zip("shdc", "♠♥♦♣", strict=True))
SYNONYMS = {
    "yes": "y",
    "no": "n",
    "stay": "s",
    "stick": "s",
    "double down": "d",
    "i": "y",
    "sp": "p",
    "swap": "w",
}
MAX_ANSWER = 200


class Quit(Exception):
    """The player typed q, or the input ended."""


class Console:
    def __init__(self, out: Output, coach: str) -> None:
        """The talk leaves standard output to a summary that a program will read."""
        self._stream = sys.stdout if out.form == "text" or out.path else sys.stderr
        self.style = style_for(self._stream)._replace(
            exact=out.style.exact, digits=out.style.digits
        )
        self.coach = coach

    def say(self, text: str = "", colour: str | None = None) -> None:
        progress_bar().clear()
        plain = click.unstyle(text)
        if len(plain) > self.style.width:
            text = textwrap.fill(
                plain, self.style.width, subsequent_indent="  ", break_on_hyphens=False
            )
        click.echo(
            click.style(text, fg=colour) if colour else text, self._stream, color=self.style.colour
        )

    def cards(self, cards: Iterable[PlayingCard], width: int = 0) -> str:
        def face(card: PlayingCard) -> str:
            text = card.rank.replace("T", "10") + (
                SUITS[card.suit] if self.style.unicode else card.suit
            )
            return click.style(text.rjust(width), fg="bright_red" if card.red else None, bold=True)

        return " ".join(map(face, cards))

    def show_values(self, situation: Situation | None, lesson: Lesson | None = None) -> None:
        if situation is None:
            self.say("  Coach: this one is for you to remember.", "cyan")
            return
        listed = ", ".join(f"{choice} {show(ev, self.style)}" for choice, ev in ranked(situation))
        self.say(f"  Coach: {listed or TOO_FEW}", "cyan")
        if lesson:
            self.say(f"  Coach: the play is {lesson.choice}. {lesson.reason}", "cyan")

    def correct(self, verdict: Verdict, unit: str) -> None:
        if self.coach != "off":
            self.say(f"  Coach: {correction(verdict, unit, self.style)}", "yellow")

    def mark(self, mark: Mark, always: bool = False) -> None:
        if always or self.coach != "off":
            self.say(f"  {mark.said}", "green" if mark.right else "yellow")

    @contextmanager
    def until_quit(self) -> Iterator[None]:
        """However the conversation ends, the summary follows."""
        try:
            yield
        except KeyboardInterrupt:
            self.say()
        except Quit:
            pass
        except OddsError as error:
            self.say(str(error))
        self.say()

    def ask(self, prompt: str, read: Callable[[str], T]) -> T:
        """`read` raises `OddsError` to have its message shown and the question put again."""
        while True:
            click.echo(prompt + " ", self._stream, nl=False)
            line = sys.stdin.readline()
            answer = tidy(line[:MAX_ANSWER])
            if not (line and sys.stdin.isatty()):  # Nothing has echoed the answer.
                self.say(show(answer, self.style))
            if not line or answer in ("q", "quit", "exit"):
                raise Quit
            try:
                return read(answer)
            except OddsError as error:
                if str(error):
                    self.say(f"  {error}", "yellow")

    def choose(
        self, choices: tuple[str, ...], coach: Callable[[], None], free: Collection[str] = ()
    ) -> str:
        offer = offer_in(choices)

        def read(answer: str) -> str:
            if answer in ("?", "help"):
                coach()
                raise OddsError
            meant = SYNONYMS.get(answer, answer)
            for choice in choices:
                if meant in (choice, key_of(choice)):
                    return choice
            if offer and meant in ("y", "n", ""):  # Enter turns an offer down.
                return next(each for each in choices if (each in PASSIVE) != (meant == "y"))
            fault = f"{quoted(answer)} is no choice here. " if answer else ""
            raise OddsError(f"{fault}Type a letter shown, or q to quit.")

        listed = ", ".join(f"{key_of(c)} {c}{' (free)' if c in free else ''}" for c in choices)
        return self.ask("  " + f"{offer} {listed}, ? coach >".lstrip(), read)

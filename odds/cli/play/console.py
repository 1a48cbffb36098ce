"""The terminal of `odds play`: showing cards, and asking until the answer makes sense."""

import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TextIO, TypeVar

import click

from odds.cards import Number
from odds.cli.output import progress_bar, style_for
from odds.dealing.cards import PlayingCard
from odds.errors import OddsError, quoted
from odds.hand import Hand
from odds.notation.numbers import tidy
from odds.report.cells import show
from odds.report.model import Figure, Style, ev

T = TypeVar("T")
SUITS = dict(zip("shdc", "♠♥♦♣", strict=True))
KEYS = {"split": "p", "surrender": "r", "insure": "y", "decline": "n", "play on": "n"}
SYNONYMS = {
    "yes": "y",
    "no": "n",
    "stay": "s",
    "stick": "s",
    "double down": "d",
    "i": "y",
    "sp": "p",
}
MAX_ANSWER = 200


class Quit(Exception):
    """The player typed q, or the input ended."""


def key_of(choice: str) -> str:
    return KEYS.get(choice, choice[0])


def total(hand: Hand) -> str:
    kind = "bust " if hand.total > 21 else "soft " if hand.soft else ""
    return f"{kind}{hand.total}"


class Console:
    def __init__(self, stream: TextIO, numbers: Style, coach: str) -> None:
        self._stream, self.coach = stream, coach
        self.style = style_for(stream)._replace(exact=numbers.exact, digits=numbers.digits)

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

    def cards(self, cards: Iterable[PlayingCard]) -> str:
        def face(card: PlayingCard) -> str:
            text = card.rank.replace("T", "10") + (
                SUITS[card.suit] if self.style.unicode else card.suit
            )
            return click.style(text, fg="bright_red" if card.red else None, bold=True)

        return " ".join(map(face, cards))

    def show_values(self, values: Mapping[str, Number]) -> None:
        ranked = sorted(values.items(), key=lambda item: -item[1])
        listed = ", ".join(f"{choice} {show(ev(value), self.style)}" for choice, value in ranked)
        self.say(f"  Coach: {listed or 'too few cards are left to tell'}", "cyan")

    def correct(self, values: Mapping[str, Number], cost: Number, unit: str) -> None:
        if self.coach != "off":
            best, lost = max(values, key=values.__getitem__), show(Figure(cost), self.style)
            self.say(f"  Coach: {best} was better. That cost {lost} {unit} on average.", "yellow")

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
        self, choices: Sequence[str], values: Mapping[str, Number], question: str = ""
    ) -> str:
        def read(answer: str) -> str:
            if answer in ("?", "help"):
                self.show_values(values)
                raise OddsError
            for choice in choices:
                if SYNONYMS.get(answer, answer) in (choice, key_of(choice)):
                    return choice
            if question and SYNONYMS.get(answer, answer) in ("y", ""):  # Enter turns an offer down.
                return choices[0 if answer else 1]
            raise OddsError(
                f"{quoted(answer)} is no choice here. Type a letter shown, or q to quit."
            )

        listed = ", ".join(f"{key_of(choice)} {choice}" for choice in choices)
        return self.ask(f"  {question}{listed}, ? coach >", read)

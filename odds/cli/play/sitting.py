"""One sitting of `odds play`: from its options to its summary."""

import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from odds.cards import Number
from odds.cli.output import plotter
from odds.cli.play.console import Console
from odds.cli.play.tabletop import Tabletop
from odds.cli.setup import Setup
from odds.counting.spread import USUAL_PENETRATION, cut_card
from odds.errors import OddsError, require_choice, require_range
from odds.game.count import require_countable
from odds.notation.numbers import read_number, show_amount, so_many
from odds.report.cells import printable
from odds.report.model import Amount, Block, Cell, Figure, Report, Table, ev, percent
from odds.risk.staking import require_stake
from odds.strategy import mimic
from odds.trainer.seats import BOTS, MAX_SEATS, Seat
from odds.trainer.session import Session

MAX_NAME = 16
TOURNAMENT_ROUNDS = 10
HOW_IT_ADDS_UP = (
    "The result is the house edge on the bets, off the top of the shoe, plus mistakes, plus luck."
)


def _listed(text: str | None) -> list[str]:
    return [word.strip() for word in re.split("[,;]", printable(text or "")) if word.strip()]


def _shown(key: str, value: Number | int | None) -> Cell:
    if value is None or isinstance(value, int):
        return value
    if key in ("coins", "result"):
        return Amount(show_amount(Fraction(value)))
    return percent(value, 1) if key == "right_decisions" else ev(value, 2)


def _title(session: Session) -> str:
    played = f"After {so_many(session.rounds, 'round')}"
    if len(winners := session.winners) > 1:
        return f"{played}: a tie between {' and '.join(winners)}"
    return f"{played}: the winner is {winners[0]}" if winners else played


@dataclass(frozen=True)
class Sitting:
    setup: Setup
    bankroll: str
    bet: str
    counting: bool
    players: str | None
    bots: str | None
    penetration: str | None
    plot: Path | None

    def _bot(self, kind: str, name: str, coins: Fraction, bet: Fraction) -> Seat:
        require_choice("A bot", kind, BOTS)
        if kind == "counter":
            require_countable(self.setup.full_shoe)
        strategy = mimic if kind == "mimic" else self.setup.game.chart()
        return Seat(name, coins, bet, strategy, counts=kind == "counter")

    def _seats(self) -> list[Seat]:
        coins, bet = read_number(self.bankroll, "The bankroll"), read_number(self.bet, "The bet")
        require_stake(coins, bet)
        if (self.players or "").strip().isdigit():
            raise OddsError("--players takes names, not a number: write --players Ann,Bo.")
        seats = [Seat(name, coins, bet) for name in _listed(self.players) or ["You"]]
        kinds = [kind.lower() for kind in _listed(self.bots)]
        require_range("The number of players and bots", len(seats) + len(kinds), 1, MAX_SEATS)
        for at, kind in enumerate(kinds, 1):
            number = f" {kinds[:at].count(kind)}" if kinds.count(kind) > 1 else ""
            seats.append(self._bot(kind, f"{kind} bot{number}", coins, bet))
        names = {seat.name.lower() for seat in seats}
        if len(names) < len(seats) or max(map(len, names)) > MAX_NAME:
            raise OddsError(f"Players need different names of at most {MAX_NAME} characters.")
        return seats

    def _cut(self) -> int:
        shoe = self.setup.full_shoe
        if self.setup.system and not self.counting:
            raise OddsError("--system chooses the count to show: add --count.")
        if self.counting and shoe.infinite:
            require_countable(shoe)
        if self.penetration is None:
            return 0 if shoe.infinite else cut_card(USUAL_PENETRATION, shoe)
        return cut_card(self.penetration, shoe)

    def run(self, console: Console, rounds: int | None, seed: int) -> Report:
        session = Session(self.setup.rules, self._seats(), seed, self._cut(), self.setup.counting)
        if rounds is None and len(_listed(self.players)) > 1:
            rounds = TOURNAMENT_ROUNDS
        console.say(f"{session.rules}. Type q to quit.")
        with console.until_quit():
            Tabletop(session, console, self.counting).play(rounds)
        report = self._summary(session, seed)
        if self.plot:
            histories = {seat.name: dict(enumerate(seat.history)) for seat in session.seats}
            start = float(session.seats[0].history[0])
            plotter(self.plot, report, "Rounds", "Coins").lines(histories, level=start)
        return report

    def _summary(self, session: Session, seed: int) -> Report:
        round_ev = -self.setup.game.edge()
        records = {seat.name: seat.record(round_ev) for _, seat in session.leaderboard}
        keys = list(next(iter(records.values())))
        rows: list[list[Cell]] = [
            [
                key.replace("_", " ").capitalize(),
                *(_shown(key, each[key]) for each in records.values()),
            ]
            for key in keys
        ]
        sheet: list[list[Cell]] = [
            [name, *(Figure(v) if isinstance(v, Fraction | float) else v for v in record.values())]
            for name, record in records.items()
        ]
        blocks: list[Block] = [Table(["", *records], rows), HOW_IT_ADDS_UP]
        data = {"seed": seed, "players": records, "winners": session.winners}
        given = [f"seed {seed}"]
        return self.setup.report(
            _title(session), blocks, data, Table(["player", *keys], sheet), given
        )

"""The conversation of `odds play`: round after round at the table."""

from fractions import Fraction

from odds.cli.play.console import Console, total
from odds.dealing.engine import INSURE, PLAY_ON, Box, Round
from odds.hand import STAND
from odds.notation.numbers import read_number, show_amount, so_many
from odds.report.cells import decimal
from odds.trainer.coach import next_round_ev
from odds.trainer.seats import Seat
from odds.trainer.session import Session


class Tabletop:
    def __init__(self, session: Session, console: Console, counting: bool) -> None:
        self.session, self.console, self.counting = session, console, counting
        self._width = max(len("Dealer"), *(len(seat.name) for seat in session.seats))

    def play(self, rounds: int | None) -> None:
        session = self.session
        while session.rounds != rounds and (
            people := [s for s in session.solvent if not s.strategy]
        ):
            self.console.say()
            self.console.say(
                f"Round {session.rounds + 1}" + (f" of {rounds}" if rounds else ""), "bright_blue"
            )
            if self.counting:
                self._advise_bet()
            for seat in people:
                self._take_bet(seat)
            round_ = session.deal()
            self._line("Dealer", f"{self.console.cards(round_.dealer.cards[:1])} ??")
            self._play_out(round_)
            self._settle(round_)
        if session.rounds != rounds:
            self.console.say("There are not enough coins left for a bet.")

    def _play_out(self, round_: Round) -> None:
        try:
            while box := round_.turn:
                self._take_turn(round_, box)
        finally:
            if round_.turn:
                self.console.say("  The round is void: no coins change hands.")

    def _line(self, who: str, text: str) -> None:
        self.console.say(f"  {who:{self._width}}  {text}")

    def _count(self, round_: Round | None = None) -> str:
        running, true = self.session.count(round_)
        name = self.session.system.name
        return f"{name} running count {running:+}, true count {decimal(true, 1, signed=True)}"

    def _advise_bet(self) -> None:
        self.console.say(f"  {self._count()}.", "cyan")
        if (value := next_round_ev(self.session.rules, self.session.shoe)) is not None:
            edge = f"{decimal(100 * value, 2, signed=True)}%"
            advice = "raise your bet" if value > 0 else "bet the minimum"
            self.console.say(f"  The cards left give you about {edge}: {advice}.", "cyan")

    def _take_bet(self, seat: Seat) -> None:
        usual = min(seat.bet, seat.coins)

        def place(answer: str) -> None:
            named = {"": usual, "all": seat.coins}
            bet = named[answer] if answer in named else read_number(answer, "A bet")
            self.session.place_bet(seat, bet)

        self.console.ask(
            f"  {seat.name}: {so_many(seat.coins, 'coin')}. Bet [{show_amount(usual)}] >", place
        )

    def _hand(self, box: Box) -> str:
        natural = len(box.cards) == 2 and box.hand.total == 21 and not box.split_card
        return f"{self.console.cards(box.cards)}  ({'blackjack' if natural else total(box.hand)})"

    def _take_turn(self, round_: Round, box: Box) -> None:
        session, seat = self.session, self.session.playing[box.seat]
        if seat.strategy:
            round_.act(seat.bot_choice(round_, box, session.count(round_)[1]))
        elif box.hand.total == 21 and not box.hand.soft and STAND in round_.choices:
            round_.act(STAND)
        else:
            self._ask(round_, box, seat)

    def _ask(self, round_: Round, box: Box, seat: Seat) -> None:
        boxes, values = round_.seats[box.seat], self.session.values(round_, box)
        which = f", hand {boxes.index(box) + 1} of {len(boxes)}" if len(boxes) > 1 else ""
        self._line(
            seat.name,
            f"{self._hand(box)} against {self.console.cards(round_.dealer.cards[:1])}{which}",
        )
        if self.counting:
            self.console.say(f"  {self._count(round_)}.", "cyan")
        if self.console.coach == "always":
            self.console.show_values(values)
        question = (
            "Insurance? "
            if INSURE in round_.choices
            else ("Before the peek? " if PLAY_ON in round_.choices else "")
        )
        choice = self.console.choose(round_.choices, values, question)
        if cost := self.session.act(round_, box, choice, values):
            self.console.correct(values, cost, "coins")

    def _settle(self, round_: Round) -> None:
        session = self.session
        self._line("Dealer", self._hand(round_.dealer))
        for place, seat in enumerate(session.playing):
            for box in round_.seats[place]:
                how = "surrendered, " if box.surrendered else "doubled, " if box.stake > 1 else ""
                self._line(
                    seat.name, f"{self._hand(box)}  {how}{_outcome(seat.bet * round_.result(box))}"
                )
            if place in round_.insured:
                self._line(
                    seat.name, f"insurance {_outcome(seat.bet * round_.insurance_result(place))}"
                )
        shuffled = session.settle(round_)
        if len(session.seats) > 1:
            self.console.say("  Leaderboard:")
            for rank, seat in session.leaderboard:
                name = f"{seat.name:{self._width}}"
                self.console.say(f"    {rank}. {name}  {show_amount(seat.coins)}")
        if shuffled and not session.shoe.infinite:
            self.console.say("  The cut card is out: the dealer shuffles.")


def _outcome(net: Fraction) -> str:
    return f"{'wins' if net > 0 else 'loses'} {show_amount(abs(net))}" if net else "push"

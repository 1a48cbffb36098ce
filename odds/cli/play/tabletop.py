"""The conversation of `odds play`: round after round at the table."""

import re
import sys
from fractions import Fraction

from odds.answers.play.sitting import Sitting
from odds.answers.play.verdicts import tally_words
from odds.cli.play.console import Console
from odds.dealing.box import Box
from odds.dealing.round import INSURE, Round
from odds.game.hand import SWITCH
from odds.game.notation.numbers import read_number, read_whole, show_amount, so_many
from odds.report.cells import decimal
from odds.trainer.coach import judge, next_round_ev
from odds.trainer.counts import mark_count
from odds.trainer.felt import dealer_total, remarks, total_of
from odds.trainer.players import Player
from odds.trainer.session import Session
from odds.trainer.situation import Situation


class Tabletop:
    def __init__(self, sitting: Sitting, console: Console) -> None:
        self.sitting, self.console, self.session = sitting, console, sitting.session()
        self.count_coach = sitting.count_coach
        # A question that piped answers do not expect would put them all out of step.
        self._may_ask = sitting.ask_every is not None or sys.stdin.isatty()
        self._width = max(len("Dealer"), *(len(player.name) for player in self.session.players))
        self._shown: set[tuple[Box, tuple[object, ...]]] = set()

    def play(self) -> Session:
        session, console = self.session, self.console
        console.say(f"{session.rules.title()}. Type q to quit.")
        if self.count_coach:
            console.say(self.count_coach.plan(session.terms.system))
        with console.until_quit():
            while not session.over:
                self._take_bets()
                self._play_round()
            if session.rounds != session.terms.rounds:
                console.say("There are not enough coins left for a bet.")
        return session

    def _line(self, who: str, text: str) -> None:
        self.console.say(f"  {who:{self._width}}  {text}")

    def _take_bets(self) -> None:
        session, rounds = self.session, self.session.terms.rounds
        people = [player for player in session.solvent if not player.bot]
        self.console.say()
        heading = f"Round {session.rounds + 1}" + (f" of {rounds}" if rounds else "")
        self.console.say(heading, "bright_blue")
        if self.count_coach and self._may_ask and self.count_coach.asks(session):
            self._ask_count(people[session.rounds % len(people)])
        if self.sitting.shows_count:
            self._advise_bet()
        for player in people:
            self._take_bet(player)

    def _ask_count(self, player: Player) -> None:
        running = self.session.tally().running
        mark = self.console.ask(
            f"  {player.name}: what is the running count? >", lambda told: mark_count(told, running)
        )
        player.events.update(counts=1, right_counts=int(mark.right))
        self.console.mark(mark, always=True)

    def _advise_bet(self) -> None:
        self.console.say(f"  {tally_words(self.session.tally())}.", "cyan")
        if (value := next_round_ev(self.session)) is not None:
            edge = f"{decimal(100 * value, 2, signed=True)}%"
            self.console.say(f"  The cards left give you about {edge}.", "cyan")

    def _take_bet(self, player: Player) -> None:
        session = self.session
        usual_hands = min(player.hands, session.most_hands(player))

        def place(answer: str) -> None:
            amount, *times = (part.strip() for part in re.split("[x*\u00d7]", answer, maxsplit=1))
            hands = read_whole(times[0], "The number of hands") if times else usual_hands
            session.require_room(player, hands)
            most = session.most_bet(player, hands)
            named = {"": min(player.bet, most), "all": most}
            bet = named[amount] if amount in named else read_number(amount, "A bet")
            session.place_bet(player, bet, hands)

        usual = show_amount(min(player.bet, session.most_bet(player, usual_hands)))
        usual += f"x{usual_hands}" if usual_hands > 1 else ""
        each = " on each hand" if session.rules.switch else ""
        coins = so_many(player.coins, "coin")
        self.console.ask(f"  {player.name}: {coins}. Bet{each} [{usual}] >", place)
        if self.count_coach:
            mark = self.count_coach.mark_bet(session, player)
            player.events.update(bets=1, right_bets=int(mark.right))
            if not mark.right:
                self.console.mark(mark)

    def _play_round(self) -> None:
        session = self.session
        session.deal()
        if session.turn:
            self._show_deal(session.asked[0])
        try:
            while session.turn:
                self._ask(session.turn)
        finally:
            if session.turn and len(session.players) == 1:
                self.console.say("  The round is void: no coins change hands.")
            else:
                self._stand_all()
                self._settle()

    def _stand_all(self) -> None:
        """Leaving must not dodge a bad hand while others are playing for the lead."""
        if self.session.turn:
            self.console.say("  Every open hand stands.")
        while self.session.turn:
            self.session.stand()

    def _show_deal(self, round_: Round) -> None:
        hole = " ??" * (len(round_.dealer.cards) - len(round_.shown))
        self._line("Dealer", self.console.cards(round_.shown) + hole)
        self._show_others(round_, all_of_them=len(round_.seats) > 1)

    def _show_others(self, round_: Round, all_of_them: bool = False) -> None:
        """Whoever is asked has seen every card that the coach and the count go by."""
        waiting = round_.seats[round_.turn.seat] if round_.turn else []
        asked = waiting if SWITCH in round_.choices else [round_.turn]
        for box in round_.boxes:
            state = box, tuple(box.cards)
            if state not in self._shown and (all_of_them or box not in asked):
                self._line(self.session.seats[box.seat].player.name, self._hand(round_, box))
            self._shown.add(state)

    def _hand(self, round_: Round, box: Box) -> str:
        return f"{self.console.cards(box.cards)}  ({total_of(round_, box)})"

    def _show_turn(self, player: Player) -> None:
        (round_, box), seats = self.session.asked, self.session.seats
        self._show_others(round_)
        own = [each for each in round_.boxes if seats[each.seat].player is player]
        if SWITCH in round_.choices or (INSURE in round_.choices and round_.rules.switch):
            held, notes = " and ".join(self._hand(round_, b) for b in round_.seats[box.seat]), []
        else:
            held, notes = self._hand(round_, box), remarks(round_, box)
            notes += [f"hand {own.index(box) + 1} of {len(own)}"] if len(own) > 1 else []
        against = f"{held} against {self.console.cards(round_.shown)}"
        self._line(player.name, ", ".join([against, *notes]))
        if self.sitting.shows_count:
            self.console.say(f"  {tally_words(self.session.tally())}.", "cyan")

    def _ask(self, player: Player) -> None:
        session, console = self.session, self.console
        situation, lesson = Situation.at(session), self.sitting.lesson(session)
        self._show_turn(player)
        if console.coach == "always":
            console.show_values(situation, lesson)
        choice = console.choose(
            situation.choices, lambda: console.show_values(situation, lesson), session.free_choices
        )
        verdict = judge(situation, choice, lesson)
        session.act(choice, verdict and verdict.cost)
        if verdict and not verdict.right:
            console.correct(verdict, "coins")

    def _settle(self) -> None:
        session = self.session
        self._shown.clear()
        if session.round:
            self._show_results(session.round)
        else:
            self.console.say("  The shoe ran out of cards, so the round is void.")
        if len(session.players) > 1:
            self.console.say("  Leaderboard:")
            for rank, player in session.leaderboard:
                name = f"{player.name:{self._width}}"
                self.console.say(f"    {rank}. {name}  {show_amount(player.coins)}")
        if session.shuffled and not session.shoe.infinite:
            self.console.say("  The cut card is out: the dealer shuffles.")

    def _show_results(self, round_: Round) -> None:
        self._line("Dealer", f"{self.console.cards(round_.shown)}  ({dealer_total(round_)})")
        for at, (player, bet) in enumerate(self.session.seats):
            for box in round_.seats[at]:
                how = ", ".join([*remarks(round_, box), _outcome(bet * round_.result(box), box)])
                self._line(player.name, f"{self._hand(round_, box)}  {how}")
            if at in round_.insured:
                self._line(player.name, f"insurance {_outcome(bet * round_.insurance_result(at))}")


def _outcome(net: Fraction, box: Box | None = None) -> str:
    if net:
        return f"{'wins' if net > 0 else 'loses'} {show_amount(abs(net))}"
    return "push" if box and box.hand.bet.risked else "nothing lost"

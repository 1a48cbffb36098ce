"""One tap of playing alone on the page: a saved game and a move in, the next of both out."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from odds.answers.play.saved import MAX_SAVED_ROUNDS, SavedGame
from odds.answers.play.sitting import Sitting
from odds.answers.play.verdicts import bare, values_data, verdict_data, working
from odds.answers.question import question
from odds.game.count import show_count
from odds.game.notation.numbers import read_number
from odds.report.cells import decimal
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.trainer.session import Session

Data = dict[str, Any]


@question
class PlayQuestion(Sitting, name="play"):
    """At most one of `stake`, `choice` and `told` is the move. With none, it shows the table."""

    saved: Mapping[str, Any] | None = None
    stake: str | None = None
    """Bet this on each of `hands`, and deal."""
    choice: str | None = None
    told: str | None = None
    """The running count, when it is asked for. Empty text gives up."""
    hint: bool = False

    def answer(self) -> Data:
        if self.players or self.rounds:
            raise OddsError("This game has one player and no end: leave players and rounds out.")
        if sum(move is not None for move in (self.stake, self.choice, self.told)) > 1:
            raise OddsError("Make one move at a time: give one of stake, choice and told.")
        session, saved = self.session(), SavedGame.read(self.saved) if self.saved else SavedGame()
        saved.replay(session)
        rounds = session.rounds
        said: Data = {}
        if self.stake is not None:
            saved, said = self._deal(session, self.stake)
        elif self.choice is not None:
            said = self._play(session, self.choice)
            saved.moves = [*saved.moves, self.choice]
        elif self.told is not None:
            said, saved.counted = self._hear_count(session, saved, self.told), True
        settled = _settlement(session) if session.rounds > rounds else None
        kept = {"saved": asdict(saved), "settled": settled}
        return dict(bare(said | self._view(session, saved) | kept))

    def _asks_count(self, session: "Session", saved: SavedGame) -> bool:
        between = not (session.turn or session.over or saved.counted)
        return between and bool(self.count_coach and self.count_coach.asks(session))

    def _deal(self, session: "Session", stake: str) -> tuple[SavedGame, Data]:
        if session.turn:
            raise OddsError("Finish this round before you bet again.")
        if session.rounds >= MAX_SAVED_ROUNDS:
            raise OddsError(f"A game ends after {MAX_SAVED_ROUNDS:,} rounds: start a new one.")
        you = session.players[0]
        session.require_room(you, self.hands)
        session.place_bet(you, read_number(stake, "A bet"), self.hands)
        mark = self.count_coach and self.count_coach.mark_bet(session, you)
        saved = SavedGame.before_deal(session)
        session.deal()
        return saved, {"bet_mark": mark and mark._asdict()}

    def _play(self, session: "Session", choice: str) -> Data:
        from odds.trainer.coach import judge
        from odds.trainer.situation import Situation

        situation, lesson = Situation.at(session), self.lesson(session)
        session.act(choice)
        verdict = judge(situation, choice, lesson)
        return {"verdict": verdict and verdict_data(situation, verdict)}

    def _hear_count(self, session: "Session", saved: SavedGame, told: str) -> Data:
        from odds.trainer.counts import mark_count

        if not self._asks_count(session, saved):
            raise OddsError("Nobody is asking for the count now.")
        return {"count_mark": mark_count(told, session.tally().running)._asdict()}

    def _view(self, session: "Session", saved: SavedGame) -> Data:
        from odds.trainer.felt import felt

        asks, tally = self._asks_count(session, saved), session.tally()
        count = {"running": show_count(tally.running), "true": decimal(tally.true, 1, signed=True)}
        return {
            "felt": felt(session, session.players[0]),
            "asks_count": asks,
            "count": count if self.shows_count and not asks else None,
            "plan": self.count_coach and self.count_coach.plan(session.terms.system),
            "hint": self._hint(session) if self.hint and session.turn else None,
        }

    def _hint(self, session: "Session") -> Data:
        from odds.trainer.situation import Situation

        situation, lesson = Situation.at(session), self.lesson(session)
        return {
            "values": values_data(situation),
            "which": situation.which.capitalize(),
            "lesson": lesson and lesson._asdict(),
            "working": working(situation),
        }


def _settlement(session: "Session") -> Data:
    """For the page's record of progress, which is in floats."""
    you = session.players[0]
    staked = you.bet * you.hands * session.terms.bets_a_seat
    return {"staked": float(staked), "net": float(session.net(you)), "coins": float(you.coins)}

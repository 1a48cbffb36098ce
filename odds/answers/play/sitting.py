"""A table as it was asked for: its players, its coach, and the summary at the end."""

import re
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from typing import TYPE_CHECKING, Literal

from odds.answers import options
from odds.answers.options import option, switch
from odds.answers.question import Question, question
from odds.answers.setup import RULES, SYSTEM, Setup
from odds.counting.spread import USUAL_PENETRATION, Spread
from odds.game.cards import Number
from odds.game.count import require_countable
from odds.game.notation.numbers import show_amount, so_many
from odds.report.model import Amount, Block, Cell, Figure, Report, Table, ev, percent
from odds.support.documents import Document
from odds.support.errors import OddsError, require_choice, require_range

if TYPE_CHECKING:
    from odds.game.strategy.indices import IndexPlays
    from odds.trainer.coach import Lesson, Method
    from odds.trainer.count_coach import CountCoach
    from odds.trainer.players import Player
    from odds.trainer.session import Session, TableTerms

MAX_ROUNDS = 10**6
TOURNAMENT_ROUNDS = 10
USUALLY_ASKS_EVERY = 5
HOW_IT_ADDS_UP = (
    "The result is the house edge on the bets, off the top of the shoe, plus mistakes, plus luck."
)


def _listed(text: str | None) -> list[str]:
    return [word.strip() for word in re.split("[,;]", text or "") if word.strip()]


@lru_cache(maxsize=8)
def index_plays(setup: Setup, given: str | Document, penetration: str | None) -> "IndexPlays":
    """Kept, because the page asks afresh at every tap."""
    return setup.game.index_plays(given, penetration or USUAL_PENETRATION)


@lru_cache(maxsize=8)
def _planned(setup: Setup, bankroll: str, bet: str, most: str, penetration: str | None) -> Spread:
    depth = penetration or USUAL_PENETRATION
    return setup.game.plan(bankroll, bet, most, penetration=depth).spread


class HashableSetup(Setup):
    """A setup that a cache can hold: it is told apart by its rules and system alone."""

    def __hash__(self) -> int:
        return hash((self.rules, self.system))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Setup) and (self.rules, self.system) == (other.rules, other.system)


def hashable(setup: Setup) -> Setup:
    """Play is from whole decks, so any other account of the shoe is refused."""
    if setup.shoe is not None or setup.seen or setup.count or setup.depth or setup.use_float:
        raise OddsError("A game is dealt from whole decks: give only the rules and the system.")
    return HashableSetup(
        **{key: getattr(setup, key) for key in ("named", "changes", "system", "progress")}
    )


@question
class Sitting(Question, takes=RULES + SYSTEM):
    seed: int
    bankroll: str = option("The money to start with.", "X", "100")
    bet: str = option("The first bet.", "X", "2")
    hands: int = option("Hands to play at once, up to 3.", default=1)
    players: str | None = option("A tournament at one keyboard: Ann,Bo.", "NAMES")
    bots: str | None = option("Computer players: basic, mimic, counter.", "KINDS")
    rounds: int | None = option("Stop after so many. [10 for several players]")
    penetration: str | None = option("Where the cut card goes. [75%]", "SHARE")
    judge: Literal["best", "basic"] | None = option(
        "Hold you to the best play for the unseen cards, or to basic strategy. [best]",
        choices=("best", "basic"),
    )
    indices: str | Document | None = options.indices()
    count: bool = switch("Show the count, ask for it, and grade your bets.")
    hide_count: bool = switch("The same, but you keep the count yourself.")
    ask_every: int | None = option("Rounds between questions. [5; 0, never, if piped]")
    spread: str | None = option("Your plan, as count:bets. [1:1,2:2,3:4,4:8]", "STEPS")
    max_bet: str | None = option("Grade by the best plan that bets up to this.", "X")

    @property
    def counting(self) -> bool:
        """Any option that needs the count turns it on."""
        needing = (self.indices, self.spread, self.max_bet, self.ask_every)
        return self.count or self.hide_count or any(each is not None for each in needing)

    @property
    def shows_count(self) -> bool:
        return self.counting and not self.hide_count

    @cached_property
    def terms(self) -> "TableTerms":
        from odds.trainer.session import TableTerms

        setup, rounds = hashable(self.setup), self.rounds
        if setup.system and not self.counting:
            raise OddsError("--system chooses the count to show: add --count.")
        if self.counting and setup.full_shoe.infinite:
            require_countable(setup.full_shoe)
        if rounds is not None:
            require_range("The number of rounds", rounds, 1, MAX_ROUNDS)
        elif len(_listed(self.players)) > 1:
            rounds = TOURNAMENT_ROUNDS
        return TableTerms.read(
            setup.rules, self.bankroll, self.bet, self.penetration, rounds, setup.counting
        )

    def _players(self) -> list["Player"]:
        from odds.trainer.bots import BOTS
        from odds.trainer.players import MAX_HANDS, MAX_SEATS, read_name

        if (self.players or "").strip().isdigit():
            raise OddsError("--players takes names, not a number: write --players Ann,Bo.")
        names, kinds = _listed(self.players) or ["You"], [k.lower() for k in _listed(self.bots)]
        require_range("The number of hands", self.hands, 1, MAX_HANDS)
        require_range("The number of players and bots", len(names) + len(kinds), 1, MAX_SEATS)
        if (seats := self.hands * len(names) + len(kinds)) > MAX_SEATS:
            raise OddsError(f"Those hands need {seats} seats, and the table has {MAX_SEATS}.")
        players: list[Player] = []
        for name in names:
            players.append(self.terms.player(read_name(name, players), hands=self.hands))
        for at, kind in enumerate(kinds, 1):
            require_choice("A bot", kind, BOTS)
            if kind == "counter":
                require_countable(self.terms.shoe)
            number = f" {kinds[:at].count(kind)}" if kinds.count(kind) > 1 else ""
            players.append(self.terms.player(read_name(f"{kind} bot{number}", players), kind))
        return players

    def session(self) -> "Session":
        from odds.dealing.cards import MAX_SEED
        from odds.trainer.session import Session

        require_range("The seed", self.seed, 0, MAX_SEED)
        session = Session(self.terms, self._players(), Random(self.seed))
        _ = self.method, self.count_coach  # Their faults show before the first deal.
        return session

    @cached_property
    def method(self) -> "Method | None":
        """What the coach holds a player to, unless it is the best play for the unseen cards."""
        from odds.game.strategy.indices import IndexPlays
        from odds.trainer.coach import Method

        if self.indices is None:
            return Method(IndexPlays()) if self.judge == "basic" else None
        if self.judge == "best":
            raise OddsError("Index plays amend basic strategy: leave --judge best out.")
        return Method(index_plays(hashable(self.setup), self.indices, self.penetration))

    def lesson(self, session: "Session") -> "Lesson | None":
        return self.method.lesson(session) if self.method else None

    def _spread(self) -> "Spread | None":
        from odds.counting.spread import Spread, read_spread

        if self.max_bet is None:
            return None if self.spread is None else read_spread(self.spread)
        if self.spread is not None:
            raise OddsError("--spread and --max-bet each give the plan for your bets: keep one.")
        best = _planned(
            hashable(self.setup), self.bankroll, self.bet, self.max_bet, self.penetration
        )
        return Spread(best.counts, tuple(bet / self.terms.bet for bet in best.bets))

    @cached_property
    def count_coach(self) -> "CountCoach | None":
        from odds.trainer.count_coach import CountCoach

        every = USUALLY_ASKS_EVERY if self.ask_every is None else self.ask_every
        require_range("The rounds between questions", every, 0, 1000)
        return (
            CountCoach(self.terms.bet, self._spread(), every, self.seed) if self.counting else None
        )

    def summary(self, session: "Session") -> Report:
        round_ev = -self.setup.game.edge()
        records = {p.name: p.record(round_ev, self.counting) for _, p in session.leaderboard}
        keys = list(next(iter(records.values())))
        rows: list[list[Cell]] = [
            [key.replace("_", " ").capitalize(), *(_cell(key, r[key]) for r in records.values())]
            for key in keys
        ]
        sheet: list[list[Cell]] = [
            [name, *(Figure(v) if isinstance(v, Fraction | float) else v for v in record.values())]
            for name, record in records.items()
        ]
        blocks: list[Block] = [Table(["", *records], rows), HOW_IT_ADDS_UP]
        data = {"seed": self.seed, "players": records, "winners": session.winners}
        return self.setup.report(
            _title(session), blocks, data, Table(["player", *keys], sheet), [f"seed {self.seed}"]
        )


def _cell(key: str, value: Number | int | None) -> Cell:
    if value is None or isinstance(value, int):
        return value
    if key in ("coins", "result"):
        return Amount(show_amount(Fraction(value)))
    return percent(value, 1) if key.startswith("right_") else ev(value, 2)


def _title(session: "Session") -> str:
    played = f"After {so_many(session.rounds, 'round')}"
    if len(winners := session.winners) > 1:
        return f"{played}: a tie between {' and '.join(winners)}"
    return f"{played}: the winner is {winners[0]}" if winners else played

"""`odds play`."""

from collections.abc import Mapping
from typing import Any

from odds.answers.options import option, switch
from odds.answers.play.drill import Drilling
from odds.answers.play.sitting import Sitting
from odds.answers.question import Picture, Question, question
from odds.cli.commands import command, random_seed
from odds.cli.output import Output
from odds.report.model import Report
from odds.support.errors import OddsError, flag_for


def coach() -> Any:
    choices = ("off", "mistakes", "always")
    return option("When the coach speaks unasked.", default="mistakes", choices=choices)


@question
class Play(Sitting):
    """Play at the terminal, with an exact coach.

    Type the letter of a play, ? for every play's EV, or q to quit. Enter repeats the last bet,
    and 5x2 bets 5 on each of two hands. The output options apply to the summary.

    Examples:
      odds play --rules "Spanish 21" --hands 2 --bots basic
      odds play --hide-count --indices i18+fab4
      odds play --players Ann,Bo --bots counter --rounds 10
    """

    seed: int = random_seed()
    coach: str = coach()
    drill: bool = switch("Practise first decisions, as odds drill does.")

    @classmethod
    def of(cls, given: Mapping[str, Any], **listeners: Any) -> Question:
        for name in (*Sitting.__annotations__, "plot", "system") if "drill" in given else ():
            if name in given and name not in ("rounds", "seed"):
                flag = flag_for(name)
                raise OddsError(f"A drill has no bets, seats or count: leave {flag} out.")
        return super().of(given, **listeners)

    @property
    def has_cut_card(self) -> bool:
        return not self.drill


@command(Play, plots=True)
def play(asked: Play, out: Output) -> None:
    from odds.cli.play.console import Console
    from odds.cli.play.practice import practise
    from odds.cli.play.tabletop import Tabletop

    console = Console(out, asked.coach)
    if asked.drill:
        out.send(practise(Drilling(setup=asked.setup, seed=asked.seed), console, asked.rounds))
        return
    session = Tabletop(asked, console).play()

    def draw(report: Report, picture: Picture) -> None:
        histories = {player.name: dict(enumerate(player.history)) for player in session.players}
        picture("Rounds", "Coins").lines(histories, level=float(session.terms.coins))

    out.draw(report := asked.summary(session), draw)
    out.send(report)

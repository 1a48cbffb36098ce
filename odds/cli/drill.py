"""`odds drill`."""

from odds.answers.options import option
from odds.answers.play.drill import Drilling
from odds.answers.question import question
from odds.cli.commands import command, random_seed
from odds.cli.output import Output
from odds.cli.play import coach


@question
class Drill(Drilling):
    """Practise first decisions, index plays or counting.

    \b
    decisions   first decisions, the close ones and your misses more often
    indices     index plays at a count near the index [i18+fab4]
    countdown   count down a deck, against the clock
    true-count  turn a running count into a true count

    Examples:
      odds drill --rules "Free Bet"
      odds drill indices --indices top-10 --rounds 20
      odds drill countdown --system KO
    """

    seed: int = random_seed()
    rounds: int | None = option("Stop after so many questions.")
    coach: str = coach()


@command(Drill)
def drill(asked: Drill, out: Output) -> None:
    from odds.cli.play.console import Console
    from odds.cli.play.practice import practise

    out.send(practise(asked, Console(out, asked.coach), asked.rounds))

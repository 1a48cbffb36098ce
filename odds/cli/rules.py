"""`odds rules`, which is one of two questions."""

from dataclasses import replace

from odds.answers.options import argument
from odds.answers.question import question
from odds.answers.rules import PresetsQuestion, RulesQuestion
from odds.cli.commands import command, send
from odds.cli.output import Output
from odds.game.settings import is_file
from odds.support.documents import Document
from odds.support.errors import OddsError


@question
class Listing(RulesQuestion):
    """List the presets, or print a game as TOML.

    Examples:
      odds rules
      odds rules "6D H17 DAS LS" --output casino.toml
    """

    game: str | Document | None = argument("[GAME]", None, is_file=is_file)


@command(Listing, house_rules=True)
def rules(asked: Listing, out: Output) -> None:
    setup = asked.setup
    if asked.game and setup.named:
        raise OddsError("The game is named twice, with and without --rules: keep one.")
    if asked.game:
        (setup := replace(setup, named=asked.game)).check_shuffling(has_cut_card=False)
    listing = setup.is_default and not (out.path and out.path.suffix.lower() == ".toml")
    send((PresetsQuestion if listing else RulesQuestion)(setup=setup, writing=asked.writing), out)

"""What every subject of `Game` starts from: the rules, the shoe and their solver."""

from collections.abc import Iterable
from fractions import Fraction

from odds.api.guard import Guarded
from odds.exact import Solver
from odds.game.cards import Card
from odds.game.count import CountedShoe, GivenSystem, System, read_count, show_count, suit_of
from odds.game.notation.numbers import read_whole
from odds.game.rulebook import rulebook
from odds.game.rules import GivenRules, Rules, as_rules
from odds.game.shoe import GivenShoe, Shoe
from odds.game.strategy.chart import Chart
from odds.support.checking import checked
from odds.support.errors import OddsError
from odds.support.progress import Progress

CardText = str | Card
HandText = str | int | Iterable[CardText]
GivenNumber = Fraction | float | str


class GameBase(Guarded):
    """Rules and a shoe, read from what people type."""

    @checked
    def __init__(
        self,
        rules: GivenRules = "standard",
        shoe: GivenShoe | None = None,
        *,
        seen: CardText | Iterable[CardText] = (),
        running_count: GivenNumber | None = None,
        cards_left: int | None = None,
        system: GivenSystem = "Hi-Lo",
        exact: bool = True,
        progress: Progress | None = None,
    ) -> None:
        """`shoe` replaces the rules' decks, and `seen` cards leave it.

        With `running_count` and `cards_left`, nothing else is known of the cards dealt. The count
        includes the seen cards, and those that a question shows. With `exact=False` the work is
        done in floats. Long computations call `progress` with the share that is done.
        """
        super().__init__()
        self._rules = as_rules(rules)
        full = rulebook(self._rules).full_shoe(shoe)
        self._shoe = full.without(seen)
        self._as_shuffled = shoe is None and self._shoe == full
        self._system = System.parse(system).begun_on(full, suit_of(self._rules))
        if (running_count is None) != (cards_left is None):
            raise OddsError("A running count and the number of cards left go together: give both.")
        known: Shoe | CountedShoe = self._shoe
        if running_count is not None and cards_left is not None:
            known = self._counted(running_count, cards_left)
        self._known, self._exact, self._progress = known, bool(exact), progress
        self._solver = Solver(self._rules, known, self._exact)
        self._chart: Chart | None = None

    @property
    def rules(self) -> Rules:
        """The rules, however they were given."""
        return self._rules

    @property
    def shoe(self) -> Shoe:
        """The shoe, less the seen cards."""
        return self._shoe

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._about}>"

    @property
    def _about(self) -> str:
        parts, known = [str(self._rules)], self._known
        if not self._as_shuffled:
            parts.append(f"shoe {','.join(map(str, self._shoe.counts))}")
        if isinstance(known, CountedShoe):
            count = f"{self._system.name} running count {show_count(known.running_count)}"
            parts.append(f"{count}, {known.cards_left} cards left")
        return "; ".join(parts)

    def _forget(self) -> None:
        self._solver = Solver(self._rules, self._known, self._exact)

    def _counted(self, running_count: GivenNumber, cards_left: int) -> CountedShoe:
        count = read_count(running_count)
        left = read_whole(cards_left, "The number of cards left")
        return CountedShoe(self._shoe, count, left, self._system)

    def _require_known_cards(self, what: str) -> None:
        if isinstance(self._solver.shoe, CountedShoe):
            raise OddsError(f"{what} starts from known cards: leave the running count out.")

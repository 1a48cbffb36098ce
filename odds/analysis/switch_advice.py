"""Whether to switch two given hands, and how each is then played."""

from odds.analysis.advice import Advice, PlayValue, advice
from odds.analysis.explain import Step
from odds.analysis.position import Position
from odds.analysis.totals import EVs, best_of
from odds.exact import Solver, require_supply_for_two
from odds.game.cards import Card, name, names
from odds.game.hand import KEEP, SWITCH, Action, Bet, Hand, Upcard, shown, upcard_name

Dealt = tuple[Card, Card, Card, Card]
"""The first hand's cards in the order dealt, and then the second's."""


class TwoHands:
    def __init__(self, solver: Solver, dealt: Dealt, upcard: Upcard) -> None:
        self.dealt, self.upcard, (one, two, three, four) = dealt, upcard, dealt
        if not solver.can_deal(cards := (*dealt, *shown(upcard))):
            raise solver.impossible(cards)
        require_supply_for_two(solver.weights(cards), solver.rules)
        made = {KEEP: ((one, two), (three, four)), SWITCH: ((one, four), (three, two))}
        self.positions = {
            action: [
                Position(
                    solver, Hand.of(own, bet=Bet(switched=action == SWITCH)), upcard, beside=other
                )
                for own, other in (hands, hands[::-1])
            ]
            for action, hands in made.items()
        }
        self.evs: EVs = {
            action: sum(max(each.evs.values()) for each in both)
            for action, both in self.positions.items()
        }

    def advice(self) -> Advice:
        first = self.positions[KEEP][0]
        return Advice(
            hand=f"{names(self.dealt[:2])} and {names(self.dealt[2:])}",
            upcard=upcard_name(self.upcard),
            best=best_of(self.evs),
            actions={action: PlayValue(ev) for action, ev in self.evs.items()},
            after_peek=first.after_peek,
            insurance=first.insurance(),
            cards=tuple(map(name, self.dealt)),
            hands_after={
                action: (advice(one), advice(other))
                for action, (one, other) in self.positions.items()
            },
        )

    def explain(self, action: Action) -> tuple[Step, ...]:
        """A step for each hand. Both are played, so each is certain."""
        return tuple(
            Step(str(each.asked), each.share(each.weight), "", str(best), each.evs[best])
            for each in self.positions[action]
            for best in [best_of(each.evs)]
        )

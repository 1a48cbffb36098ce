"""The values of every hand against one upcard."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial, reduce
from typing import NamedTuple

import numpy as np

from odds.counting.model.holdings import Ending, Holding, Holdings, holdings_of
from odds.counting.model.measures import Measure
from odds.dealing.procedure import insurance_net
from odds.game.cards import TEN, Card
from odds.game.hand import BLACKJACK, FIRST_BET, SPLIT, SURRENDER, Action, Bet, Hand, Upcard, shown
from odds.game.strategy import Plays, Strategy, card_counts, optimal
from odds.game.strategy.indices import IndexPlays
from odds.support.arrays import Values
from odds.support.progress import Progress, tracked

TOLD_APART = 8
"""The most cards by which the model tells hands of one total apart for a user's callable."""
Offsets = Mapping[tuple[Hand, Upcard, Action], float]
"""What to add to the EV of each first play."""


class Habits(NamedTuple):
    strategy: Strategy = optimal
    indices: IndexPlays = IndexPlays()
    insures: bool = False
    """Whether insurance is taken whenever the count and the cards make it a good bet."""
    always_resplits: bool = False
    """As the exact evaluator does, however the count has moved."""


class Facing:
    """After the first decision, values leave out the naturals that a peek would have found."""

    def __init__(
        self, measure: Measure, holdings: Holdings, upcard: Upcard, player: Habits, offsets: Offsets
    ) -> None:
        self.measure, self.holdings, self.book = measure, holdings, holdings.book
        self.upcard, self.player, self._offsets = upcard, player, offsets
        self.dealer, self._peeks = measure.dealers[upcard], self.book.peeks(upcard)
        self._known: dict[object, Values] = {}

    def _settled(self, ending: Ending) -> Values:
        if ending not in self._known:
            self._known[ending] = self.measure.settled(ending, self.dealer)
        return self._known[ending]

    def _in_play(self, ending: Ending) -> Values:
        if self._peeks:
            at = self.book.dealer.natural_at
            ending = Ending((*ending.nets[:at], 0, *ending.nets[at + 1 :]), ending.prize)
        return self._settled(ending)

    def on_natural(self, net: float) -> Values:
        """The values of netting so much if the dealer has a natural, and otherwise nothing."""
        nets = tuple(net if outcome == BLACKJACK else 0 for outcome in self.book.outcomes)
        return self._settled(Ending(nets))

    def after(self, holding: Holding, play: Action) -> Values:
        """The values of any play but a split."""
        if play in holding.endings:
            return self._in_play(holding.endings[play])
        if (draws := holding.draws[play]) not in self._known:
            self._known[draws] = self.drawing(draws)
        return self._known[draws]

    def drawing(self, draws: Iterable[tuple[Card, float, Holding]]) -> Values:
        """The values of taking one of these cards and playing on."""
        cards = self.measure.lattice.cards
        return self.measure.draw(
            [
                (card, self.value(holding) if share == 1 else share * self.value(holding))
                for card, share, holding in draws
                if card in cards
            ]
        )

    def value(self, holding: Holding) -> Values:
        if holding not in self._known:
            self._known[holding] = self.choose(
                holding.hand, holding.plays[self.upcard], partial(self.after, holding)
            )
        return self._known[holding]

    def choose(self, hand: Hand, legal: Plays, value_of: Callable[[Action], Values]) -> Values:
        """The values of the play that the player makes in each cell."""
        if len(legal) == 1:
            return value_of(legal[0])
        strategy, indices = self.player[:2]
        asked = self.book.rules, hand, self.upcard, legal
        if not (counts := sorted({index.index for index in indices.concerning(hand, self.upcard)})):
            return reduce(self.measure.better, map(value_of, strategy(*asked)))
        values = value_of(indices.decide(strategy, counts[0] - 1, *asked)[0])
        for count in counts:
            upper = value_of(indices.decide(strategy, count, *asked)[0])
            values = np.where(self.measure.floored >= count, upper, values)
        return values

    def _split(self, card: Card) -> Values:
        if card not in self._known:
            self._known[card] = Split(self, card).values()
        return self._known[card]

    def opening(self, hand: Hand, play: Action) -> Values:
        """The values of a first play, from before the peek."""
        book, score = self.book, self.book.score(hand)
        if play == SURRENDER:
            score = book.given_up(hand, self.upcard)
            values = self._in_play(self.holdings.ending(hand.bet, score))
        elif play == SPLIT:
            values = self._split(hand.cards[0])
        else:
            values = self.after(self.holdings.of(hand), play)
        if self._peeks:
            values = values + self.on_natural(float(book.net_after_peek(score)))
        if offset := self._offsets.get((hand, self.upcard, play)):
            values = values.copy()
            values[0] += offset
        return values

    def insurance(self, hand: Hand) -> Values:
        """The values of the insurance bet alone."""
        nets = tuple(float(insurance_net(outcome)) for outcome in self.book.outcomes)
        values, at = self._settled(Ending(nets)).copy(), self.book.dealer.natural_at
        likelier = self.measure.lattice.among_its_tag(TEN, (*hand.cards, *shown(self.upcard)))
        values[0] += (likelier - 1) * (nets[at] - nets[-1]) * self.dealer[at]
        return values

    def dealt(self, hand: Hand) -> Values:
        """The values of an opening hand, insurance included."""
        legal = self.holdings.plays(hand, self.upcard)
        values = self.choose(hand, legal, cache(partial(self.opening, hand)))
        if not self.book.offers_insurance(hand, self.upcard):
            return values
        if not (self.player.insures or self.player.indices.insurance):
            return values
        insurance = self.insurance(hand)
        taken = insurance[0] > 0 if self.player.insures else self._insured()
        return np.where(taken, self.measure.together(values, insurance, self.dealer, []), values)

    def _insured(self) -> Values:
        first, *rest = self.player.indices.insurance
        taken: Values = (self.measure.floored >= first.index) != first.below
        for index in rest:
            taken ^= self.measure.floored >= index.index
        return taken

    def likelihood(self, hand: Hand) -> float:
        """The factor by which the cards' own orders and copies change the chance of this deal."""
        cards, lattice = (*shown(self.upcard), *hand.cards), self.measure.lattice
        factor = float(hand.orders * (self.upcard.orders if isinstance(self.upcard, Hand) else 1))
        for at, card in enumerate(cards):
            factor *= lattice.among_its_tag(card, cards[:at])
        return factor

    def before_upcard(self, values: Values) -> Values:
        """Some values times the chance of the dealer's cards, in the cell before those came."""
        for card in shown(self.upcard):
            values = self.measure.draw([(card, values)])
        return values

    def round(self) -> Values:
        """This upcard's part of the values of a round that starts in each cell."""
        return self.before_upcard(self.openings())

    def openings(self) -> Values:
        """The values of a round, in the cell that the dealer's cards lead to."""
        cards, draw = self.measure.lattice.cards, self.measure.draw

        def holding(first: Card) -> Values:
            return draw(
                [
                    (second, share * self.likelihood(hand) * self.dealt(hand))
                    for second in cards[cards.index(first) :]
                    for hand, share in self.holdings.two_cards(first, second, FIRST_BET).items()
                ]
            )

        return draw([(first, holding(first)) for first in cards])


def facings(
    measure: Measure, player: Habits, offsets: Offsets, progress: Progress | None = None
) -> Iterator[Facing]:
    """One for each upcard that the shoe can deal."""
    counts = card_counts(player.strategy)
    holdings = holdings_of(measure.book, TOLD_APART if counts is None else max(counts, 3))
    for upcard in tracked(list(measure.dealers), progress):
        yield Facing(measure, holdings, upcard, player, offsets)


class Split:
    """The hands are dealt out in turn. A later one sees only the second cards before it."""

    def __init__(self, facing: Facing, card: Card) -> None:
        self.facing, self.measure, self.card = facing, facing.measure, card
        self._bets = bets = facing.book.split_bets(card, FIRST_BET)
        self._others = [each for each in self.measure.lattice.cards if each != card]
        self._unpaired = {bet: self._with_another(bet) for bet in set(bets) if self._others}
        self._known: dict[tuple[int, int], Values] = {}

    def _with_another(self, bet: Bet) -> Values:
        """The part of one hand's values in which its second card is no pair card."""
        holdings = self.facing.holdings
        return self.facing.drawing(
            (second, share, holdings.of(hand))
            for second in self._others
            for hand, share in holdings.two_cards(self.card, second, bet).items()
        )

    def values(self, waiting: int = 2, hands: int = 2) -> Values:
        """Of the hands that still wait for a second card, when there are so many in all."""
        if not waiting:
            return self.facing.on_natural(0)
        if (waiting, hands) not in self._known:
            self._known[waiting, hands] = self._deal(waiting, hands)
        return self._known[waiting, hands]

    def _deal(self, waiting: int, hands: int) -> Values:
        facing, measure, bet = self.facing, self.measure, self._bets[waiting < hands]
        later = self.values(waiting - 1, hands)

        def paired(pair: Hand, play: Action) -> Values:
            if play == SPLIT:
                return self.values(waiting + 1, hands + 1)
            own = facing.after(facing.holdings.of(pair), play)
            return measure.together(own, later, facing.dealer, [])

        def played(pair: Hand) -> Values:
            legal = facing.holdings.plays(pair, facing.upcard, hands)
            if SPLIT in legal and facing.player.always_resplits:
                legal = (SPLIT,)
            return facing.choose(pair, legal, partial(paired, pair))

        pairs = facing.holdings.two_cards(self.card, self.card, bet).items()
        values = measure.draw([(self.card, share * played(pair)) for pair, share in pairs])
        if self._others and waiting == 1:
            values += self._unpaired[bet]
        elif self._others:
            after = measure.draw([(each, later) for each in self._others])
            values += measure.together(self._unpaired[bet], after, facing.dealer, self._others)
        return values

"""The rulebook and a player, asked once about every hand and kept as the kernel's tables."""

from collections import Counter
from collections.abc import Hashable
from functools import cache, partial
from itertools import product
from math import lcm
from typing import NamedTuple

import numpy as np

from odds.counting.counter import CardCounter, Seating
from odds.dealing import procedure
from odds.dealing.cards import DECK, PlayingCard, cards_of
from odds.dealing.procedure import INSURANCE_BET, no_cards
from odds.exact import Solver
from odds.game.cards import CARDS, SUITS, TEN, Card, Suit
from odds.game.hand import (
    BLACKJACK,
    BUST,
    FIRST_BET,
    GAVE_UP,
    GAVE_UP_LATE,
    Bet,
    Hand,
    Score,
    shown,
)
from odds.game.rulebook import Net, Rulebook, rulebook
from odds.game.shoe import Shoe
from odds.game.strategy import Strategy
from odds.game.strategy.chart import Chart
from odds.game.strategy.indices import IndexPlays
from odds.simulation import tables
from odds.simulation.counts import CountSample, Pager, counted_betting, flat_betting
from odds.simulation.playbook import AskedPlaybook, EvaluatedPlaybook, Playbook
from odds.simulation.tables import DealerTables, HandTables, Lowered, TableLayout
from odds.support.arrays import Values
from odds.support.errors import OddsError


class Sort(NamedTuple):
    """What the rules can see of a card."""

    value: Card
    suit: Suit | None = None
    face: str | None = None


def sort_of(book: Rulebook, card: PlayingCard) -> Sort:
    seen = procedure.taking(book, no_cards(FIRST_BET), card.value, card.suit, card.rank)
    return Sort(card.value, card.suit if book.suits.shoe else None, seen.face)


def sorts(book: Rulebook) -> list[Sort]:
    """The cards that the rules tell apart. The kernel knows a card by its place here."""
    return list(dict.fromkeys(sort_of(book, card) for card in sorted(DECK, key=_by_suit)))


def _by_suit(card: PlayingCard) -> int:
    return list(SUITS).index(card.suit)


def parts_of_a_bet(book: Rulebook) -> int:
    """Every result is a whole number of these."""
    return lcm(book.unit, INSURANCE_BET.denominator)


def _in_parts(book: Rulebook, net: Net) -> int:
    return book.in_units(net) * parts_of_a_bet(book) // book.unit


def dealer_tables(book: Rulebook) -> DealerTables:
    values = [sort.value for sort in sorts(book)]
    hands, after = _dealers_hands(book)
    scores = [procedure.dealer_score(book, hand) for hand in hands]
    shape = len(CARDS), len(CARDS)
    upcard, insurance = np.zeros(shape, np.uint8), np.zeros(shape, np.int64)
    cuts_short, refunds = np.zeros((2, *shape), bool)
    for first, second in product(CARDS, CARDS):
        at, showing = (first - 1, second - 1), procedure.upcard_of(book, first, second)
        dealt = Hand.of((first, second))
        upcard[at] = book.upcards.index(showing)
        cuts_short[at] = procedure.peek_finds_natural(book, first, second)
        score = procedure.dealer_score(book, dealt)
        refunds[at] = book.refunds and score == BLACKJACK
        if book.offers_insurance(dealt, showing):
            insurance[at] = procedure.insurance_net(score) * parts_of_a_bet(book)
    by_sort = np.array(values) - 1
    two_sorts = np.ix_(by_sort, by_sort)
    return DealerTables(
        np.ascontiguousarray(np.array(after, np.uint8)[:, by_sort]),
        np.array([book.dealer.draws(hand.total, hand.soft) for hand in hands]),
        # A dealer who stops short had no need to draw, so any outcome but a natural will do.
        np.array(
            [book.outcomes.index(s if s in book.outcomes else BUST) for s in scores], np.uint8
        ),
        upcard[two_sorts],
        cuts_short[two_sorts],
        refunds[two_sorts],
        insurance[two_sorts],
        hidden=2 - len(shown(book.upcards[0])),
        asks_first=book.surrenders_early,
    )


def _dealers_hands(book: Rulebook) -> tuple[list[Hand], list[list[int]]]:
    """One hand of each kind that the dealer can hold, and which of them each card makes of it."""
    hands = [no_cards(FIRST_BET)]
    places: dict[Hashable, int] = {}

    def place(hand: Hand) -> int:
        kind = hand.total, hand.soft, min(len(hand.cards), 3)
        if kind not in places:
            places[kind] = len(hands)
            hands.append(hand)
        return places[kind]

    after = []
    for hand in hands:  # The list grows as new hands are met.
        draws = book.dealer.draws(hand.total, hand.soft)
        after.append([place(hand.plus(card)) if draws else 0 for card in CARDS])
    return hands, after


class Settlement(NamedTuple):
    """How a hand that is over is paid."""

    payoffs: tuple[int, ...]
    """Against each outcome, and last where the peek ends the round, in parts of a bet."""
    needs_dealer: bool
    pools: bool


def _settlement(book: Rulebook, bet: Bet, score: Score) -> Settlement:
    nets = *(book.net(bet, score, outcome) for outcome in book.outcomes), book.net_after_peek(score)
    payoffs = tuple(_in_parts(book, net) for net in nets)
    return Settlement(payoffs, procedure.needs_dealer(book, bet, score), book.pools(bet, score))


class _Hands:
    """Numbers the hands that the playbook can reach, one of each kind that it tells apart."""

    def __init__(self, book: Rulebook, playbook: Playbook) -> None:
        self.book, self.playbook, self.sorts = book, playbook, sorts(book)
        self._values = [Sort(sort.value) for sort in self.sorts]
        """The sorts as a hand sees them once no suit or face can matter to it."""
        self.settlement = cache(partial(_settlement, book))
        self.places: dict[Hashable, int] = {}
        self.met: list[tuple[Hand, Score | None, bool]] = []
        """Each hand, its score if it is over, and whether it must take a card."""
        self.after: dict[int, list[int]] = {}
        self.leads: dict[tuple[int, int], int] = {}
        self.split_off: dict[int, int] = {}
        self.moves: dict[int, Values] = {}
        for bet in (FIRST_BET, FIRST_BET._replace(switched=True))[: 1 + book.rules.switch]:
            self.drawing(no_cards(bet))
        for place, (hand, score, must_draw) in enumerate(self.met):  # The list grows.
            if must_draw:
                self._draw(place, hand)
            elif score is None:
                self._decide(place, hand)

    def _place(self, kind: Hashable, hand: Hand, score: Score | None, must_draw: bool) -> int:
        place = self.places.setdefault(kind, len(self.met))
        if place == len(self.met):
            self.met.append((hand, score, must_draw))
        return place

    def drawing(self, hand: Hand) -> int:
        return self._place((self.playbook.kind(hand), "draws"), hand, BUST, True)

    def over(self, hand: Hand, score: Score) -> int:
        return self._place(self.settlement(hand.bet, score), hand, score, False)

    def holding(self, hand: Hand) -> int:
        if hand.total > 21:
            return self.over(hand, BUST)
        if len(hand.cards) < 2:
            return self.drawing(hand)
        return self._place(self.playbook.kind(hand), hand, None, False)

    def _draw(self, place: int, hand: Hand) -> None:
        drawn = self.sorts if hand.suit or len(hand.cards) < 2 else self._values
        made = {
            sort: self.holding(procedure.taking(self.book, hand, *sort))
            for sort in dict.fromkeys(drawn)
        }
        self.after[place] = [made[sort] for sort in drawn]
        self.leads[place, tables.HITS] = place

    def _decide(self, place: int, hand: Hand) -> None:
        self.moves[place] = self.playbook.moves(hand)
        for move in set(self.moves[place].tobytes()):
            if move == tables.HITS:
                self._draw(place, hand)
            elif move == tables.DOUBLES:
                self.leads[place, move] = self.drawing(hand.on(self.book.doubled(hand)))
            elif move == tables.SPLITS:
                bets = self.book.split_bets(hand.cards[0], hand.bet)
                self.leads[place, move], self.split_off[place] = (
                    self.drawing(no_cards(bet)) for bet in bets
                )
            elif move != tables.STANDS:
                score = GAVE_UP if move == tables.GIVES_UP else GAVE_UP_LATE
                self.leads[place, move] = self.over(hand, score)

    def settlements(self) -> list[Settlement]:
        """How each hand is paid if it ends there. One that must draw never does."""
        return [
            self.settlement(hand.bet, self.book.score(hand) if score is None else score)
            for hand, score, _ in self.met
        ]


def hand_tables(book: Rulebook, playbook: Playbook) -> HandTables:
    hands = _Hands(book, playbook)
    size = len(hands.met)
    moves = np.zeros((size, playbook.pages, len(book.upcards), len(tables.OCCASIONS)), np.uint8)
    moves[[must_draw for _, _, must_draw in hands.met]] = tables.HITS
    moves[list(hands.moves)] = list(hands.moves.values())
    after = np.zeros((size, len(hands.sorts)), np.uint32)
    after[list(hands.after)] = list(hands.after.values())
    leads = np.zeros((size, len(tables.MOVES)), np.uint32)
    leads[tuple(np.array(list(hands.leads)).T)] = list(hands.leads.values())
    split_off = np.zeros(size, np.uint32)
    split_off[list(hands.split_off)] = list(hands.split_off.values())
    most = [book.most_hands(hand.cards[0]) if hand.is_pair else 0 for hand, _, _ in hands.met]
    settlements = hands.settlements()
    return HandTables(
        after,
        leads,
        split_off,
        np.array(most, np.uint8),
        np.ascontiguousarray(np.moveaxis(moves, 0, -1)),
        np.array([each.payoffs for each in settlements], np.int64),
        np.array([each.needs_dealer for each in settlements]),
        np.array([each.pools for each in settlements]),
        np.array([_in_parts(book, book.refund(n)) for n in range(max(most) + 2)], np.int64),
        playbook.switches(),
        playbook.page_beside(),
    )


def lower(
    solver: Solver, strategy: Strategy, cut: int, seating: Seating, counter: CardCounter | None
) -> Lowered:
    """`cut` cards are dealt before a shuffle; 0 shuffles after every round."""
    book, shoe = rulebook(solver.rules), solver.full
    cards, values = _cards(book, shoe), [sort.value for sort in sorts(book)]
    playbook, pager = _playbook(solver, strategy, cut, counter)
    if counter:
        betting = counted_betting(shoe, values, counter, pager)
    else:
        betting = flat_betting(len(cards), values)
    boxes = 2 if book.rules.switch else 1
    return Lowered(
        dealer_tables(book),
        hand_tables(book, playbook),
        betting,
        TableLayout(seating.others * boxes, seating.hands * boxes, book.rules.switch, cut),
        cards,
        shoe.infinite,
        parts_of_a_bet(book) * boxes,
    )


def _cards(book: Rulebook, shoe: Shoe) -> Values:
    """Each card of the shoe, as a place among the `sorts`."""
    if not book.suits.matter:
        return np.repeat(np.arange(len(CARDS), dtype=np.uint8), shoe.counts)
    if book.suits.shoe and shoe != book.shoe:
        raise OddsError(
            "Suited bonuses cannot be simulated with seen cards, whose suits are unknown: "
            "leave the seen cards out."
        )
    real = cards_of(shoe, book.rules.spanish_deck)
    if len(set(Counter(card.rank for card in real if card.value == TEN).values())) > 1:
        raise OddsError(
            "A bonus on a face cannot be simulated unless the shoe's tens divide evenly among "
            "their ranks: change the number of tens."
        )
    places = {sort: place for place, sort in enumerate(sorts(book))}
    return np.array([places[sort_of(book, card)] for card in real], np.uint8)


def _playbook(
    solver: Solver, strategy: Strategy, cut: int, counter: CardCounter | None
) -> tuple[Playbook, Pager | None]:
    book, indices = rulebook(solver.rules), counter.indices if counter else IndexPlays()
    if isinstance(strategy, Chart) or any(index.row for index in indices):
        return AskedPlaybook(book, strategy, indices), None
    if counter is None:
        return EvaluatedPlaybook(solver, strategy), None
    if book.rules.switch:
        raise OddsError("A counter at Blackjack Switch needs a chart: use the strategy basic.")
    sample = CountSample(solver.full, counter.system, cut // 2)
    return EvaluatedPlaybook(solver, strategy, sample.weights), sample.nearest

"""The rulebook and a playbook, asked once about every hand and kept as the kernel's tables."""

from collections.abc import Hashable
from itertools import product
from math import lcm

import numpy as np

from odds.dealing import procedure
from odds.dealing.procedure import INSURANCE_BET, no_cards
from odds.game.cards import CARDS, SUITS, Card, Suit
from odds.game.hand import BUST, FIRST_BET, GAVE_UP, GAVE_UP_LATE, Bet, Hand, Score
from odds.game.rulebook import Rulebook
from odds.simulation import tables
from odds.simulation.playbook import Playbook
from odds.simulation.tables import DealerTables, HandTables
from odds.support.arrays import Values

Face = tuple[Card, Suit | None]


def faces(book: Rulebook) -> list[Face]:
    """The cards that the rules tell apart. The kernel knows a card by its place here."""
    suits = list(SUITS) if book.suits.matter else [None]
    return [(card, suit) for suit in suits for card in CARDS]


def parts_of_a_bet(book: Rulebook) -> int:
    """Every result is a whole number of these."""
    return lcm(book.unit, INSURANCE_BET.denominator)


def dealer_tables(book: Rulebook) -> DealerTables:
    values = [card for card, _ in faces(book)]
    hands, after = _dealers_hands(book)
    scores = [procedure.dealer_score(book, hand) for hand in hands]
    shape = len(CARDS), len(CARDS)
    upcard, cuts_short, insurance = (np.zeros(shape, kind) for kind in (np.uint8, bool, np.int64))
    for first, second in product(CARDS, CARDS):
        at, shown = (first - 1, second - 1), procedure.upcard_of(book, first, second)
        dealt = Hand.of((first, second))
        upcard[at] = book.upcards.index(shown)
        cuts_short[at] = procedure.peek_finds_natural(book, first, second)
        if book.offers_insurance(dealt, shown):
            won = procedure.insurance_net(procedure.dealer_score(book, dealt))
            insurance[at] = won * parts_of_a_bet(book)
    by_face = np.array(values) - 1
    two_faces = np.ix_(by_face, by_face)
    return DealerTables(
        np.ascontiguousarray(np.array(after, np.uint8)[:, by_face]),
        np.array([book.dealer.draws(hand.total, hand.soft) for hand in hands]),
        # A dealer who stops short had no need to draw, so any outcome but a natural will do.
        np.array(
            [book.outcomes.index(s if s in book.outcomes else BUST) for s in scores], np.uint8
        ),
        upcard[two_faces],
        cuts_short[two_faces],
        insurance[two_faces],
        hidden=int(not book.rules.exposed),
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


class _Hands:
    """Numbers the hands that the playbook can reach, one of each kind that it tells apart."""

    def __init__(self, book: Rulebook, playbook: Playbook) -> None:
        self.book, self.playbook, self.faces = book, playbook, faces(book)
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
        return self._place((self.playbook.kind(hand), "draws"), hand, None, True)

    def over(self, hand: Hand, score: Score) -> int:
        return self._place((hand.bet.won, hand.bet.risked, score), hand, score, False)

    def holding(self, hand: Hand) -> int:
        if hand.total > 21:
            return self.over(hand, BUST)
        if len(hand.cards) < 2:
            return self.drawing(hand)
        return self._place(self.playbook.kind(hand), hand, None, False)

    def _draw(self, place: int, hand: Hand) -> None:
        suits_matter = hand.suit or not hand.cards
        drawn = self.faces if suits_matter else self.faces[: len(CARDS)]
        made = [self.holding(procedure.taking(self.book, hand, *face)) for face in drawn]
        self.after[place] = made * (len(self.faces) // len(made))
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

    def endings(self) -> list[tuple[Bet, Score]]:
        """How each hand ranks if it ends there. One that must draw never does."""
        return [
            (hand.bet, BUST if must_draw else self.book.score(hand) if score is None else score)
            for hand, score, must_draw in self.met
        ]


def hand_tables(book: Rulebook, playbook: Playbook) -> HandTables:
    hands = _Hands(book, playbook)
    size = len(hands.met)
    moves = np.zeros((size, playbook.pages, len(book.upcards), len(tables.OCCASIONS)), np.uint8)
    moves[[must_draw for _, _, must_draw in hands.met]] = tables.HITS
    moves[list(hands.moves)] = list(hands.moves.values())
    after = np.zeros((size, len(hands.faces)), np.uint32)
    after[list(hands.after)] = list(hands.after.values())
    leads = np.zeros((size, len(tables.MOVES)), np.uint32)
    leads[tuple(np.array(list(hands.leads)).T)] = list(hands.leads.values())
    split_off = np.zeros(size, np.uint32)
    split_off[list(hands.split_off)] = list(hands.split_off.values())
    most = [book.most_hands(hand.cards[0]) if hand.is_pair else 0 for hand, _, _ in hands.met]
    return HandTables(
        after,
        leads,
        split_off,
        np.array(most, np.uint8),
        np.ascontiguousarray(np.moveaxis(moves, 0, -1)),
        *_settlements(book, hands.endings()),
        playbook.switches(),
        playbook.page_beside(),
    )


def _settlements(book: Rulebook, endings: list[tuple[Bet, Score]]) -> tuple[Values, Values]:
    """Each hand's payoffs, and whether they depend on the dealer's draws."""
    distinct = {ending: place for place, ending in enumerate(dict.fromkeys(endings))}
    nets = [
        [*(book.net(bet, score, o) for o in book.outcomes), book.net_after_peek(score)]
        for bet, score in distinct
    ]
    parts = parts_of_a_bet(book)
    payoffs = np.array([[int(net * parts) for net in line] for line in nets], np.int64)
    needs_dealer = np.array([procedure.needs_dealer(book, *ending) for ending in distinct])
    lines = [distinct[ending] for ending in endings]
    return payoffs[lines], needs_dealer[lines]

"""The figures of a game with some changes, for the cells of a table.

The evaluator works out all that it can follow. It knows only the real cards, and aces that count
rightly, so `Miscounted` plays those slips. Both ask the one rulebook.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from math import prod
from typing import Any

from odds import recursion
from odds.analysis.totals import average, worths
from odds.check.changes import ONE, RANKS
from odds.exact import Solver
from odds.game.cards import ACE, CARDS, UPCARDS, Card, Number
from odds.game.declarations import DECLARATIONS
from odds.game.hand import (
    BLACKJACK,
    FIRST_BET,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    Bet,
    Hand,
    Score,
    Total,
    Upcard,
    best_total,
    outcome_name,
)
from odds.game.rulebook import Net, Rulebook, rulebook
from odds.game.rules import Rules, changed
from odds.game.shoe import Shoe
from odds.game.strategy import never_split, optimal
from odds.game.strategy.rows import Pair
from odds.reading.figures import BEST, Stated
from odds.reading.hands import Hands
from odds.recursion import Cards

Chances = dict[Score, Number]


def _pips(cards: Cards) -> int:
    return sum(cards) + cards.count(ONE)


def _aces_high(cards: Cards) -> int:
    return _pips(cards) + 10 * cards.count(ACE)


TOTALS: dict[str | None, Callable[[Cards], int]] = {
    None: lambda cards: best_total(_pips(cards), ACE in cards),
    "one": _pips,
    "eleven": _aces_high,
    "once": lambda cards: high - 10 if (high := _aces_high(cards)) > 21 and ACE in cards else high,
}


class OneCardHit(Rulebook):
    def plays(self, hand: Hand, upcard: Upcard, hands: int = 1) -> tuple[Action, ...]:
        """A table's 21 is three cards, so it keeps its plays. No hand gains by them."""
        has_hit = len(hand.cards) > 2 and hand.total < 21
        return (STAND,) if has_hit else super().plays(hand, upcard, hands)


class OneCardRules(Rules):
    book = OneCardHit


def _hands(row: Hands) -> tuple[Hand, ...]:
    return row.hands() if isinstance(row, Total) else (row.hand,)


class Variant:
    """A game that the evaluator follows."""

    def __init__(self, rules: Rules, shoe: Shoe, no_blackjack: bool, exact: bool) -> None:
        self.rules, self.shoe, self.no_blackjack, self.exact = rules, shoe, no_blackjack, exact
        self.book, self.copies = rulebook(rules), dict(zip(CARDS, shoe.counts, strict=True))
        self._dealer = cache(self.dealer)

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.rules, self.shoe, self.exact)

    def dealer(self, upcard: Card) -> Chances:
        return self.solver.dealer(upcard)

    def evs(self, rows: Sequence[Hands], upcard: Card, play: str) -> list[Number | None]:
        """A double is valued whether or not it is allowed, since tables list it for every hand."""
        solver = self.solver
        if play == "double":
            rules = replace(self.rules, double="any", double_any_cards=True)
            solver = Solver(rules, self.shoe, self.exact)
        splits = play in (SPLIT, BEST) and any(isinstance(row, Pair) for row in rows)
        hands = {row: self.book.suits.spread(_hands(row)) for row in rows}
        every = dict.fromkeys(hand for each in hands.values() for hand in each)
        worth = worths(solver.facing(every, upcard, strategy=optimal if splits else never_split))

        def value(row: Hands) -> Number | None:
            dealt = [worth[hand] for hand in hands[row] if hand in worth]
            evs: dict[Any, Number] = average(solver, dealt) if dealt else {}
            if not isinstance(row, Pair):
                evs.pop(SPLIT, None)
            return max(evs.values(), default=None) if play == BEST else evs.get(play)

        return list(map(value, rows))

    def _chance(self, cell: Stated) -> Number | None:
        part: Number = 0
        whole: Number = 0
        for upcard in [cell.upcard] if cell.upcard else UPCARDS:
            ruled_out = self.no_blackjack or (cell.after_peek and self.book.peeks(upcard))
            for outcome, chance in self._dealer(upcard).items() if self.copies[upcard] else ():
                if not (ruled_out and outcome == BLACKJACK):
                    whole += (weight := self.copies[upcard] * chance)
                    part += weight if outcome_name(outcome) in cell.outcomes else 0
        return part / whole if whole else None

    def figures(self, cells: Sequence[Stated]) -> list[Number | None]:
        """For cells of one upcard and one play. None stands for a play that the game lacks."""
        upcard, play = cells[0].upcard, cells[0].play
        if upcard and play:
            return self.evs([cell.hands for cell in cells if cell.hands], upcard, play)
        return list(map(self._chance, cells))


class Miscounted(Variant):
    """A game whose cards add up wrongly. For EVs it is the recursion's book."""

    def __init__(self, rules: Rules, shoe: Shoe, no_blackjack: bool, changes: Mapping[str, Any]):
        super().__init__(rules, shoe, no_blackjack, exact=True)
        self.copies = RANKS.get(changes.get("ranks", ""), self.copies)
        self._total = TOTALS.get(changes.get("aces"), TOTALS[None])
        self._can_soften = "aces" not in changes
        self._ends, self._alike = cache(self._drawing_to), dict[tuple[int, int, int], Cards]()

    def _hand(self, cards: Cards, bet: Bet = FIRST_BET) -> Hand:
        total = self._total(cards)
        return Hand(cards, total, self._can_soften and total > _pips(cards), bet=bet)

    def dealer_draws(self, cards: Cards) -> bool:
        hand = self._hand(cards)
        return self.book.dealer.draws(hand.total, hand.soft)

    def outcome(self, cards: Cards) -> Score:
        return self.book.dealer.score(self._total(cards), len(cards))

    def waits_for_dealer(self, hand: Cards) -> bool:
        return self._total(hand) <= 21

    def _legal(self, hand: Cards, bet: Bet, upcard: Card) -> tuple[Action, ...]:
        is_live = self.waits_for_dealer(hand)
        return self.book.plays(self._hand(hand, bet), upcard) if is_live else (STAND,)

    def plays(self, hand: Cards, bet: Bet, upcard: Card) -> list[Action]:
        return [play for play in self._legal(hand, bet, upcard) if play in recursion.PLAYS]

    def doubled(self, hand: Cards, bet: Bet) -> Bet:
        return self.book.doubled(self._hand(hand, bet))

    def net(self, hand: Cards, bet: Bet, upcard: Card, outcome: Any) -> Net:
        score = self.book.score(self._hand(hand, bet))
        if outcome == BLACKJACK and self.book.peeks(upcard):
            return self.book.net_after_peek(score)
        return self.book.net(bet, score, outcome)

    def _without(self, *cards: Card) -> recursion.Shoe:
        gone = () if self.shoe.infinite else cards
        left = tuple((card, n - gone.count(card)) for card, n in self.copies.items())
        return recursion.Shoe(left, self.shoe.infinite)

    def _with(self, total: int, card: Card, cards: Cards) -> int:
        """The dealer's total, once this card has made these cards."""
        return self._total(cards)

    def dealer(self, upcard: Card) -> Chances:
        return self._ends(self._total((upcard,)), (upcard,))

    def _drawing_to(self, total: int, cards: Cards) -> Chances:
        """Card by card, in floats: a search plays out a hundred of these."""
        rule, chances = self.book.dealer, defaultdict[Score, Number](float)
        if cards[1:] and not rule.draws(total, self._can_soften and total > _pips(cards)):
            return {rule.score(total, len(cards)): 1.0}
        left = [(card, n) for card, n in self._without(*cards).copies if n > 0]
        size = sum(n for _, n in left)
        for card, n in left:
            more = tuple(sorted((*cards, card)))
            if self.shoe.infinite:  # No slip tells three aces from more, or three cards.
                traits = _pips(more), min(more.count(ACE), 3), min(len(more), 3)
                more = self._alike.setdefault(traits, more)
            for score, chance in self._ends(self._with(total, card, more), more).items():
                chances[score] += chance * n / size
        return chances

    def _ev(self, row: Hands, upcard: Card, play: str) -> Number | None:
        """Averaged over the row's hands, given that no peek found a natural."""
        value = weight = Fraction(0)
        hands = [hand for hand in _hands(row) if hand.soft or ACE not in hand.cards] or _hands(row)
        for hand in hands[:1] if self.shoe.infinite else hands:
            cards, shoe = tuple(sorted(hand.cards)), self._without(upcard, *hand.cards)
            legal = self._legal(cards, FIRST_BET, upcard)
            splits = isinstance(row, Pair) and SPLIT in legal
            if play in (SPLIT, SURRENDER) or (play == BEST and (splits or SURRENDER in legal)):
                return None
            ways = hand.orders * prod(
                dict(self._without(upcard, *cards[:at]).copies)[card]
                for at, card in enumerate(cards)
            )
            peeked = recursion.hole_card(self, upcard, shoe) if self.book.peeks(upcard) else {}
            natural = peeked.get(BLACKJACK, 0)
            played = recursion.PLAYS.get(play, recursion.best)(self, cards, FIRST_BET, upcard, shoe)
            value += ways * (played - natural * self.net(cards, FIRST_BET, upcard, BLACKJACK))
            weight += ways * (1 - natural)
        return value / weight if weight else None

    def evs(self, rows: Sequence[Hands], upcard: Card, play: str) -> list[Number | None]:
        if play != STAND and not self.shoe.infinite:  # The recursion would take an hour.
            return [None] * len(rows)
        return [self._ev(row, upcard, play) for row in rows]

    def figures(self, cells: Sequence[Stated]) -> list[Number | None]:
        try:
            return super().figures(cells)
        finally:
            recursion.forget()


class FixedAces(Miscounted):
    """An ace counts 11 if that fits when it comes, so only the dealer's loop can follow it."""

    def _with(self, total: int, card: Card, cards: Cards) -> int:
        return int(best_total(total + _pips((card,)), card == ACE))


def variant(stated: Variant, changes: Mapping[str, Any], of_evs: bool) -> Variant | None:
    """The stated game with some changes, unless they make no sense together."""
    no_blackjack = changes.get("no_blackjack", stated.no_blackjack)
    settings = {key: value for key, value in changes.items() if key in DECLARATIONS}
    if of_evs and "no_blackjack" in changes:  # As before the peek, a natural takes the first bet.
        if no_blackjack or changes.keys() & {"peek", "naturals"}:
            return None
        settings |= {"peek": "none", "natural_takes": "original"}
    kind = OneCardRules if "hit" in changes else type(stated.rules)
    rules = changed(stated.rules.settings(), settings, kind)
    shoe = rulebook(rules).shoe if "decks" in changes else stated.shoe
    deck = RANKS.get(changes.get("ranks", ""), {})
    if (deck and not shoe.infinite) or changes.keys() >= {"aces", "h17"}:
        return None
    if changes.get("aces") == "fixed":
        return None if of_evs else FixedAces(rules, shoe, no_blackjack, changes)
    if "aces" in changes or deck.keys() - CARDS:
        return Miscounted(rules, shoe, no_blackjack, changes)
    shoe = Shoe(tuple(deck.values()), infinite=True) if deck else shoe
    return Variant(rules, shoe, no_blackjack, stated.exact)

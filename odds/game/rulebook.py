"""What the rules mean: how the dealer draws, which plays are legal, and what a bet nets.

This is the one statement of them. Every engine asks here, and either follows the answers or
raises `UnfollowedError`.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from typing import TYPE_CHECKING

from odds.game.cards import ACE, CARDS, TEN, UPCARDS, Card
from odds.game.hand import (
    BLACKJACK,
    BONUS,
    BUST,
    CHARLIE,
    DOUBLE,
    FIRST_BET,
    GAVE_UP,
    GAVE_UP_LATE,
    HIT,
    OPENING_HANDS,
    RESCUE,
    SPLIT,
    STAND,
    SURRENDER,
    TOTALS,
    TWENTY_TWO,
    Action,
    Bet,
    Hand,
    Score,
    Upcard,
    hands_of_size,
)
from odds.game.notation.totals import read_ranks, read_totals
from odds.game.shoe import GivenShoe, Shoe, as_shoe
from odds.game.suits import Suits, parts_of
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.game.rules import Rules

INSURANCE_PAYS = 2
Net = Fraction | int
"""Winnings, in first bets."""
_RESULTS = {"win": 1, "push": 0, "lose": -1}


class UnfollowedError(OddsError):
    """An engine cannot follow this rulebook, and will not answer for another game instead."""


@dataclass(frozen=True)
class DealerRule:
    """How the dealer draws, and the outcomes that this can make."""

    h17: bool = False
    """Whether the soft hand of the total that the dealer stands on is hit."""
    stops_at_22: bool = False
    stands_on: int = 17

    def draws(self, total: int, soft: bool) -> bool:
        return total < self.stands_on or (total == self.stands_on and soft and self.h17)

    def score(self, total: int, size: int) -> Score:
        """How a finished hand of `size` cards ranks."""
        if total > 21:
            return TWENTY_TWO if total == 22 and self.stops_at_22 else BUST
        return BLACKJACK if (total, size) == (21, 2) else total

    @cached_property
    def outcomes(self) -> tuple[Score, ...]:
        """The totals that the dealer stands on, lowest first, then the rest. A bust is last."""
        totals = sorted({total for total, soft in TOTALS if not self.draws(total, soft)})
        return (*totals, BLACKJACK, *([TWENTY_TWO] if self.stops_at_22 else []), BUST)

    @cached_property
    def natural_at(self) -> int:
        """The place of a natural among the outcomes."""
        return self.outcomes.index(BLACKJACK)

    @cached_property
    def most_pips(self) -> int:
        """The highest hard total on which the dealer draws."""
        return max(total - 10 * soft for total, soft in TOTALS if self.draws(total, soft))


class Rulebook:
    """What one set of rules means. Get it from `rulebook`, which keeps it."""

    def __init__(self, rules: "Rules") -> None:
        self.rules = rules
        self.shoe = Shoe.of(rules.decks, spanish_deck=rules.spanish_deck)
        self.deck_size = Shoe.of(1, spanish_deck=rules.spanish_deck).size
        self.suits = Suits.of(rules.bonuses, self.shoe, ranks_of_ten=3 if rules.spanish_deck else 4)
        self.opening_hands = self.suits.as_dealt(OPENING_HANDS)
        self.upcards: tuple[Upcard, ...] = OPENING_HANDS if rules.exposed else UPCARDS
        self.surrenders_early = rules.surrender.startswith("early") and not rules.exposed
        self.refunds = rules.natural_takes == "busted-plus-one" and rules.naturals == "both"
        """Whether the hands of a split may share one loss: see `pools` and `refund`."""
        self._doubling = read_totals(rules.double, "double")
        self._losing_ties = {each.total for each in read_totals(rules.ties_lose, "ties_lose")}
        self._never_split = read_ranks(rules.never_split)
        self.bonuses = dict(enumerate(rules.bonuses, BONUS))
        self.card_counts = max(3, rules.charlie or 0, *(b.min_cards for b in rules.bonuses))
        """Longer hands of one total are alike to the rules, unless they are `named_hands`."""
        self.named_hands = self.suits.in_reach | {b.cards for b in rules.bonuses if b.cards}
        self.split_changes_bonuses = any(not (b.after_split or b.is_natural) for b in rules.bonuses)

    def full_shoe(self, given: GivenShoe | None = None) -> Shoe:
        """The game's whole decks, or else the shoe that is given in their place."""
        if given is not None and self.suits.shoe:
            raise OddsError(
                "A shoe of counts has no suits, and these rules have suited bonuses: "
                "give the decks and the cards seen in place of the shoe."
            )
        return self.shoe if given is None else as_shoe(given)

    # The dealer

    @cached_property
    def dealer(self) -> DealerRule:
        rules = self.rules
        return DealerRule(rules.h17, rules.dealer_22 == "push", rules.dealer_stands_on)

    @property
    def outcomes(self) -> tuple[Score, ...]:
        return self.dealer.outcomes

    def peeks(self, upcard: Upcard) -> bool:
        """Whether a natural under this upcard would end the round before it is played."""
        if isinstance(upcard, Hand):
            return upcard.total == 21 and self.rules.naturals == "both"
        peek = self.rules.peek
        return (upcard == ACE and peek != "none") or (upcard == TEN and peek == "all")

    # The plays

    def offers_insurance(self, hand: Hand, upcard: Upcard) -> bool:
        return upcard == ACE and _as_dealt(hand)

    def most_hands(self, pair_card: Card) -> int:
        most = 1 if pair_card in self._never_split else self.rules.max_hands
        return min(most, 2) if pair_card == ACE and not self.rules.rsa else most

    def plays(self, hand: Hand, upcard: Upcard, hands: int = 1) -> tuple[Action, ...]:
        """The legal plays of an unbusted hand, which is one of `hands` split from a pair.

        A hand that may do nothing else stands.
        """
        if _is_ace_and_ten(hand) or self._is_charlie(hand):
            return (STAND,)
        draws = not hand.bet.doubles and self._ace_may(hand) != "one-card"
        legal: list[Action] = [STAND, HIT] if draws else [STAND]
        if self.may_double(hand):
            legal.append(DOUBLE)
        if hand.is_pair and hands < self.most_hands(hand.cards[0]):
            legal.append(SPLIT)
        if (draws and self.rules.surrender_any_cards) or self._may_open(hand, upcard):
            legal.append(SURRENDER)
        if hand.bet.doubles and self.rules.rescue:
            legal.append(RESCUE)
        return tuple(legal)

    @cached_property
    def later_plays(self) -> tuple[frozenset[Action], frozenset[Action]]:
        """Every play that a hand may make once it has hit, and once it has doubled."""
        drawn = {(h.total, h.soft): h for h in hands_of_size(3) if h.total <= 21}.values()
        hit, doubled = (
            frozenset(play for hand in drawn for play in self.plays(hand.on(bet), self.upcards[0]))
            for bet in (FIRST_BET, Bet(2, 2, doubles=1))
        )
        return hit, doubled

    @property
    def decides_after_double(self) -> bool:
        return self.later_plays[1] != {STAND}

    def _ace_may(self, hand: Hand) -> str:
        return self.rules.split_aces if hand.bet.split_card == ACE else "double"

    def _is_charlie(self, hand: Hand) -> bool:
        return self.rules.charlie is not None and len(hand.cards) >= self.rules.charlie

    def _may_open(self, hand: Hand, upcard: Upcard) -> bool:
        """Whether the rule for surrendering the first two cards applies."""
        surrender = self.rules.surrender
        return surrender != "none" and (surrender, upcard) != ("early-ten", ACE) and _as_dealt(hand)

    def may_double(self, hand: Hand) -> bool:
        rules, bet = self.rules, hand.bet
        if len(hand.cards) > 2 and not bet.doubles and not rules.double_any_cards:
            return False
        if bet.doubles >= rules.doubles or self._is_charlie(hand):
            return False
        if bet.split_card and (not rules.das or self._ace_may(hand) != "double"):
            return False
        return (hand.total, hand.soft) in self._doubling

    def doubled(self, hand: Hand) -> Bet:
        """The bet on this hand once it has doubled."""
        bet = hand.bet
        free = self.rules.free_doubles and len(hand.cards) == 2 and hand.total in (9, 10, 11)
        risked = bet.risked + (0 if free else bet.won)
        return bet._replace(won=2 * bet.won, risked=risked, doubles=bet.doubles + 1)

    def split_bets(self, card: Card, bet: Bet) -> tuple[Bet, Bet]:
        """The bets on the two hands that splitting a pair makes. The first keeps its own."""
        free = self.rules.free_splits and card != TEN
        kept = Bet(1, bet.risked, split_card=card, extra=bet.extra)
        return kept, Bet(
            1, int(not free), split_card=card, extra=self.rules.natural_takes == "original"
        )

    @cached_property
    def undoubled_bets(self) -> frozenset[Bet]:
        """The first bet, and every bet that splitting it makes."""
        split = (bet for card in CARDS for bet in self.split_bets(card, FIRST_BET))
        return frozenset((FIRST_BET, *split))

    def played_as(self, bet: Bet) -> Bet:
        """The bet whose best plays a split hand makes: an extra hand plays as the first does."""
        return bet._replace(extra=False)

    # How a finished hand ranks

    @cached_property
    def stiff(self) -> Score:
        """The highest total below all that the dealer stands on. Lower ones fare as it does."""
        return self.outcomes[0] - 1

    @cached_property
    def ranks(self) -> range:
        """The scores that wait for the dealer: each total from a stiff up, and a Charlie."""
        return range(self.stiff, CHARLIE + 1)

    @cached_property
    def scores(self) -> tuple[Score, ...]:
        return (BUST, *self.ranks, BLACKJACK, GAVE_UP, GAVE_UP_LATE, *self.bonuses)

    def rank(self, hand: Hand) -> Score:
        """How a hand ranks by its total and its number of cards alone."""
        if hand.total > 21:
            return BUST
        return CHARLIE if self._is_charlie(hand) else max(hand.total, self.stiff)

    def drawn_score(self, hand: Hand) -> Score:
        """How a hand that is no natural ranks if it stands, or is bust."""
        return (hand.total <= 21 and self._bonus(hand, natural=False)) or self.rank(hand)

    def score(self, hand: Hand) -> Score:
        """How the player's hand ranks if it stands, or is bust."""
        if not _is_natural(hand):
            return self.drawn_score(hand)
        bonus = self._bonus(hand, natural=True)
        return (
            bonus if bonus and self.bonuses[bonus].pays > self.rules.blackjack_pays else BLACKJACK
        )

    def _bonus(self, hand: Hand, natural: bool) -> Score | None:
        matches = (
            s for s, b in self.bonuses.items() if b.is_natural == natural and b.matches(hand)
        )
        return max(matches, key=lambda score: self.bonuses[score].pays, default=None)

    def class_of(self, hand: Hand) -> Hashable:
        """Hands of one class have the same plays and score, and still do after the same card."""
        if len(hand.cards) <= 2 or hand.cards in self._on_the_way:
            return self.suits.noted(hand)
        bet, length = hand.bet, min(len(hand.cards), self.card_counts)
        alike = bet._replace(split_card=TEN) if bet.split_card not in (None, ACE) else bet
        return hand.total, hand.soft, length, alike

    @cached_property
    def _on_the_way(self) -> frozenset[tuple[Card, ...]]:
        return parts_of(bonus.cards for bonus in self.bonuses.values())

    def is_natural(self, score: Score) -> bool:
        return score == BLACKJACK or (score >= BONUS and self.bonuses[score].is_natural)

    def given_up(self, hand: Hand, upcard: Upcard) -> Score:
        """How this hand ranks if it is surrendered or rescued."""
        return GAVE_UP if self.gives_up_early(hand, upcard) else self.given_up_late(hand.bet)

    def given_up_late(self, bet: Bet) -> Score:
        """A rescue is settled at once, so no later natural takes the rest."""
        return GAVE_UP if bet.doubles else GAVE_UP_LATE

    def gives_up_early(self, hand: Hand, upcard: Upcard) -> bool:
        """Whether this hand's surrender comes before the peek."""
        return self.surrenders_early and self._may_open(hand, upcard)

    # What a bet nets

    def settle(self, player: Score, dealer: Score) -> Net:
        """What each unit of a stake wins or loses. Engines ask `net`, which knows the bet."""
        rules = self.rules
        if self.is_natural(player):
            pays = self.bonuses[player].pays if player >= BONUS else rules.blackjack_pays
            return self._settle_natural(pays, dealer)
        if player >= BONUS:
            return self.bonuses[player].pays
        if dealer == BLACKJACK and rules.naturals == "both" and player != GAVE_UP:
            return -1
        if player in (GAVE_UP, GAVE_UP_LATE):
            return Fraction(-1, 2)
        if player in (BUST, CHARLIE):
            return -1 if player == BUST else 1
        if dealer == TWENTY_TWO:
            return 0
        total = min(dealer, 21)
        return self._tie(total) if player == total else 1 if player > total else -1

    def _tie(self, total: int) -> int:
        return -1 if total in self._losing_ties else _RESULTS[self.rules.ties]

    def _settle_natural(self, pays: Fraction, dealer: Score) -> Net:
        rules = self.rules
        tied = dealer in ((21, BLACKJACK) if rules.naturals == "none" else (BLACKJACK,))
        result = self._tie(21) if rules.naturals == "none" else _RESULTS[rules.blackjack_tie]
        return result if tied and result < 1 else pays

    def net(self, bet: Bet, player: Score, dealer: Score) -> Net:
        """What a bet nets on a hand that was played out. A free part of it costs nothing."""
        each = self.settle(player, dealer)
        if dealer == BLACKJACK and each < 0 and self._is_spared(bet, player):
            return 0 if bet.extra else -min(bet.risked, 1)
        return each * (bet.won if each > 0 else bet.risked)

    def _is_spared(self, bet: Bet, player: Score) -> bool:
        """Whether a natural takes one bet at most from a hand that loses to it."""
        takes = self.rules.natural_takes
        if takes == "all" or self.rules.naturals != "both":
            return False
        if player == GAVE_UP:  # An early surrender has already been settled, whatever the rule.
            return takes == "original" and bet.doubles > 0
        return takes == "original" or player != BUST

    def pools(self, bet: Bet, player: Score) -> bool:
        """Whether a hand is one of those that lose a single bet between them to a natural."""
        loses = self.refunds and self.net(bet, player, BLACKJACK) < 0
        return loses and self._is_spared(bet, player)

    def refund(self, pooling: int) -> Net:
        """What comes back beside their nets, when so many hands of one split pool their loss."""
        return max(pooling - 1, 0)

    def net_after_peek(self, player: Score) -> Net:
        """What the first bet nets when the peek finds a natural, and the hand is never played.

        Only a natural of the player's, or an early surrender, has been scored by then.
        """
        scored = self.is_natural(player) or player == GAVE_UP
        return self.net(FIRST_BET, player if scored else self.stiff, BLACKJACK)

    @cached_property
    def unit(self) -> int:
        """Every net is a whole number of so many parts of a bet."""
        nets = (
            self.net(FIRST_BET, score, dealer) for score in self.scores for dealer in self.outcomes
        )
        return lcm(*(net.denominator for net in (*nets, *map(self.net_after_peek, self.scores))))

    def in_units(self, net: Net) -> int:
        if (parts := net * self.unit).denominator != 1:
            raise UnfollowedError(f"A net of {net} is finer than any that a first bet has.")
        return parts.numerator


def _as_dealt(hand: Hand) -> bool:
    return len(hand.cards) == 2 and not hand.bet.split_card


def _is_ace_and_ten(hand: Hand) -> bool:
    """As dealt or as switched. Either way it stands."""
    return hand.total == 21 and _as_dealt(hand)


def _is_natural(hand: Hand) -> bool:
    return _is_ace_and_ten(hand) and not hand.bet.switched


@lru_cache(maxsize=32)
def rulebook(rules: "Rules") -> Rulebook:
    return rules.book(rules)

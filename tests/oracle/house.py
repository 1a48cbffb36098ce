"""The rules: what a hand may do, and what it is paid."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tests.oracle.cards import ONE, SUITS, add, is_ace_and_ten, is_soft, remember, total

# Scores that are not totals. They are ints so that finished hands can be sorted.
BUST, BLACKJACK, CHARLIE, BONUS, GAVE_UP, SURRENDERED, NOT_DRAWN = range(23, 30)


def listed(text, kind="hard"):
    """The totals of one kind in such text as `9-11,soft 19-20`."""
    if text in ("any", kind):
        return range(22)
    parts = [part.split() for part in text.split(",") if part[-1].isdigit()]
    runs = [part[-1].split("-") for part in parts if (part[0] == "soft") == (kind == "soft")]
    return [n for run in runs for n in range(int(run[0]), int(run[-1]) + 1)]


class Hand(NamedTuple):
    cards: tuple
    suit: str | None = None
    """The suit of all its cards. None if they are mixed, or no bonus can come of it."""
    pair: int | None = None
    """The card it was split from."""
    won: int = 1
    risked: int = 1
    doubles: int = 0
    switched: bool = False
    face: str | None = None
    """The rank of a natural's ten."""

    @property
    def is_natural(self):
        return is_ace_and_ten(self.cards) and not (self.pair or self.switched or self.doubles)


class Finished(NamedTuple):
    score: int
    won: int = 1
    risked: int = 1
    bonus: int = -1
    """The place in the list of the bonus that it stands on."""
    extra: bool = False
    """Whether it is not the first hand of its split, where only the original bet is taken."""


class Bonus(NamedTuple):
    pays: Fraction
    cards: tuple = ()
    totals: range = range(22)
    min_cards: int = 0
    suits: str = "any"
    after_double: bool = False
    after_split: bool = True
    face: str | None = None

    def matches(self, hand):
        return (
            hand.is_natural == is_ace_and_ten(self.cards)
            and (not self.cards or add(self.cards) == hand.cards)
            and total(hand.cards) in self.totals
            and len(hand.cards) >= self.min_cards
            and (self.suits == "any" or (hand.suit and self.suits in ("same", hand.suit)))
            and self.face in (None, hand.face)
            and (self.after_double or not hand.doubles)
            and (self.after_split or not hand.pair)
        )


TWENTY_ONE = range(21, 22)
ANY_21 = Bonus(ONE, totals=TWENTY_ONE, after_double=True)
SPANISH_PAYS = (Fraction(3, 2), 2, 3)
BONUS_LISTS = {
    "none": (),
    "21-wins": (ANY_21,),
    "spanish": (
        ANY_21,
        *(Bonus(pays, (), TWENTY_ONE, size) for size, pays in enumerate(SPANISH_PAYS, 5)),
        *(
            Bonus(pays, cards, suits=suits)
            for cards in ((6, 7, 8), (7, 7, 7))
            for suits, pays in zip(("any", "same", "spades"), SPANISH_PAYS, strict=True)
        ),
    ),
    "six-cards": (Bonus(1, min_cards=6),),
    "super-fun": (
        Bonus(2, (1, 10), suits="diamonds"),
        Bonus(1, min_cards=6),
        Bonus(2, totals=TWENTY_ONE, min_cards=5),
    ),
}


@dataclass
class House:
    decks: int | None = 6
    """With `spanish_deck`, this says only how suits are shared out: the shoe is given apart."""
    spanish_deck: bool = False
    h17: bool = False
    dealer_stands_on: int = 17
    dealer_22: str = "bust"
    blackjack_pays: Fraction = Fraction(3, 2)
    blackjack_tie: str = "push"
    ties: str = "push"
    ties_lose: str = "none"
    natural_takes: str = "all"
    never_split: str = "none"
    naturals: str = "both"
    peek: str = "all"
    exposed: bool = False
    switch: bool = False
    double: str = "any"
    double_any_cards: bool = False
    doubles: int = 1
    rescue: bool = False
    das: bool = True
    free_doubles: bool = False
    max_hands: int = 4
    rsa: bool = False
    split_aces: str = "one-card"
    split_play: str = "unsplit"
    free_splits: bool = False
    surrender: str = "none"
    surrender_any_cards: bool = False
    charlie: int | None = None
    bonuses: str | tuple = "none"

    def __post_init__(self):
        if isinstance(self.bonuses, str):
            self.bonuses = BONUS_LISTS[self.bonuses]
        remember(self, "suit_matters finish pay")

    def peeks(self, up):
        """Whether a dealer's natural would have ended the round before play."""
        checked = {"all": (1, 10), "ace": (1,), "none": ()}[self.peek]
        return self.naturals == "both" and (isinstance(up, tuple) or up in checked)

    def score(self, dealer):
        if is_ace_and_ten(dealer):
            return BLACKJACK
        return BUST if total(dealer) > (22 if self.dealer_22 == "push" else 21) else total(dealer)

    def suit_matters(self, cards):
        suited = (bonus for bonus in self.bonuses if bonus.suits != "any")
        return any(Counter(cards) <= Counter(bonus.cards) for bonus in suited)

    def suits_with(self, hand, card):
        """{suit: probability} for the hand once it has drawn this card."""
        if not self.suit_matters((*hand.cards, card)) or (hand.cards and not hand.suit):
            return {None: ONE}
        if not hand.cards:
            return dict.fromkeys(SUITS, ONE / 4)
        in_suit = (self.decks or 1) * (1 if card < 10 else 3 if self.spanish_deck else 4)
        held = hand.cards.count(card) if self.decks else 0
        follows = Fraction(in_suit - held, 4 * in_suit - held)
        return {suit: p for suit, p in ((hand.suit, follows), (None, 1 - follows)) if p}

    def faces(self, cards):
        """The equally likely ranks of a natural's ten."""
        named = is_ace_and_ten(cards) and any(bonus.face for bonus in self.bonuses)
        return ("JQK" if self.spanish_deck else "TJQK") if named else (None,)

    def resplits(self, card, hands):
        """How many more splits are allowed once there are this many hands."""
        return self.max_hands - hands if card != 1 or self.rsa else 0

    def plays_as_unsplit(self, hand):
        """Whether a split hand has the stake and the bonuses of an unsplit one."""
        lost = (b for b in self.bonuses if not b.after_split and not is_ace_and_ten(b.cards))
        return hand.won == hand.risked and not any(lost)

    def doubled(self, hand):
        cards = hand.cards
        free = self.free_doubles and len(cards) == 2 and total(cards) in (9, 10, 11)
        risked = hand.risked + (0 if free else hand.won)
        return hand._replace(won=2 * hand.won, risked=risked, doubles=hand.doubles + 1)

    def surrenders_early(self, hand, up):
        early = self.surrender == "early" or (self.surrender == "early-ten" and not _ace(up))
        return early and len(hand.cards) == 2 and not hand.pair

    def legal(self, hand, up):
        cards, pair = hand.cards, hand.pair
        if total(cards) > 21 or self._is_charlie(hand) or hand.is_natural:
            return ["stand"]
        if hand.switched and is_ace_and_ten(cards) and not hand.doubles:
            return ["stand"]
        first = len(cards) == 2 and not pair
        draws = not hand.doubles and not (pair == 1 and self.split_aces == "one-card")
        resplit = cards == (pair, pair) and self.resplits(pair, 2) > 0
        late = (first and self.surrender == "late") or (draws and self.surrender_any_cards)
        allowed = {
            "stand": True,
            "hit": draws,
            "double": self._may_double(hand),
            "split": resplit or (first and cards[0] == cards[1] and self._splits(cards[0])),
            "surrender": late or self.surrenders_early(hand, up),
            "rescue": self.rescue and hand.doubles,
        }
        return [action for action, ok in allowed.items() if ok]

    def _splits(self, card):
        return self.max_hands > 1 and "A23456789T"[card - 1] not in self.never_split

    def _may_double(self, hand):
        if hand.pair and (not self.das or (hand.pair == 1 and self.split_aces != "double")):
            return False
        if hand.doubles == self.doubles:
            return False
        if len(hand.cards) > 2 and not (self.double_any_cards or hand.doubles):
            return False
        return total(hand.cards) in listed(self.double, "soft" if is_soft(hand.cards) else "hard")

    def _is_charlie(self, hand):
        return self.charlie and len(hand.cards) >= self.charlie

    def finish(self, hand, up, action):
        """The hand once it has stood, surrendered or been rescued."""
        if action != "stand":
            at_once = action == "rescue" or self.surrenders_early(hand, up)
            return Finished(GAVE_UP if at_once else SURRENDERED, hand.won, hand.risked)
        if total(hand.cards) > 21:
            return Finished(BUST, hand.won, hand.risked)
        matches = [place for place, bonus in enumerate(self.bonuses) if bonus.matches(hand)]
        bonus = max(matches, key=lambda place: self.bonuses[place].pays, default=-1)
        if hand.is_natural:
            raises = matches and self.bonuses[bonus].pays > self.blackjack_pays
            score, bonus = BLACKJACK, bonus if raises else -1
        elif self._is_charlie(hand):
            score = CHARLIE
        else:  # All totals below the dealer's lowest fare alike, which merges states.
            score = BONUS if matches else max(total(hand.cards), self.dealer_stands_on - 1)
        return Finished(score, hand.won, hand.risked, bonus)

    def waits_for_dealer(self, done):
        return done.score <= 21 or (done.score == BLACKJACK and self.naturals == "none")

    def pay(self, done, dealer):
        """The net result of a finished hand."""
        result = self._result(done, dealer)
        return result * (done.won if result > 0 else done.risked)

    def collect(self, hands, dealer):
        """The net result of all the hands of one first bet."""
        nets = [self.pay(done, dealer) for done in hands]
        if dealer != BLACKJACK or self.naturals != "both" or self.natural_takes == "all":
            return sum(nets)
        lost = [(done, net) for done, net in zip(hands, nets, strict=True) if net < 0]
        won = sum(net for net in nets if net > 0)
        if self.natural_takes == "original":
            firsts = [(done, net) for done, net in lost if not done.extra]
            early = sum(done.score == GAVE_UP and done.won == 1 for done, _ in firsts)
            return won - len(firsts) + Fraction(early, 2)
        gone = [net for done, net in lost if done.score in (BUST, GAVE_UP)]
        standing = len(lost) - len(gone)
        taken = standing if self.natural_takes == "one-a-hand" else min(standing, 1)
        return won + sum(gone) - taken

    def _result(self, done, dealer):
        score, bonus = done.score, self.bonuses[done.bonus].pays if done.bonus >= 0 else 0
        outranked = dealer == BLACKJACK and self.naturals == "both"
        if score in (GAVE_UP, SURRENDERED):
            return -1 if outranked and score == SURRENDERED else Fraction(-1, 2)
        if score == BLACKJACK:
            return self._natural_result(bonus or Fraction(self.blackjack_pays), dealer)
        if bonus:
            return bonus
        if score == BUST or outranked:
            return -1
        if score == CHARLIE or dealer == BUST:
            return 1
        if dealer == 22:
            return 0
        dealer = 21 if dealer == BLACKJACK else dealer
        return _tie(self._ties_on(dealer), 1) if score == dealer else 1 if score > dealer else -1

    def _ties_on(self, tied):
        return "lose" if tied in listed(self.ties_lose) else self.ties

    def _natural_result(self, pays, dealer):
        if self.naturals == "none":
            return _tie(self._ties_on(21), pays) if dealer in (21, BLACKJACK) else pays
        return _tie(self.blackjack_tie, pays) if dealer == BLACKJACK else pays


def _tie(rule, pays):
    return {"push": 0, "win": pays, "lose": -1}[rule]


def _ace(up):
    return 1 in up if isinstance(up, tuple) else up == 1

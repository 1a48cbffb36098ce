"""What is legal and what it pays. Nothing else in the package decides either."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from fractions import Fraction
from os import PathLike
from typing import Any

from odds.cards import ACE, MAX_DECKS, TEN, Card
from odds.errors import OddsError, quoted, require_choice, require_range
from odds.files import Source
from odds.game.settings import read_charlie, read_decks, read_settings
from odds.game.shorthand import show_rule
from odds.hand import (
    BLACKJACK,
    BUST,
    CHARLIE,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    STIFF,
    SURRENDER,
    Action,
    Hand,
    Score,
)
from odds.notation.numbers import read_payout, read_whole, show_payout

CHOICES = {
    "blackjack_tie": ("push", "win", "lose"),
    "naturals": ("both", "player", "none"),
    "peek": ("all", "ace", "none"),
    "double": ("any", "9-11", "10-11", "none"),
    "split_aces": ("one-card", "hit", "double"),
    "surrender": ("none", "late", "early", "early-ten"),
    "split_play": ("unsplit", "informed"),
}
RANGES = {"decks": (1, MAX_DECKS), "max_hands": (1, 8), "charlie": (5, 10)}
SWITCHES = ("h17", "double_any_cards", "das", "rsa")
ALWAYS_SHOWN = ("decks", "h17", "blackjack_pays", "peek", "double", "das", "max_hands")
INSURANCE_PAYS = 2


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules of a table. `Rules()` is six decks, S17, DAS, four hands and 3:2."""

    decks: int | None = 6
    """Decks in the full shoe, or None for the infinite deck."""
    h17: bool = False
    """Whether the dealer hits soft 17."""
    blackjack_pays: Fraction = Fraction(3, 2)
    """What a winning natural pays on a bet of one."""
    blackjack_tie: str = "push"
    """The player's result when both hold a natural: push, win or lose."""
    naturals: str = "both"
    """Whose two-card 21 outranks a drawn 21: both, player or none."""
    peek: str = ""
    """Upcards under which the dealer checks for a natural: all, ace or none.

    Left out, it is all, or none where the dealer's natural is a plain 21.
    """
    double: str = "any"
    """The totals that may double: any, hard 9-11, hard 10-11 or none."""
    double_any_cards: bool = False
    """Whether a hand may double after hitting."""
    das: bool = True
    """Whether a hand may double after a split."""
    max_hands: int = 4
    """The most hands that splitting may make; 1 forbids it."""
    rsa: bool = False
    """Whether aces may be resplit."""
    split_aces: str = "one-card"
    """What a split ace may do: take one-card, hit, or hit and double."""
    surrender: str = "none"
    """When half the bet may be given up: none, late, early or early-ten."""
    charlie: int | None = None
    """The number of cards at which an unbusted hand wins, if any."""
    split_play: str = "unsplit"
    """Whether split hands are played as if unsplit, or informed of the other pair card."""

    def __post_init__(self) -> None:
        usual_peek = "all" if self.naturals == "both" else "none"
        tidy = {
            "decks": read_decks(self.decks),
            "max_hands": read_whole(self.max_hands, "max_hands"),
            "charlie": read_charlie(self.charlie),
            "peek": usual_peek if self.peek == "" else self.peek,
            "blackjack_pays": read_payout(self.blackjack_pays),
        }
        for field, value in tidy.items():
            object.__setattr__(self, field, value)
        self._validate()

    def _validate(self) -> None:
        for field, choices in CHOICES.items():
            require_choice(field, getattr(self, field), choices)
        for field, (low, high) in RANGES.items():
            if getattr(self, field) is not None:
                require_range(field, getattr(self, field), low, high)
        for field in SWITCHES:
            if not isinstance(value := getattr(self, field), bool):
                raise OddsError(f"{field} must be true or false, not {quoted(value)}.")
        if self.naturals != "both" and self.peek != "none":
            raise OddsError(
                f"With naturals '{self.naturals}' the dealer has no natural to peek for: "
                "leave peek out, or set it to 'none'."
            )

    @classmethod
    def parse(cls, text: Source, **changes: Any) -> "Rules":
        """Read a preset, a TOML file or shorthand such as `6D H17 LS`; `changes` win over it."""
        settings = read_settings(text, [field.name for field in fields(cls)])
        if changes.get("naturals", "both") != "both":
            settings.pop("peek", None)
        return cls(**settings | changes)

    def settings(self) -> dict[str, Any]:
        """Every rule as a plain value, such that `Rules(**rules.settings()) == rules`."""
        plain = {"decks": self.decks or "inf", "blackjack_pays": show_payout(self.blackjack_pays)}
        return {field.name: getattr(self, field.name) for field in fields(self)} | plain

    def shorthand(self, only: Collection[str] | None = None) -> str:
        """These rules, or `only` some, as shorthand that `parse` reads back."""
        usual = Rules().settings()
        return ", ".join(
            show_rule(rule, value)
            for rule, value in self.settings().items()
            if (rule in ALWAYS_SHOWN or value != usual[rule]) and (only is None or rule in only)
        )

    def __str__(self) -> str:
        return self.shorthand()

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.h17)

    def peeks(self, upcard: Card) -> bool:
        return (upcard == ACE and self.peek != "none") or (upcard == TEN and self.peek == "all")

    def most_hands(self, pair_card: Card) -> int:
        return min(self.max_hands, 2) if pair_card == ACE and not self.rsa else self.max_hands

    @property
    def surrenders_early(self) -> bool:
        return self.surrender in ("early", "early-ten")

    def offers_insurance(self, hand: Hand, upcard: Card, split_card: Card | None = None) -> bool:
        return upcard == ACE and len(hand.cards) == 2 and not split_card

    def may_double(self, hand: Hand) -> bool:
        """Whether these cards may double, leaving aside how they came together."""
        if self.double == "none" or (len(hand.cards) > 2 and not self.double_any_cards):
            return False
        lowest = 9 if self.double == "9-11" else 10
        return self.double == "any" or (not hand.soft and lowest <= hand.total <= 11)

    def plays(
        self, hand: Hand, upcard: Card, split_card: Card | None = None, hands: int = 1
    ) -> tuple[Action, ...]:
        """The legal plays of an unbusted hand, which may be one of `hands` split from a pair."""
        if self.score(hand, split_card) > 21:
            return (STAND,)
        ace_may = self.split_aces if split_card == ACE else "double"
        surrenders = self.surrender != "none" and (self.surrender, upcard) != ("early-ten", ACE)
        legal = {
            STAND: True,
            HIT: ace_may != "one-card",
            DOUBLE: ace_may == "double" and (self.das or not split_card) and self.may_double(hand),
            SPLIT: hand.is_pair and hands < self.most_hands(hand.cards[0]),
            SURRENDER: surrenders and len(hand.cards) == 2 and not split_card,
        }
        return tuple(action for action, allowed in legal.items() if allowed)

    def score(self, hand: Hand, split_card: Card | None = None) -> Score:
        """How the player's hand ranks if it ends here."""
        if hand.total == 21 and len(hand.cards) == 2 and not split_card:
            return BLACKJACK
        if hand.total > 21:
            return BUST
        if self.charlie and len(hand.cards) >= self.charlie:
            return CHARLIE
        return max(hand.total, STIFF)

    def settle(self, player: Score, dealer: Score) -> Fraction | int:
        """The player's net winnings on a stake of one."""
        if player == BLACKJACK:
            return self._settle_natural(dealer)
        if dealer == BLACKJACK and self.naturals != "both":
            dealer = 21
        return -1 if player == BUST or player < dealer else int(player > dealer)

    def _settle_natural(self, dealer: Score) -> Fraction | int:
        if self.naturals == "none":
            return 0 if dealer >= 21 else self.blackjack_pays
        if dealer != BLACKJACK or self.blackjack_tie == "win":
            return self.blackjack_pays
        return 0 if self.blackjack_tie == "push" else -1

    def settle_surrender(self, dealer: Score) -> Fraction | int:
        too_late = dealer == BLACKJACK and self.naturals == "both" and not self.surrenders_early
        return -1 if too_late else Fraction(-1, 2)


GivenRules = Rules | str | PathLike[str]


def as_rules(given: GivenRules) -> Rules:
    return given if isinstance(given, Rules) else Rules.parse(given)


def dealer_score(total: int, size: int) -> Score:
    """How a dealer's finished hand of `size` cards ranks."""
    return BUST if total > 21 else BLACKJACK if (total, size) == (21, 2) else total

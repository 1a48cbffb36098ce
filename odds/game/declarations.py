"""Each rule, declared once. Its flag, TOML key, shorthand and form field all follow from here."""

# ruff: noqa: RUF009 (`_rule` is `dataclasses.field`)

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypeVar,
    cast,
    get_args,
    get_origin,
)

from odds.game.bonuses import LISTS, Bonus, read_bonuses, show_bonuses
from odds.game.cards import MAX_DECKS
from odds.game.notation.numbers import read_payout, read_whole, show_payout, tidy
from odds.game.notation.totals import read_ranks, read_totals, show_ranks, show_totals
from odds.support.errors import (
    OddsError,
    error_prefix,
    flag_for,
    quoted,
    require_choice,
    require_range,
)

Settings = dict[str, Any]
"""Rules by name, each with a plain value."""
LOWEST_STAND, HIGHEST_STAND = 14, 19
"""The limits of `dealer_stands_on`."""
FIRST_DOUBLES = ("any", "9-11", "10-11", "none")
"""The values of `double` that rules files of formats 1 and 2 have."""
Kept = TypeVar("Kept")
Given = TypeVar("Given")


class Read(Generic[Kept, Given]):
    """For type checkers: a rule that is given as people write it, and kept in one form."""

    if TYPE_CHECKING:

        def __get__(self, rules: object, owner: object) -> Kept: ...

        def __set__(self, rules: object, value: Given) -> None: ...


class Declaration(NamedTuple):
    name: str
    """The key in TOML, JSON and Python."""
    default: Any
    label: str
    help: str
    words: Mapping[Any, str]
    """Each value's shorthand. Bars separate synonyms, and a space in a word is optional."""
    choices: tuple[str, ...] = ()
    limits: tuple[int, int] | None = None
    read: Callable[[Any], Any] | None = None
    show: Callable[[Any], Any] = lambda value: value
    """From a kept value to the plain one that files and JSON hold."""
    opposite: str = ""
    """A switch's other flag, where that is not `no-` and its own."""
    variant: bool = False
    """Whether it is a house rule, which a game lists only where it is not at its default."""
    examples: tuple[str, ...] = ()
    """Usual values of a rule that is free text."""
    metavar: str = "N"
    dealers: bool = False
    """Whether it bears on how the dealer's hand ends."""
    format: int = 1
    """The first format of rules file that has it."""

    @property
    def flag(self) -> str:
        return flag_for(self.name)

    @property
    def flag_off(self) -> str:
        return f"--{self.opposite}" if self.opposite else f"--no-{self.flag[2:]}"

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def kept(self, given: object) -> Any:
        """The value in the form that `Rules` keeps. Anything else is refused."""
        if given is self.default:
            return given
        value: Any = given
        if self.read or self.limits:
            value = self.read(given) if self.read else read_whole(given, self.name)
        elif self.choices:
            require_choice(self.name, value, self.choices)
        elif not isinstance(value, bool):
            raise OddsError(f"{self.name} must be true or false, not {quoted(value)}.")
        if self.limits and value is not None:
            require_range(self.name, value, *self.limits)
        return value


def _rule(default: Any, label: str, help: str, words: Mapping[Any, str], **more: Any) -> Any:
    return field(default=default, metadata={"label": label, "help": help, "words": words, **more})


def _house_rule(default: Any, label: str, help: str, words: Mapping[Any, str], **more: Any) -> Any:
    return _rule(default, label, help, words, variant=True, **{"format": 2} | more)


def _or_not(words: str) -> dict[bool, str]:
    return {True: words, False: "|".join(f"no {word}" for word in words.split("|"))}


def read_decks(value: object) -> int | None:
    """A number of decks, or None for the infinite deck."""
    infinite = value is None or tidy(str(value)) in ("inf", "infinite", "infinity", "∞")
    return None if infinite else read_whole(value, "decks")


def _read_charlie(value: object) -> int | None:
    off = tidy(str(value)) in ("off", "none", "no", "false")
    return None if off else read_whole(value, "charlie")


def _read_double(value: object) -> str:
    return show_totals(read_totals(value, "double"))


def _read_ties(value: object) -> str:
    totals = read_totals(value, "ties_lose")
    if any(each.soft or each.total < LOWEST_STAND for each in totals):
        raise OddsError(f"ties_lose takes totals that the dealer can tie, not {quoted(value)}.")
    return show_totals(totals)


def _read_pairs(value: object) -> str:
    with error_prefix("never_split: "):
        return show_ranks(read_ranks(value))


# fmt: off
@dataclass(frozen=True, kw_only=True)
class Declared:
    """The fields of `Rules`. The first of a rule's choices is its default."""

    decks: Read[int | None, int | str | None] = _rule(
        6, "Decks", "Decks in the full shoe: 1 to 1000, or inf.",
        {1: "SD|single deck|one deck", 2: "DD|double deck|two decks", 4: "four decks|four deck",
         6: "six decks|six deck", 8: "eight decks|eight deck",
         "inf": "infinite deck|INF|infinite|inf decks"},
        limits=(1, MAX_DECKS), read=read_decks, show=lambda decks: decks or "inf")
    h17: bool = _rule(
        False, "Dealer hits soft 17", "The dealer hits, or stands on, soft 17.",
        {False: "S 17|stand soft 17|stands soft 17|stands on soft 17|dealer stands on soft 17",
         True: "H 17|hit soft 17|hits soft 17|dealer hits soft 17"}, opposite="s17",
        dealers=True)
    blackjack_pays: Read[Fraction, Fraction | float | str] = _rule(
        Fraction(3, 2), "Blackjack pays", "What a natural pays, such as 6:5.", {},
        read=read_payout, show=show_payout, metavar="RATIO")
    blackjack_tie: Literal["push", "win", "lose"] = _rule(
        "push", "Two blackjacks", "Your result when both hold a natural.",
        {"push": "BJ tie pushes", "win": "BJ tie wins", "lose": "BJ tie loses"})
    naturals: Literal["both", "player", "none"] = _rule(
        "both", "Whose blackjack counts", "Whose two-card 21 outranks a drawn 21.",
        {"both": "both naturals", "player": "player's natural only", "none": "no naturals"})
    peek: Literal["all", "ace", "none"] = _rule(
        "", "Dealer peeks", "Upcards checked for a natural before play.",
        {"all": "peek", "ace": "peek ace", "none": "no peek|no hole card|NHC"})
    double: Read[str, str | int] = _rule(
        "any", "Double on", "Totals that may double: any, none, hard, 9-11, or 9-11,soft 19-20.",
        {"any": "DOA|DA2|double any", "none": "no double|ND", "hard": "hard doubles|double hard",
         "9-11": "D 9-11|D 9|D 9/10/11|D 9,10,11|D 9-10-11|double 9-11|double 9/10/11",
         "10-11": "D 10-11|D 10|D 10/11|D 10,11|double 10-11|double 10/11"},
        read=_read_double, examples=(*FIRST_DOUBLES, "8-11", "11", "hard"), metavar="TOTALS")
    double_any_cards: bool = _rule(
        False, "Double on any number of cards", "Doubling after hitting.",
        _or_not("double any cards|DAN"))
    das: bool = _rule(
        True, "Double after split", "Doubling after a split.",
        {True: "DAS|DS|double after split", False: "nDAS|nDS|no DAS|no double after split"})
    max_hands: int = _rule(
        4, "Split to", "The most hands that splits may make: 1 (no splits) to 8.",
        {1: "no split"}, limits=(1, 8))
    rsa: bool = _rule(
        False, "Resplit aces", "Resplitting aces.",
        {True: "RSA|resplit aces", False: "NRSA|no RSA|no resplit aces"})
    split_aces: Literal["one-card", "hit", "double"] = _rule(
        "one-card", "Split aces", "What a split ace may do.",
        {"one-card": "NHSA|no HSA|no hit split aces", "hit": "HSA|hit split aces", "double": "DSA"})
    surrender: Literal["none", "late", "early", "early-ten"] = _rule(
        "none", "Surrender", "When half the bet may be given up.",
        {"none": "NLS|NS|no LS|no surrender", "late": "LS|late surrender|surrender",
         "early": "ES|early surrender", "early-ten": "ES 10|early-ten surrender"})
    charlie: Read[int | None, int | str | None] = _rule(
        None, "Charlie", "So many unbusted cards win: 5 to 10, or off.", {None: "no Charlie"},
        limits=(5, 10), read=_read_charlie)
    split_play: Literal["unsplit", "informed"] = _rule(
        "unsplit", "Split hands are played", "Whether split hands allow for the other pair card.",
        {"unsplit": "uninformed splits", "informed": "informed splits"})

    spanish_deck: bool = _house_rule(
        False, "Spanish deck", "48-card decks, without the four tens.",
        _or_not("Spanish deck|Spanish decks"), dealers=True)
    dealer_stands_on: int = _house_rule(
        17, "Dealer stands on", "The lowest total that the dealer stands on: 14 to 19.", {},
        limits=(LOWEST_STAND, HIGHEST_STAND), format=3, dealers=True)
    dealer_22: Literal["bust", "push"] = _house_rule(
        "bust", "Dealer's 22", "Whether a dealer's 22 busts, or pushes an ordinary hand.",
        {"bust": "22 busts", "push": "22 pushes|dealer 22 pushes|push 22|P22"}, dealers=True)
    ties: Literal["push", "lose", "win"] = _house_rule(
        "push", "Ties", "Your result on equal totals.",
        {"push": "ties push", "lose": "ties lose|dealer wins ties", "win": "ties win"})
    ties_lose: Read[str, str | int] = _house_rule(
        "none", "Ties that lose", "Totals on which a tie loses, such as 17-19.", {},
        read=_read_ties, examples=("none", "17", "17-19"), metavar="TOTALS", format=3)
    natural_takes: Literal["all", "original", "one-a-hand", "busted-plus-one"] = _house_rule(
        "all", "A natural takes", "What a dealer's natural collects when no peek found it.",
        {"all": "natural takes all", "original": "OBO|original bets only|original bet only",
         "one-a-hand": "OBBO|original and busted bets only",
         "busted-plus-one": "BB+1|BB + 1|BB1|busted bets plus one"}, format=3)
    never_split: Read[str, str | Iterable[int | str]] = _house_rule(
        "none", "Never split", "Pairs that may not split, such as A or 4,5,T.",
        {"A": "no splitting aces|no split aces|NSA"},
        read=_read_pairs, examples=("none", "A", "4,5,T"), metavar="CARDS", format=3)
    doubles: int = _house_rule(
        1, "Doubles on one hand", "The most doubles on one hand: 1 to 3.",
        {1: "no redouble|no redoubling"}, limits=(1, 3))
    rescue: bool = _house_rule(
        False, "Rescue", "Giving up half the stake after a double's card.",
        _or_not("rescue|DDR|double down rescue"))
    surrender_any_cards: bool = _house_rule(
        False, "Surrender on any number of cards", "Late surrender after hitting or splitting too.",
        _or_not("surrender any cards|SAN"))
    free_doubles: bool = _house_rule(
        False, "Free doubles", "A two-card hard 9, 10 or 11 doubles with a free bet.",
        _or_not("free doubles|free double"))
    free_splits: bool = _house_rule(
        False, "Free splits", "Every pair but tens splits with a free bet.",
        _or_not("free splits|free split"))
    exposed: bool = _house_rule(
        False, "Both dealer cards shown", "Both of the dealer's cards are seen.",
        _or_not("exposed"))
    switch: bool = _house_rule(
        False, "Switch", "Two hands, whose second cards may be swapped.", _or_not("switching"))
    bonuses: Read[tuple[Bonus, ...], str | Iterable[Bonus | Mapping[str, object]]] = _house_rule(
        (), "Bonuses", "A named list of bonuses. A rules file may list its own.",
        {"none": "no bonuses", "21-wins": "21 wins", "spanish": "Spanish bonuses",
         "super-fun": "Super Fun bonuses", "six-cards": "six cards win"},
        choices=tuple(LISTS), read=read_bonuses, show=show_bonuses)

    def __post_init__(self) -> None:
        if cast(str, self.peek) == "":  # Left out, it follows from whether the dealer has naturals.
            object.__setattr__(self, "peek", "all" if self.naturals == "both" else "none")
        for name, rule in DECLARATIONS.items():
            object.__setattr__(self, name, rule.kept(getattr(self, name)))
# fmt: on


def _declarations() -> Iterable[Declaration]:
    for each in fields(Declared):
        listed = get_args(each.type) if get_origin(each.type) is Literal else ()
        default = listed[0] if listed else each.default
        yield Declaration(each.name, default, **{"choices": listed, **each.metadata})


DECLARATIONS = {rule.name: rule for rule in _declarations()}
DEALERS_RULES = tuple(name for name, rule in DECLARATIONS.items() if rule.dealers)

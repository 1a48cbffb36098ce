"""Games that have names. A variant is only a preset of the rules."""

from odds.game.declarations import Settings

_HIT_OR_STAND: Settings = {"double": "none", "max_hands": 1, "peek": "none", "blackjack_pays": 1}
_LIBERAL: Settings = {
    "h17": True,
    "blackjack_tie": "win",
    "double_any_cards": True,
    "rsa": True,
    "split_aces": "double",
    "surrender": "late",
    "rescue": True,
}
_EVEN_MONEY: Settings = {"h17": True, "blackjack_pays": 1}
_FREE: Settings = {"free_doubles": True, "free_splits": True}
_EXPOSED: Settings = {"exposed": True, "ties": "lose", "blackjack_tie": "win"}
_SUPER_FUN: Settings = {"decks": 1, "surrender_any_cards": True, "bonuses": "super-fun"}
_SPANISH: Settings = {"spanish_deck": True, "bonuses": "spanish"}
_TWO_HANDS: Settings = {"decks": 8, "max_hands": 2}
_AUSTRALIAN = _TWO_HANDS | {"peek": "none", "natural_takes": "busted-plus-one", "double": "hard"}

PRESETS: dict[str, Settings] = {
    "standard": {},
    "atlantic-city": {"decks": 8, "surrender": "late"},
    "vegas-h17": {"h17": True, "surrender": "late", "rsa": True},
    "single-deck": {"decks": 1, "h17": True, "das": False},
    "european": {"peek": "none", "double": "9-11", "max_hands": 2},
    "classroom": {"max_hands": 1, "double_any_cards": True, "blackjack_tie": "win"},
    "simple": _HIT_OR_STAND | {"decks": 1, "naturals": "none"},
    "casual": {"h17": True, "surrender": "late", "max_hands": 1},
    "gymnasium": _HIT_OR_STAND | {"decks": None, "naturals": "player"},
    "spanish-21": _LIBERAL | _SPANISH,
    "free-bet": _FREE | {"h17": True, "rsa": True, "dealer_22": "push"},
    "double-exposure": _EVEN_MONEY | _EXPOSED | {"double": "9-11"},
    "switch": _EVEN_MONEY | {"switch": True, "dealer_22": "push"},
    "super-fun-21": _LIBERAL | _EVEN_MONEY | _SUPER_FUN,
    "australian-pontoon": _LIBERAL
    | _SPANISH
    | _AUSTRALIAN
    | {"rsa": False, "split_aces": "one-card"},
    "infinite-blackjack": _TWO_HANDS | {"peek": "ace", "das": False, "bonuses": "six-cards"},
}
USUAL_NAMES = {
    "spanish-21": "Spanish 21|Spanish twenty-one|Spanish blackjack|Spanish",
    "free-bet": "Free Bet|Free Bet blackjack",
    "double-exposure": "Double Exposure|Double Exposure blackjack|Double Exposure 21",
    "switch": "Switch|Blackjack Switch|BJ Switch|Switch blackjack",
    "super-fun-21": "Super Fun 21|Super Fun|Super Fun blackjack",
    "australian-pontoon": "Australian Pontoon|Pontoon Australian|Aussie Pontoon",
    "infinite-blackjack": "Infinite Blackjack|Infinite BJ",
}
"""What casinos call the variants. Bars separate synonyms, and the first is the title."""
MARKS = {
    "spanish-21": "spanish_deck",
    "free-bet": "free_doubles",
    "double-exposure": "exposed",
    "switch": "switch",
    "super-fun-21": "bonuses",
    "australian-pontoon": "spanish_deck",
    "infinite-blackjack": "bonuses",
}
"""The one rule that a game must share with a variant to go by its name."""
PURPOSES = {
    "standard": "the default: a good American shoe game",
    "atlantic-city": "the usual table in Atlantic City",
    "vegas-h17": "a common shoe game in Las Vegas",
    "single-deck": "a hand-dealt game that still pays 3:2",
    "european": "no hole card, and few doubles",
    "classroom": "for a lesson: no splits to work out",
    "simple": "for a first program: hit or stand, even money",
    "casual": "a home game, with no splits",
    "gymnasium": "Gymnasium's Blackjack-v1, for machine learning",
    "spanish-21": "no 10s, but bonuses and liberal plays",
    "free-bet": "free doubles and splits, but 22 pushes",
    "double-exposure": "both dealer's cards seen, but ties lose",
    "switch": "two hands, whose second cards may swap",
    "super-fun-21": "liberal plays, but blackjack pays 1:1",
    "australian-pontoon": "Spanish 21 with no hole card",
    "infinite-blackjack": "an online table of 8 decks; six cards win",
}
"""What each preset is for."""


def title_of(preset: str) -> str:
    return USUAL_NAMES.get(preset, preset.replace("-", " ").title()).split("|")[0]

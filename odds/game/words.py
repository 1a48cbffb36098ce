"""A game's rules in full sentences, for someone who does not read shorthand."""

from collections.abc import Iterator

from odds.game.cards import ACE
from odds.game.notation.numbers import show_payout, so_many
from odds.game.rulebook import INSURANCE_PAYS
from odds.game.rules import Rules

_RESULTS = {"push": "pushes", "win": "wins", "lose": "loses"}
_NATURALS = {
    "both": "A blackjack, which is 21 in the first two cards, beats any other 21.",
    "player": "The player's blackjack, which is 21 in the first two cards, beats any other 21. "
    "Against other hands the dealer's is a plain 21.",
    "none": "A blackjack, which is 21 in the first two cards, ranks as any other 21.",
}
_PEEKS = {
    "all": "With an ace or a ten up, the dealer checks for blackjack before play.",
    "ace": "With an ace up, but not with a ten, the dealer checks for blackjack before play.",
    "none": "The dealer does not check for blackjack before play.",
}
_TAKES = {
    "all": "every stake, doubles and splits included",
    "original": "only the first bet",
    "one-a-hand": "the stakes of busted hands, and one bet from each other hand",
    "busted-plus-one": "the stakes of busted hands, and one bet from all the others together",
}
_SPLIT_ACES = {
    "one-card": "take one card each",
    "hit": "may hit but not double",
    "double": "play on as other split hands do",
}
_SURRENDERS = {
    "late": "The first two cards may be surrendered for half the bet.",
    "early": "The first two cards may be surrendered for half the bet, whatever the dealer holds.",
    "early-ten": "Except against an ace, the first two cards may be surrendered for half the bet, "
    "whatever the dealer holds.",
}


def _may(allowed: bool) -> str:
    return "may" if allowed else "may not"


def _cards(rules: Rules) -> Iterator[str]:
    deck = "48 cards, with no 10s" if rules.spanish_deck else "52 cards"
    if rules.decks:
        yield f"The game is dealt from {so_many(rules.decks, 'deck')} of {deck}."
    else:
        yield f"Each card is drawn afresh from a deck of {deck}."
    if rules.switch:
        yield "The player bets equally on two hands, and may swap their second cards."
        yield "An ace and a ten made by swapping are a plain 21."


def _dealer(rules: Rules) -> Iterator[str]:
    total, soft = rules.dealer_stands_on, "hits" if rules.h17 else "stands on"
    yield f"The dealer draws to {total - 1}, stands on hard {total}, and {soft} soft {total}."
    if rules.exposed:
        yield "Both of the dealer's cards are dealt face up."
    elif rules.naturals == "both":
        yield _PEEKS[rules.peek]
        if rules.peek != "all":
            yield f"A blackjack that shows after play takes {_TAKES[rules.natural_takes]}."


def _payment(rules: Rules) -> Iterator[str]:
    yield f"A win is paid 1:1, and a winning blackjack {show_payout(rules.blackjack_pays)}."
    yield _NATURALS[rules.naturals]
    if rules.naturals != "none":
        yield f"When both have blackjack, the player's {_RESULTS[rules.blackjack_tie]}."
    losing = "" if rules.ties_lose == "none" else f", but on {rules.ties_lose} it loses"
    yield f"A tied hand {_RESULTS[rules.ties]}{'' if rules.ties == 'lose' else losing}."
    if rules.dealer_22 == "push":
        yield "A dealer's 22 pushes every unbusted hand that has not already won."
    if rules.charlie:
        yield f"An unbusted hand of {rules.charlie} cards wins."
    if rules.bonuses:
        yield "A hand that stands on a bonus is paid at once; the highest bonus that fits is paid."
        yield "A doubled hand is paid only a bonus marked 'doubled too', on its whole stake."
    if not rules.exposed:
        yield f"Insurance against an ace pays {INSURANCE_PAYS}:1."


def _doubling(rules: Rules) -> Iterator[str]:
    if rules.double == "none":
        yield "No hand may double."
        return
    totals = rules.double.replace(",", ", ")
    totals = {"any": "any total", "hard": "any hard total"}.get(totals, totals)
    cards = "any number of cards" if rules.double_any_cards else "two cards"
    yield f"A hand of {cards} may double on {'hard ' if totals[0].isdigit() else ''}{totals}."
    if rules.max_hands > 1:
        yield f"A split hand {_may(rules.das)} double."
    if rules.doubles > 1:
        yield f"A hand may double its whole stake up to {rules.doubles} times."
    if rules.free_doubles:
        yield "A double of two cards that make hard 9, 10 or 11 is made with a free bet."
    if rules.rescue:
        yield "After a double's card, the hand may be given up for half of its stake."


def _splitting(rules: Rules) -> Iterator[str]:
    if rules.max_hands == 1:
        yield "No pair may split."
        return
    yield f"Two cards of equal value may split, into {rules.max_hands} hands at most."
    if rules.never_split != "none":
        yield f"Pairs of {rules.never_split.replace(',', ', ')} may not split."
    if rules.most_hands(ACE) > 1:
        again = f", and {_may(rules.rsa)} split again" if rules.max_hands > 2 else ""
        yield f"Split aces {_SPLIT_ACES[rules.split_aces]}{again}."
    yield "An ace and a ten after a split are a plain 21."
    if rules.free_splits:
        yield "Splitting any pair but tens puts a free bet on each further hand."


def _surrender(rules: Rules) -> Iterator[str]:
    if rules.surrender != "none":
        yield _SURRENDERS["late" if rules.exposed else rules.surrender]
    if rules.surrender_any_cards:
        yield "After hitting or splitting too, an undoubled hand may be surrendered for half."
    if rules.surrender == "late" or rules.surrender_any_cards:
        if rules.naturals == "both":
            yield "A late surrender saves nothing from a dealer's blackjack."
    elif rules.surrender == "none":
        yield "There is no surrender."


def in_words(rules: Rules) -> dict[str, str]:
    """Every rule of play, as a paragraph under each of a few headings."""
    parts = {
        "Cards": _cards,
        "The dealer": _dealer,
        "Payment": _payment,
        "Doubling": _doubling,
        "Splitting": _splitting,
        "Surrender": _surrender,
    }
    return {heading: " ".join(sentences(rules)) for heading, sentences in parts.items()}

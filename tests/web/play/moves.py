"""Playing on the page as a person does, and the same game in the library."""

import json
from itertools import count
from random import Random

from playwright.sync_api import expect

from odds import Rules
from odds.game.notation.numbers import show_amount
from odds.trainer.session import Session, TableTerms

BOLD = ("insure", "switch", "split", "rescue", "double", "stand", "play on")


def bold(choices):
    return next(choice for choice in BOLD if choice in choices)


def library_game(rules, seed, rounds, hands=1):
    """Each round's choices, and the coins after it."""
    terms = TableTerms.read(Rules.parse(rules), "100", "2")
    session, played = Session(terms, [terms.player("You", hands=hands)], Random(seed)), []
    for _ in range(rounds):
        session.deal()
        choices = []
        while session.turn:
            choices.append(bold(session.choices))
            session.act(choices[-1])
        played.append((choices, show_amount(session.players[0].coins)))
    return played


def seed_with(rules, rounds, wanted):
    def made(seed):
        return {each for choices, _ in library_game(rules, seed, rounds) for each in choices}

    return next(seed for seed in count() if made(seed) >= wanted)


def ready(page):
    expect(page.locator(".stage")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".lines:not(.idle)")).to_be_visible()
    return page


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    ready(page)


def choose(page, choice):
    page.locator(f'.dock [data-play="{choice}"]').click()
    ready(page)


def play_through(page, game):
    for choices, coins in game:
        tap(page, "Deal")
        for choice in choices:
            choose(page, choice)
        expect(page.locator(".coins")).to_have_text(coins)


def cards(page, where=".cloth"):
    return page.locator(f"{where} .card").evaluate_all("all => all.map(card => card.ariaLabel)")


def stored(page):
    return page.evaluate("localStorage['odds.progress']")


def ledger(page):
    (only,) = json.loads(stored(page))["tables"].values()
    return only

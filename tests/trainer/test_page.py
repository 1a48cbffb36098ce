"""The questions that the page asks, tap by tap."""

import json
from fractions import Fraction
from random import Random

import pytest

from odds import Rules
from odds.answers.wire import ask
from odds.trainer.session import Session, TableTerms


def asked(**question):
    answer = json.loads(ask(json.dumps(question)))
    return answer.get("data", answer)


class Page:
    def __init__(self, **table):
        self.table, self.saved = {"ask": "play", "seed": 5, **table}, None
        self.tap()

    def tap(self, **move):
        self.last = asked(**self.table, saved=self.saved, **move)
        self.saved = self.last["saved"]
        return self.last

    @property
    def choices(self):
        return [each["choice"] for each in (self.last["felt"]["asking"] or {}).get("choices", [])]


def test_a_game_replayed_at_every_tap_is_the_game_played_straight():
    page, random = Page(rules="1D", bots="mimic", bankroll="500"), Random(0)
    terms = TableTerms.read(Rules.parse("1D"), "500", "2")
    session = Session(terms, [you := terms.player("You"), terms.player("m", "mimic")], Random(5))
    settled = []
    for _ in range(14):
        bet, hands = random.randint(1, 9), random.randint(1, 3)
        session.place_bet(you, Fraction(bet), hands)
        session.deal()
        page.tap(stake=str(bet), hands=hands)
        while session.turn:
            session.act(choice := random.choice(page.choices))
            page.tap(choice=choice)
        settled.append(page.last["settled"])
        assert page.tap()["settled"] is None
    assert [each["coins"] for each in settled] == you.history[1:]
    assert sum(each["staked"] for each in settled) == you.staked


@pytest.mark.parametrize(
    "rules", ["spanish-21 2D", "free-bet", "double-exposure", "switch", "super-fun-21", "european"]
)
def test_the_coach_agrees_with_the_working_that_it_links_to(rules):
    page, checked = Page(rules=rules), 0
    while checked < 8:
        if not page.choices:
            page.tap(stake="1")
            continue
        hint, choices = page.tap(hint=True)["hint"], page.choices
        at = hint["working"]
        question = {key: at[key] for key in ("seen", "after_split", "doubled", "free") if at[key]}
        hand = " and ".join(filter(None, (at["hand"], at["other"])))
        advice = asked(ask="advise", rules=rules, hand=hand, upcard=at["dealer"], **question)
        if "insure" not in choices:
            values = {each["choice"]: each["exact"] for each in hint["values"]}
            assert values == {play: advice["actions"][play]["ev"]["exact"] for play in choices}
            checked += 1
        page.tap(choice=next(c for c in ("split", "double", "hit", *choices) if c in choices))


def test_the_coach_holds_you_to_an_index():
    table = {"name": "mine.csv", "text": "hand,upcard,play,index\n12,T,stand,-5\n"}
    page = Page(seed=1, indices=table)
    page.tap(stake="2")
    verdict = page.tap(choice="hit")["verdict"]
    assert "Stand was the play. For 12 vs T, stand at -5 or more" in verdict["said"]
    assert verdict["cost"] < 0
    drill = {"ask": "drill", "kind": "indices", "indices": table}
    for seed in range(8):
        count = int(asked(**drill, seed=seed)["facts"]["True count"])
        assert asked(**drill, seed=seed, told="stand")["right"] == (count >= -5)


@pytest.mark.parametrize(
    "damage",
    [
        {"dealt": [0]},
        {"dealt": [400]},
        {"dealt": "4"},
        {"coins": ["1e9"]},
        {"coins": []},
        {"bet": "1/0"},
        {"bet": "999"},
        {"hands": 4},
        {"moves": ["split"]},
        {"more": 1},
    ],
)
def test_a_damaged_game_is_refused(damage):
    page = Page(seed=1)
    saved = page.tap(stake="2")["saved"]
    assert asked(**page.table, saved=saved | damage)["field"] == "saved"


def test_moves_out_of_turn_are_refused():
    page = Page(seed=1)
    assert "No hand" in asked(**page.table, choice="hit")["error"]
    saved = page.tap(stake="2")["saved"]
    assert "Finish this round" in asked(**page.table, saved=saved, stake="2")["error"]
    assert "Nobody is asking" in asked(**page.table, saved=saved, told="0")["error"]

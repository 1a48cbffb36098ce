"""The club, driven by messages and a clock of the test's own."""

import copy
import json
import re
from collections import Counter
from random import Random, SystemRandom

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odds.trainer.friends import club as limits
from odds.trainer.friends.club import Club
from odds.trainer.friends.messages import MOVES
from odds.trainer.friends.room import IDLE_SECONDS, SEAT_SECONDS, TURN_SECONDS


class Browser:
    def __init__(self, party):
        self.party, self.letters = party, []
        self.visitor = party.club.arrive(self.letters.append, party.now)

    def say(self, do, **given):
        return self.type(json.dumps({"do": do, **given}))

    def type(self, text):
        """The refusal, if there is one."""
        self.party.now += 0.2
        before = len(self.letters)
        self.party.club.hear(self.visitor, text, self.party.now)
        return next(filter(None, (each.get("error") for each in self.letters[before:])), None)

    def last(self, kind):
        return next(letter[kind] for letter in reversed(self.letters) if kind in letter)

    @property
    def view(self):
        return self.last("view")

    @property
    def choices(self):
        return [each["choice"] for each in (self.view["felt"]["asking"] or {}).get("choices", [])]

    def bet(self, bet="2", hands=1):
        return self.say("bet", step=self.view["step"], bet=bet, hands=hands)

    def play(self, choice):
        return self.say("play", step=self.view["step"], choice=choice)

    def drop(self):
        self.party.club.depart(self.visitor, self.party.now)


class Party:
    def __init__(self, names="ABC", rounds="", rules="2D", seed=1):
        self.club, self.now = Club(shuffler=lambda: Random(seed)), 0
        self.all = [Browser(self) for _ in names]
        self.all[0].say("open", name=names[0], rules=rules, bankroll="100", bet="2", rounds=rounds)
        self.table = self.all[0].last("seated")["table"]
        for browser, name in zip(self.all[1:], names[1:], strict=True):
            assert not browser.say("sit", table=self.table, name=name)
        self.session = self.club.rooms[self.table].session
        if rounds:
            self.all[0].say("start")

    def bet(self):
        for browser in self.all:
            browser.bet()
        return self

    def wait(self, seconds):
        self.now += seconds
        self.club.tick(self.now)

    def state(self):
        room = self.club.rooms[self.table]
        views = [room.view(guest, 0) for guest in room.guests]
        return copy.deepcopy((views, self.session.shoe.cards, len(self.club.rooms)))


def test_the_server_shuffles_from_the_system():
    assert Club().shuffler is SystemRandom


@pytest.mark.parametrize("rules", ["1D", "european", "switch", "spanish-21", "double-exposure"])
def test_no_message_holds_an_unseen_card(rules):
    party, random = Party(rounds="12", rules=rules), Random(0)
    session, checked = party.session, Counter()

    def inspect(letter):
        round_ = session.round
        hole = int(bool(session.turn) and rules != "double-exposure")
        dealer = round_.dealer.cards[: len(round_.dealer.cards) - hole] if round_ else []
        up = [*dealer, *(card for box in round_.boxes for card in box.cards)] if round_ else []
        sent = re.findall(r'"([2-9TJQKA][shdc])"', json.dumps(letter))
        assert Counter(sent) == Counter(card.rank + card.suit for card in up if "view" in letter)
        assert not (hole and "view" in letter and letter["view"]["felt"]["dealer"]["total"])
        checked[bool(session.turn)] += 1

    for each in party.all:
        each.visitor.send = lambda letter, to=each: (inspect(letter), to.letters.append(letter))
    while party.all[0].view["phase"] != "over":
        for browser in party.all:
            if browser.choices:
                browser.play(random.choice(browser.choices))
            elif browser.view["felt"]["betting"]:
                browser.bet()
    assert min(checked[True], checked[False]) > 30
    coins = {player.name: player.coins for player in session.players}
    assert party.all[1].view["winners"] == [n for n in coins if coins[n] == max(coins.values())]


def test_out_of_turn_and_repeated_messages_change_nothing():
    party = Party()
    first, second, third = party.all
    first.bet()
    before = party.state()
    assert first.bet("9")
    assert second.play("hit")
    assert second.bet("101")
    assert second.bet("1.001")
    assert second.bet(hands=4)
    assert second.say("start")
    assert party.state() == before
    second.bet(), third.bet()
    step = first.view["step"]
    assert not first.play("hit")
    before = party.state()
    assert first.say("play", step=step, choice="hit")
    assert third.play("stand")
    assert third.bet()
    assert all(browser.play("insure") for browser in party.all)
    assert Browser(party).say("play", step=step + 1, choice="stand")
    (guesser := Browser(party)).say("return", table=party.table, token="guess")
    assert [list(letter) for letter in guesser.letters] == [["notice"]]
    assert party.state() == before


def test_only_the_host_starts_a_tournament():
    party = Party("A")
    host, guest = Browser(party), Browser(party)
    host.say("open", name="H", rules="2D", bankroll="100", bet="2", rounds="2")
    guest.say("sit", table=host.last("seated")["table"], name="G")
    assert "Only the host" in guest.say("start")
    assert not host.say("start")


def test_a_bet_meant_for_an_earlier_round_is_refused():
    party = Party("A").bet()
    (only,) = party.all
    while only.choices:
        only.play("stand")
    assert "No bet" in only.say("bet", step=0, bet="2", hands=1)
    assert not only.bet()


def test_a_seat_that_was_left_is_not_returned_to():
    party = Party("AB", "2")
    party.all[0].say("leave")
    (again := Browser(party)).say("return", **party.all[0].last("seated"))
    assert [list(letter) for letter in again.letters] == [["notice"]]


def test_extra_hands_give_way_to_someone_who_sits_down_after_the_bets():
    party = Party("ABCDE")
    assert not party.all[0].bet(hands=3)
    party.all.append(late := Browser(party))
    late.say("sit", table=party.table, name="F")
    assert [seat.player.name for seat in party.bet().session.seats] == list("ABCDEF")


VALUES = st.none() | st.booleans() | st.floats() | st.lists(st.integers()) | st.text(max_size=4)
KEYS = st.sampled_from(sorted({key for keys in MOVES.values() for key in keys} | {"seat"}))
MALFORMED = st.text() | st.builds(
    lambda do, keys: json.dumps({"do": do, **keys}),
    st.sampled_from([*MOVES, None, []]),
    st.dictionaries(KEYS, VALUES, min_size=1),
)


@settings(max_examples=15)
@given(st.lists(MALFORMED, max_size=8))
def test_malformed_messages_change_nothing(messages):
    party = Party().bet()
    before = party.state()
    for text in [*messages, "[" * 1999, "1" * 5000, '{"do":"look","table":"\\ud800"}']:
        assert party.all[0].type(text)
    assert party.state() == before


def test_a_message_never_names_a_file(tmp_path):
    (path := tmp_path / "rules.toml").write_text("format = 1\ndecks = 2\n")
    party = Party("A")
    assert Browser(party).say("open", name="Z", rules=str(path), bankroll="9", bet="1", rounds="")
    assert len(party.club.rooms) == 1


def test_only_the_link_finds_a_table():
    party = Party()
    stranger = Browser(party)
    stranger.say("sit", table=party.table[:-1], name="X")
    assert "no such table" in stranger.last("closed")
    tokens = {browser.last("seated")["token"] for browser in party.all}
    assert sum(token in json.dumps(party.all[1].letters) for token in tokens) == 1


def test_a_dropped_player_returns_to_the_same_hand():
    party = Party().bet()
    first, again = party.all[0], Browser(party)
    first.drop()
    assert party.all[1].view["absent"] == {"A": "offline"}
    party.wait(TURN_SECONDS - 5)
    again.say("return", **first.last("seated"))
    assert again.view["felt"] == first.view["felt"]
    assert not again.play("stand")
    Browser(party).say("return", **first.last("seated"))
    assert "another window" in again.last("closed")


@pytest.mark.parametrize("how", ["leaves", "sleeps"])
def test_an_absent_player_stands(how):
    stood, party = Party("AB", "2").bet(), Party("AB", "2").bet()
    stood.all[0].play("stand")
    party.all[0].say("leave") if how == "leaves" else party.wait(TURN_SECONDS)
    for each in (stood, party):
        assert not each.all[1].play("stand")
    assert party.all[1].view["felt"] == stood.all[1].view["felt"]
    party.all[1].bet()  # Nobody waits for them again, and they do not sit the round out.
    assert [seat.bet for seat in party.session.seats] == [1, 2]


def test_a_tournament_ends_though_all_with_coins_are_gone():
    party = Party("AB", "3")
    party.session.players[1].coins = 0
    party.all[0].drop()
    for _ in range(8):
        party.wait(TURN_SECONDS)
    assert party.all[1].view["winners"] == ["A"]


def test_a_friendly_table_deals_without_a_late_bet_and_frees_a_deserted_seat():
    party = Party("AB")
    party.all[0].bet(hands=3)
    party.all[1].drop()
    party.wait(TURN_SECONDS)
    assert [seat.player.name for seat in party.session.seats] == ["A"] * 3
    party.wait(SEAT_SECONDS)
    assert party.all[0].view["names"] == ["A"]


def test_limits(monkeypatch):
    party = Party("ABCDEFG")
    assert "full" in Browser(party).say("sit", table=party.table, name="H")
    assert "room for" in party.all[0].bet(hands=2)
    party = Party("AB")
    for name in ("a", "", "x" * 17, "\u202e"):
        assert "different names" in Browser(party).say("sit", table=party.table, name=name)
    monkeypatch.setattr(limits, "MAX_TABLES", 1)
    terms = {"name": "Z", "rules": "6D", "bankroll": "9", "bet": "1", "rounds": ""}
    assert "limit of 1 tables" in Browser(party).say("open", **terms)
    for _ in range(limits.MESSAGES_AT_ONCE + 1):
        party.club.hear(party.all[0].visitor, '{"do":"back"}', party.now)
    assert "Too many messages" in party.all[0].last("closed")
    party.wait(IDLE_SECONDS)
    assert "has ended" in party.all[1].last("closed")
    assert (party.club.rooms, party.club.visitors) == ({}, set())
    party = Party(rounds="2")
    assert "has begun" in Browser(party).say("sit", table=party.table, name="Late")

"""Policies and Q-tables as learners save them. Each holds the optimal policy."""

import io
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import GymBlackjack, OddsError
from odds.reading.policies import read_policy
from odds.support.documents import Document
from tests.samples import USUAL_CHART

SOLVED = GymBlackjack()
Q = {seen: (float(stick), float(hit)) for seen, (stick, hit) in SOLVED.q.items()}


def read(content):
    return read_policy(Document("policy", content))


def table(header, line):
    return "\n".join([header, *(line(seen, *q) for seen, q in Q.items())])


def array(shape):
    values = np.zeros((*shape, 2))
    for seen, q in Q.items():
        values[seen] = q
    return values


def saved(values):
    np.save(stream := io.BytesIO(), values)
    return stream.getvalue()


def chances(stick, hit):
    return [int(stick >= hit), int(stick < hit)]


VALUES = {
    "a column for each action": table(
        "Player Sum;Dealer Card;Usable Ace;Stick;Hit",
        lambda s, stick, hit: f"{s[0]};{s[1]};{bool(s[2])};{stick};{hit}".replace(".", ","),
    ),
    "tuples between tabs": table("state\tvalues", lambda s, *q: f"{s}\t[{q[0]} {q[1]}]"),
    "rows numbered last": table("state,values,", lambda s, *q: f'"{s}",[{q[0]} {q[1]}],7'),
    "a pandas frame": table(",0,1", lambda s, stick, hit: f'"{s}",{stick},{hit}'),
    "NumPy's own words": table(
        "state,Q",
        lambda s, *q: f'"(np.int64({s[0]}), {s[1]}, np.{bool(s[2])}_)","{np.float32(q)!r}"',
    ),
    "a line for each action": table(
        "state,action,q_value", lambda s, stick, hit: f'"{s}",0,{stick}\n"{s}",hit,{hit:.18e}'
    ),
    "JSON": json.dumps({str(seen): q for seen, q in Q.items()}),
    "JSON by action": json.dumps(
        {"Q": {"{}_{}_{}".format(*s): dict(enumerate(q)) for s, q in Q.items()}}
    ),
    "JSON by observation and action": json.dumps({str((s, a)): Q[s][a] for s in Q for a in (0, 1)}),
    "JSON with dashes": json.dumps({"n": 9, "q_values": {"{}-{}-{}".format(*s): Q[s] for s in Q}}),
    "a printed dictionary": repr({seen: np.array(q) for seen, q in Q.items()}),
    "longer names": table(
        "player_hand,dealer_visible,soft,hit_q,Q_value_stand",
        lambda s, stick, hit: f"{s[0]},{s[1]},{('hard', 'soft')[s[2]]},{hit},{stick}",
    )
    + "\n# After 500,000 episodes",
    "nested lists": json.dumps(array((32, 11, 2)).tolist()),
    "an array": saved(array((32, 11, 2))),
}
ACTIONS = {
    "beside its value": table("state,action,value", lambda s, *q: f'"{s}",{np.argmax(q)},{max(q)}'),
    "chances": table("obs,probs", lambda s, *q: f'"{s}","{chances(*q)}"'),
    "JSON": json.dumps({str(s): ("stick", "hit")[a] for s, a in SOLVED.policy.items()}),
    "chances in JSON": json.dumps({str(seen): chances(*q) for seen, q in Q.items()}),
    "an array": saved(array((22, 11, 2)).argmax(axis=-1)),
}


@pytest.mark.parametrize("layout", VALUES)
def test_a_table_of_values_is_played_greedily(layout):
    assert read(VALUES[layout]) == (SOLVED.policy, True)


@pytest.mark.parametrize("layout", ACTIONS)
def test_actions(layout):
    assert read(ACTIONS[layout]) == (SOLVED.policy, False)


def test_the_report_says_that_it_played_greedily(odds):
    file = USUAL_CHART.parent / "files" / "q-table.csv"
    assert "the greater of each two" in odds(f"gymnasium --policy {file}")
    assert odds.json(f"gymnasium --policy {file}")["regret"]["exact"] == "0"


def test_our_own_json_reads_back(odds):
    assert read(odds("gymnasium --format json")).hits == SOLVED.policy


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (pickle.dumps(Q), "pickle"),
        (saved(np.zeros((10, 10, 2))), "(10, 10, 2)"),
        (saved(np.array([Q])), "plain numbers"),
        ('state,values\n"(4, 1, 0)",[1 2 3]', "line 2: '[1 2 3]'"),
        ('state,values\n"(4, 1)",[1 2]', "'(4, 1)'"),
        ('state,values\n"(4, 1, 2)",[1 2]', "usable_ace"),
        ('state,values\n"(4, 1, 0)",[nan 2]', "nan"),
        ('state,notes\n"(4, 1, 0)",1', "named action"),
        ("total,usable_ace,action\n4,0,1", "named upcard"),
    ],
    ids=range(9),
)
def test_refusals(content, words):
    with pytest.raises(OddsError, match=re.escape(words)):
        read(content)


@given(
    st.sampled_from([*VALUES.values(), *ACTIONS.values()]),
    st.integers(0, 200),
    st.binary(max_size=3),
)
def test_damage_is_refused_or_changes_little(content, at, typed):
    data = Document("", content).data
    try:
        hits = read(data[:at] + typed + data[at + len(typed) :]).hits
    except OddsError:
        return
    assert len(hits.items() - SOLVED.policy.items()) <= 2


def test_values_in_another_order_are_not_taken_for_ours():
    turned = {"actions": ["hit", "stick"], "q": {str(seen): q[::-1] for seen, q in Q.items()}}
    with pytest.raises(OddsError, match="hit comes first"):
        read(json.dumps(turned))


def test_a_column_for_a_third_play_is_left_out_with_a_warning(odds):
    text = table("state,stick,hit,double", lambda s, *q: f'"{s}",{q[0]},{q[1]},2')
    Path("q.csv").write_text(text)
    assert "only stick or hit" in odds.run("gymnasium --policy q.csv").stderr

"""The compiled loops. Each lane is a shoe in floats, or one shoe modulo a prime.

`moduli` holds each lane's prime and its reciprocal. For floats it is empty.
"""

from typing import Any

from odds.batch.lanes.network import PLAYS, Nodes, TermTable
from odds.batch.lanes.tables import LOW, SPAN, DealerSums, HighHalves
from odds.batch.lanes.vectors import (
    above,
    anywhere,
    equal,
    everywhere,
    greater,
    lesser,
    load,
    nearest,
    store,
)
from odds.game.cards import ROUNDING
from odds.support.arrays import Values
from odds.support.fast import kernel

IN_DOUBT = -1

# Nothing here allocates, so arrays need no reference counts.
loop = kernel(_nrt=False, no_cfunc_wrapper=True)
step = kernel(_nrt=False, no_cfunc_wrapper=True, no_cpython_wrapper=True, forceinline=True)


@step
def _residue(value: Any, moduli: Values) -> Any:
    """The residue nearest to zero."""
    if not len(moduli):
        return value
    return value - nearest(value * load(moduli, 1)) * load(moduli, 0)


@loop
def count_ways(left: Values, moduli: Values, ways: Values, lows: Values) -> None:
    """The ways to pick so many of each card, and each low half, from `left[card, how many out]`."""
    for at in range(len(left)):
        before = load(ways, at - 1) * load(left, at - 1) if at % SPAN else everywhere(1.0)
        store(ways, at, _residue(before, moduli))
    for at in range(len(lows)):
        store(lows, at, _residue(load(ways, at // SPAN) * load(ways, SPAN + at % SPAN), moduli))


@loop
def fold(left: Values, tail: Values, times: Values, moduli: Values, folded: Values) -> None:
    """A tail for each kind that also counts `times[others]` deals of so many more pair cards."""
    for held in range(len(folded) // SPAN):
        for size in range(held, SPAN - len(times)):
            ways, total = everywhere(1.0), everywhere(0.0)
            for others in range(len(times)):
                ways = _residue(ways * load(left, held + others), moduli)
                weight = _residue(ways * load(tail, size + others + 1), moduli)
                total += weight * everywhere(times[others])
            store(folded, held * SPAN + size, _residue(total, moduli))


@step
def _draw_highs(
    gone: Values, draws: HighHalves, left: Values, ways: Values, moduli: Values, highs: Values
) -> None:
    """The ways to pick the high cards that are gone, and then each high half of the dealer's."""
    own = everywhere(1.0)
    for card in range(LOW, len(gone)):
        own = _residue(own * load(ways, card * SPAN + gone[card]), moduli)
    store(highs, 0, own)
    for at in range(1, len(draws.card)):
        card = draws.card[at]
        choices = load(left, card * SPAN + gone[card] + draws.held[at])
        store(highs, at, _residue(load(highs, draws.earlier[at]) * choices, moduli))


@step
def _sum_highs(plan: DealerSums, line: int, highs: Values, moduli: Values, sums: Values) -> None:
    first = plan.groups[plan.runs[line]]
    for group in range(first, plan.groups[plan.runs[line + 1]]):
        total = everywhere(0.0)
        for entry in range(plan.entries[group], plan.entries[group + 1]):
            total += load(highs, plan.high[entry]) * everywhere(plan.factor[entry])
        store(sums, group - first, _residue(total, moduli))


@loop
def weigh(
    terms: TermTable,
    kinds: Values,
    wanted: Values,
    draws: HighHalves,
    plan: DealerSums,
    shoes: tuple[Values, Values, Values, Values],
    tails: tuple[Values, Values],
    scratch: tuple[Values, Values],
    values: tuple[Values, Values],
) -> None:
    """The hot loop: the payback of each wanted term, under each of two tails."""
    (left, ways, lows, moduli), (highs, sums) = shoes, scratch
    high = line = -1
    for term in range(len(kinds)):
        if not wanted[term]:
            continue
        if terms.high[term] != high:
            high, line = terms.high[term], -1
            _draw_highs(terms.cards[term], draws, left, ways, moduli, highs)
        if terms.line[term] != line:
            line = terms.line[term]
            _sum_highs(plan, line, highs, moduli, sums)
        first, low = plan.groups[plan.runs[line]], terms.low[term]
        one = other = everywhere(0.0)
        for run in range(plan.runs[line], plan.runs[line + 1]):
            total = everywhere(0.0)
            for group in range(plan.groups[run], plan.groups[run + 1]):
                total += load(sums, group - first) * load(lows, low + plan.low[group])
            total, kind = _residue(total, moduli), kinds[term] + plan.kind[run]
            one += total * load(tails[0], kind)
            other += total * load(tails[1], kind)
        store(values[0], term, one)
        store(values[1], term, other)


@step
def _best(nodes: Nodes, node: int, plays: int, values: Values) -> tuple[Any, Any]:
    """The payback of the best open play, and which it is."""
    best = second = everywhere(-1e300)
    choice = everywhere(0.0)
    for play in range(PLAYS):
        if plays >> play & 1:
            payback, at = everywhere(0.0), node * PLAYS + play
            for part in range(nodes.parts[at], nodes.parts[at + 1]):
                payback += load(values, nodes.slot[part]) * everywhere(nodes.times[part])
            choice += above(payback, best) * (everywhere(play) - choice)
            best, second = greater(best, payback), greater(second, lesser(best, payback))
    close = above(load(values, nodes.weight[node]) * everywhere(ROUNDING), best - second)
    return best, choice + close * (everywhere(IN_DOUBT) - choice)


@loop
def choose(
    nodes: Nodes, start: int, stop: int, plays: Values, values: Values, choices: Values
) -> None:
    """Value these nodes by `plays[0]`, and make a choice among each row of `plays` by that."""
    for node in range(start, stop):
        for setting in range(len(plays)):
            if setting and plays[setting, node] == plays[0, node]:
                store(choices[setting], node, load(choices[0], node))
                continue
            best, choice = _best(nodes, node, plays[setting, node], values)
            store(choices[setting], node, choice)
            if not setting:
                store(values, nodes.first + node, best)


@loop
def follow(
    nodes: Nodes, root: int, choices: Values, times: Values, reached: Values, doubts: Values
) -> None:
    """How many times the choices lead from a node to each term, and which terms they reach."""
    store(times, nodes.first + root, everywhere(1.0))
    reached[nodes.first + root] = True
    for node in range(root, -1, -1):
        if not reached[nodes.first + node]:
            continue
        arrivals, choice = load(times, nodes.first + node), load(choices, node)
        store(times, nodes.first + node, everywhere(0.0))
        reached[nodes.first + node] = False
        store(doubts, 0, load(doubts, 0) + arrivals * equal(choice, everywhere(IN_DOUBT)))
        for play in range(PLAYS):
            leaving, at = arrivals * equal(choice, everywhere(play)), node * PLAYS + play
            if anywhere(leaving):
                for part in range(nodes.parts[at], nodes.parts[at + 1]):
                    slot = nodes.slot[part]
                    store(times, slot, load(times, slot) + leaving * everywhere(nodes.times[part]))
                    reached[slot] = True


@loop
def add_up(reached: Values, times: Values, values: Values, moduli: Values, total: Values) -> None:
    """Add each reached slot's value to `total`, so many times, and clear the times."""
    found = load(total, 0)
    for slot in range(len(reached)):
        if reached[slot]:
            part = _residue(load(times, slot), moduli) * _residue(load(values, slot), moduli)
            found = _residue(found + part, moduli)
            store(times, slot, everywhere(0.0))
    store(total, 0, found)

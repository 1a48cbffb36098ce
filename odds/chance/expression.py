"""An expression over the facts, read into a function and into words.

Python's parser gives the tree. Only the nodes named here are followed, and no text is ever run.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from odds.chance.facts import CARD, ELEVEN, NUMBER, PLAY, PLAYS, RESULT, TRUTH, Fact, Value
from odds.game.cards import TEN
from odds.game.notation.numbers import show_amount, tidy
from odds.support.errors import OddsError, listed, quoted, suggestion

MAX_LENGTH, MAX_DEPTH, MAX_PRODUCTS, MAX_NUMBER = 500, 30, 10, 10**9
GRAMMAR = "use facts, numbers, and, or, not, ==, !=, <, <=, >, >=, in (...), +, - and *"

_CONSTANTS: dict[str, Value] = {"a": ELEVEN, "ace": ELEVEN, "t": TEN, "ten": TEN}
_CONSTANTS |= {"true": True, "false": False, **{play: play for play in PLAYS}}
_FACES = ("j", "q", "k", "jack", "queen", "king")
_RESPELLINGS = {
    r"\bdealer[ -]?(?=total|cards|bust|blackjack)": "dealer_",
    r"\bplayer[ _-]?(?=[a-z])": "",
    r"(?<![<>=!])=(?!=)": "==",
    r"(?<=[\d.])(?=[a-z_])": " ",
    **{"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "[\"']": ""},
}
_COMPARISONS = {  # The test, its words, and the comparison with its sides exchanged.
    ast.Eq: (operator.eq, "is", ast.Eq),
    ast.NotEq: (operator.ne, "is not", ast.NotEq),
    ast.Lt: (operator.lt, "is less than", ast.Gt),
    ast.LtE: (operator.le, "is at most", ast.GtE),
    ast.Gt: (operator.gt, "is more than", ast.Lt),
    ast.GtE: (operator.ge, "is at least", ast.LtE),
}
_ARITHMETIC: dict[type, tuple[Callable[[Any, Any], Any], str]] = {
    ast.Add: (operator.add, "plus"),
    ast.Sub: (operator.sub, "minus"),
    ast.Mult: (operator.mul, "times"),
}


class Expression(NamedTuple):
    value: Callable[[Mapping[str, Value]], Any]
    kind: str
    words: str
    facts: frozenset[str] = frozenset()
    degree: float = 0
    """As a polynomial in `net`. It is infinite if the result enters in any other way."""
    name: str = ""
    """The fact's, if the expression is one fact alone."""
    joint: str = ""
    """The word that joins its parts, if it has several."""
    parts: tuple["Expression", ...] = ()

    def rules_out(self, known: Mapping[str, Value]) -> bool:
        """Whether these few facts are enough to make it false."""
        if self.joint == "and":
            return any(part.rules_out(known) for part in self.parts)
        return self.facts <= known.keys() and not self.value(known)

    def within(self, joint: str) -> str:
        """Its words as one part of a larger expression."""
        alike = self.joint == joint and joint != "minus"
        return f"({self.words})" if self.joint and not alike else self.words


def _constant(value: Value, words: str) -> Expression:
    kind = TRUTH if isinstance(value, bool) else PLAY if isinstance(value, str) else NUMBER
    return Expression(lambda _: value, kind, words)


def _truth(
    value: Callable[[Any], bool], words: str, parts: list[Expression], joint: str = ""
) -> Expression:
    facts = frozenset[str]().union(*(part.facts for part in parts))
    degree = inf if facts & RESULT.keys() else 0
    return Expression(value, TRUTH, words, facts, degree, joint=joint, parts=tuple(parts))


def _joined(joint: str, parts: list[Expression]) -> Expression:
    test, words = all if joint == "and" else any, (part.within(joint) for part in parts)
    values = [part.value for part in parts]
    return _truth(lambda row: test(v(row) for v in values), f" {joint} ".join(words), parts, joint)


def possible(fact: Fact) -> str:
    """The values of a fact, in a few words."""
    if isinstance(fact.values, range):
        return f"{fact.show(fact.values[0])} to {fact.show(fact.values[-1])}"
    return listed(map(fact.show, fact.values)) if fact.values else "any number"


class Reader:
    """Reads expressions over these facts."""

    def __init__(self, facts: Mapping[str, Fact]) -> None:
        self._facts = facts

    def event(self, text: str) -> Expression:
        """An expression that is true or false."""
        return self._event(_tree(text))

    def number(self, text: str) -> Expression:
        """An expression that has a mean. True counts as 1."""
        return self._number(_tree(text))

    def fact(self, text: str) -> Expression:
        if not (found := self._read(_tree(text))).name:
            raise OddsError(f"{quoted(text)} is not one fact: choose from {listed(self._facts)}.")
        return found

    def _event(self, node: ast.expr) -> Expression:
        found, text = self._read(node), ast.unparse(node)
        if found.kind == TRUTH:
            return found
        if found.kind == PLAY:
            play = "split" if found.name else text
            raise OddsError(f"{quoted(text)} is a play, not an event: write play == {play}.")
        way_out = f"compare it, as in {text} >= {(found.name and self._high(found.name)) or 2}"
        if not found.facts:
            way_out = "compare a fact with it, as in total == 20 or total in (20, 21)"
        raise OddsError(
            f"{quoted(text)} is a number, not true or false: {way_out}, or use --mean or --by."
        )

    def _high(self, name: str) -> Value | None:
        values = self._facts[name].values
        return values[len(values) // 2] if values else None

    def _number(self, node: ast.expr) -> Expression:
        if (found := self._read(node)).kind == PLAY:
            raise OddsError(f"{quoted(ast.unparse(node))} is a play, and not a number.")
        if found.kind == TRUTH:
            return found._replace(words=f"(1 if {found.words}, else 0)", joint="")
        return found

    def _read(self, node: ast.expr) -> Expression:
        match node:
            case ast.Name(word):
                return self._word(word)
            case _ if (number := _literal(node)) is not None:
                return _constant(number, show_amount(number))
            case ast.BoolOp(joint, parts):
                return _joined(type(joint).__name__.lower(), [*map(self._event, parts)])
            case ast.UnaryOp(ast.Not(), operand):
                return self._denied(self._event(operand))
            case ast.UnaryOp(ast.USub(), operand):
                part = self._number(operand)
                words = f"minus {part.within('minus')}"
                negated = Expression(lambda row: -part.value(row), NUMBER, words)
                return negated._replace(facts=part.facts, degree=part.degree)
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                return _arithmetic(self._number(left), type(sign), self._number(right))
            case ast.Compare():
                return self._chain(node)
        raise OddsError(f"A question cannot hold {quoted(ast.unparse(node))}: {GRAMMAR}.")

    def _word(self, word: str) -> Expression:
        if fact := self._facts.get(word):
            degree = 1 if word == "net" else inf if word in RESULT else 0
            value = operator.itemgetter(word)
            return Expression(value, fact.kind, fact.words, frozenset([word]), degree, word)
        if word in _CONSTANTS:
            return _constant(_CONSTANTS[word], str(_CONSTANTS[word]).lower())
        if word in _FACES:
            raise OddsError(
                f"{quoted(word.upper())} is not told apart from any other ten: write T for all."
            )
        raise OddsError(
            f"There is no fact {quoted(word)}.{suggestion(word, [*self._facts, *PLAYS])} "
            "`odds chance` alone lists the facts."
        )

    def _denied(self, event: Expression) -> Expression:
        words = self._facts[event.name].denial if event.name else f"not ({event.words})"
        return _truth(lambda row: not event.value(row), words, [event])

    def _chain(self, node: ast.Compare) -> Expression:
        sides = pairwise([node.left, *node.comparators])
        links = [self._link(a, type(sign), b) for sign, (a, b) in zip(node.ops, sides, strict=True)]
        return links[0] if len(links) == 1 else _joined("and", links)

    def _link(self, left: ast.expr, sign: type, right: ast.expr) -> Expression:
        if sign in (ast.In, ast.NotIn):
            items = right.elts if isinstance(right, ast.Tuple | ast.List | ast.Set) else [right]
            return self._one_of(self._read(left), [*map(self._read, items)], sign is ast.In)
        if sign not in _COMPARISONS:
            raise OddsError(f"A question cannot hold 'is': {GRAMMAR}.")
        one, other = self._read(left), self._read(right)
        if other.facts and not one.facts:
            one, other, sign = other, one, _COMPARISONS[sign][2]
        if sign in (ast.Eq, ast.NotEq):
            return self._one_of(one, [other], sign is ast.Eq)
        if PLAY in (one.kind, other.kind):
            raise OddsError("Plays have no order: compare a play with ==, != or in (...).")
        test, verb, _ = _COMPARISONS[sign]
        words = f"{self._side(one)} {verb} {self._side(other, one)}"
        return _truth(lambda row: test(one.value(row), other.value(row)), words, [one, other])

    def _one_of(self, one: Expression, others: list[Expression], wanted: bool) -> Expression:
        if not others:
            raise OddsError("There is nothing after 'in': list values, as in total in (20, 21).")
        for other in others:
            self._require_possible(one, other)
        verb = "is" if wanted else "is not"
        words = f"{self._side(one)} {verb} {listed(self._side(each, one) for each in others)}"

        def value(row: Mapping[str, Value]) -> bool:
            return (one.value(row) in [other.value(row) for other in others]) == wanted

        return _truth(value, words, [one, *others])

    def _side(self, side: Expression, beside: Expression | None = None) -> str:
        """One side of a comparison in words. A card is named as one."""
        if side.kind == TRUTH and side.facts:
            return f"“{side.words}”"
        if beside and beside.name and not side.facts and side.value({}) in (TEN, ELEVEN):
            return self._facts[beside.name].show(side.value({}))
        return side.words

    def _require_possible(self, one: Expression, other: Expression) -> None:
        if one.name and not other.facts:
            fact, value = self._facts[one.name], other.value({})
            if value not in fact.values if fact.values else other.kind == PLAY:
                ace = " An ace is A, or 11." if (value, fact.kind) == (1, CARD) else ""
                raise OddsError(f"{one.name} is never {other.words}: it is {possible(fact)}.{ace}")
        if one.facts and other.facts and (one.kind == TRUTH) != (other.kind == TRUTH):
            raise OddsError(
                "An event such as bust is no value of another fact: ask for it alone, as in "
                "dealer_bust, or soft and start == 18."
            )
        if (one.kind == PLAY) != (other.kind == PLAY):
            raise OddsError("A play can only be compared with a play, as in play == split.")


def _arithmetic(one: Expression, sign: type, other: Expression) -> Expression:
    work, joint = _ARITHMETIC[sign]
    return Expression(
        lambda row: work(one.value(row), other.value(row)),
        NUMBER,
        f"{one.within(joint)} {joint} {other.within(joint)}",
        one.facts | other.facts,
        one.degree + other.degree if sign is ast.Mult else max(one.degree, other.degree),
        joint=joint,
    )


def _literal(node: ast.expr) -> Fraction | int | None:
    """A number as it is written: `2`, `-1.5`, `+1` or `3/2`."""
    match node:
        case ast.Constant(int(number) | float(number)):
            if number > MAX_NUMBER or 0 < number < 1 / MAX_NUMBER:
                raise OddsError(
                    f"A number must be from 1/{MAX_NUMBER:,} to {MAX_NUMBER:,} in size."
                )
            return number if isinstance(number, int) else Fraction(str(number))
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, ast.Constant() as operand):
            size = _literal(operand)
            return -size if size and isinstance(sign, ast.USub) else size
        case ast.BinOp(ast.Constant() | ast.UnaryOp() as left, ast.Div(), ast.Constant() as right):
            top, bottom = _literal(left), _literal(right)
            return Fraction(top, bottom) if top is not None and bottom else None
    return None


def _depth(tree: ast.AST) -> int:
    level, depth = [tree], 0
    while level := [n for node in level for n in ast.iter_child_nodes(node)]:
        depth += 1
    return depth


def _tree(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH or len(source := tidy(text)) > MAX_LENGTH:
        raise OddsError(f"The expression is too long: the limit is {MAX_LENGTH} characters.")
    for pattern, spelling in _RESPELLINGS.items():
        source = re.sub(pattern, spelling, source)
    if source.count("*") > MAX_PRODUCTS:
        raise OddsError(f"The expression has too many products: the limit is {MAX_PRODUCTS}.")
    too_deep = OddsError(f"The expression is nested too deeply: the limit is {MAX_DEPTH} levels.")
    try:
        # A comment would be dropped in silence.
        tree = ast.parse(source.strip().replace("#", "?"), mode="eval").body
    except (RecursionError, MemoryError):
        raise too_deep from None
    except (SyntaxError, ValueError) as error:
        unreadable = OddsError(f"Cannot read {quoted(text)}: {GRAMMAR}.")
        raise (too_deep if "nested" in str(error) else unreadable) from None
    if _depth(tree) > MAX_DEPTH:
        raise too_deep
    return tree

"""Pay tables as people type them."""

import re
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from odds.game.notation.numbers import MAX_PAYOUT, read_odds, so_many, tidy
from odds.sidebets.patterns import word
from odds.support.errors import OddsError, quoted, suggestion

Pays = str | Sequence[object] | Mapping[str, object]
PayTable = Mapping[str, Fraction | tuple[str, ...]]
"""What each hand pays to 1, or the hands of which it pays the best."""


def known(text: str, choices: Collection[str], what: str) -> str:
    """The choice that `text` spells, in the singular or the plural."""
    by_word, typed = {word(choice): choice for choice in choices}, word(text)
    for spelling in (typed, f"{typed}s", typed.removesuffix("s")):
        if spelling in by_word:
            return by_word[spelling]
    raise OddsError(
        f"Unknown {what} {quoted(text)}.{suggestion(typed, choices)} "
        f"The choices are {', '.join(choices)}."
    )


def read_pay(given: object) -> Fraction:
    text = tidy(str(given))
    pay = read_odds({"push": "0"}.get(text, text), "A pay")
    if not -1 <= pay <= MAX_PAYOUT or re.match(r"0\d", text):
        raise OddsError(f"A pay runs from -1 (a loss) to {MAX_PAYOUT:,}, not {quoted(text)}.")
    return pay


def _named(entries: Sequence[Sequence[object]], table: PayTable) -> dict[str, Fraction]:
    pays = {known(str(hand), table, "hand"): read_pay(pay) for hand, pay in entries}
    if len(pays) < len(entries):
        raise OddsError("The pay table names a hand twice: keep one.")
    return pays


def _changes(pays: Pays, table: PayTable) -> dict[str, Fraction]:
    """Read `30,10,5` in the table's order, or `mixed=5` for the hands that change."""
    if isinstance(pays, Mapping):
        return _named(list(pays.items()), table)
    text = ",".join(map(str, pays)) if isinstance(pays, list | tuple) else str(pays)
    entries = [entry.strip() for entry in re.split("[,;]", tidy(text).strip(",; "))]
    if all("=" in entry for entry in entries):
        return _named([entry.split("=", 1) for entry in entries], table)
    if len(entries) == 1:  # Spaces part the pays too, but not within one such as 5 for 1.
        entries = re.sub(r" ?(:|to|for) ?", r"\1", entries[0]).split()
    with_own_pays = [hand for hand, pay in table.items() if isinstance(pay, Fraction)]
    listed = with_own_pays if len(entries) == len(with_own_pays) else list(table)
    if len(entries) != len(listed):
        raise OddsError(
            f"The pay table needs {so_many(len(table), 'pay')}, for {', '.join(table)}."
        )
    return dict(zip(listed, map(read_pay, entries), strict=True))


def pay_table(table: PayTable, pays: Pays | None) -> dict[str, Fraction]:
    """What each hand pays once `pays` have replaced the file's."""
    changed = {**table, **({} if pays is None else _changes(pays, table))}
    own = {hand: pay for hand, pay in changed.items() if isinstance(pay, Fraction)}
    return {
        hand: pay if isinstance(pay, Fraction) else max(own[other] for other in pay)
        for hand, pay in changed.items()
    }

"""The coach's words, and its figures for the page."""

from typing import TYPE_CHECKING, Any

from odds.game.cards import names
from odds.game.hand import shown
from odds.report.cells import decimal, show
from odds.report.data import plain
from odds.report.model import Figure, Plain, Style, ev

if TYPE_CHECKING:
    from odds.trainer.coach import Verdict
    from odds.trainer.counts import SeenCount
    from odds.trainer.situation import Situation

PAGE = Style()
TOO_FEW = "too few cards are left to tell"


def bare(data: Any) -> Any:
    """With floats left as JSON numbers: they size a bar or a chip, and are not figures."""
    if isinstance(data, dict):
        return {key: bare(each) for key, each in data.items()}
    if isinstance(data, list):
        return list(map(bare, data))
    return Plain(data) if isinstance(data, float) else data


def correction(verdict: "Verdict", unit: str, style: Style, places: int = 4) -> str:
    """For a wrong choice."""
    cost = show(Figure(max(verdict.cost, -verdict.cost), places), style)
    if not verdict.reason:
        return f"{verdict.best} was better. That cost {cost} {unit} on average."
    price = "That cost" if verdict.cost > 0 else "With these very cards left, yours gained"
    return f"{verdict.best} was the play. {verdict.reason} {price} {cost} {unit} on average."


def tally_words(tally: "SeenCount") -> str:
    from odds.game.count import show_count

    true = decimal(tally.true, 1, signed=True)
    return f"{tally.system.name} running count {show_count(tally.running)}, true count {true}"


def ranked(situation: "Situation") -> list[tuple[str, Figure]]:
    order = sorted(situation.values.items(), key=lambda item: -item[1])
    return [(choice, ev(value)) for choice, value in order]


def values_data(situation: "Situation") -> list[dict[str, Any]]:
    return [
        {"choice": choice, **plain(figure.value), "text": show(figure, PAGE)}
        for choice, figure in ranked(situation)
    ]


def working(situation: "Situation") -> dict[str, Any]:
    """The address of this decision on the page's Hand screen."""
    hand, bet = situation.hand, situation.hand.bet
    return {
        "hand": names(situation.dealt[:2]) or str(hand),
        "other": names(situation.dealt[2:]),
        "dealer": names(shown(situation.upcard)),
        "seen": names(situation.seen),
        "after_split": bet.split_card and names([bet.split_card]),
        "doubled": bet.doubles or None,
        "free": bool(bet.split_card) and not bet.doubles and not bet.risked,
    }


def verdict_data(situation: "Situation", verdict: "Verdict", unit: str = "coins") -> dict[str, Any]:
    from odds.trainer.coach import chart_place
    from odds.trainer.drills.decisions import name_of

    said = correction(verdict, unit, PAGE, 2 if abs(float(verdict.cost)) >= 0.1 else 4)
    said = f"Right: {verdict.choice}." if verdict.right else said[0].upper() + said[1:]
    return {
        "right": verdict.right,
        "said": f"{situation.which.capitalize()}. {said}" if situation.which else said,
        "cost": float(verdict.cost),
        "place": chart_place(situation),
        "name": name_of(situation),
        "working": working(situation),
    }

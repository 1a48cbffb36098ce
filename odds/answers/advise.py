"""The best play for a hand, and the working behind it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any

from odds.answers.question import Question
from odds.answers.setup import NO_BLACKJACK
from odds.answers.views import shows
from odds.cards import Card, spoken
from odds.game.rulebook import rulebook
from odds.hand import STAND, Action, Hand
from odds.notation.hands import read_card, read_hand, split_question
from odds.report.model import Block, Cell, Figure, Line, Report, Table, ev, percent

if TYPE_CHECKING:
    from odds.analysis.advice import Advice
    from odds.analysis.explain import Step

EXAMPLES = 4


def _plays(advice: "Advice") -> Table:
    ranked = sorted(advice.actions.items(), key=lambda item: (item[0] != advice.best, -item[1].ev))
    rows: list[list[Cell]] = [
        [
            action,
            ev(play.ev),
            *(None if p is None else percent(p) for p in (play.win, play.push, play.lose)),
        ]
        for action, play in ranked
    ]
    return Table(["Play", "EV", "Win", "Push", "Lose"], rows)


def _runner_up(advice: "Advice") -> dict[str, Any] | None:
    others = {action: play.ev for action, play in advice.actions.items() if action != advice.best}
    if not others:
        return None
    second = max(others, key=lambda action: others[action])
    return {"action": second, "cost": abs(advice.actions[advice.best].ev - others[second])}


def _depends(advice: "Advice") -> Iterator[str]:
    """One sentence for each other play that some of the total's hands call for."""

    def sort(each: Any) -> tuple[bool, Action]:
        return each.hand.count(",") > 1, each.play

    for (longer, play), group in groupby(sorted(advice.depends_on_cards, key=sort), sort):
        hands = [each.hand for each in group]
        listed = "; ".join(hands[:EXAMPLES])
        if len(hands) <= EXAMPLES:
            yield f"{play.capitalize()} with {listed}."
        else:
            size = "three or more" if longer else "two"
            yield f"With {size} cards, {play} is right for {len(hands)} hands, such as {listed}."


def _insurance(advice: "Advice", natural: bool) -> Line:
    worth = advice.insurance or 0
    verdict = "Take" if worth > 0 else "Decline"
    return (
        f"{verdict} {'even money' if natural else 'insurance'}. "
        "Before the peek, each unit of the insurance bet has an EV of ",
        ev(worth),
        ".",
    )


def _remarks(advice: "Advice", natural: bool) -> Iterator[Block]:
    if second := _runner_up(advice):
        yield (f"The runner-up, {second['action']}, costs ", Figure(second["cost"]), " of the bet.")
    stand = advice.actions[STAND]
    if advice.bust_on_next_card is not None and advice.win_or_push_with_one_card is not None:
        yield (
            *("The next card busts you ", percent(advice.bust_on_next_card), " of the time. "),
            *(
                "You win or push ",
                percent(1 - (stand.lose or 0)),
                " of the time if you stand, and ",
            ),
            *(percent(advice.win_or_push_with_one_card), " if you take exactly one card."),
        )
    if advice.insurance is not None:
        yield _insurance(advice, natural)
    if advice.depends_on_cards:
        yield " ".join(["The right play depends on the cards.", *_depends(advice)])


def _working(action: Action, steps: Sequence["Step"]) -> Table:
    rows: list[list[Cell]] = [
        [
            s.event,
            percent(s.chance, 4),
            ", ".join(filter(None, (s.makes, s.then))),
            ev(s.ev),
            ev(s.contribution, 6),
        ]
        for s in steps
    ]
    certain, total = sum(s.chance for s in steps), sum(s.contribution for s in steps)
    rows.append(["in all", percent(certain, 4), None, None, ev(total, 6)])
    first = "Next card" if any(step.makes for step in steps) else "If"
    return Table([first, "Chance", "Then", "EV", "Adds"], rows, f"The working for {action}")


def _document(advice: "Advice") -> dict[str, Any]:
    """The advice for JSON, without the figures that do not apply."""

    def stated(figures: Any) -> dict[str, Any]:
        return {key: value for key, value in vars(figures).items() if value is not None}

    actions = {action: stated(play) for action, play in advice.actions.items()}
    return stated(advice) | {"actions": actions, "runner_up": _runner_up(advice)}


def _working_sheet(working: Mapping[Action, Sequence["Step"]]) -> Table:
    rows: list[list[Cell]] = [
        [action, s.event, s.makes, s.then, Figure(s.chance), Figure(s.ev), Figure(s.contribution)]
        for action, steps in working.items()
        for s in steps
    ]
    return Table(["action", "event", "makes", "then", "probability", "ev", "contribution"], rows)


@shows("Working")
def working_view(working: Mapping[Action, Sequence["Step"]]) -> Report:
    tables = [_working(action, steps) for action, steps in working.items()]
    explanation = {
        action: [vars(step) | {"contribution": step.contribution} for step in steps]
        for action, steps in working.items()
    }
    return Report("The working", "", tables, {"explanation": explanation}, _working_sheet(working))


@shows("Advice")
def advice_view(advice: "Advice") -> Report:
    hand, plays = read_hand(advice.hand), _plays(advice)
    natural = isinstance(hand, Hand) and len(hand.cards) == 2 and hand.total == 21
    return Report(
        f"{advice.best.capitalize()}: {hand} against {spoken(read_card(advice.upcard))}",
        NO_BLACKJACK if advice.after_peek else "",
        [plays, *_remarks(advice, natural)],
        _document(advice),
        Table(["action", "ev", "win", "push", "lose"], plays.rows),
    )


def _joined(first: Report, second: Report) -> Report:
    blocks, data = [*first.blocks, *second.blocks], {**first.data, **second.data}
    return first._replace(blocks=blocks, data=data, sheet=second.sheet)


@dataclass(frozen=True, kw_only=True)
class AdviceQuestion(Question, name="advise"):
    takes_count = True

    hand: str
    """The cards or the total, or with no `upcard` the whole question: `16 vs 10`."""
    upcard: str | None = None
    after_split: str | None = None
    explain: bool = False

    def answer(self) -> Report:
        setup = self.setup
        asked = split_question(self.hand) if self.upcard is None else (self.hand, self.upcard)
        hand, upcard = read_hand(asked[0]), read_card(asked[1])
        split_card = None if self.after_split is None else read_card(self.after_split)
        advice = setup.game.advise(*asked, after_split=split_card)
        cards: tuple[Card, ...] = hand.cards if isinstance(hand, Hand) else ()
        shown = (*cards, upcard, *([split_card] if split_card else []))
        view = advice_view(advice)
        if not setup.count and (count := setup.count_after(shown)):
            said = (
                f"With {'these cards' if cards else 'the upcard'}: {setup.describe_count(count)}."
            )
            view = view._replace(blocks=[*view.blocks, said])
        if self.explain:
            view = _joined(view, working_view(setup.game.explain(*asked, after_split=split_card)))
        early = rulebook(setup.rules).peeks(upcard) and not advice.after_peek
        given = ["before the peek" if early else "", "after a split" if split_card else ""]
        return setup.about(view, *given, shown=shown)

"""The best play for a hand, and the working behind it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from odds.answers.options import argument, option, switch
from odds.answers.question import Question, question
from odds.answers.setup import NO_BLACKJACK, spoken_up
from odds.answers.views import shows
from odds.game.cards import Card, Number
from odds.game.hand import BLACKJACK, KEEP, STAND, SWITCH, Action, Upcard, shown
from odds.game.notation.hands import read_card, read_cards, read_upcard, split_question
from odds.game.notation.numbers import show_payout, so_many
from odds.game.rulebook import INSURANCE_PAYS, rulebook
from odds.game.rules import Rules
from odds.report.model import Block, Cell, Figure, Paragraph, Report, Table, ev, percent
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.analysis.advice import Advice
    from odds.analysis.explain import Step
    from odds.analysis.overrulings import Overruling

EXAMPLES = 4
SPLIT_NOT_VALUED = (
    "Splitting is left out, and may be better: its hands could run the shoe out of cards too often "
    "for it to be valued."
)
ONE_OF_TWO = (
    "This is one hand after the switch, with the other's cards unknown. To decide the switch, give "
    "both, as in T,6 and 5,T vs 7."
)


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


def _two_hands(advice: "Advice", after: Mapping[Action, Sequence["Advice"]]) -> Table:
    rows: list[list[Cell]] = [
        [action, ev(advice.actions[action].ev), *(f"{h.hand}: {h.best}" for h in after[action])]
        for action in sorted(after, key=lambda action: action != advice.best)
    ]
    return Table(["Play", "EV of both", "First hand", "Second hand"], rows)


def _runner_up(advice: "Advice") -> dict[str, Any] | None:
    others = {action: play.ev for action, play in advice.actions.items() if action != advice.best}
    if not others:
        return None
    second = max(others, key=lambda action: others[action])
    return {"action": second, "cost": abs(advice.actions[advice.best].ev - others[second])}


def _depends(advice: "Advice") -> Iterator[str]:
    """One sentence for each other play that some of the total's hands call for."""

    def sort(each: "Overruling") -> tuple[bool, Action]:
        return len(each.cards) > 2, each.play

    for (longer, play), group in groupby(sorted(advice.depends_on_cards, key=sort), sort):
        hands = [each.hand for each in group]
        listed = "; ".join(hands[:EXAMPLES])
        if len(hands) <= EXAMPLES:
            yield f"{play.capitalize()} with {listed}."
        else:
            size = "three or more" if longer else "two"
            yield f"With {size} cards, {play} is right for {len(hands)} hands, such as {listed}."


def _insurance(worth: Number, offer: str = "insurance") -> Paragraph:
    verdict = "Take" if worth > 0 else "Decline"
    each = "Before the peek, each unit of the insurance bet has an EV of "
    return (f"{verdict} {offer}. {each}", ev(worth), ".")


def _insuring_is_even_money(rules: Rules) -> bool:
    """Whether an insured natural wins one bet, whatever the hole card is."""
    book = rulebook(rules)
    nets = book.settle(BLACKJACK, BLACKJACK) + INSURANCE_PAYS / 2, rules.blackjack_pays - 1 / 2
    return nets == (1, 1) and not any(bonus.is_natural for bonus in rules.bonuses)


def _even_money(advice: "Advice", insurance: Number, rules: Rules) -> Iterator[Paragraph]:
    """A natural against an ace: what it is worth before the peek, beside a sure win of one bet."""
    kept = advice.actions[advice.best].ev
    if advice.after_peek and (tie := rulebook(rules).settle(BLACKJACK, BLACKJACK)) <= 0:
        kept += (tie - kept) * (1 + insurance) / (1 + INSURANCE_PAYS)
    figures = ("Keeping the blackjack is worth ", Figure(kept, 3), " bets, against a sure 1.")
    if _insuring_is_even_money(rules):
        yield _insurance(insurance, "even money")
        yield figures
        return
    verdict = "Take even money if the table offers it" if kept < 1 else "Decline even money too"
    yield _insurance(insurance)
    pays = show_payout(rules.blackjack_pays)
    yield (f"{verdict}: here a blackjack pays {pays}, and insuring is not the same. ", *figures)


def _remarks(advice: "Advice", rules: Rules | None) -> Iterator[Block]:
    if advice.not_valued:
        yield SPLIT_NOT_VALUED
    if second := _runner_up(advice):
        yield (f"The runner-up, {second['action']}, costs ", Figure(second["cost"]), " of the bet.")
    if advice.bust_on_next_card is not None and advice.win_or_push_with_one_card is not None:
        busts = ("The next card busts you ", percent(advice.bust_on_next_card), " of the time. ")
        stand = advice.actions.get(STAND)
        standing = (
            (percent(1 - (stand.lose or 0)), " of the time if you stand, and ") if stand else ()
        )
        yield (
            *(busts if advice.bust_on_next_card else ["The next card cannot bust you. "]),
            *("You win or push ", *standing),
            *(percent(advice.win_or_push_with_one_card), " if you take exactly one card."),
        )
    if advice.insurance is not None and advice.natural and rules:
        yield from _even_money(advice, advice.insurance, rules)
    elif advice.insurance is not None:
        yield _insurance(advice.insurance)
    if advice.depends_on_cards:
        yield " ".join(["The right play depends on the cards.", *_depends(advice)])


def _document(advice: "Advice") -> dict[str, Any]:
    """The advice for JSON, without the figures that do not apply."""

    def stated(figures: Any) -> dict[str, Any]:
        return {key: value for key, value in vars(figures).items() if value is not None}

    actions = {action: stated(play) for action, play in advice.actions.items()}
    document = stated(advice) | {"actions": actions, "runner_up": _runner_up(advice)}
    if after := advice.hands_after:
        document["hands_after"] = {action: list(map(_document, after[action])) for action in after}
    return document


@shows("Advice")
def advice_view(advice: "Advice", rules: Rules | None = None) -> Report:
    plays, after = _plays(advice), advice.hands_after
    upcard = spoken_up(read_upcard(advice.upcard))
    return Report(
        f"{advice.best.capitalize()}: {advice.hand} against {upcard}",
        NO_BLACKJACK if advice.after_peek else "",
        [_two_hands(advice, after) if after else plays, *_remarks(advice, rules)],
        _document(advice),
        Table(["action", "ev", "win", "push", "lose"], plays.rows),
    )


def _working_of_two(action: Action, steps: Sequence["Step"]) -> Table:
    rows: list[list[Cell]] = [[step.event, step.then, ev(step.ev, 6)] for step in steps]
    rows.append(["in all", None, ev(sum(step.ev for step in steps), 6)])
    return Table(["Hand", "Then", "Adds"], rows, f"The working for {action}")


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


def _working_sheet(working: Mapping[Action, Sequence["Step"]]) -> Table:
    rows: list[list[Cell]] = [
        [action, s.event, s.makes, s.then, Figure(s.chance), Figure(s.ev), Figure(s.contribution)]
        for action, steps in working.items()
        for s in steps
    ]
    return Table(["action", "event", "makes", "then", "probability", "ev", "contribution"], rows)


@shows("Working")
def working_view(working: Mapping[Action, Sequence["Step"]]) -> Report:
    draw = _working_of_two if {KEEP, SWITCH} & working.keys() else _working
    tables = [draw(action, steps) for action, steps in working.items()]
    explanation = {
        action: [vars(step) | {"contribution": step.contribution} for step in steps]
        for action, steps in working.items()
    }
    return Report("The working", "", tables, {"explanation": explanation}, _working_sheet(working))


def _joined(first: Report, second: Report) -> Report:
    blocks, data = [*first.blocks, *second.blocks], {**first.data, **second.data}
    return first._replace(blocks=blocks, data=data, sheet=second.sheet)


@question
class AdviceQuestion(Question, name="advise"):
    """The best play for a hand, and what every play is worth.

    Give the cards (T,6 or A7 or 8,8) or a total (16, soft 18).

    Examples:
      odds advise 16 vs 10
      odds advise A,7 vs 9 --explain
      odds advise 12 vs 3 --true-count 2 --decks-left 3
      odds advise 6s,8s vs 6 --rules spanish-21
      odds advise T,9 vs T,8 --rules double-exposure
      odds advise T,6 and 5,T vs 7 --rules switch
    """

    hand: str = argument("HAND vs UPCARD")
    upcard: str | None = None
    """With this, `hand` is only the cards or the total."""
    after_split: str | None = option("The hand comes from splitting a pair of these.", "CARD")
    doubled: int = option("The hand has doubled so often: give all its cards.", default=0)
    free: bool = switch("The hand rides a free bet, after a free split.")
    explain: bool = switch("Show the working behind each EV.")

    def answer(self) -> Report:
        if not self.hand:
            raise OddsError("Give your hand and the dealer's upcard, as in 16 vs 10.")
        setup = self.setup
        asked = split_question(self.hand) if self.upcard is None else (self.hand, self.upcard)
        bet: dict[str, Any] = {key: vars(self)[key] for key in ("after_split", "doubled", "free")}
        advice, upcard = setup.game.advise(*asked, **bet), read_upcard(asked[1])
        view = advice_view(advice, setup.rules)
        other = () if self.after_split is None else (read_card(self.after_split),)
        on_table = (*read_cards(advice.cards), *shown(upcard), *other)
        view = view._replace(blocks=[*view.blocks, *self._remarks(advice, on_table)])
        if self.explain:
            view = _joined(view, working_view(setup.game.explain(*asked, **bet)))
        return setup.about(view, *self._conditions(advice, upcard), shown=on_table)

    def _remarks(self, advice: "Advice", on_table: Sequence[Card]) -> Iterator[str]:
        setup = self.setup
        if not setup.count and (count := setup.count_after(on_table)):
            cards = "these cards" if advice.cards else "the upcard"
            yield f"With {cards}: {setup.describe_count(count)}."
        if setup.rules.switch and not (advice.hands_after or setup.seen):
            yield ONE_OF_TWO

    def _conditions(self, advice: "Advice", upcard: Upcard) -> Iterator[str]:
        if rulebook(self.setup.rules).peeks(upcard) and not advice.after_peek:
            yield "before the peek"
        if self.after_split is not None:
            yield "on a free bet, after a split" if self.free else "after a split"
        if self.doubled:
            yield f"after {so_many(self.doubled, 'double')}, with EVs in first bets"

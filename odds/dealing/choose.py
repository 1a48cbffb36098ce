"""Letting a strategy that names one play, such as a chart, take a turn."""

from odds.dealing.round import DECLINE, INSURE, PLAY_ON, Round
from odds.game.hand import KEEP, SURRENDER, SWITCH, Action, Hand, Upcard, upcard_name
from odds.game.rules import Rules
from odds.game.strategy import Strategy
from odds.support.errors import OddsError


def only_play(
    strategy: Strategy, rules: Rules, hand: Hand, upcard: Upcard, legal: tuple[Action, ...]
) -> Action:
    plays = tuple(strategy(rules, hand, upcard, legal))
    if len(plays) != 1 or plays[0] not in legal:
        raise OddsError(
            f"For {hand} against {upcard_name(upcard)} the strategy gave "
            f"{', '.join(map(str, plays)) or 'no play'}: it must give one of {', '.join(legal)}."
        )
    return plays[0]


def choice_of(strategy: Strategy, round_: Round) -> str:
    """The strategy's answer to the round's question. It never insures; only a chart switches."""
    box, choices = round_.turn, round_.choices
    if box is None:
        raise OddsError("The round is over: there is nothing to choose.")
    if INSURE in choices:
        return DECLINE
    if SWITCH in choices:
        hands = [[card.value for card in each.cards] for each in round_.seats[box.seat]]
        switches = getattr(strategy, "switches", None)
        return SWITCH if switches and switches(*hands, round_.upcard) else KEEP
    early = PLAY_ON in choices
    legal = round_.book.plays(box.hand, round_.upcard) if early else tuple(map(Action, choices))
    play = only_play(strategy, round_.rules, box.hand, round_.upcard, legal)
    return PLAY_ON if early and play != SURRENDER else play

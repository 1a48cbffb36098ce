"""What is face up on the table, as plain values. A hidden card never enters them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from odds.dealing.box import Box
from odds.dealing.cards import PlayingCard
from odds.dealing.round import INSURE, PLAY_ON, Round
from odds.game.declarations import DECLARATIONS
from odds.game.hand import SWITCH, TWENTY_TWO, Hand
from odds.game.notation.numbers import show_amount
from odds.game.phrases import bonus_phrase, phrases
from odds.game.rules import Rules
from odds.trainer.players import Player
from odds.trainer.session import Session

KEYS = {
    "split": "p",
    "surrender": "r",
    "switch": "w",
    "insure": "y",
    "decline": "n",
    "play on": "n",
}
OFFERS = {INSURE: "Insurance?", PLAY_ON: "Before the peek?", SWITCH: "Swap the second cards?"}


def key_of(choice: str) -> str:
    """The key for a choice, in the terminal and on the page."""
    return KEYS.get(choice, choice[0])


def offer_in(choices: tuple[str, ...]) -> str:
    """The question behind these choices, unless it is just how to play the hand."""
    return next((OFFERS[choice] for choice in choices if choice in OFFERS), "")


def money(amount: Fraction) -> dict[str, Any]:
    return {"text": show_amount(amount), "value": float(amount)}


def face(card: PlayingCard) -> str:
    return card.rank + card.suit


def total(hand: Hand) -> str:
    kind = "bust " if hand.total > 21 else "soft " if hand.soft and hand.total < 21 else ""
    return f"{kind}{hand.total}"


def total_of_cards(cards: Iterable[PlayingCard]) -> str:
    return total(Hand.of(card.value for card in cards))


def total_of(round_: Round, box: Box) -> str:
    return "blackjack" if round_.book.is_natural(box.score) else total(box.hand)


def dealer_total(round_: Round) -> str:
    """Of the cards that are face up."""
    if len(round_.shown) < len(round_.dealer.cards):
        return ""
    pushes = round_.dealer_score == TWENTY_TWO
    return "22, a push" if pushes else total_of(round_, round_.dealer)


def remarks(round_: Round, box: Box) -> list[str]:
    """What became of a hand's bet."""
    bet, bonus = box.hand.bet, None if round_.turn else round_.bonus(box)
    said = {
        "doubled" + ("", "", " twice", " three times")[bet.doubles]: bet.doubles,
        "free bet": bet.won > bet.risked,
        "surrendered": box.surrendered,
        "rescued": box.rescued,
    }
    paid = [("bonus: " if bonus.pays > 1 else "") + bonus_phrase(bonus)] if bonus else []
    return [*(remark for remark, holds in said.items() if holds), *paid]


def _hand(round_: Round, box: Box, bet: Fraction, active: bool) -> dict[str, Any]:
    return {
        "cards": [face(card) for card in box.cards],
        "total": total_of(round_, box),
        "stake": money(bet * box.hand.bet.risked),
        "free": money(bet * (box.hand.bet.won - box.hand.bet.risked)),
        "remarks": remarks(round_, box),
        "active": active,
        "result": None if round_.turn else money(bet * round_.result(box)),
    }


def _hands(session: Session, round_: Round, player: Player) -> dict[str, Any]:
    own = [(at, seat.bet) for at, seat in enumerate(session.seats) if seat.player is player]
    both = round_.turn.seat if round_.turn and {INSURE, SWITCH} & {*round_.choices} else None
    insured = [(at, bet) for at, bet in own if at in round_.insured]
    won = Fraction(
        0 if round_.turn else sum(bet * round_.insurance_result(at) for at, bet in insured)
    )
    return {
        "hands": [
            _hand(round_, box, bet, box is round_.turn or at == both)
            for at, bet in own
            for box in round_.seats[at]
        ],
        "insured": bool(insured),
        "insurance": money(won) if insured and not round_.turn else None,
        "net": money(session.net(player)) if own and not round_.turn else None,
    }


def _player(session: Session, player: Player, viewer: Player, rank: int) -> dict[str, Any]:
    return {
        "name": player.name,
        "you": player is viewer,
        "rank": rank,
        "coins": money(player.coins - session.at_stake(player)),
        "worth": money(player.coins),
        "turn": player is session.turn,
        **(_hands(session, session.round, player) if session.round else {"hands": []}),
    }


def _dealer(round_: Round) -> dict[str, Any]:
    hidden = len(round_.dealer.cards) - len(round_.shown)
    return {"cards": [*map(face, round_.shown), *[None] * hidden], "total": dealer_total(round_)}


def buttons(choices: tuple[str, ...]) -> list[dict[str, Any]]:
    return [{"choice": choice, "key": key_of(choice)} for choice in choices]


def _asking(session: Session) -> dict[str, Any]:
    choices = session.choices
    return {"offer": offer_in(choices), "choices": buttons(choices), "free": session.free_choices}


def _betting(session: Session, player: Player) -> dict[str, Any]:
    most_hands = max(session.most_hands(player), 1)
    return {
        "bet": money(player.bet),
        "hands": min(player.hands, most_hands),
        "least": money(session.terms.minimum),
        "most": [money(session.most_bet(player, hands + 1)) for hands in range(most_hands)],
        "bets_a_seat": session.terms.bets_a_seat,
    }


def _motto(rules: Rules) -> str:
    """What a casino prints on the cloth."""
    pays = [] if rules.naturals == "none" else ["blackjack_pays"]
    special = ["blackjack_tie", "charlie", *(["peek"] if rules.naturals == "both" else [])]
    unusual = [name for name in special if getattr(rules, name) != DECLARATIONS[name].default]
    return " · ".join(phrases(rules, [*pays, "h17", *unusual, *rules.house_rules()]))


def felt(session: Session, viewer: Player) -> dict[str, Any]:
    """The table as one player sees it."""
    ranks = {player: rank for rank, player in session.leaderboard}
    shoe, may_bet = session.shoe, not (session.turn or session.over) and viewer in session.solvent
    return {
        "round": session.rounds + bool(session.turn),
        "motto": _motto(session.rules),
        "open": bool(session.turn),
        "void": bool(session.seats) and not session.round,
        "dealer": session.round and _dealer(session.round),
        "players": [_player(session, each, viewer, ranks[each]) for each in session.players],
        "shoe": None
        if shoe.infinite
        else {"left": shoe.left, "size": len(shoe.cards), "cut": session.terms.cut},
        "shuffled": session.shuffled and not shoe.infinite,
        "asking": _asking(session) if session.turn is viewer else None,
        "betting": _betting(session, viewer) if may_bet else None,
    }

"""The simulator's inner loop. It knows the order of a round, and looks everything else up.

Numba compiles these functions, or Python runs them on views of the same arrays, so a seed deals
the same cards either way.
"""

from typing import NamedTuple

from odds.simulation.tables import (
    AT_LIMIT,
    BEFORE_PEEK,
    CUT_SHORT,
    DOUBLES,
    GIVES_UP,
    NO_CARDS,
    SPLITS,
    STANDS,
    SWITCHED,
    WITH_ROOM,
    CountTables,
    DealerTables,
    HandTables,
    Indexed,
    Record,
    TableLayout,
)

BITS = 16
"""In a random word, which is enough to pick from the largest shoe."""
WORD, LOW_BITS = 2**BITS, 2**BITS - 1
AHEAD = 6
"""Cards that are laid out beyond those that are sure to be dealt."""
MOST_HANDS = 128
BOTTOM, TOP, USED, READY, ROUND, REFILLS = REGISTERS = range(6)
"""`shoe[BOTTOM:TOP]` is yet to be laid out. `READY` and the `ROUND`'s start are in `drawn`."""
FIRST, SECOND, HAND, WAITING, WAITING_CARD, ENDED = FELT_ROWS = range(6)
"""Each box's two cards and its hand; split hands that are yet to be played; and ended hands."""
RAN_OUT = -1


class CardStream(NamedTuple):
    """A shoe, and the line in which its cards are laid out to be dealt. `at` is a place in that."""

    shoe: Indexed
    tags: Indexed
    replaces: bool
    """Whether each card goes back at once, as in the infinite deck."""
    words: Indexed
    drawn: Indexed
    unseen: Indexed
    """`[at]`, as is the running count: how things stand before that card is dealt."""
    running: Indexed
    now: Indexed
    """`[register]`."""


class Dealing(NamedTuple):
    dealer: DealerTables
    hands: HandTables
    counts: CountTables
    layout: TableLayout
    record: Record
    cards: CardStream
    felt: Indexed
    """`[row, place]`."""


class RoundFacts(NamedTuple):
    """What every decision of a round goes by."""

    page: int
    upcard: int
    hole: int


def _lay_out(cards: CardStream, at: int, many: int) -> None:
    """So many steps of a Fisher-Yates shuffle, each an unbiased pick by Lemire's method."""
    shoe, now = cards.shoe, cards.now
    bottom, top, used, count = now[BOTTOM], now[TOP], now[USED], cards.running[at]
    if top == bottom:  # The shoe ran out in mid-round: go on with the discards, but only once.
        bottom, top = cards.unseen[now[ROUND]], len(shoe)
        count -= cards.running[now[ROUND]] - cards.running[0]
        now[REFILLS] += 1 if bottom < top else 2
        if now[REFILLS] > 1:
            bottom, count = 0, cards.running[0]
    end = at + min(many, top - bottom)
    while at < end:
        left = top - bottom
        product = cards.words[used] * left
        used += 1
        if product & LOW_BITS < left and product & LOW_BITS < WORD % left:
            continue
        place = bottom + (product >> BITS)
        card = cards.drawn[at] = shoe[place]
        if not cards.replaces:
            top -= 1
            shoe[place], shoe[top] = shoe[top], card
        at, count = at + 1, count + cards.tags[card]
        cards.unseen[at], cards.running[at] = top - bottom, count
    now[BOTTOM], now[TOP], now[USED], now[READY] = bottom, top, used, at


def _draw(cards: CardStream, at: int) -> tuple[int, int]:
    """The next card, and the place after it."""
    if at == cards.now[READY]:
        _lay_out(cards, at, AHEAD)
    return cards.drawn[at], at + 1


def _seen(game: Dealing, at: int, hole: int) -> tuple[int, int]:
    """The number of unseen cards and the running count, while the hands are being played."""
    cards, hidden = game.cards, game.dealer.hidden
    return cards.unseen[at] + hidden, cards.running[at] - hidden * cards.tags[hole]


def _move(game: Dealing, at: int, facts: RoundFacts, box: int, occasion: int, hand: int) -> int:
    page = game.counts.page[_seen(game, at, facts.hole)] if game.counts.recounts else facts.page
    if game.layout.paired:
        page += game.hands.page_beside[game.felt[FIRST, box ^ 1], game.felt[SECOND, box ^ 1]]
    move: int = game.hands.moves[page, facts.upcard, occasion, hand]
    return move


def _hold(after: Indexed, felt: Indexed, box: int, start: int, second: int) -> None:
    felt[SECOND, box], felt[HAND, box] = second, after[after[start, felt[FIRST, box]], second]


def _switch(hands: HandTables, felt: Indexed, box: int, upcard: int) -> None:
    one, other = felt[SECOND, box], felt[SECOND, box + 1]
    if hands.switches[upcard, felt[FIRST, box], one, felt[FIRST, box + 1], other]:
        _hold(hands.after, felt, box, SWITCHED, other)
        _hold(hands.after, felt, box + 1, SWITCHED, one)


def _play(game: Dealing, at: int, facts: RoundFacts, box: int, ended: int) -> tuple[int, int]:
    """Play out a box and the hands split from it, which join those `ended`."""
    hands, felt = game.hands, game.felt
    hand, first, last = felt[HAND, box], felt[FIRST, box], felt[SECOND, box]
    made, waiting = 1, 0
    while True:
        occasion = WITH_ROOM if made < hands.most_hands[hand] else AT_LIMIT
        move = _move(game, at, facts, box, occasion, hand)
        if move == STANDS:
            felt[ENDED, ended] = hand
            ended += 1
            if not waiting:
                return at, ended
            waiting -= 1
            hand, first = felt[WAITING, waiting], felt[WAITING_CARD, waiting]
        elif move <= DOUBLES:
            last, at = _draw(game.cards, at)
            hand = hands.after[hands.leads[hand, move], last]
        elif move == SPLITS:
            felt[WAITING, waiting] = hands.after[hands.split_off[hand], last]
            felt[WAITING_CARD, waiting] = last
            made, waiting = made + 1, waiting + 1
            hand = hands.after[hands.leads[hand, move], first]
        else:
            hand = hands.leads[hand, move]


def _round(game: Dealing, at: int, page: int, boxes: int) -> tuple[int, int]:
    """Deal a round, and say what the boxes after the other people's win."""
    dealer, hands, cards, felt = game.dealer, game.hands, game.cards, game.felt
    others, start, at = game.layout.others, at, at + 2 * boxes + 2
    while cards.now[READY] < at:
        _lay_out(cards, cards.now[READY], AHEAD)
    up, hole = cards.drawn[start + boxes], cards.drawn[at - 1]
    facts, insured = RoundFacts(page, dealer.upcard[up, hole], hole), dealer.insurance[up, hole]
    insures = insured and game.counts.insures[_seen(game, at, hole)]
    net = insured * (boxes - others) if insures else 0
    for box in range(boxes):
        felt[FIRST, box] = cards.drawn[start + box]
        _hold(hands.after, felt, box, NO_CARDS, cards.drawn[start + boxes + 1 + box])
        if dealer.asks_first and _move(game, at, facts, box, BEFORE_PEEK, felt[HAND, box]):
            felt[HAND, box] = hands.leads[felt[HAND, box], GIVES_UP]
    if dealer.cuts_short[up, hole]:
        for box in range(others, boxes):
            net += hands.payoffs[felt[HAND, box], CUT_SHORT]
        return at, net
    ended = theirs = 0
    for box in range(boxes):
        if game.layout.paired and box % 2 == 0:
            _switch(hands, felt, box, facts.upcard)
        before = ended
        at, ended = _play(game, at, facts, box, ended)
        if dealer.refunds[up, hole] and box >= others:
            net += _refund(game, before, ended)
        theirs = ended if box < others else theirs
    at, outcome = _finish(game, at, dealer.after[dealer.after[NO_CARDS, up], hole], ended)
    for place in range(theirs, ended):
        net += hands.payoffs[felt[ENDED, place], outcome]
    return at, net


def _refund(game: Dealing, start: int, stop: int) -> int:
    """What comes back to these ended hands, which were split from one box."""
    pooling = 0
    for place in range(start, stop):
        pooling += game.hands.pools[game.felt[ENDED, place]]
    refund: int = game.hands.refund[pooling]
    return refund


def _finish(game: Dealing, at: int, hand: int, ended: int) -> tuple[int, int]:
    """The dealer's outcome. The dealer draws only if some hand's result hangs on it."""
    needed = False
    for place in range(ended):
        needed |= game.hands.needs_dealer[game.felt[ENDED, place]]
    while needed and game.dealer.draws[hand]:
        card, at = _draw(game.cards, at)
        hand = game.dealer.after[hand, card]
    return at, game.dealer.outcome[hand]


def deal(game: Dealing, done: int, enough: int) -> int:
    """Go on from so many rounds, shoe by shoe, until the record is full or `enough` words go."""
    counts, layout, record, cards = game.counts, game.layout, game.record, game.cards
    now, at = cards.now, 0
    now[USED] = 0
    while done < len(record.nets) and now[USED] < enough:
        now[BOTTOM], now[TOP], now[REFILLS] = 0, len(cards.shoe), 0
        cards.unseen[at], cards.running[at] = len(cards.shoe), counts.first
        _lay_out(cards, at, layout.cut + AHEAD)
        cut, shuffles = at + layout.cut, False
        while done < len(record.nets) and not shuffles:
            now[ROUND], before = at, (cards.unseen[at], cards.running[at])
            step = record.steps[done] = counts.step[before]
            # With nobody else at the table, a round that is sat out is dealt to a stand-in.
            own = layout.own if counts.bets[step] or not layout.others else 0
            at, record.nets[done] = _round(game, at, counts.page[before], layout.others + own)
            record.shuffled[done] = shuffles = at >= cut
            done += 1
        if now[REFILLS] > 1:
            return RAN_OUT
    return done


HELPERS = _lay_out, _draw, _seen, _move, _hold, _switch, _play, _round, _refund, _finish

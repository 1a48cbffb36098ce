"""A calculator such as a student writes, in floats, with a switch for each usual slip.

It shares nothing with the package. Its keywords are the keys of `fits`. An ace is the card 1.
"""

from functools import cache

UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)


def label(upcard):
    return "A" if upcard == 1 else str(upcard)


class Homemade:
    def __init__(
        self, decks=6, h17=False, no_blackjack=False, dealer_stands_on=17, aces="", ranks="", hit=""
    ):
        self.h17, self.no_blackjack, self.stands_on = h17, no_blackjack, dealer_stands_on
        self.aces, self.one_card, self.infinite = aces, hit == "one-card", decks == "inf"
        deck = {"": [4] * 9 + [16], "1-10": [1] * 10, "1-11": [1] * 11}[ranks]
        self.shoe = {card: n * (1 if self.infinite else decks) for card, n in enumerate(deck, 1)}
        self.finish, self.stand, self.hit = cache(self.finish), cache(self.stand), cache(self.hit)

    def total(self, cards):
        if self.aces == "eleven":
            return sum(11 if card == 1 else card for card in cards)
        if self.aces == "once":
            high = sum(11 if card == 1 else card for card in cards)
            return high - 10 if high > 21 and 1 in cards else high
        is_soft = 1 in cards and sum(cards) <= 11 and self.aces != "one"
        return sum(cards) + 10 * is_soft

    def draws(self, cards, gone):
        out = () if self.infinite else cards + gone
        left = {card: n - out.count(card) for card, n in self.shoe.items()}
        size = sum(left.values())
        return [(tuple(sorted((*cards, card))), n / size) for card, n in left.items() if n > 0]

    def finish(self, cards, gone):
        total = self.total(cards)
        if total == 21 and len(cards) == 2:
            return {"BJ": 1.0}
        hits_soft = self.h17 and total == self.stands_on and total > sum(cards)
        if total >= self.stands_on and not hits_soft:
            return {total if total <= 21 else "bust": 1.0}
        chances = {}
        for more, chance in self.draws(cards, gone):
            for outcome, then in self.finish(more, gone).items():
                chances[outcome] = chances.get(outcome, 0) + chance * then
        return chances

    def dealer(self, upcard, gone=(), peeked=False):
        chances = dict(self.finish((upcard,), () if self.infinite else gone))
        left = 1 - chances.pop("BJ", 0) if peeked or self.no_blackjack else 1
        return {outcome: chance / left for outcome, chance in chances.items()}

    def stand(self, hand, upcard):
        """After the peek."""
        if (total := self.total(hand)) > 21:
            return -1.0
        return sum(
            chance * (1 if outcome == "bust" else (total > outcome) - (total < outcome))
            for outcome, chance in self.dealer(upcard, hand, peeked=True).items()
        )

    def hit(self, hand, upcard):
        """This and `double` ignore what a peek says of the next card: nothing, if infinite."""

        def then(more):
            stops = self.one_card or self.total(more) > 21
            return max(self.stand(more, upcard), -1 if stops else self.hit(more, upcard))

        return sum(chance * then(more) for more, chance in self.draws(hand, (upcard,)))

    def double(self, hand, upcard):
        return 2 * sum(p * self.stand(more, upcard) for more, p in self.draws(hand, (upcard,)))

    def dealer_table(self):
        """By upcard, and then by outcome."""
        outcomes = [*range(min(self.stands_on, 17), 22), "BJ", "bust"]
        rows = {label(upcard): self.dealer(upcard) for upcard in UPCARDS}
        return {up: {each: row.get(each, 0.0) for each in outcomes} for up, row in rows.items()}

    def ev_table(self, play, hands):
        """By hand, and then by upcard."""
        value = getattr(self, play)
        return {
            ",".join(map(label, hand)): {label(up): value(hand, up) for up in UPCARDS}
            for hand in hands
        }

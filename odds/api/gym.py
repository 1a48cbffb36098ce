"""Exact ground truth for Gymnasium's `Blackjack-v1`, keyed by its own observations."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

import numpy as np

from odds.exact import Solver
from odds.game.cards import ACE, CARDS, SUIT, Card
from odds.game.hand import BLACKJACK, OPENING_HANDS, TOTALS, Score, best_total
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.reading.policies import Observation
from odds.support.checking import checked
from odds.support.errors import OddsError, quoted

GymPolicy = (
    Mapping[Observation, Any] | list[Any] | np.ndarray[Any, Any] | Callable[[Observation], Any]
)
HitChance = Callable[[Observation], Fraction]

OBSERVATIONS = [(t.total, upcard, int(t.soft)) for t in TOTALS for upcard in CARDS]
_KNOWN = frozenset(OBSERVATIONS)
_CHANCE = {card: Fraction(copies, sum(SUIT)) for card, copies in zip(CARDS, SUIT, strict=True)}


def _after(seen: Observation, card: Card) -> Observation:
    total, upcard, usable = seen
    hard = total - 10 * usable + card
    best = best_total(hard, bool(usable) or card == ACE)
    return best, upcard, int(best > hard)


def _hit_chance(policy: GymPolicy, seen: Observation) -> Fraction:
    try:
        if isinstance(policy, list):
            answer = policy[seen[0]][seen[1]][seen[2]]
        else:
            answer = policy(seen) if callable(policy) else policy[seen]
    except LookupError:
        raise OddsError(f"The policy has no action for the observation {seen}.") from None
    try:
        answer = answer.tolist() if hasattr(answer, "tolist") else answer
        stick, hit = answer if isinstance(answer, list | tuple) else (1 - answer, answer)
        if 0 <= hit <= 1 and abs(stick + hit - 1) < 1e-6:
            return Fraction(hit)
    except (TypeError, ValueError):
        pass
    raise OddsError(
        f"For the observation {seen} the policy gives {quoted(answer)}: "
        "give 0 (stick), 1 (hit), the chance of hitting, or the chances of both."
    )


class GymBlackjack:
    """The solved environment. The flags and their defaults are those of `gym.make`."""

    @checked
    def __init__(self, *, sab: bool = True, natural: bool = False) -> None:
        pays = Fraction(3, 2) if natural and not sab else Fraction(1)
        self.rules = Rules.parse(
            "gymnasium", naturals="player" if sab else "none", blackjack_pays=pays
        )
        solver = Solver(self.rules, Shoe.of(None))
        self._dealer = {upcard: solver.dealer(upcard) for upcard in CARDS}

    @checked
    def stick_value(self, observation: Iterable[int], natural: bool = False) -> Fraction:
        """The return of sticking on a drawn hand or, where soft 21 may be either, on a natural."""
        seen = tuple(observation)
        if seen not in _KNOWN or (natural and seen[::2] != (21, 1)):
            kind = "a natural" if natural else "an observation"
            raise OddsError(f"{quoted(observation)} is not {kind}: give one such as (21, 10, 1).")
        total, upcard, _ = seen
        score: Score = BLACKJACK if natural else max(total, rulebook(self.rules).stiff)
        chances = self._dealer[upcard].items()
        return Fraction(
            sum(chance * rulebook(self.rules).settle(score, dealer) for dealer, chance in chances)
        )

    def _hit_values(
        self, choose: Callable[[Observation, Fraction, Fraction], Fraction]
    ) -> HitChance:
        """The return of hitting, if `choose` gives each later observation's chance of hitting."""

        @cache
        def value(seen: Observation) -> Fraction:
            if seen[0] > 21:
                return Fraction(-1)
            stick = self.stick_value(seen)
            return stick + choose(seen, stick, hit(seen)) * (hit(seen) - stick)

        @cache
        def hit(seen: Observation) -> Fraction:
            return Fraction(sum(chance * value(_after(seen, c)) for c, chance in _CHANCE.items()))

        return hit

    @cached_property
    def _best_hit(self) -> HitChance:
        return self._hit_values(lambda seen, stick, hit: Fraction(hit > stick))

    @cached_property
    def _first_observations(self) -> dict[Observation, Fraction]:
        chances: dict[Observation, Fraction] = defaultdict(Fraction)
        for hand in OPENING_HANDS:
            dealt = hand.orders * _CHANCE[hand.cards[0]] * _CHANCE[hand.cards[1]]
            for upcard in CARDS:
                chances[hand.total, upcard, int(hand.soft)] += dealt * _CHANCE[upcard]
        return chances

    @cached_property
    def policy(self) -> dict[Observation, int]:
        """The optimal action: 0 sticks and 1 hits."""
        return {seen: int(self._best_hit(seen) > self.stick_value(seen)) for seen in OBSERVATIONS}

    @cached_property
    def _visits(self) -> dict[Observation, Fraction]:
        """The chance that an episode passes each observation under the optimal policy."""
        visits = defaultdict(Fraction, self._first_observations)
        for seen in sorted(OBSERVATIONS, key=lambda seen: seen[0] - 10 * seen[2]):
            for card in CARDS:
                visits[_after(seen, card)] += visits[seen] * self.policy[seen] * _CHANCE[card]
        return visits

    @cached_property
    def q(self) -> dict[Observation, tuple[Fraction, Fraction]]:
        """The optimal values of sticking and of hitting.

        Sticking on soft 21 averages naturals and drawn hands as the optimal policy meets them.
        """
        values = {seen: (self.stick_value(seen), self._best_hit(seen)) for seen in OBSERVATIONS}
        for seen in ((21, upcard, 1) for upcard in CARDS):
            (drawn, hit), share = values[seen], self._first_observations[seen] / self._visits[seen]
            values[seen] = drawn + share * (self.stick_value(seen, natural=True) - drawn), hit
        return values

    @checked
    def value(self, policy: GymPolicy | None = None) -> Fraction:
        """The expected return of a policy, or of the optimal one.

        A policy maps, or is a function of, observations. It gives an action, the chance of
        hitting, or the chances of both actions. A float is taken at its exact binary value.
        """
        hits = cache(lambda seen: _hit_chance(self.policy if policy is None else policy, seen))
        hit = self._hit_values(lambda seen, *_: hits(seen))
        return Fraction(
            sum(
                chance
                * (
                    hits(seen) * hit(seen)
                    + (1 - hits(seen)) * self.stick_value(seen, seen[0] == 21)
                )
                for seen, chance in self._first_observations.items()
            )
        )

    @checked
    def regret(self, policy: GymPolicy) -> Fraction:
        return self.value() - self.value(policy)

"""What a counter brings to a trip: money, limits, nerve and time."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from odds.counting.spread import MAX_BET, Spread
from odds.game.notation.numbers import read_number, show_amount, tidy
from odds.support.errors import OddsError, quoted

USUAL_CHIPS = (5, 1)
USUAL_HOURS, USUAL_ROUNDS_PER_HOUR = 20, 100
MAX_HOURS, MAX_ROUNDS_PER_HOUR, MAX_BANKROLL, MAX_KELLY = 10**6, 10**4, 10**15, 2
LEAST = Fraction(1, 10**6)
_SHARES = {"full": "1", "half": "1/2", "third": "1/3", "quarter": "1/4"}


def read_positive(given: object, name: str, most: int) -> Fraction:
    if not LEAST <= (number := read_number(given, name)) <= most:
        raise OddsError(f"{name} must be above 0 and at most {most:,}, not {quoted(given)}.")
    return number


def _read_ruin(given: object) -> Fraction:
    if not 0 < (ruin := read_number(given, "The risk of ruin")) < 1:
        raise OddsError(
            f"The risk of ruin is a chance above 0 and below 1, not {quoted(given)}: "
            "write it as in 5%."
        )
    return ruin


def _limits(own: Spread, min_bet: object, max_bet: object) -> tuple[Fraction, Fraction, Fraction]:
    """The limits that a player's own bets keep to, and the chip that makes the least of them."""
    bets = sorted(filter(None, own.bets))
    least = bets[0] if min_bet is None else read_positive(min_bet, "The minimum bet", MAX_BET)
    most = bets[-1] if max_bet is None else read_positive(max_bet, "The maximum bet", MAX_BET)
    if outside := [bet for bet in bets if not least <= bet <= most]:
        raise OddsError(
            f"The spread bets {show_amount(outside[0])}, outside the limits of "
            f"{show_amount(least)} to {show_amount(most)}: change one or the other."
        )
    return least, most, bets[0]


@dataclass(frozen=True)
class Goals:
    """The money, limits and time that a `Plan` is for."""

    bankroll: Fraction
    min_bet: Fraction
    max_bet: Fraction
    chip: Fraction
    kelly: Fraction | None
    """The share of the Kelly bets to make, unless the bets are sized by `ruin` or were given."""
    ruin: Fraction | None
    hours: Fraction
    rounds_per_hour: Fraction

    @staticmethod
    def read(
        bankroll: object,
        min_bet: object,
        max_bet: object,
        chip: object,
        kelly: object,
        ruin: object,
        hours: object,
        rounds_per_hour: object,
        own: Spread | None,
    ) -> "Goals":
        if kelly is not None and ruin is not None:
            raise OddsError("A Kelly fraction and a risk of ruin each size the bets: keep one.")
        if own:
            if any(each is not None for each in (chip, kelly, ruin)):
                raise OddsError("A spread sets the bets: leave the chip, Kelly and ruin out.")
            min_bet, max_bet, chip = _limits(own, min_bet, max_bet)
        if min_bet is None or max_bet is None:
            raise OddsError(
                "A plan needs limits or bets: give --min-bet and --max-bet, or --spread."
            )
        least = read_positive(min_bet, "The minimum bet", MAX_BET)
        most = read_positive(max_bet, "The maximum bet", MAX_BET)
        usual = next(
            (n for n in (*USUAL_CHIPS, least) if least % n == 0 == most % n), least % 1 or 1
        )
        share = 1 if kelly is None else _SHARES.get(tidy(str(kelly)), kelly)
        return Goals(
            read_positive(bankroll, "The bankroll", MAX_BANKROLL),
            least,
            most,
            read_positive(usual if chip is None else chip, "The chip", MAX_BET),
            read_positive(share, "The Kelly fraction", MAX_KELLY) if ruin is own is None else None,
            None if ruin is None else _read_ruin(ruin),
            read_positive(hours, "The hours", MAX_HOURS),
            read_positive(rounds_per_hour, "The rounds per hour", MAX_ROUNDS_PER_HOUR),
        )

    def __post_init__(self) -> None:
        least, most, chip = map(show_amount, (self.min_bet, self.max_bet, self.chip))
        if self.min_bet > self.max_bet:
            raise OddsError(f"The minimum bet, {least}, is above the maximum, {most}: swap them.")
        if self.fewest_chips > self.most_chips:
            raise OddsError(
                f"Chips of {chip} make no bet from {least} to {most}: use smaller ones."
            )

    def require_funds(self, hands: int) -> None:
        if self.bankroll < (needed := hands * self.fewest_chips * self.chip):
            raise OddsError(
                f"A bankroll of {show_amount(self.bankroll)} does not cover one round's least "
                f"bet, {show_amount(needed)}: bring more, or find a lower minimum."
            )

    @property
    def fewest_chips(self) -> int:
        return ceil(self.min_bet / self.chip)

    @property
    def most_chips(self) -> int:
        return floor(self.max_bet / self.chip)

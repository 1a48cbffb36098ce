"""Numbers as people type them, read exactly and within limits."""

import re
import unicodedata
from fractions import Fraction

from odds.support.errors import OddsError, quoted, require_range

MAX_DIGITS = 30
MAX_PAYOUT = 10**6
TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_DECIMAL = r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?"
_GROUPED = r"[+-]?[1-9]\d{0,2}([,_ ']\d{3})+(\.\d+)?"
_GROUPED_BY_POINTS = r"[+-]?[1-9]\d{0,2}(\.\d{3}){2,}"
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\u200e\u200f\ufe0e\ufe0f\ufeff", "")
    | {"\u3001": ",", "\u2044": "/", "\u2019": "'"}
)


def tidy(text: str) -> str:
    """Lower case, with full-width characters, dashes and spaces made plain."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).lower().split())


def unfenced(line: str) -> str:
    """A line, or a blank one in place of the fence around text copied from Markdown."""
    return "\n" if re.fullmatch(r"\s*```\w*\s*", line) else line


def _decimal(text: str) -> Fraction | None:
    text = text.strip()
    text = text.replace(".", "") if re.fullmatch(_GROUPED_BY_POINTS, text) else text
    text = re.sub(r"[,_ ']", "", text) if re.fullmatch(_GROUPED, text) else text.replace(",", ".")
    readable = len(text) <= MAX_DIGITS and re.fullmatch(_DECIMAL, text, re.ASCII)
    return Fraction(text) if readable else None


def read_number(value: object, name: str) -> Fraction:
    """Read `2`, `2.5`, `2,5`, `5/2`, `1,000`, `1e6`, `$100` or `75%`."""
    if isinstance(value, Fraction):
        return value
    text = tidy(str(value)).strip("$€£ ")
    if match := re.fullmatch(r"([+-]?[1-9]\d{0,2})\.000", text):
        raise OddsError(f"{name} is {text}, which could be {match[1]} or {match[1]}000: write one.")
    top, slash, bottom = text.removesuffix("%").partition("/")
    numerator, denominator = _decimal(top), _decimal(bottom) if slash else 1
    if numerator is None or not denominator or abs(numerator) >= 10**MAX_DIGITS:
        limit = f" of at most {MAX_DIGITS} digits" if re.search(r"\d{9}|\de\+?\d", text) else ""
        raise OddsError(
            f"{name} must be a number{limit}, not {quoted(value) if text else 'empty'}."
        )
    return numerator / denominator / (100 if text.endswith("%") else 1)


def read_whole(value: object, name: str) -> int:
    number = read_number(value, name)
    if number.denominator != 1:
        raise OddsError(f"{name} must be a whole number, not {quoted(value)}.")
    return int(number)


def read_within(value: object, name: str, least: int, most: int) -> int:
    require_range(name, number := read_whole(value, name), least, most)
    return number


def read_truth(value: object, name: str) -> bool:
    if (word := tidy(str(value))) not in TRUTHS:
        raise OddsError(f"{name} must be true or false, not {quoted(value)}.")
    return TRUTHS[word]


def read_odds(value: object, name: str) -> Fraction:
    """Read `3:2`, `3 to 2`, `3/2` or `1.5`; or `5 for 2`, which includes the stake."""
    text = tidy(str(value))
    odds = read_number(re.sub(r":|-?(to|for)-?|(?<=\d)-(?=\d)", "/", text), name)
    return odds - 1 if "for" in text else odds


def read_payout(value: object) -> Fraction:
    try:
        payout = read_odds(value, "A payout")
    except OddsError:
        payout = Fraction(0)
    if payout <= 0 or max(payout.numerator, payout.denominator) > MAX_PAYOUT:
        raise OddsError(
            f"{quoted(value)} is not a payout: give a positive ratio or decimal such as "
            f"3:2 or 1.2, with terms up to {MAX_PAYOUT:,}."
        )
    return payout


def show_amount(amount: Fraction | int) -> str:
    """Money, exactly: as a decimal where one ends, and otherwise as a fraction."""
    amount = Fraction(amount)
    for places in range(MAX_DIGITS + 1):
        if (scaled := abs(amount) * 10**places).denominator == 1:
            whole, part = divmod(int(scaled), 10**places)
            sign, decimals = "-" if amount < 0 else "", f".{part:0{places}}" if places else ""
            return f"{sign}{whole:,}{decimals}"
    return str(amount)


def so_many(amount: Fraction | int, noun: str) -> str:
    return f"{show_amount(amount)} {noun}{'' if amount == 1 else 's'}"


def show_payout(payout: Fraction) -> str:
    return f"{payout.numerator}:{payout.denominator}"

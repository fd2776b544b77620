"""The two sides of a false comparison, shown to the digit at which they differ."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction

from pacproofs.decide.points import decimal
from pacproofs.kernel.enclosures import Interval, enclose
from pacproofs.kernel.terms import Term
from pacproofs.tactics.search.state import attempt

FEWEST_DIGITS, MOST_DIGITS = 8, 120
SHORT_BITS = 40


def _rounded(value: Fraction, digits: int) -> Decimal:
    context = Context(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return context.divide(Decimal(value.numerator), Decimal(value.denominator)).normalize(context)


def _shown(interval: Interval, digits: int) -> str | None:
    """Only digits that both ends of the enclosure share."""
    low, high = interval
    if (
        low == high
        and max(low.numerator.bit_length(), low.denominator.bit_length()) < SHORT_BITS
        and digits == FEWEST_DIGITS
    ):
        return str(low)
    value = _rounded(low, digits)
    if value != _rounded(high, digits):
        return None
    text = format(value, "f" if -5 < value.adjusted() < digits else "e")
    return text if low == high == Fraction(value) else f"about {text}"


def sides(left: Term, right: Term) -> tuple[str, str] | None:
    intervals = [found for side in (left, right) if (found := attempt(enclose, side, 4 * MOST_DIGITS))]
    if len(intervals) < 2 or any(abs(end.numerator) + end.denominator >> 50_000 for ends in intervals for end in ends):
        first, second = decimal(left), decimal(right)
        return (first, second) if first and second and first != second else None
    for digits in range(FEWEST_DIGITS, MOST_DIGITS):
        first, second = (_shown(interval, digits) for interval in intervals)
        if first and second and _rounded(intervals[0].low, digits) != _rounded(intervals[1].low, digits):
            return first, second
    return None

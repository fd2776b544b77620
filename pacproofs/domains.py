"""The values that each parameter may take, and exact reading of numbers. A test works on numbers and on arrays."""

import math
import numbers
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

from pacproofs.errors import InputError

LARGEST_COUNT = 10**30
LARGEST_EXPONENT = 2000


@dataclass(frozen=True)
class Domain:
    words: str
    contains: Callable[[Any], Any]


def _is_whole(value: Any) -> Any:
    return value == (value.round() if hasattr(value, "round") else round(value))


def _counts_from(least: int) -> Domain:
    return Domain(
        f"a whole number from {least} to 1e30",
        lambda v: False if isinstance(v, float) else (v >= least) & (v <= float(LARGEST_COUNT)) & _is_whole(v),
    )


COUNT = _counts_from(1)
COUNT_OR_ZERO = _counts_from(0)
DIMENSION = Domain(
    "a whole number from 1 up, or inf", lambda v: v == math.inf if isinstance(v, float) else (v >= 1) & _is_whole(v)
)
POSITIVE = Domain("positive and finite", lambda v: (v > 0) & (v < math.inf))
NON_NEGATIVE = Domain("at least 0 and finite", lambda v: (v >= 0) & (v < math.inf))
UNIT = Domain("from 0 to 1", lambda v: (v >= 0) & (v <= 1))
POSITIVE_UNIT = Domain("above 0 and at most 1", lambda v: (v > 0) & (v <= 1))
BELOW_ONE = Domain("at least 0 and below 1", lambda v: (v >= 0) & (v < 1))
OPEN_UNIT = Domain("above 0 and below 1", lambda v: (v > 0) & (v < 1))
COSINE = Domain("from -1 to 1", lambda v: (v >= -1) & (v <= 1))


def exact(name: str, value: object) -> Any:
    """A Fraction, or a float for inf and nan. A float is read as the binary number that it is, and text as decimal."""
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, str):
        numerator, slash, denominator = value.partition("/")
        try:
            if not slash:
                return exact(name, Decimal(value))
            return Fraction(exact(name, Decimal(numerator))) / Fraction(exact(name, Decimal(denominator)))
        except (InvalidOperation, ZeroDivisionError, OverflowError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            raise InputError(f"{name} must be a number, such as 0.05, 1e6 or 1/20, not {value[:40]!r}") from None
    if isinstance(value, Decimal):
        if not value.is_finite():
            return math.nan if value.is_nan() else float(value)
        if abs(value.adjusted()) > LARGEST_EXPONENT or len(value.as_tuple().digits) > LARGEST_EXPONENT:
            raise InputError(f"{name} may have at most {LARGEST_EXPONENT} digits, and an exponent of at most that size")
        return Fraction(value)
    if isinstance(value, float):
        return Fraction(value) if math.isfinite(value) else float(value)
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    raise InputError(f"{name} must be a single real number here, not a {type(value).__name__}")


def exact_in(name: str, value: object, domain: Domain) -> Any:
    number = exact(name, value)
    insist(domain.contains(number), f"{name} must be {domain.words}", **{name: number})
    return number


def insist(condition: Any, requirement: str, **values: Any) -> None:
    """Refuse unless the condition holds everywhere, and show the values at the first place where it fails."""
    if condition.all() if hasattr(condition, "all") else condition:
        return
    place = ""
    if getattr(condition, "ndim", 0):
        import numpy as np

        index = np.unravel_index(condition.argmin(), condition.shape)
        values = {name: np.broadcast_to(value, condition.shape)[index] for name, value in values.items()}
        place = f" at index {', '.join(map(str, index))}"
    raise InputError(f"{requirement}: got {', '.join(f'{name} = {shown(v)}' for name, v in values.items())}{place}")


def shown(value: Any) -> str:
    if isinstance(value, Fraction):
        return f"{Decimal(value.numerator) / value.denominator:g}"
    return repr(float(value)).removesuffix(".0")

"""Check a bound's arguments and evaluate it, in floating point or as an enclosure."""

import math
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from pacproofs.bounds import special_intervals
from pacproofs.bounds.descriptions import BOUNDS, Entry
from pacproofs.bounds.interval import TooWide, enclose, precision, roundings
from pacproofs.bounds.results import Enclosure, Value
from pacproofs.domains import COSINE, COUNT, COUNT_OR_ZERO, Domain, exact, exact_in, insist
from pacproofs.errors import InputError, MissingDependency, require

MOST_DIGITS = 100_000
FLOAT_DIGITS = 18
_DIGITS = Domain(f"a whole number from 1 to {MOST_DIGITS:,}", lambda v: 1 <= v <= MOST_DIGITS and v % 1 == 0)
_EXACT_COUNTS = 2**53
_GUARD_DIGITS = 8
_MOST_GUARD_DIGITS = 10_000


def evaluate(name: str, digits: int | None, **arguments: Any) -> Any:
    entry = BOUNDS[name]
    if digits is not None:
        return enclosure(entry, exact_arguments(entry, arguments), digits)
    single = all(isinstance(v, Real | str | Decimal) for k, v in arguments.items() if k != "margins")
    # Text and fractions are exact, and rounding them first could move a ceiling or leave the domain.
    if single and any(isinstance(value, str | Fraction | Decimal) for value in arguments.values()):
        return _by_enclosure(entry, arguments)
    counts = (value for name, value in arguments.items() if entry.parameters[name] in (COUNT, COUNT_OR_ZERO))
    if single and any(count >= _EXACT_COUNTS for count in counts):
        # Floats cannot tell such a count from the next.
        entry.check_together(special_intervals, exact_arguments(entry, arguments))
    try:
        return _on_arrays(entry, arguments)
    except (MissingDependency, _CountsTooClose):
        if not single:
            raise
        return _by_enclosure(entry, arguments)


class _CountsTooClose(InputError):
    pass


def _by_enclosure(entry: Entry, arguments: Mapping[str, Any]) -> Value:
    values = exact_arguments(entry, arguments)
    return _value(entry, float(enclosure(entry, values, FLOAT_DIGITS).upper), values)


def _value(entry: Entry, number: float, values: Mapping[str, Any]) -> Value:
    value = Value(number)
    value.name, value.claim = entry.name, entry.claim_at(values)
    return value


def exact_arguments(entry: Entry, arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: counted_margins(value) if name == "margins" else exact_in(name, value, entry.parameters[name])
        for name, value in arguments.items()
    }


def counted_margins(margins: Iterable[object]) -> list[tuple[Fraction, int]]:
    try:
        counts = Counter(margins)
    except TypeError:
        raise InputError("margins must be one list of numbers here") from None
    return [(exact_in("margins", margin, COSINE), count) for margin, count in counts.items()]


def enclosure(entry: Entry, values: Mapping[str, Any], digits: int) -> Enclosure:
    """Raise the working precision until the ends agree to `digits` significant digits."""
    digits = int(exact_in("digits", digits, _DIGITS))
    entry.check_together(special_intervals, values)
    guard = _GUARD_DIGITS
    while guard <= _MOST_GUARD_DIGITS:
        try:
            with precision(digits + guard):
                result = enclose(entry.formula(special_intervals, **values))
            if result.agrees_to(digits + 1):
                down, up = roundings(digits + 2)
                return Enclosure(entry.name, down.plus(result.lower), up.plus(result.upper), entry.claim_at(values))
        except TooWide:
            pass
        except ArithmeticError:
            raise InputError(f"{entry.name} is too large to represent at these values") from None
        guard = 3 * guard
    raise InputError(f"{entry.name} could not be enclosed to {digits} digits at these values")


def as_array(name: str, value: Any, domain: Domain) -> Any:
    np = require("numpy", "bounds")
    try:
        array = np.asarray(value)
        if array.dtype.kind in "OU":
            # An integer past the range of floats is, as a dimension, the same as inf.
            numbers = (exact(name, item) for item in array.ravel().tolist())
            array = np.array([math.inf if v > sys.float_info.max else float(v) for v in numbers]).reshape(array.shape)
    except (ValueError, OverflowError) as error:
        raise error if isinstance(error, InputError) else InputError(f"{name} is not an array of numbers") from None
    if array.dtype.kind not in "iuf":
        raise InputError(f"{name} must hold real numbers, not {array.dtype}")
    array = array.astype(float, copy=False)
    insist(domain.contains(array), f"{name} must be {domain.words}", **{name: array})
    return array


def _on_arrays(entry: Entry, arguments: Mapping[str, Any]) -> Any:
    np = require("numpy", "bounds")
    from pacproofs.bounds import special_arrays

    values = {name: as_array(name, value, entry.parameters[name]) for name, value in arguments.items()}
    shapes = {name: value.shape[:-1] if name == "margins" else value.shape for name, value in values.items()}
    try:
        np.broadcast_shapes(*shapes.values())
    except ValueError:
        listed = ", ".join(f"{name} {shape}" for name, shape in shapes.items() if shape)
        raise InputError(f"these shapes do not broadcast together: {listed}") from None
    with np.errstate(all="ignore"):
        entry.check_together(special_arrays, values)
        result = entry.formula(special_arrays, **values)
    if np.isnan(result).any():
        raise _CountsTooClose(f"{entry.name}: floats cannot tell these counts apart; give single whole numbers")
    return result if np.ndim(result) else _value(entry, float(result), values)

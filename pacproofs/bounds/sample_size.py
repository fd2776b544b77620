"""The least sample size at which a bound falls below a target for good, decided by enclosures."""

import inspect
from fractions import Fraction
from typing import Any

from pacproofs.bounds import functions, special_intervals
from pacproofs.bounds.descriptions import Entry, look_up
from pacproofs.bounds.evaluate import enclosure, exact_arguments
from pacproofs.domains import LARGEST_COUNT, POSITIVE_UNIT, exact_in, shown
from pacproofs.errors import InputError

_DIGITS_TO_TRY = (12, 45, 200)
# These invert a tail, so they are below 1 whenever the training error is, by a gap that may be too small to enclose.
_TAIL_INVERSES = ("pac_bayes_kl", "langford_shawe_taylor", "sample_compression", "hold_out")


def defaults(entry: Entry) -> dict[str, Any]:
    parameters = inspect.signature(getattr(functions, entry.name)).parameters
    given = {name: p.default for name, p in parameters.items() if p.default is not p.empty and name != "digits"}
    return given | ({"delta": str(functions.DELTA)} if "delta" in given else {})


def m_min(bound: object = "shawe_taylor", epsilon: object = 1, **parameters: Any) -> int:
    """The least m in the theorem's domain from which `bound` stays below `epsilon`, its other parameters held fixed.

    `bound` is one of this module's functions, or its name. For `langford_shawe_taylor`, the distribution of the margins
    is what is held fixed.
    """
    entry = look_up(bound)
    if entry.risk is None:
        raise InputError(f"{entry.name} is not a bound on a risk that falls with m, so it has no least sample size")
    target = exact_in("epsilon", epsilon, POSITIVE_UNIT)
    arguments, wanted = defaults(entry) | parameters, [name for name in entry.parameters if name != "m"]
    if set(arguments) != set(wanted):
        raise InputError(
            f"the least m for {entry.name} takes {', '.join(wanted)}; got {', '.join(parameters) or 'none'}"
        )
    search_mu = arguments.get("mu", 0) is None
    values = exact_arguments(entry, arguments | ({"mu": 0} if search_mu else {}))
    if values.get("margins") == []:
        raise InputError("margins is empty")

    def is_below(m: int) -> bool:
        at_m = values | {"m": Fraction(m)}
        if target == 1 and entry.name in _TAIL_INVERSES:
            return bool(values.get("gibbs_error", 0) < 1 and values.get("errors", 0) + values.get("size", 0) < m)
        if search_mu:
            at_m["mu"] = Fraction(functions.searched_mu(m, arguments["margins"], arguments["delta"]))
        return _is_below(entry, at_m, target)

    start = int(max(entry.smallest_m(special_intervals, values), entry.falls_from(**values)))
    failing, passing = start - 1, start
    while passing > LARGEST_COUNT or not is_below(passing):
        if passing >= LARGEST_COUNT:
            raise InputError(f"{entry.name} does not fall below {shown(target)} for any m up to 1e30")
        failing, passing = passing, min(16 * passing, LARGEST_COUNT)
    while passing - failing > 1:
        middle = (failing + passing) // 2
        failing, passing = (failing, middle) if is_below(middle) else (middle, passing)
    return passing


def _is_below(entry: Entry, values: dict[str, Any], target: Fraction) -> bool:
    """A value that matches the target to 200 digits, as in an exact tie, does not count as below it."""
    for digits in _DIGITS_TO_TRY:
        result = enclosure(entry, values, digits)
        if result.upper < target or result.lower >= target:
            return result.upper < target
    return False

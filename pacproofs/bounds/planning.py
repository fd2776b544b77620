"""How many unseen rows a hold-out bound needs, when the number of errors on them is not known yet."""

import math
from dataclasses import dataclass

from pacproofs.bounds.functions import DELTA
from pacproofs.domains import BELOW_ONE, OPEN_UNIT, exact_in, insist
from pacproofs.errors import InputError, require

CHANCE = 0.8
_MOST_ERRORS = 100_000
_MOST_ROWS = 10**15


@dataclass(frozen=True)
class Plan:
    """`m` rows, or any more, reach the target with the chance that was asked for."""

    m: int
    errors: int
    """The most errors on `m` rows that still reach the target."""
    chance: float
    """The probability of no more errors than that."""
    least: int
    """The least size that will do. Some between it and `m` will not, since errors come in whole numbers."""


def plan_hold_out(error_rate: object, epsilon: object, chance: object = CHANCE, delta: object = DELTA) -> Plan:
    """The test set on which a classifier of this error rate gets a hold-out bound of at most `epsilon`."""
    rate = float(exact_in("error_rate", error_rate, BELOW_ONE))
    given = {"epsilon": epsilon, "chance": chance, "delta": delta}
    target, wanted, failure = (float(exact_in(name, value, OPEN_UNIT)) for name, value in given.items())
    insist(rate < target, "the expected error rate must be below the target", error_rate=rate, epsilon=target)
    stats = require("scipy.stats", "bounds")
    import numpy as np

    errors = np.arange(_errors_to_search(rate, target, wanted, failure) + 2)
    # The least size on which k errors certify the target: at that rate, error k + 1 comes later with probability delta.
    sizes = errors + 1 + stats.nbinom.isf(failure, errors + 1, target)
    # From one such size to the next the allowance is the same, so the chance falls.
    at_first, at_last = stats.binom.cdf(errors, sizes, rate), stats.binom.cdf(errors[:-1], sizes[1:] - 1, rate)
    allowed = int(np.flatnonzero(at_last < wanted).max(initial=-1)) + 1
    return Plan(int(sizes[allowed]), allowed, float(at_first[allowed]), int(sizes[(at_first >= wanted).argmax()]))


def _errors_to_search(rate: float, target: float, chance: float, delta: float) -> int:
    """By Chernoff's bound on both tails, every size with a larger allowance of errors succeeds."""
    import numpy as np
    from scipy.special import rel_entr

    between = np.linspace(rate, target, 102)[1:-1]
    with np.errstate(all="ignore"):
        above, below = (
            rel_entr(between, p) + (1 - between) * np.log1p((p - between) / (1 - p)) for p in (target, rate)
        )
        rows = np.maximum(-np.log(delta) / np.abs(above), -np.log1p(-chance) / np.abs(below)).min()
    if not (rows <= _MOST_ROWS and rows * target <= _MOST_ERRORS):
        raise InputError(
            f"this plan is past the limit of about {_MOST_ERRORS:,} errors or {_MOST_ROWS:.0e} rows; choose a target "
            "further above the expected error rate"
        )
    return math.ceil(rows * target)

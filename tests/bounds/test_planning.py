import numpy as np
import pytest
from scipy.stats import binom

from pacproofs.bounds import hold_out, plan_hold_out
from pacproofs.errors import InputError


@pytest.mark.parametrize(
    ("rate", "target", "chance", "delta"),
    [(0.05, 0.1, 0.9, 0.05), (0, 0.03, 0.8, 0.05), (0.2, 0.4, 0.5, 0.01), (0.01, 0.3, 0.99, 0.3), (0.6, 0.9, 0.1, 0.7)],
)
def test_against_a_scan_of_every_size(rate, target, chance, delta):
    plan = plan_hold_out(rate, target, chance, delta)
    sizes = np.arange(1, 3 * plan.m + 50)
    allowed = (binom.cdf(np.arange(sizes[-1])[:, None], sizes, target) <= delta).sum(axis=0) - 1
    chances = binom.cdf(allowed, sizes, rate)
    assert plan.least == sizes[chances >= chance][0] and plan.m == sizes[chances < chance].max(initial=0) + 1
    assert plan.chance == pytest.approx(chances[plan.m - 1])
    assert hold_out(plan.m, plan.errors, delta) <= target < hold_out(plan.m, plan.errors + 1, delta)


def test_a_tiny_target():
    plan = plan_hold_out("1e-9", "1e-8")
    assert hold_out(plan.m, plan.errors) <= 1e-8 * (1 + 1e-12) and hold_out(plan.m - 100, plan.errors) > 1e-8


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0.1, 0.1), "below the target"),
        ((0.1, 0.2, 1), "chance must be"),
        ((0.1, 0.10001), "limit"),
        ((0, 1e-99), "limit"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(InputError, match=message):
        plan_hold_out(*arguments)

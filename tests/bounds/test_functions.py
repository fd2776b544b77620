import csv
import json
import math
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import mpmath as mp
import numpy as np
import pytest

from pacproofs import bounds
from pacproofs.bounds.descriptions import BOUNDS
from pacproofs.errors import InputError
from tests.bounds.support import AS_PRINTED, ORDINARY, one_by_one, spread

every_function = pytest.mark.parametrize("name", BOUNDS)


def test_the_table_lists_every_public_function():
    assert set(bounds.__all__) - {"certify", "m_min", "plan_hold_out"} == set(BOUNDS) == set(AS_PRINTED)


@every_function
def test_enclosures_hold_the_formula_as_printed(name, backend):
    for point in ORDINARY[name]:
        result = getattr(bounds, name)(*point, digits=25)
        with mp.workdps(50):
            expected = AS_PRINTED[name](*([mp.mpf(g) for g in x] if isinstance(x, list) else mp.mpf(x) for x in point))
            expected = Decimal(mp.nstr(expected, 40))
        assert result.lower <= expected <= result.upper, point
        assert result.upper - result.lower <= abs(expected) * Decimal("1e-25"), point


@every_function
def test_arrays_meet_the_enclosures_over_the_whole_domain(name):
    function, arguments = getattr(bounds, name), spread(name, 300 if name in ("log_cap_fraction", "kl_inverse") else 60)
    expected = [float(function(**point, digits=16)) for point in one_by_one(arguments)]
    np.testing.assert_allclose(function(**arguments), expected, rtol=1e-12, atol=0)


@pytest.mark.parametrize(("file", "function"), [("cap", bounds.log_cap_fraction), ("kl", bounds.kl_inverse)])
def test_reference_values(file, function, backend):
    with open(Path(__file__).parent / "reference" / f"{file}.csv") as table:
        rows = list(csv.reader(table))[1:]
    first, second, expected = np.array(rows, dtype=float).T
    np.testing.assert_allclose(function(first, second), expected, rtol=1e-12, atol=0)
    for a, b, value in rows:
        result = function(float(a), float(b), digits=22)
        assert abs(result.upper / Decimal(value) - 1) < Decimal("1e-19")


def test_kl_inverse_converges_on_a_dense_grid():
    """Its number of steps is fixed, so check the residual, in extended precision, where the start is least accurate."""
    q = np.concatenate([np.geomspace(1e-30, 0.5, 300), 1 - np.geomspace(0.5, 1e-4, 100)])[:, None]
    c = q * (1 - q) * np.geomspace(1e-4, 1e4, 200)
    p = bounds.kl_inverse(q, c).astype(np.longdouble)
    q, inside = np.broadcast_to(q, p.shape)[p < 1 - 1e-9].astype(np.longdouble), p < 1 - 1e-9
    p, c = p[inside], c[inside]
    kl = q * np.log(q / p) + (1 - q) * (np.log1p(-q) - np.log1p(-p))
    assert np.abs((kl - c) * (1 - p) / (p - q)).max() < 1e-13


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (lambda **mode: bounds.kl_inverse(0, 0, **mode), 0),
        (lambda **mode: bounds.kl_inverse(0.25, 0, **mode), 0.25),
        (lambda **mode: bounds.kl_inverse(1, 3, **mode), 1),
        (lambda **mode: bounds.kl_inverse(0.5, 1e300, **mode), 1),
        (lambda **mode: bounds.hold_out(5, 5, **mode), 1),
        (lambda **mode: bounds.hold_out(5, 2, 1, **mode), 0),
        (lambda **mode: bounds.hold_out(5, 3, 1e-250, **mode), 1),
        (lambda **mode: bounds.pac_bayes_kl(9, 1, 0, **mode), 1),
    ],
)
def test_edges(value, expected, backend):
    assert value() == float(value(digits=20)) == expected


def test_hold_out_at_a_billion_trials():
    for errors, delta in ((3, 0.05), (20_000, 1e-300)):
        expected = float(bounds.hold_out(10**9, errors, delta, digits=16))
        assert bounds.hold_out(10**9, errors, delta) == pytest.approx(expected, rel=1e-12, abs=0)
    assert bounds.hold_out(10**9 + 1, 5 * 10**8, 0.5) == pytest.approx(0.5, rel=1e-12)


def test_a_thousand_digits():
    with mp.workdps(1020):
        expected = Decimal(mp.nstr(mp.log(mp.asin(mp.mpf(3) / 10) / mp.pi), 1015))
    result = bounds.log_cap_fraction(2, "0.3", digits=1000)
    assert result.lower <= expected <= result.upper
    assert result.upper - result.lower < Decimal("1e-999")


def test_the_ceiling_in_theorem_1_is_exact():
    # 8 / 0.08 is 100 in floating point for both margins, but only the first is above 2/25.
    above, below = 0.08, math.nextafter(0.08, 0)
    values = bounds.shawe_taylor(10**8, [above, below])
    assert values[0] == pytest.approx(bounds.shawe_taylor(10**8, "0.08"), rel=1e-13)
    assert values[1] == pytest.approx(float(bounds.shawe_taylor(10**8, below, digits=17)), rel=1e-13)
    assert values[1] > values[0] * (1 + 1e-5)


def test_the_exact_cap_never_loses_to_theorem_6():
    arguments = spread("exact_cap", 20_000)
    assert (bounds.exact_cap(**arguments) <= bounds.herbrich_graepel(**arguments)).all()


@pytest.mark.parametrize("function", [bounds.herbrich_graepel, bounds.exact_cap])
def test_an_infinite_dimension_is_any_dimension_above_m(function):
    expected = function(100, 101, 0.97)
    assert function(100, math.inf, 0.97) == function(100, 10**400, 0.97) == expected
    assert float(function(100, "inf", 0.97, digits=20)) == pytest.approx(expected, rel=1e-14)


def test_infinite_dimension_has_claims_of_its_own():
    results = [bound(100, math.inf, 0.97) for bound in (bounds.herbrich_graepel, bounds.exact_cap)]
    assert [result.claim for result in results] == ["hg.thm6-infinite", "beyond.margin-bound-infinite"]
    assert bounds.exact_cap(100, "inf", 0.97, digits=5).claim == "beyond.margin-bound-infinite"


def test_counts_that_floats_cannot_tell_apart():
    large = 2**62
    for function, arguments in [
        (bounds.sample_compression, (large, large)),
        (bounds.sample_compression, (float(large), np.int64(large))),
        (bounds.sample_compression, ([large], large)),
        (bounds.hold_out, (large, large + 1)),
        (bounds.vc, (large, large + 1)),
    ]:
        with pytest.raises(InputError, match="needs m|cannot tell"):
            function(*arguments)
    assert bounds.sample_compression(large + 1, large) == pytest.approx(1)


def test_maurers_constant_holds_for_small_samples_too():
    """Maurer states it from m = 8. The moment that it bounds is this sum."""
    for m in range(1, 9):
        moment = sum(math.comb(m, k) * Fraction(k**k * (m - k) ** (m - k), m**m) for k in range(m + 1))
        assert moment**2 <= 4 * m


def test_broadcasting():
    values = bounds.exact_cap([[100], [1000]], [3, 30, 300], 0.4)
    assert values.shape == (2, 3)
    assert values[1, 2] == bounds.exact_cap(1000, 300, 0.4)
    assert bounds.log_cap_fraction([], 0.5).shape == bounds.hold_out([], 0).shape == (0,)


def test_the_search_for_mu_finds_the_minimum():
    margins = np.random.default_rng(0).uniform(-0.05, 0.8, (2, 500))
    searched = bounds.langford_shawe_taylor(margins)
    on_a_grid = bounds.langford_shawe_taylor(margins[:, None, :], mu=np.linspace(1, 30, 1000)).min(axis=1)
    assert (searched <= on_a_grid).all()
    np.testing.assert_allclose(searched, on_a_grid, rtol=1e-5)
    assert float(bounds.langford_shawe_taylor(margins[0], digits=20)) == pytest.approx(searched[0], rel=1e-12)


def test_a_result_says_what_it_bounds():
    value = bounds.herbrich_graepel(1000, 10, 0.3)
    assert (value.risk, value.claim, value.vacuous) == ("deterministic", "hg.thm6", False)
    assert json.loads(json.dumps(value)) == value and pickle.loads(pickle.dumps(value)).claim == "hg.thm6"
    assert bounds.mcallester(1000, 3).risk == "Gibbs"
    assert "vacuous" in bounds.herbrich_graepel(10, 10, 0.3, digits=5)._repr_latex_()
    assert not bounds.effective_dimension(10, 1, 0.5).vacuous
    enclosure = bounds.exact_cap(1000, 10, 0.3, digits=40)
    assert Decimal(float(enclosure)) >= enclosure.upper > Decimal(math.nextafter(float(enclosure), 0))


def test_g_past_the_largest_float():
    assert bounds.effective_dimension(5000, 1, 0) == math.inf
    result = bounds.effective_dimension(5000, 1, 0, digits=30)
    assert result.lower <= 2**5000 <= result.upper


@pytest.mark.parametrize("mode", [{}, {"digits": 10}])
@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("shawe_taylor", (32, 1), "m > 32"),
        ("shawe_taylor", (128, 0.5), "m > 32"),
        ("shawe_taylor", (10**9, 1e-300), "m > 32"),
        ("shawe_taylor", (1000, 2), "cannot exceed the radius"),
        ("herbrich_graepel", (100, 5, 0), "margin must be above 0"),
        ("herbrich_graepel", (100, 5, 1.5), "margin must be"),
        ("herbrich_graepel", (100, 5, math.nan), "margin must be"),
        ("herbrich_graepel", (100.5, 5, 0.5), "m must be a whole number"),
        ("herbrich_graepel", (math.inf, 5, 0.5), "m must be"),
        ("herbrich_graepel", (100, 0, 0.5), "n must be"),
        ("herbrich_graepel", (100, -math.inf, 0.5), "n must be"),
        ("herbrich_graepel", (100, 5, 0.5, 0), "delta must be"),
        ("herbrich_graepel", (100, 5, "half"), "margin must be a number"),
        ("herbrich_graepel", (100, 5, "1/0"), "margin must be a number"),
        ("herbrich_graepel", (100, 5, "1e-999999999"), "at most 2000 digits"),
        ("herbrich_graepel", (100, 5, None), "margin must"),
        ("herbrich_graepel", (100, 5, 0.5j), "margin must"),
        ("herbrich_graepel", (True, 5, 0.5), "m must"),
        ("mcallester", (10, -1), "kl must be"),
        ("fat_shattering", (10, 81), "k <= 8m"),
        ("effective_dimension", (10, 1, 1), "c must be"),
        ("vc", (4, 5), "m >= n"),
        ("vc_with_errors", (10, 2, 11), "m >= errors"),
        ("sample_compression", (10, 10), "m > size"),
        ("sample_compression", (10, 5, 6), "size \\+ errors"),
        ("hold_out", (10, 11), "m >= errors"),
        ("hold_out", (10**20, 10**19), "at most"),
        ("langford_shawe_taylor", ([],), "every training point"),
        ("langford_shawe_taylor", (0.5,), "every training point"),
        ("langford_shawe_taylor", ([0.5, 2],), "from -1 to 1"),
        ("kl_inverse", (1.1, 1), "q must be"),
    ],
)
def test_values_outside_the_domain_are_refused(name, arguments, message, mode):
    with pytest.raises(InputError, match=message):
        getattr(bounds, name)(*arguments, **mode)


def test_array_errors_name_the_place():
    with pytest.raises(InputError, match="margin = -0.2 at index 1"):
        bounds.exact_cap(100, 5, [0.1, -0.2])
    with pytest.raises(InputError, match="do not broadcast"):
        bounds.exact_cap([1, 2, 3], 5, [0.1, 0.2])
    with pytest.raises(InputError, match="single real number"):
        bounds.exact_cap([1, 2], 5, 0.1, digits=10)
    with pytest.raises(InputError, match="digits must be"):
        bounds.exact_cap(1, 5, 0.1, digits=10**9)


def test_single_numbers_need_no_compiled_package():
    program = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "scipy", "flint", "rich", "sympy"]))
from pacproofs import bounds
print(bounds.m_min(margin=1, delta=1), bounds.exact_cap(1000, 40, 0.9), bounds.hold_out(100, 3))
try:
    bounds.certify([[1]], [1])
except ValueError as error:
    print(error)
"""
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    expected = [34822, bounds.exact_cap(1000, 40, 0.9), bounds.hold_out(100, 3)]
    assert list(map(float, output.split()[:3])) == pytest.approx(expected, rel=1e-13)
    assert 'pip install ".[bounds]"' in output

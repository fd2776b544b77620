import mpmath
import numpy as np
import pytest

from pacproofs.classifiers.hard_margin import hard_margin
from pacproofs.experiments.ellipse import normalised_margin, risk, version_space

SHAPES = [(1, 1), (10, 1), (1, 3)]


def labelled(betas, shape):
    """The paper's eq. 15, read literally."""
    points = np.column_stack([shape[0] * np.cos(np.pi * betas), shape[1] * np.sin(np.pi * betas)])
    return points, np.sign(points[:, 0])


def direction(angle):
    return np.array([np.cos(angle), np.sin(angle)])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("alpha", [1e-4, 0.1, 1, 30])
def test_the_arc_is_version_space_and_its_middle_is_the_normalised_svm(shape, alpha):
    betas = np.random.default_rng(1).beta(alpha, alpha, 40)
    points, signs = labelled(betas, shape)
    units = points / np.linalg.norm(points, axis=1, keepdims=True)
    low, high = version_space(betas, shape)
    for angle in (low - 1e-6, high + 1e-6):
        assert (signs * (units @ direction(angle))).min() < 0
    for angle in np.linspace(low + 1e-6, high - 1e-6, 7):
        assert normalised_margin(angle, low, high) == pytest.approx((signs * (units @ direction(angle))).min())
    assert hard_margin(units, signs).weights == pytest.approx(direction((low + high) / 2), abs=1e-7)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("alpha", [0.01, 1, 10])
def test_the_risk_is_the_error_rate_on_fresh_points(shape, alpha):
    size = 200_000
    points, signs = labelled(np.random.default_rng(2).beta(alpha, alpha, size), shape)
    for angle in (-1.2, 0.3):
        exact = risk(angle, shape, alpha)
        counted = np.mean(signs * (points @ direction(angle)) < 0)
        assert abs(counted - exact) <= 4 * np.sqrt(exact * (1 - exact) / size)


@pytest.mark.parametrize(("alpha", "angle"), [(1e-4, 1e-3), (1e-4, 1.5), (100, 1e-5)])
def test_tiny_risks_keep_their_digits(alpha, angle):
    with mpmath.workdps(40):
        exact = mpmath.betainc(alpha, alpha, 0.5, 0.5 + mpmath.mpf(angle) / mpmath.pi, regularized=True)
    assert risk(angle, (1, 1), alpha) == pytest.approx(float(exact), rel=1e-10, abs=0)

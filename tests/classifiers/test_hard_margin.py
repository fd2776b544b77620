import numpy as np
import pytest
from scipy.optimize import minimize

from pacproofs.classifiers.hard_margin import hard_margin, hard_margin_gram
from pacproofs.errors import InputError


def separable(rows, columns, seed=0):
    features = np.random.default_rng(seed).normal(size=(rows, columns))
    return features, np.sign(features.sum(axis=1))


def test_agrees_with_a_quadratic_programme():
    features, labels = separable(40, 4)
    constraint = {"type": "ineq", "fun": lambda w: labels * (features @ w) - 1}
    reference = minimize(lambda w: w @ w, np.ones(4), constraints=constraint, method="SLSQP", tol=1e-12).x
    for solution in (hard_margin(features, labels), hard_margin_gram(features @ features.T, labels)):
        assert solution.optimal
        assert solution.margin == pytest.approx(1 / np.linalg.norm(reference), rel=1e-6)


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_the_working_set_reaches_the_optimum_of_many_rows(scale):
    features, labels = separable(50_000, 6)
    solution = hard_margin(features * scale, labels)
    assert solution.optimal and len(solution.support) <= 6
    assert (labels * (features @ solution.weights)).min() * scale == pytest.approx(solution.margin, rel=1e-9)


def test_the_dual_cancels_when_nothing_separates():
    features, labels = separable(5000, 3)
    labels[:50] *= -1
    solution = hard_margin(features, labels)
    assert not solution.separates and solution.dual.min() >= 0 and solution.dual.sum() == pytest.approx(1)
    assert np.abs((solution.dual * labels) @ features).max() < 1e-12


@pytest.mark.parametrize(("features", "labels"), [([[1.0]], [0]), ([[np.nan]], [1]), ([[1.0]], [1, 1]), ([], [])])
def test_bad_input(features, labels):
    with pytest.raises(InputError):
        hard_margin(features, labels)

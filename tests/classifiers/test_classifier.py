"""Margins against the same sums at 80 digits: never above them, and only just below."""

import mpmath as mp
import numpy as np
import pytest

from pacproofs.classifiers.classifier import Classifier
from pacproofs.classifiers.feature_space import feature_space
from pacproofs.classifiers.witness import is_witness
from pacproofs.tables.screening import screen


def exact_margins(classifier, sample):
    space = classifier.space

    def kernel(x, z):
        if space.kernel == "rbf":
            return mp.exp(-space.gamma * mp.fsum((mp.mpf(a) - b) ** 2 for a, b in zip(x, z, strict=True)))
        return (
            mp.fdot(x, z) if space.kernel == "linear" else (space.gamma * mp.fdot(x, z) + space.coef0) ** space.degree
        )

    centres = (np.eye(space.inputs) if classifier.centres is None else classifier.centres).tolist()
    terms = list(zip(classifier.weights.tolist(), centres, strict=True))
    bias = mp.mpf(classifier.bias)
    norm = mp.sqrt(mp.fsum(kernel(x, z) * a * b for a, x in terms for b, z in terms) + bias**2)
    return [
        sign * (mp.fsum(a * kernel(x, z) for a, z in terms) + bias) / (norm * mp.sqrt(kernel(x, x) + space.intercept))
        for x, sign in zip(sample.features.tolist(), sample.signs.tolist(), strict=True)
    ]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("intercept", [False, True])
def test_rounding_goes_against_us(kernel, intercept):
    generator = np.random.default_rng(0)
    sample = screen(generator.normal(size=(60, 5)), np.arange(60) % 2).sample
    centres = None if kernel == "linear" else generator.normal(size=(5, 5))
    classifier = Classifier(feature_space(5, kernel, intercept), generator.normal(size=5), 0.3 * intercept, centres)
    with mp.workdps(80):
        gaps = [a - b for a, b in zip(exact_margins(classifier, sample), classifier.margin_floors(sample), strict=True)]
    assert 0 < min(gaps) and max(gaps) < 1e-12


def test_a_score_that_only_rounding_makes_positive_is_an_error():
    sample = screen([[1, -1e-17, -1, 1e-18], [-1, 0, 0, 0]], [1, 0]).sample
    classifier = Classifier(feature_space(4, "linear", False), np.ones(4))
    assert sum(sample.features[0].tolist()[:3]) + 1e-18 > 0
    assert classifier.margin_floors(sample)[0] < 0


@pytest.mark.parametrize(
    ("coefficients", "valid"), [([2, 1, 0], True), ([2, 2, 0], False), ([0, 0, 0], False), ([3, 1, -1], False)]
)
def test_the_witness_check(coefficients, valid):
    assert is_witness([[1, -2, 1]], coefficients) is valid

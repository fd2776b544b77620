import numpy as np
import pytest
from scipy.stats import binom

from pacproofs import bounds
from pacproofs.bounds.coverage import DELTA, SAMPLES, circle_sample, simulate
from pacproofs.bounds.descriptions import BOUNDS


@pytest.fixture(scope="module")
def trials():
    return {trial.name: trial for trial in simulate()}


@pytest.mark.parametrize("name", [name for name, entry in BOUNDS.items() if entry.risk])
def test_each_bound_fails_at_most_delta_of_the_time(trials, name):
    trial = trials[name]
    assert len(trial.bound) == SAMPLES == 1000
    assert trial.bound.max() < 1, "a vacuous bound cannot fail"
    assert trial.failures <= DELTA * SAMPLES and not trial.exposed


def test_one_case_is_nearly_tight(trials):
    assert trials["hold_out"].failures >= 0.6 * DELTA * SAMPLES


def test_each_invalid_bound_is_caught(trials):
    assert [trial.exposed for trial in trials.values() if not trial.valid] == [True] * 3


def test_the_exact_failure_rate_of_the_hold_out_bound_reaches_delta_and_no_more():
    errors = np.arange(101)
    limits = bounds.hold_out(100, errors, DELTA)
    risks = np.concatenate([limits[:-1] * (1 + 1e-12), np.linspace(0, 1, 500)])[:, None].clip(0, 1)
    rates = (binom.pmf(errors, 100, risks) * (risks > limits)).sum(axis=1)
    assert DELTA * (1 - 1e-6) < rates.max() <= DELTA


def test_the_certificate_from_end_to_end():
    failures = 0
    for angles in circle_sample(np.random.default_rng(1), 60)[0][:200]:
        signs = np.resize([1, -1], len(angles))
        points = np.column_stack([np.cos(angles), np.sin(angles)]) * signs[:, None]
        certificate = bounds.certify(points, signs, DELTA, bounds=["sample_compression", "exact_cap"])
        along, across = certificate.classifier.weights
        assert certificate.bound < 0.3
        failures += abs(np.arctan2(across, along)) / np.pi > certificate.bound
    assert failures <= DELTA * 200

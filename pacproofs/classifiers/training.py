"""Find the classifier of largest normalised margin; failing that, a witness and a soft-margin classifier."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pacproofs.classifiers.classifier import Classifier, rescaled
from pacproofs.classifiers.feature_space import EPSILON, FeatureSpace
from pacproofs.classifiers.hard_margin import gram_factor, hard_margin, hard_margin_gram
from pacproofs.classifiers.witness import Witness, exact_witness, repeated_row
from pacproofs.errors import InputError, require
from pacproofs.tables.sample import Array, Sample

LARGEST_PROBLEM = 2000
_NEAR_ENOUGH = 1e-3
_SOFT_MARGIN_ROWS = 20_000
_PENALTIES = np.geomspace(1, 1e-8, 9)


@dataclass(frozen=True)
class Fit:
    classifier: Classifier
    method: str
    """One of "largest margin", "separating", "soft margin" and "given"."""
    ceiling: float | None = None
    """No classifier has a larger normalised margin."""
    compression: Sample | None = None
    """Rows from which `largest_margin` rebuilds exactly this classifier."""
    witness: Witness | None = None


def train(space: FeatureSpace, sample: Sample, cost: Callable[[Array], float]) -> Fit:
    """`cost` ranks the soft-margin candidates by their margins."""
    _check_size(space, sample)
    classifier, dual, ceiling = largest_margin(space, sample)
    # The compression bound is about a function of a few rows alone. A numerical solution on all the rows is not one,
    # even if it is close; so solve again on the support, and certify that second solution.
    support = sample.take(np.flatnonzero(dual))
    rebuilt = largest_margin(space, support)[0]
    for candidate, compression in ((rebuilt, support), (classifier, None)):
        if (margin := candidate.margin_floors(sample).min()) > 0:
            optimal = margin >= ceiling * (1 - _NEAR_ENOUGH)
            return Fit(candidate, "largest margin" if optimal else "separating", ceiling, compression)
    witness = exact_witness(space, sample, dual) or repeated_row(sample)
    if witness is None and space.kernel == "linear":
        # Columns of very different sizes can hide a separator or a witness, and neither depends on those sizes.
        classifier, dual = _with_balanced_columns(space, sample)
        if classifier.margin_floors(sample).min() > 0:
            return Fit(classifier, "separating", ceiling)
        witness = exact_witness(space, sample, dual)
    best = min(_soft_margin_candidates(space, sample), key=lambda candidate: cost(candidate.margin_floors(sample)))
    return Fit(best, "soft margin", 0.0 if witness else ceiling, witness=witness)


def largest_margin(space: FeatureSpace, sample: Sample) -> tuple[Classifier, Array, float]:
    """The classifier, the solver's dual weights, and a ceiling on all margins that allows for rounding."""
    if space.kernel == "linear":
        solution = hard_margin(_unit_rows(space.explicit(sample.features)), sample.signs)
        allowance = 2 * (len(solution.support) + space.inputs + 8) * EPSILON
        return _linear(space, solution.weights), solution.dual, min(1.0, solution.ceiling + allowance)
    gram, lengths = _normalised_gram(space, sample.features)
    solution = hard_margin_gram(gram, sample.signs)
    allowance = 2 * space.rounding + 2 * (len(solution.support) + 8) * EPSILON
    classifier = _expansion(space, sample.features, sample.signs * solution.dual / lengths)
    return classifier, solution.dual, min(1.0, math.sqrt(solution.ceiling**2 + allowance))


def _check_size(space: FeatureSpace, sample: Sample) -> None:
    if space.kernel != "linear" and len(sample) > LARGEST_PROBLEM:
        raise InputError(f"the {space.kernel} kernel takes at most {LARGEST_PROBLEM:,} rows, not {len(sample):,}")
    if min(sample.features.shape) > LARGEST_PROBLEM:
        raise InputError(f"the solver takes more than {LARGEST_PROBLEM:,} rows or features, but not both")


def _unit_rows(features: Array) -> Array:
    rows = rescaled(features)
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]
    return rows


def _normalised_gram(space: FeatureSpace, features: Array) -> tuple[Array, Array]:
    lengths = np.sqrt(space.squared_lengths(features) + space.intercept)
    return (space.products(features, features) + space.intercept) / np.outer(lengths, lengths), lengths


def _linear(space: FeatureSpace, weights: Array) -> Classifier:
    return Classifier(space, weights[: space.inputs], float(weights[-1]) if space.intercept else 0.0)


def _expansion(space: FeatureSpace, features: Array, coefficients: Array) -> Classifier:
    used = np.flatnonzero(coefficients)
    return Classifier(space, coefficients[used], float(coefficients.sum()) if space.intercept else 0.0, features[used])


def _with_balanced_columns(space: FeatureSpace, sample: Sample) -> tuple[Classifier, Array]:
    features = space.explicit(sample.features)
    exponents = np.frexp(np.abs(features).max(axis=0))[1]
    exponents = np.minimum(exponents - exponents.min(), 900) + exponents.min()
    solution = hard_margin(_unit_rows(np.ldexp(rescaled(features), exponents.min() - exponents)), sample.signs)
    return _linear(space, np.ldexp(solution.weights, exponents.min() - exponents)), solution.dual


def _soft_margin_candidates(space: FeatureSpace, sample: Sample) -> Iterator[Classifier]:
    """The bounds that allow errors hold for every classifier at once, so a rough fit on some of the rows is valid."""
    sample = sample.take(np.linspace(0, len(sample) - 1, min(len(sample), _SOFT_MARGIN_ROWS)).astype(np.intp))
    if space.kernel == "linear":
        for weights in _squared_hinge_path(_unit_rows(space.explicit(sample.features)) * sample.signs[:, None]):
            yield _linear(space, weights)
        return
    gram, lengths = _normalised_gram(space, sample.features)
    factor = gram_factor(gram)
    for weights in _squared_hinge_path(factor * sample.signs[:, None]):
        yield _expansion(space, sample.features, factor @ (weights / (factor**2).sum(axis=0)) / lengths)


def _squared_hinge_path(points: Array) -> Iterator[Array]:
    minimize = require("scipy.optimize", "bounds").minimize

    def objective(weights: Array, penalty: float) -> tuple[float, Array]:
        slack = np.maximum(1 - points @ weights, 0)
        value = slack @ slack / len(points) + penalty * (weights @ weights)
        return value, 2 * (penalty * weights - slack @ points / len(points))

    weights = np.zeros(points.shape[1])
    for penalty in _PENALTIES:
        options = {"maxiter": 200, "gtol": 1e-9, "ftol": 1e-12}
        weights = minimize(objective, weights, args=(penalty,), jac=True, method="L-BFGS-B", options=options).x
        # On perfectly balanced data the minimum is at zero, which is not a classifier.
        yield weights if weights.any() else np.eye(1, len(weights), len(weights) - 1)[0]

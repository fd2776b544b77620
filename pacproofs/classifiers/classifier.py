"""A hyperplane in a feature space, and its normalised margins with every rounding error counted against it.

The allowances are the standard ones: a sum of k products is wrong by at most about k u times the sum of their sizes, in
any order of summation, where u is the unit roundoff.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from pacproofs.classifiers.feature_space import EPSILON, FeatureSpace
from pacproofs.errors import InputError
from pacproofs.tables.sample import Array, Sample, in_order

_BLOCK_CELLS = 1 << 18
_UNDERFLOW = 1e-300


@dataclass(frozen=True, eq=False)
class Classifier:
    """The score of x is <weights, x> + bias, or with a kernel the sum of weights_i k(centres_i, x), plus the bias."""

    space: FeatureSpace
    weights: Array
    bias: float = 0.0
    centres: Array | None = None
    columns: tuple[str, ...] | None = None
    """The names of the inputs, by which a data frame's columns are matched."""

    def decision_function(self, X: Any) -> Array:
        """Scores; a positive score predicts the positive class."""
        features = np.asarray(in_order(X, self.columns), dtype=float)
        if features.ndim != 2 or features.shape[1] != self.space.inputs:
            raise InputError(f"X must have {self.space.inputs} columns, and has shape {features.shape}")
        if self.centres is None:
            return features @ self.weights + self.bias
        blocks = _blocks(len(features), len(self.weights))
        scores = [self.space.products(features[block], self.centres) @ self.weights for block in blocks]
        return np.concatenate(scores or [np.empty(0)]) + self.bias

    def margin_floors(self, sample: Sample) -> Array:
        """For each row, a number that is at most y <w, phi(x)> / (|w| |phi(x)|)."""
        floors = self._linear_floors(sample) if self.centres is None else self._kernel_floors(sample, self.centres)
        return np.clip(np.nan_to_num(floors, nan=-1.0), -1, 1)

    def _linear_floors(self, sample: Sample) -> Array:
        weights = rescaled(np.append(self.weights, [self.bias] * self.space.intercept))
        allowance = (len(weights) + 8) * EPSILON
        floors = np.empty(len(sample))
        for block in _blocks(len(sample), len(weights)):
            rows = rescaled(self.space.explicit(sample.features[block]))
            error = allowance * (np.abs(rows) @ np.abs(weights)) + _UNDERFLOW
            lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows) * (weights @ weights))
            floors[block] = (sample.signs[block] * (rows @ weights) - error) / lengths
        return floors - allowance * np.abs(floors)

    def _kernel_floors(self, sample: Sample, centres: Array) -> Array:
        space = self.space
        scaled = rescaled(np.append(self.weights, self.bias))
        unbiased, bias = Classifier(space, scaled[:-1], centres=centres), scaled[-1]
        allowance = space.rounding + (len(centres) + 8) * EPSILON
        # By Cauchy and Schwarz, the sizes of the terms of a score add up to at most `reach` |phi(x)|.
        reach = np.abs(unbiased.weights) @ np.sqrt(space.squared_lengths(centres)) + abs(bias)
        squared_norm = unbiased.weights @ unbiased.decision_function(centres) + bias**2
        norm_error = 2 * allowance * reach**2 + _UNDERFLOW
        lengths = np.sqrt(space.squared_lengths(sample.features) + space.intercept)
        scores = sample.signs * (unbiased.decision_function(sample.features) + bias)
        scores = (scores - _UNDERFLOW) / lengths - allowance * reach
        with np.errstate(divide="ignore", invalid="ignore"):
            floors = scores / np.sqrt(np.maximum(squared_norm + np.sign(scores) * norm_error, 0))
            return floors - allowance * np.abs(floors)


def rescaled(vectors: Array) -> Array:
    """Each vector times a power of two, which is exact, so that its largest entry is near 1 and nothing overflows."""
    return np.ldexp(vectors, -np.frexp(np.abs(vectors).max(axis=-1, keepdims=True))[1])


def _blocks(rows: int, columns: int) -> Iterator[slice]:
    step = max(1, _BLOCK_CELLS // columns)
    return (slice(start, start + step) for start in range(0, rows, step))

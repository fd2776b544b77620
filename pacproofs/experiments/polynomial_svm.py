"""Hard-margin SVMs without an intercept for the kernel (<x, x'> + 1)^p, used only once they are checked optimal.

Both kinds are one problem on the unit vectors u_i = phi(x_i) / |phi(x_i)|: minimise |w| subject to
y_i <w, u_i> >= b_i. The normalised SVM has b_i = 1; the plain one has b_i proportional to 1 / |phi(x_i)|.
w = sum of a_i y_i u_i is optimal exactly when a >= 0, every constraint holds, and those with a_i > 0 are tight.

SciPy's solver, by way of `hard_margin`, proposes the support. Where double precision cannot confirm the
conditions, `extended_precision` takes over from that support.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from pacproofs.classifiers.hard_margin import gram_factor, hard_margin
from pacproofs.experiments.extended_precision import ExtendedKernel

Outcome = Literal["double", "extended", "inseparable", "unsolved"]
EPSILON = float(np.finfo(float).eps)
POLISHING_ROUNDS = 40


@dataclass(frozen=True, eq=False)
class Fit:
    """How the problem was settled and, if it has a checked solution, the sign that it gives each test row."""

    outcome: Outcome
    predictions: np.ndarray | None = None


class PolynomialSVM:
    """The SVMs of every degree on one split."""

    def __init__(self, train: np.ndarray, signs: np.ndarray, test: np.ndarray, tolerance: float) -> None:
        self._signs, self._tolerance, self._m = signs, tolerance, len(train)
        # With a 1 appended, the kernel is a power of the inner product; the labels are folded in later.
        self._rows = np.column_stack([np.vstack([train, test]), np.ones(len(train) + len(test))])
        lengths = np.linalg.norm(self._rows, axis=1)
        units = self._rows / lengths[:, None]
        self._cosines = units @ units[: self._m].T
        self._shortness = lengths[: self._m].min() / lengths[: self._m]

    @cached_property
    def _extended(self) -> ExtendedKernel:
        return ExtendedKernel(self._rows, self._signs)

    def fit(self, degree: int, normalised: bool) -> Fit:
        m = self._m
        kernel = self._cosines**degree
        required = np.ones(m) if normalised else self._shortness**degree
        start = hard_margin(gram_factor(kernel[:m]) / required[:, None], self._signs).dual > 0
        signed = kernel * self._signs
        signed[:m] *= self._signs[:, None]
        weights = _polish(signed[:m], required, start)
        if weights is not None:
            scores, doubt = signed @ weights, self._rounding(degree) @ weights
            confirmed = is_optimal(weights, scores[:m] / required, doubt[:m] / required, self._tolerance)
            if confirmed and (np.abs(scores[m:]) > doubt[m:]).all():
                return Fit("double", np.sign(scores[m:]))
            start = weights > 0

        solution = self._extended.solve(degree, normalised, np.flatnonzero(start).tolist())
        if solution is None:
            return Fit("unsolved")
        if solution.inseparable:
            return Fit("inseparable")
        scores, doubt = solution.scores, solution.doubt
        if is_optimal(solution.weights, scores[:m], doubt[:m], self._tolerance) and (abs(scores[m:]) > doubt[m:]).all():
            return Fit("extended", np.sign(scores[m:]))
        return Fit("unsolved")

    def _rounding(self, degree: int) -> np.ndarray:
        """A bound on what rounding adds to a score, for each unit of weight: in the cosine, its power and the sum."""
        in_cosine = 2 * (self._rows.shape[1] + 2) * EPSILON
        size = np.abs(self._cosines) + in_cosine
        return size ** (degree - 1) * (degree * in_cosine + size * self._m * EPSILON)


def is_optimal(weights: np.ndarray, attained: np.ndarray, doubt: np.ndarray, tolerance: float) -> bool:
    """The Karush-Kuhn-Tucker conditions. `attained` is each row's margin over the one required, within `doubt`."""
    feasible = (attained - doubt >= 1 - tolerance).all()
    tight = (attained + doubt <= 1 + tolerance)[weights > 0].all()
    return bool((weights >= 0).all() and feasible and tight)


def _polish(signed: np.ndarray, required: np.ndarray, support: np.ndarray) -> np.ndarray | None:
    """Make the support's constraints tight, and correct the support, which is unreliable for the longest rows."""
    for _ in range(POLISHING_ROUNDS):
        weights = np.zeros(len(required))
        try:
            weights[support] = np.linalg.solve(signed[np.ix_(support, support)], required[support])
        except np.linalg.LinAlgError:
            return None
        corrected = np.where(support, weights > 0, signed @ weights < required * (1 - 1e-9))
        if np.array_equal(corrected, support):
            return weights
        support = corrected
    return None

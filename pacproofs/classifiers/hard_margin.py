"""The hard-margin classifier through the origin, by SciPy's non-negative least squares.

The largest margin is the distance from the origin to the convex hull of the points y_i x_i. So any weights give a
floor for it, and any convex combination of the points gives a ceiling. We compute both and never rely on the solver's
own report.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacproofs.errors import InputError, require

Array = NDArray[np.float64]

OPTIMALITY_GAP = 1e-6
_MOST_ROUNDS = 200
_LEAST_BATCH = 256


@dataclass(frozen=True)
class HardMargin:
    """A solution in floating point. `certify` repeats the checks with bounds on the rounding errors."""

    weights: Array
    """Unit vector w. For a Gram matrix, the coefficients a of the unit vector w = sum of a_i phi(x_i)."""
    dual: Array
    """Non-negative, with sum 1. Where `ceiling` is zero, this is the witness that no classifier separates."""
    margin: float
    """min y_i <w, x_i>, which `weights` attains."""
    ceiling: float
    """The norm of the sum of dual_i y_i x_i, which no classifier's margin exceeds."""

    @property
    def separates(self) -> bool:
        return self.margin > 0

    @property
    def optimal(self) -> bool:
        return self.separates and self.ceiling - self.margin <= OPTIMALITY_GAP * self.ceiling

    @property
    def support(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.dual)


def hard_margin(features: ArrayLike, labels: ArrayLike) -> HardMargin:
    """Maximise min y_i <w, x_i> over unit w, for labels of -1 and 1. Rows of unit length give the normalised margin."""
    matrix, signs = _checked(features, labels)
    points = matrix * signs[:, None]
    scale = float(max(points.max(), -points.min())) or 1.0
    points /= scale
    weights, dual = _solve(points)
    return HardMargin(
        weights, dual, scale * float((points @ weights).min()), scale * float(np.linalg.norm(dual @ points))
    )


def hard_margin_gram(gram: ArrayLike, labels: ArrayLike) -> HardMargin:
    """The same from inner products: x scores the sum of weights_i k(x_i, x). Resolves margins to about 1e-7."""
    matrix, signs = _checked(gram, labels)
    if matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"a Gram matrix is square, and this one has shape {matrix.shape}")
    signed = matrix * np.outer(signs, signs)
    dual = hard_margin(gram_factor(matrix), signs).dual
    scores = signed @ dual
    norm = max(float(dual @ scores), 0.0) ** 0.5
    if norm == 0:
        return HardMargin(np.zeros_like(dual), dual, 0.0, 0.0)
    return HardMargin(signs * dual / norm, dual, float(scores.min()) / norm, norm)


def gram_factor(gram: Array) -> Array:
    """Rows whose inner products are `gram`, without the directions that are only rounding noise."""
    values, vectors = np.linalg.eigh(gram)
    kept = values >= max(values[-1], 0) * 4 * np.finfo(float).eps
    kept[-1] = True
    return vectors[:, kept] * np.sqrt(np.maximum(values[kept], 0))


def _checked(rows: ArrayLike, labels: ArrayLike) -> tuple[Array, Array]:
    matrix, signs = np.asarray(rows, dtype=float), np.asarray(labels, dtype=float)
    if matrix.ndim != 2 or matrix.size == 0 or signs.shape != matrix.shape[:1]:
        raise InputError(f"expected a matrix and one label for each row, got shapes {matrix.shape} and {signs.shape}")
    if not np.isfinite(matrix).all() or not (np.abs(signs) == 1).all():
        raise InputError("the matrix must be finite, and each label must be -1 or 1")
    return matrix, signs


def _solve(points: Array) -> tuple[Array, Array]:
    """Solve on a working set and add the rows that it gets most wrong, so that a round is linear in the rows."""
    rows, columns = points.shape
    batch = max(_LEAST_BATCH, 2 * columns)
    working = np.arange(rows) if rows <= 2 * batch else np.linspace(0, rows - 1, batch).astype(np.intp)
    for _ in range(_MOST_ROUNDS):
        mixture = _nearest_mixture(points[working])
        support, mixture = working[mixture > 0], mixture[mixture > 0]
        weights = _direction(points[support], mixture)
        scores = points @ weights
        attained = scores[working].min()
        violated = np.flatnonzero(scores < attained * (1 - 1e-12))
        if attained <= 0 or violated.size == 0:
            break
        if violated.size > batch:
            violated = violated[np.argpartition(scores[violated], batch)[:batch]]
        working = np.union1d(working, violated)
    dual = np.zeros(rows)
    dual[support] = mixture
    return weights, dual


def _nearest_mixture(points: Array) -> Array:
    """The convex combination nearest to the origin: Lawson and Hanson's least-distance programme."""
    nnls = require("scipy.optimize", "bounds").nnls
    system = np.vstack([points.T, np.ones(len(points))])
    target = np.zeros(len(system))
    target[-1] = 1
    try:
        mixture = nnls(system, target, maxiter=50 * sum(system.shape))[0]
    except (RuntimeError, np.linalg.LinAlgError):
        # Any mixture gives a valid floor and ceiling; the gap between them then shows the failure.
        mixture = np.ones(len(points))
    return mixture / mixture.sum()


def _direction(support: Array, mixture: Array) -> Array:
    """The nearest point cancels badly when the margin is small; equal scores on the support give the same direction."""
    candidates = [mixture @ support, np.linalg.lstsq(support, np.ones(len(support)), rcond=None)[0]]
    units = [vector / norm for vector in candidates if (norm := np.linalg.norm(vector)) > 0]
    return max(units, key=lambda unit: (support @ unit).min(), default=np.eye(1, support.shape[1])[0])

"""A kernel and an optional intercept: the feature space, which the bounds need to be fixed in advance."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pacproofs.domains import NON_NEGATIVE, POSITIVE, Domain, exact_in
from pacproofs.errors import InputError, require
from pacproofs.tables.sample import Array, Sample

KERNELS = ("linear", "poly", "rbf")
EPSILON = float(np.finfo(float).eps)
"""Twice the unit roundoff, so that each allowance made with it is twice what the error analysis needs."""

_DEGREE = Domain("a whole number from 1 to 20", lambda v: 1 <= v <= 20 and v % 1 == 0)
_SAFE_RANGE = 1e100
_EXP_ALLOWANCE = 16


@dataclass(frozen=True)
class FeatureSpace:
    """linear: <x, z>. poly: (gamma <x, z> + coef0)^degree. rbf: exp(-gamma |x - z|^2). An intercept adds 1."""

    inputs: int
    kernel: str = "linear"
    intercept: bool = False
    degree: int | None = None
    gamma: float | None = None
    coef0: float | None = None

    @property
    def dimension(self) -> int | float:
        if self.kernel == "rbf":
            return math.inf
        if self.degree is None:
            return self.inputs + self.intercept
        return math.comb(self.inputs + self.degree - (self.coef0 == 0), self.degree) + self.intercept

    @property
    def rounding(self) -> float:
        """An entry of `products` is wrong by at most this, times the lengths of the two feature vectors."""
        return EPSILON * (self.degree * (self.inputs + 6) if self.degree else self.inputs + 6 + _EXP_ALLOWANCE)

    def __str__(self) -> str:
        settings = [
            f"{name} {value:g}" for name in ("degree", "gamma", "coef0") if (value := vars(self)[name]) is not None
        ]
        kernel = f"{self.kernel} kernel" + (f" ({', '.join(settings)})" if settings else "")
        return f"{kernel}, {'with an' if self.intercept else 'no'} intercept"

    def explicit(self, features: Array) -> Array:
        """The feature vectors of the linear kernel."""
        return np.column_stack([features, np.ones(len(features))]) if self.intercept else features

    def products(self, left: Array, right: Array) -> Array:
        """The kernel, without the intercept."""
        if self.kernel == "rbf":
            distances = require("scipy.spatial.distance", "bounds").cdist(left, right, "sqeuclidean")
            with np.errstate(over="ignore"):
                return np.exp(-(self.gamma or 0) * distances)
        return self._polynomial(left @ right.T)

    def squared_lengths(self, features: Array) -> Array:
        """The kernel of each row with itself, without the intercept."""
        if self.kernel == "rbf":
            return np.ones(len(features))
        with np.errstate(over="ignore"):
            return self._polynomial(np.einsum("ij,ij->i", features, features))

    def _polynomial(self, inner: Array) -> Array:
        assert self.degree and self.gamma and self.coef0 is not None
        base = self.gamma * inner + self.coef0
        return math.prod([base] * (self.degree - 1), start=base)

    def exact_product(self, left: Sequence[Fraction], right: Sequence[Fraction]) -> Fraction:
        """The polynomial kernel in rationals, with the intercept."""
        assert self.degree and self.gamma and self.coef0 is not None
        inner = sum((a * b for a, b in zip(left, right, strict=True)), Fraction(0))
        return (Fraction(self.gamma) * inner + Fraction(self.coef0)) ** self.degree + self.intercept

    def check(self, sample: Sample) -> None:
        """Refuse a row that has no direction, or that is too large or small for the bounds on rounding errors."""
        if self.kernel != "rbf" and not self.intercept and not self.coef0:
            zero = np.flatnonzero(~sample.features.any(axis=1))
            if zero.size:
                raise InputError(
                    f"row {sample.rows[zero[0]]} is all zeros, so it has no normalised margin and no hyperplane "
                    "through the origin classifies it; add an intercept (--intercept)"
                )
        if self.kernel == "poly":
            lengths = self.squared_lengths(sample.features) + self.intercept
            extreme = np.flatnonzero((lengths > _SAFE_RANGE) | (lengths < 1 / _SAFE_RANGE))
            if extreme.size:
                raise InputError(
                    f"row {sample.rows[extreme[0]]}: the kernel is {lengths[extreme[0]]:g} there, outside 1e-100 to "
                    "1e100; change gamma or the degree"
                )


def feature_space(
    inputs: int, kernel: str, intercept: bool, degree: object = None, gamma: object = None, coef0: object = None
) -> FeatureSpace:
    """Defaults depend on the number of columns alone, never on the values in them."""
    if kernel not in KERNELS:
        raise InputError(f"the kernel must be linear, poly or rbf, not {str(kernel)[:40]!r}")
    unused = {"linear": {"degree": degree, "gamma": gamma, "coef0": coef0}, "rbf": {"degree": degree, "coef0": coef0}}
    for name, value in unused.get(kernel, {}).items():
        if value is not None:
            raise InputError(f"the {kernel} kernel has no {name}")
    if kernel == "linear":
        return FeatureSpace(inputs, kernel, bool(intercept))
    scale = _moderate("gamma", 1 / inputs if gamma is None else gamma, POSITIVE)
    if kernel == "rbf":
        return FeatureSpace(inputs, kernel, bool(intercept), gamma=scale)
    power = int(exact_in("degree", 3 if degree is None else degree, _DEGREE))
    offset = _moderate("coef0", 1 if coef0 is None else coef0, NON_NEGATIVE)
    return FeatureSpace(inputs, kernel, bool(intercept), power, scale, offset)


def _moderate(name: str, value: object, domain: Domain) -> float:
    number = exact_in(name, value, domain)
    if number and not 1 / _SAFE_RANGE <= number <= _SAFE_RANGE:
        raise InputError(f"{name} must lie between 1e-100 and 1e100")
    return float(number)

"""Proof that no hyperplane separates a sample: positive c_i with sum c_i y_i phi(x_i) = 0, in exact arithmetic.

Any w then has sum c_i y_i <w, phi(x_i)> = 0, so it cannot give each of those rows a positive margin.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pacproofs.classifiers.feature_space import FeatureSpace
from pacproofs.errors import require
from pacproofs.tables.sample import Array, Sample

MOST_WITNESS_ROWS = 400
_MOST_WITNESS_CELLS = 300_000
_READINGS: dict[str, Callable[[float], Fraction]] = {"decimal": lambda x: Fraction(repr(x)), "binary": Fraction}


@dataclass(frozen=True)
class Witness:
    rows: tuple[int, ...]
    coefficients: tuple[int, ...]
    reading: str
    """How features are read exactly: "decimal" as they print, like a file's numbers of up to 15 digits, or "binary"."""


def repeated_row(sample: Sample) -> Witness | None:
    """One point with both labels. For the RBF kernel there is no other witness, as its Gram matrices have full rank."""
    seen: dict[bytes, int] = {}
    for index, row in enumerate(sample.features + 0.0):
        other = seen.setdefault(row.tobytes(), index)
        if sample.signs[other] != sample.signs[index]:
            return Witness((int(sample.rows[other]), int(sample.rows[index])), (1, 1), "decimal")
    return None


def exact_witness(space: FeatureSpace, sample: Sample, dual: Array) -> Witness | None:
    """Turn the solver's approximate combination into an exact one on the same rows, if there is one."""
    order = np.argsort(-dual, kind="stable")[: np.count_nonzero(dual)]
    if space.kernel == "rbf" or len(order) > MOST_WITNESS_ROWS or len(order) * space.inputs > _MOST_WITNESS_CELLS:
        return None
    support = sample.take(order)
    for reading, read in _READINGS.items():
        equations = _equations(space, [[read(x) for x in row] for row in support.features.tolist()], support.signs)
        for candidate in _null_vectors(equations):
            if is_witness(equations, candidate):
                used = sorted((int(row), c) for row, c in zip(support.rows, candidate, strict=True) if c)
                return Witness(tuple(row for row, _ in used), tuple(c for _, c in used), reading)
    return None


def is_witness(equations: Sequence[Sequence[int]], coefficients: Sequence[int]) -> bool:
    """The whole check, in Python's integers: nothing in the search for the coefficients is trusted."""
    cancels = all(sum(a * c for a, c in zip(equation, coefficients, strict=True)) == 0 for equation in equations)
    return cancels and min(coefficients) >= 0 and max(coefficients) > 0


def _equations(space: FeatureSpace, points: list[list[Fraction]], signs: Array) -> list[list[int]]:
    """Each coordinate of the sum; or with a kernel its product with each point, as a sum in their span is then zero."""
    if space.kernel == "linear":
        rows = [list(column) for column in zip(*points, strict=True)] + [[Fraction(1)] * len(points)] * space.intercept
    else:
        rows = [[space.exact_product(left, right) for right in points] for left in points]
    equations = []
    for row in rows:
        scale = math.lcm(*(entry.denominator for entry in row))
        equations.append(
            [int(sign) * entry.numerator * (scale // entry.denominator) for sign, entry in zip(signs, row, strict=True)]
        )
    return equations


def _null_vectors(equations: list[list[int]]) -> list[list[int]]:
    basis, nullity = require("flint", "bounds").fmpz_mat(equations).nullspace()
    vectors = [[int(basis[i, j]) for i in range(basis.nrows())] for j in range(nullity)]
    divisors = [math.gcd(*vector) * (1 if max(vector) > 0 else -1) for vector in vectors]
    return [[entry // divisor for entry in vector] for vector, divisor in zip(vectors, divisors, strict=True)]

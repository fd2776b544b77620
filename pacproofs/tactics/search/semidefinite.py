"""Sums of squares in general. A semidefinite solver finds them in floating point, and they are then made exact.

A tight inequality leaves no room for rounding. So the null space of each Gram matrix is read off as fractions and
removed from its basis, until the matrices are definite (facial reduction).
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, reduce
from importlib.util import find_spec
from typing import Any

from pacproofs.kernel.algebra import Monomial, Polynomial, Rational, add, multiply

Squares = list[tuple[Rational, Polynomial]]  # positive weights, and what is squared
Column = tuple[int, int, int]  # a block and an entry of its upper triangle; or -1, and the number of a free weight
MOST_REDUCTIONS = 6
DEFINITE = 1e-6


@cache
def is_installed() -> bool:
    return find_spec("clarabel") is not None


def _columns(
    blocks: Sequence[tuple[Polynomial, list[Polynomial]]], free: Sequence[Polynomial]
) -> dict[Column, Polynomial]:
    columns = {
        (place, i, j): add({}, multiply(factor, multiply(basis[i], basis[j])), 1 + (i != j))
        for place, (factor, basis) in enumerate(blocks)
        for j in range(len(basis))
        for i in range(j + 1)
    }
    return columns | {(-1, number, 0): polynomial for number, polynomial in enumerate(free)}


def _solved(
    target: Polynomial, columns: dict[Column, Polynomial], sizes: list[int]
) -> tuple[dict[Column, float], float] | None:
    """A solution whose least eigenvalue is as large as can be, up to 1, and that eigenvalue."""
    import clarabel
    import numpy as np
    from scipy import sparse

    rows = {m: row for row, m in enumerate(dict.fromkeys([*target, *(m for p in columns.values() for m in p)]))}
    entries = [(rows[m], k, float(c)) for k, polynomial in enumerate(columns.values()) for m, c in polynomial.items()]
    least, count = len(columns), len(rows)
    entries.append((count, least, 1.0))
    for k, (place, i, j) in enumerate(columns):
        if place >= 0:
            entries += (
                [(count + 1 + k, k, -1.0), (count + 1 + k, least, 1.0)] if i == j else [(count + 1 + k, k, -(2**0.5))]
            )
    right = np.zeros(count + 1 + sum(size * (size + 1) // 2 for size in sizes))
    right[: len(target)], right[count] = [float(c) for c in target.values()], 1
    where_rows, where_columns, values = zip(*entries, strict=True)
    matrix = sparse.csc_matrix((values, (where_rows, where_columns)), shape=(len(right), least + 1))
    cones = [
        clarabel.ZeroConeT(count),
        clarabel.NonnegativeConeT(1),
        *(clarabel.PSDTriangleConeT(n) for n in sizes if n),
    ]
    settings, cost = clarabel.DefaultSettings(), np.zeros(least + 1)
    settings.verbose, settings.max_iter, settings.max_threads, cost[least] = False, 50, 1, -1
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-11
    found = clarabel.DefaultSolver(
        sparse.csc_matrix((least + 1, least + 1)), cost, matrix, right, cones, settings
    ).solve()
    usable = "nfeasible" not in str(found.status) and found.r_prim < 1e-5 and found.x[least] > -1e-5
    return (dict(zip(columns, found.x, strict=False)), found.x[least]) if usable else None


def _simple(value: float) -> Fraction:
    candidates = (Fraction(value).limit_denominator(most) for most in (1, 2, 4, 6, 12, 32, 100, 1000))
    return next(
        (c for c in candidates if abs(c - value) < 4e-3 / c.denominator), Fraction(value).limit_denominator(1000)
    )


def _without_null_space(basis: list[Polynomial], gram: Any, cut: float) -> list[Polynomial]:
    import numpy as np

    values, vectors = np.linalg.eigh(gram)
    rows = vectors[:, values > cut].T.copy()
    for row in range(len(rows)):  # to echelon form, whose entries are fractions if the space is rational
        lower, column = np.unravel_index(np.abs(rows[row:]).argmax(), rows[row:].shape)
        rows[[row, row + lower]] = rows[[row + lower, row]]
        rows[row] /= rows[row, column]
        rows -= np.outer(rows[:, column] * (np.arange(len(rows)) != row), rows[row])
    return [reduce(lambda p, pair: add(p, pair[0], _simple(pair[1])), zip(basis, row, strict=True), {}) for row in rows]


def _exact(
    target: Polynomial, columns: dict[Column, Polynomial], guess: dict[Column, float], unit: int
) -> dict[Column, Rational] | None:
    """A solution in fractions: the guess is rounded, and a few of its entries take up what is then left over."""
    values: dict[Column, Rational] = {column: Fraction(round(value * unit), unit) for column, value in guess.items()}
    equations: dict[Monomial, dict[Column | None, Rational]] = {m: {None: Fraction(c)} for m, c in target.items()}
    for column, polynomial in columns.items():
        for monomial, coefficient in polynomial.items():
            equation = equations.setdefault(monomial, {None: Fraction(0)})
            equation[column], equation[None] = Fraction(coefficient), equation[None] - coefficient * values[column]
    solved: list[tuple[Column, dict[Any, Rational]]] = []
    for row in sorted(equations.values(), key=len):
        reduced: dict[Any, Rational] = {key: value for key, value in row.items() if value}
        for pivot, other in solved:
            reduced = add(reduced, other, -reduced[pivot]) if pivot in reduced else reduced
        if unknowns := [key for key in reduced if key is not None]:
            pivot = max(unknowns, key=lambda key: (key[0] < 0, abs(reduced[key])))
            solved.append((pivot, add({}, reduced, 1 / Fraction(reduced[pivot]))))
        elif reduced:
            return None
    changes: dict[Any, Rational] = {}
    for pivot, other in reversed(solved):
        changes[pivot] = other.get(None, 0) - sum(c * changes[key] for key, c in other.items() if key in changes)
    return {column: value + changes.get(column, 0) for column, value in values.items()}


def _as_squares(basis: list[Polynomial], gram: list[list[Rational]]) -> Squares | None:
    """By Cholesky's method, without roots."""
    squares: Squares = []
    for k, row in enumerate(gram):
        if row[k] <= 0:
            return None
        ratios = [Fraction(entry, row[k]) for entry in row]
        squares.append((row[k], reduce(lambda p, j: add(p, basis[j], ratios[j]), range(k, len(basis)), {})))  # noqa: B023
        for i in range(k + 1, len(basis)):
            gram[i] = [entry - row[i] * ratio for entry, ratio in zip(gram[i], ratios, strict=True)]
    return squares


def decompose(
    target: Polynomial, blocks: Sequence[tuple[Polynomial, list[Polynomial]]], free: Sequence[Polynomial]
) -> tuple[list[Squares], list[Rational]] | None:
    """The target as each block's factor times a sum of squares in its basis, plus a combination of the free ones."""
    import numpy as np

    def grams(values: dict[Column, Any]) -> list[list[list[Any]]]:
        return [[[values[k, min(i, j), max(i, j)] for j in range(n)] for i in range(n)] for k, n in enumerate(sizes)]

    for _ in range(MOST_REDUCTIONS):
        columns, sizes = _columns(blocks, free), [len(basis) for _, basis in blocks]
        if (found := _solved(target, columns, sizes)) is None:
            return None
        guess, least = found
        for unit in (int(4 * max(sizes) / least) + 1, int(1e4 / least)) if least > DEFINITE else ():
            exact = _exact(target, columns, guess, 1 << unit.bit_length())
            squares = (
                [_as_squares(basis, gram) for (_, basis), gram in zip(blocks, grams(exact), strict=True)]
                if exact
                else [None]
            )
            if exact and None not in squares:
                return [part or [] for part in squares], [exact[-1, number, 0] for number in range(len(free))]
        matrices = [np.array(gram).reshape(n, n) for gram, n in zip(grams(guess), sizes, strict=True)]
        values = sorted(max(value, 1e-9) for gram in matrices for value in np.linalg.eigvalsh(gram))
        gaps = [(high / low, (low * high) ** 0.5) for low, high in zip(values, values[1:], strict=False) if low < 1e-4]
        if least > DEFINITE or not gaps:
            return None
        blocks = [
            (f, _without_null_space(basis, gram, max(gaps)[1]))
            for (f, basis), gram in zip(blocks, matrices, strict=True)
        ]
    return None

"""The vectors that arise as a product of matrices is applied, and what a semidefinite matrix says of two of them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.terms import REAL, Definition, Term
from pacproofs.tactics.context import parts
from pacproofs.tactics.search.state import Search
from pacproofs.tactics.theories import lemmas
from pacproofs.tactics.theories.normal_form import converted, instance_of, labelled, standard_fact
from pacproofs.tactics.theories.operators import Operator
from pacproofs.terms import forms
from pacproofs.terms.theories import vectors
from pacproofs.terms.traversal import subterms

MOST_COLUMNS = 3
_LINEAR = (
    vectors.matrix_plus,
    vectors.matrix_minus,
    vectors.matrix_negative,
    vectors.matrix_times,
    vectors.matrix_over,
)
Product = tuple[Term, ...]  # the length of a column, a matrix, and that column


def _within(size: Term, matrix: Term, column: Term) -> Iterator[Product]:
    definition, given = matrix.label or (None, ())
    if definition is vectors.matrix_matrix:
        yield from _within(size, given[2], column)
        yield from _within(given[0], given[1], vectors.matrix_column(size, given[2], column))
    elif definition in _LINEAR:
        yield from (each for part in given if not isinstance(part.sort, str) for each in _within(size, part, column))
    else:
        yield size, matrix, column


def _uses(terms: Sequence[Term], *definitions: Definition) -> Iterator[tuple[Definition, tuple[Term, ...]]]:
    labels = (part.label for term in terms for part in subterms(term) if part.label and not part.loose)
    return (label for label in labels if label[0] in definitions)


def products_in(terms: Sequence[Term]) -> list[Product]:
    """Each single matrix in sight, with each column that it is applied to."""
    return list(dict.fromkeys(each for _, given in _uses(terms, vectors.matrix_column) for each in _within(*given)))


def _form(size: Term, matrix: Term, x: Term, y: Term) -> Term:
    return vectors.row_column(size, vectors.row(x), vectors.matrix_column(size, matrix, y))


def squares_in(s: Search, terms: Sequence[Term]) -> Iterator[Term]:
    """Sums that may be of squares: |Xv|^2 where X^T X v is in sight, and the form of a sum of outer products."""
    for _, (size, row, column) in _uses(terms, vectors.row_column):
        if row.label and row.label[0] is vectors.row_matrix:
            yield vectors.norm_squared(row.label[1][0], vectors.matrix_column(size, row.label[1][2], column))
    for size, matrix, column in products_in(terms):
        if column.label and column.label[0] is vectors.matrix_column:
            yield vectors.norm_squared(size, column)
        if matrix.label and matrix.label[0] is vectors.matrix_total:
            over = Operator("sum", matrix.label[1][1:])
            k = over.variable(s, matrix, column)
            if (each := matrix.label[1][0](k)).label and each.label[0] is vectors.column_row:
                yield over.of(k, vectors.inner(size, each.label[1][0], column) ** 2)


def _for_two(s: Search, t: Term, signs: Sequence[Theorem], cross: Term) -> list[Theorem]:
    """From the signs of a form at x, at y and at x - t y, and its value on the pair."""
    *known, between = signs
    a, b = (each.formula.args[1] for each in known)
    plain, laws = converted(s, never := a - 2 * cross * t + b * t**2 >= 0)
    never_below = rules.generalize(t, rules.restate(never, s.conclude(plain, standard_fact(s, between)), *laws))
    found = parts(s.instance(lemmas.discriminant(), a, b, cross, by=[*known, never_below]))
    return [*known, *(s.because("by the Cauchy-Schwarz inequality", each) for each in found)]


def cauchy_schwarz(s: Search, terms: Sequence[Term], sign_of: Callable[[Term], Theorem]) -> Iterator[list[Theorem]]:
    """In the inner product that a semidefinite matrix gives, and in that of the Frobenius norm."""
    t = s.fresh("t", REAL, *terms)
    for formula, (size, matrix) in labelled(s, vectors.is_semidefinite):
        columns = [column for _, other, column in products_in(terms[:1]) if other == matrix][:MOST_COLUMNS]
        for x, y in combinations(columns, 2):
            signs = [instance_of(s, s.facts[formula], [z]) for z in (x, y, vectors.minus(x, vectors.times(t, y)))]
            yield _for_two(s, t, signs, _form(size, matrix, x, y))
    measured = dict.fromkeys(given for _, given in _uses(terms[:1], vectors.frobenius, vectors.frobenius_squared))
    for (*sizes, A), (*others, B) in combinations(sorted(measured, key=lambda x: forms.size(x[2]))[:2], 2):
        if sizes == others:
            matrices = A, B, vectors.matrix_minus(A, vectors.matrix_times(t, B))
            signs = [sign_of(vectors.frobenius_squared(*sizes, each)) for each in matrices]
            yield _for_two(
                s, t, signs, vectors.trace(sizes[1], vectors.matrix_matrix(sizes[0], vectors.transpose(A), B))
            )

"""The vectors that arise as a product of matrices is applied, and what a semidefinite matrix says of two of them."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.terms import REAL, Term
from pacproofs.tactics.context import parts
from pacproofs.tactics.search.state import Search
from pacproofs.tactics.theories import lemmas
from pacproofs.tactics.theories.normal_form import converted, instance_of, labelled, standard_fact
from pacproofs.tactics.theories.operators import Operator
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


def products_in(terms: Sequence[Term]) -> list[Product]:
    """Each single matrix in sight, with each column that it is applied to."""
    labels = (part.label for term in terms for part in subterms(term) if part.label and not part.loose)
    found = (each for definition, given in labels if definition is vectors.matrix_column for each in _within(*given))
    return list(dict.fromkeys(found))


def _form(size: Term, matrix: Term, x: Term, y: Term) -> Term:
    return vectors.row_column(size, vectors.row(x), vectors.matrix_column(size, matrix, y))


def squares_in(s: Search, terms: Sequence[Term]) -> Iterator[Term]:
    """Sums that may be of squares: |Xv|^2 where X^T X v is in sight, and the form of a sum of outer products."""
    for size, matrix, column in products_in(terms):
        if column.label and column.label[0] is vectors.matrix_column:
            yield vectors.norm_squared(size, column)
        if matrix.label and matrix.label[0] is vectors.matrix_total:
            over = Operator("sum", matrix.label[1][1:])
            k = over.variable(s, matrix, column)
            if (each := matrix.label[1][0](k)).label and each.label[0] is vectors.column_row:
                yield over.of(k, vectors.inner(size, each.label[1][0], column) ** 2)


def _for_two(s: Search, fact: Theorem, size: Term, matrix: Term, x: Term, y: Term) -> list[Theorem]:
    t = s.fresh("t", REAL, x, y)
    a, b, c = (_form(size, matrix, *pair) for pair in ((x, x), (y, y), (x, y)))
    between = standard_fact(s, instance_of(s, fact, [vectors.minus(x, vectors.times(t, y))]))
    plain, laws = converted(s, never := a - 2 * c * t + b * t**2 >= 0)
    known = [instance_of(s, fact, [x]), instance_of(s, fact, [y])]
    never_below = rules.generalize(t, rules.restate(never, s.conclude(plain, between), *laws))
    found = parts(s.instance(lemmas.discriminant(), a, b, c, by=[*known, never_below]))
    return [*known, *(s.because("by the Cauchy-Schwarz inequality", each) for each in found)]


def cauchy_schwarz(s: Search, terms: Sequence[Term]) -> Iterator[list[Theorem]]:
    """In the inner product that a semidefinite matrix gives."""
    for formula, (size, matrix) in labelled(s, vectors.is_semidefinite):
        columns = [column for _, other, column in products_in(terms[:1]) if other == matrix][:MOST_COLUMNS]
        yield from (_for_two(s, s.facts[formula], size, matrix, *pair) for pair in combinations(columns, 2))

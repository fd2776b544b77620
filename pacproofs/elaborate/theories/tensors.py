"""Arithmetic on vectors and matrices, with their dimensions."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import reduce
from itertools import count
from typing import NamedTuple

from pacproofs.kernel.syntax import Variable
from pacproofs.kernel.terms import INT, Term, as_term
from pacproofs.notation.tree import Unreadable
from pacproofs.terms.forms import constant_of
from pacproofs.terms.theories import vectors
from pacproofs.terms.theories.means import OUTCOME, matrix_mean
from pacproofs.terms.theories.vectors import LISTED


class NoMeaning(Unreadable):
    """The theories cannot read this. It may still be read with uninterpreted parts."""


class Shape(NamedTuple):
    """A number has neither, and a vector one of the two."""

    rows: Term | None = None
    columns: Term | None = None

    @property
    def sizes(self) -> tuple[Term, ...]:
        return tuple(size for size in self if size is not None)


SCALAR = Shape()


class Dimensions:
    """Those that the text does not give are found by unification, and named when nothing more is learnt."""

    def __init__(self) -> None:
        self.parents: dict[Term, Term] = {}
        self.open: dict[tuple[object, int], Term] = {}
        self.named: list[Term] = []
        self.changes = 0

    def of(self, key: object, axis: int) -> Term:
        return self.find(self.open.setdefault((key, axis), Variable(f"#{len(self.open)}", INT)))

    def find(self, size: Term) -> Term:
        return self.find(self.parents[size]) if size in self.parents else size

    def _is_open(self, size: Term) -> bool:
        return size in self.open.values()

    def unify(self, first: Term, second: Term) -> bool:
        """False, if the text gives the two different sizes."""
        first, second = sorted(map(self.find, (first, second)), key=self._is_open)
        if first != second and self._is_open(second):
            self.parents[second], self.changes = first, self.changes + 1
        return self._is_open(second) or constant_of(first - second) == 0

    def name_all(self, taken: Collection[str]) -> None:
        names = (letter + str(k or "") for k in count() for letter in "dmp")
        used = {*taken, *(size.data[0] for size in self.named)}
        for size in dict.fromkeys(map(self.find, self.open.values())):
            if self._is_open(size):
                self.named.append(Variable(next(name for name in names if name not in used), INT))
                self.unify(self.named[-1], size)


_Word = tuple[tuple[Term, bool], ...]  # the factors of a product, and whether each is transposed
_PRODUCTS = (vectors.matrix_matrix, vectors.matrix_column, vectors.row_matrix, vectors.column_row)


def _words(term: Term, is_turned: bool, symmetric: Collection[Term]) -> list[tuple[tuple[object, ...], _Word]]:
    """A matrix or its transpose as a sum of products, each with its scalars."""
    definition, given = term.label or (None, ())
    if term in symmetric or definition in (vectors.identity, vectors.matrix_zero):
        return [((), ((term, False),))]
    if definition in (vectors.transpose, vectors.row, vectors.column):
        return _words(given[0], not is_turned, symmetric)
    if definition in (vectors.matrix_plus, vectors.matrix_minus):
        first, second = (_words(part, is_turned, symmetric) for part in given)
        return first + [(("-",) * (definition is vectors.matrix_minus) + scalars, word) for scalars, word in second]
    if definition in (vectors.matrix_times, vectors.matrix_over, vectors.matrix_negative):
        inner = _words(given[definition is vectors.matrix_times], is_turned, symmetric)
        scalar = definition, *(x for x in given if isinstance(x.sort, str))
        return [((scalar, *scalars), word) for scalars, word in inner]
    if definition in _PRODUCTS:
        first, second = (_words(part, is_turned, symmetric) for part in given[-2:][:: -1 if is_turned else 1])
        return [((*a, *b), (*u, *v)) for a, u in first for b, v in second]
    is_alike = (
        (definition is vectors.inverse and is_symmetric(given[0], symmetric))
        or (definition is vectors.matrix_total and is_symmetric(given[0](Variable("#k", INT)), symmetric))
        or (definition is matrix_mean and is_symmetric(given[1](OUTCOME), symmetric))
    )
    return [((), ((term, is_turned and not is_alike),))]


def is_symmetric(matrix: Term, symmetric: Collection[Term]) -> bool:
    """By the way that it is written, from some matrices that are."""
    own, turned = (
        Counter((frozenset(Counter(scalars).items()), word) for scalars, word in _words(matrix, way, symmetric))
        for way in (False, True)
    )
    return own == turned


class Tensors:
    """Terms that are no numbers, each with its shape."""

    def __init__(self) -> None:
        self.dimensions = Dimensions()
        self._shapes: dict[int, tuple[Term, Shape]] = {}
        self.misfits: list[tuple[Term, Term]] = []

    def shaped(self, term: Term, shape: Shape) -> Term:
        self._shapes[id(term)] = term, shape
        return term

    def shape(self, term: Term) -> Shape:
        return SCALAR if isinstance(term.sort, str) else self._shapes[id(term)][1]

    def rank(self, term: Term) -> int:
        return len(self.shape(term).sizes)

    def fit(self, first: Term, second: Term) -> Term:
        if not self.dimensions.unify(first, second):
            self.misfits.append((first, second))
        return first

    def common(self, first: Term, second: Term) -> Shape:
        a, b = self.shape(first), self.shape(second)
        if [size is None for size in a] != [size is None for size in b]:
            raise NoMeaning("a number, a row, a column and a matrix cannot be added or compared")
        for sizes in zip(a.sizes, b.sizes, strict=True):
            self.fit(*sizes)
        return a

    def entrywise(self, name: str, model: Term, *arguments: Term) -> Term:
        """An operation whose result has the shape of `model`."""
        definition = getattr(vectors, name if self.rank(model) == 1 else f"matrix_{name}")
        return self.shaped(definition(*arguments), self.shape(model))

    def zero(self, shape: Shape) -> Term:
        term = (vectors.zero if len(shape.sizes) == 1 else vectors.matrix_zero)(*shape.sizes)
        return self.shaped(term, shape)

    def transposed(self, term: Term) -> Term:
        rows, columns = self.shape(term)
        if not self.rank(term):
            return term
        turned = vectors.transpose if self.rank(term) == 2 else vectors.row if columns is None else vectors.column
        return self.shaped(turned(term), Shape(columns, rows))

    def product(self, first: Term, second: Term) -> Term:
        if not self.rank(first) or not self.rank(second):
            scalar, other = (second, first) if self.rank(first) else (first, second)
            return self.entrywise("times", other, scalar, other) if self.rank(other) else first * second
        (rows, left), (right, columns) = self.shape(first), self.shape(second)
        if left is None and right is None:
            return self.shaped(vectors.column_row(first, second), Shape(rows, columns))
        if left is None or right is None:
            raise NoMeaning("the factors of this product do not fit")
        table = [[vectors.row_column, vectors.row_matrix], [vectors.matrix_column, vectors.matrix_matrix]]
        term = table[rows is not None][columns is not None](self.fit(left, right), first, second)
        return term if isinstance(term.sort, str) else self.shaped(term, Shape(rows, columns))

    def chain(self, factors: Sequence[Term]) -> Term:
        """From the right, so that x^T A x has the vector A x in it."""
        last = self.shape(factors[-1])
        if last.columns is None:
            return reduce(lambda b, a: self.product(a, b), reversed(factors))
        return reduce(self.product, factors)

    def inner(self, first: Term, second: Term) -> Term:
        sizes = self.common(first, second).sizes
        if len(sizes) == 2:
            return self.trace(self.product(self.transposed(first), second))
        return vectors.inner(*sizes, first, second)

    def side(self, matrix: Term) -> Term:
        if self.rank(matrix) != 2:
            raise NoMeaning("this needs a square matrix")
        return self.fit(*self.shape(matrix).sizes)

    def trace(self, matrix: Term) -> Term:
        return vectors.trace(self.side(matrix), matrix) if self.rank(matrix) else matrix

    def entry(self, term: Term, indices: Sequence[Term]) -> Term:
        return (vectors.component if len(indices) == 1 else vectors.element)(term, *indices)

    def equation(self, first: Term, second: Term) -> Term:
        sizes = self.common(first, second).sizes
        return (vectors.equal if len(sizes) == 1 else vectors.matrix_equal)(*sizes, first, second)

    def listed(self, rows: Sequence[Sequence[Term]], may_be_vector: bool) -> Term:
        height, width = len(rows), len(rows[0])
        if max(height, width) > vectors.LARGEST_LISTED or any(self.rank(entry) for row in rows for entry in row):
            raise NoMeaning(f"a matrix that is written out may have at most {vectors.LARGEST_LISTED} rows and columns")
        if may_be_vector and 1 in (width, height):
            column = LISTED[max(height, width)][0](*(entry for row in rows for entry in row))
            column = self.shaped(column, Shape(as_term(max(height, width))))
            return column if width == 1 else self.transposed(column)
        matrix = LISTED[height][1](*(LISTED[width][0](*row) for row in rows))
        return self.shaped(matrix, Shape(as_term(height), as_term(width)))

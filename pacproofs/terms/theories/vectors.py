"""A vector is a sequence, of which the entries 1 to n count. A matrix is a sequence of rows."""

from collections.abc import Sequence
from functools import reduce

from pacproofs.kernel.syntax import Abs, And, Defined, Derivative, Eq, ForAll, Indicator, Sum, Variable, sqrt, variables
from pacproofs.kernel.terms import INT, REAL, SEQUENCE, Arrow, Definition, Operand, Term, bind

VECTOR = Arrow(INT, REAL, total=True)
MATRIX = Arrow(INT, VECTOR, total=True)
ROWS = Arrow(INT, SEQUENCE)  # of a matrix that may lack a value, as A/c may
LARGEST_LISTED = 4

_i, _j, _k, _m, _n = variables("i j k m n", INT)
_c = Variable("c")
_u, _v, _x = variables("u v x", SEQUENCE)
_A, _B = variables("A B", ROWS)
_F, _G = Variable("F", Arrow(INT, SEQUENCE)), Variable("G", Arrow(INT, ROWS))


def for_entries(sizes: Sequence[Term], indices: Sequence[Term], formula: Term) -> Term:
    limits = [limit for n, i in zip(sizes, indices, strict=True) for limit in (i >= 1, i <= n)]
    return ForAll(indices, limits, formula)


def _entries(body: Term) -> Term:
    return bind(_i, bind(_j, body))


# Where an operation has two definitions, the first is for vectors and the second for matrices.
plus = Definition("plus", (_u, _v), bind(_i, _u(_i) + _v(_i)))
matrix_plus = Definition("matrix_plus", (_A, _B), _entries(_A(_i, _j) + _B(_i, _j)))
minus = Definition("minus", (_u, _v), bind(_i, _u(_i) - _v(_i)))
matrix_minus = Definition("matrix_minus", (_A, _B), _entries(_A(_i, _j) - _B(_i, _j)))
negative = Definition("negative", (_u,), bind(_i, -_u(_i)))
matrix_negative = Definition("matrix_negative", (_A,), _entries(-_A(_i, _j)))
times = Definition("times", (_c, _u), bind(_i, _c * _u(_i)))
matrix_times = Definition("matrix_times", (_c, _A), _entries(_c * _A(_i, _j)))
over = Definition("over", (_u, _c), bind(_i, _u(_i) / _c))
matrix_over = Definition("matrix_over", (_A, _c), _entries(_A(_i, _j) / _c))
total = Definition("total", (_F, _m, _n), bind(_i, Sum(_F(_k, _i), _k, _m, _n)))
matrix_total = Definition("matrix_total", (_G, _m, _n), _entries(Sum(_G(_k, _i, _j), _k, _m, _n)))
zero = Definition("zero", (_n,), bind(_i, 0 * _n))
matrix_zero = Definition("matrix_zero", (_m, _n), _entries(0 * _m * _n))
component = Definition("component", (_u, _i), 1 * _u(_i))
unit = Definition("unit", (_k,), bind(_i, Indicator(Eq(_i, _k))))
element = Definition("element", (_A, _i, _j), 1 * _A(_i, _j))

row = Definition("row", (_u,), bind(_i, _u(_i)))
column = Definition("column", (_u,), bind(_i, _u(_i)))
transpose = Definition("transpose", (_A,), _entries(_A(_j, _i)))
inverse = Definition("inverse", (_A, _B), _entries(_B(_i, _j) + 0 * _A(_i, _j)))  # B, where are_inverse(A, B)
identity = Definition("identity", (_n,), _entries(Indicator(Eq(_i, _j)) + 0 * _n))
diagonal = Definition("diagonal", (_u,), _entries(Indicator(Eq(_i, _j)) * _u(_i)))
inner = Definition("inner", (_n, _u, _v), Sum(_u(_i) * _v(_i), _i, 1, _n))
row_column = Definition("row_column", (_n, _u, _v), inner(_n, _u, _v) * 1)
column_row = Definition("column_row", (_u, _v), _entries(_u(_i) * _v(_j)))
matrix_column = Definition("matrix_column", (_n, _A, _u), bind(_i, Sum(_A(_i, _j) * _u(_j), _j, 1, _n)))
row_matrix = Definition("row_matrix", (_n, _u, _A), bind(_j, Sum(_u(_i) * _A(_i, _j), _i, 1, _n)))
matrix_matrix = Definition("matrix_matrix", (_n, _A, _B), _entries(Sum(_A(_i, _k) * _B(_k, _j), _k, 1, _n)))
trace = Definition("trace", (_n, _A), Sum(_A(_i, _i), _i, 1, _n))

norm_squared = Definition("norm_squared", (_n, _u), Sum(_u(_i) * _u(_i), _i, 1, _n))
norm_2 = Definition("norm_2", (_n, _u), sqrt(norm_squared(_n, _u)))
# These take a unit vector at which they are extreme: the image A u of one, and the form u^T A u.
operator_norm = Definition("operator_norm", (_n, _u), norm_2(_n, _u))
lambda_max, lambda_min = (Definition(name, (_n, _u, _v), inner(_n, _u, _v)) for name in ("lambda_max", "lambda_min"))
norm_1 = Definition("norm_1", (_n, _u), Sum(Abs(_u(_i)), _i, 1, _n))
_M, _t = Variable("M", Arrow(SEQUENCE, REAL)), Variable("t")
norm_inf = Definition("norm_inf", (_M, _u), _M(bind(_i, Abs(_u(_i)))))  # where M is the maximum over the entries
gradient = Definition(
    "gradient", (_M, _u), bind(_j, Derivative(_M(bind(_i, _u(_i) + _t * Indicator(Eq(_i, _j)))), _t, 0))
)
_N, _l = Variable("M", Arrow(ROWS, REAL)), Variable("l", INT)
_moved = _entries(_A(_i, _j) + _t * Indicator(Eq(_i, _k)) * Indicator(Eq(_j, _l)))
matrix_gradient = Definition("matrix_gradient", (_N, _A), bind(_k, bind(_l, Derivative(_N(_moved), _t, 0))))
frobenius_squared = Definition("frobenius_squared", (_m, _n, _A), Sum(Sum(_A(_i, _j) ** 2, _j, 1, _n), _i, 1, _m))
frobenius = Definition("frobenius", (_m, _n, _A), sqrt(frobenius_squared(_m, _n, _A)))

SQUARES = {norm_2: norm_squared, frobenius: frobenius_squared}


def _minor(rows: Sequence[int], columns: Sequence[int]) -> Term:
    if len(rows) == 1:
        return 1 * _A(rows[0], columns[0])
    terms = [_A(rows[0], j) * _minor(rows[1:], [k for k in columns if k != j]) for j in columns]
    return reduce(Term.__add__, (-term if place % 2 else term for place, term in enumerate(terms)))


def _adjugate(size: int) -> Term:
    every = range(1, size + 1)

    def cofactor(i: int, j: int) -> Operand:
        return (-1) ** (i + j) * _minor([k for k in every if k != j], [k for k in every if k != i]) if size > 1 else 1

    terms = (Indicator(Eq(_i, i)) * Indicator(Eq(_j, j)) * cofactor(i, j) for i in every for j in every)
    return reduce(Term.__add__, terms)


DETERMINANTS = {n: Definition(f"det_{n}", (_A,), _minor(range(1, n + 1), range(1, n + 1))) for n in (1, 2, 3)}
INVERSES = {n: Definition(f"inverse_{n}", (_A,), _entries(_adjugate(n) / det(_A))) for n, det in DETERMINANTS.items()}

has_entries = Definition("has_entries", (_u, _n), for_entries([_n], [_i], Defined(_u(_i))))
equal = Definition("equal", (_n, _u, _v), for_entries([_n], [_i], Eq(_u(_i), _v(_i))))
matrix_equal = Definition("matrix_equal", (_m, _n, _A, _B), for_entries([_m, _n], [_i, _j], Eq(_A(_i, _j), _B(_i, _j))))
is_symmetric = Definition("is_symmetric", (_n, _A), for_entries([_n, _n], [_i, _j], Eq(_A(_i, _j), _A(_j, _i))))
are_inverse = Definition(
    "are_inverse",
    (_n, _A, _B),
    And(*(matrix_equal(_n, _n, matrix_matrix(_n, *pair), identity(_n)) for pair in ((_A, _B), (_B, _A)))),
)
_form = row_column(_n, row(_x), matrix_column(_n, _A, _x))
is_semidefinite = Definition("is_semidefinite", (_n, _A), ForAll([_x], [has_entries(_x, _n)], _form >= 0))
is_definite = Definition(
    "is_definite",
    (_n, _A),
    And(is_semidefinite(_n, _A), ForAll([_x], [has_entries(_x, _n), norm_squared(_n, _x) > 0], _form > 0)),
)
OF_A_MATRIX = Arrow(ROWS, REAL)
_D = Variable("D", OF_A_MATRIX)
_whole = [for_entries([_n, _n], [_i, _j], Defined(matrix(_i, _j))) for matrix in (_A, _B)]
is_determinant = Definition(
    "is_determinant",
    (_D, _n),
    And(
        Eq(_D(identity(_n)), 1),
        ForAll([_A], _whole[:1], Eq(_D(transpose(_A)), _D(_A))),
        ForAll([_c, _A], _whole[:1], Eq(_D(matrix_times(_c, _A)), _c**_n * _D(_A))),
        ForAll([_A, _B], _whole, Eq(_D(matrix_matrix(_n, _A, _B)), _D(_A) * _D(_B))),
        ForAll([_A, _B], [matrix_equal(_n, _n, _A, _B)], Eq(_D(_A), _D(_B))),
    ),
)


def _listing(size: int) -> tuple[Definition, Definition]:
    numbers, rows = (tuple(Variable(f"a{k}", sort) for k in range(size)) for sort in (REAL, SEQUENCE))

    def chosen(values: Sequence[Operand]) -> Term:
        return reduce(Term.__add__, (Indicator(Eq(_i, k)) * value for k, value in enumerate(values, 1)))

    return (
        Definition(f"vector_of_{size}", numbers, bind(_i, chosen(numbers))),
        Definition(f"matrix_of_{size}", rows, _entries(chosen([each(_j) for each in rows]))),
    )


LISTED = {size: _listing(size) for size in range(1, LARGEST_LISTED + 1)}  # by their entries, and by their rows

DEFINITIONS = (
    *(value for value in list(vars().values()) if isinstance(value, Definition)),
    *(definition for pair in LISTED.values() for definition in pair),
    *DETERMINANTS.values(),
    *INVERSES.values(),
)

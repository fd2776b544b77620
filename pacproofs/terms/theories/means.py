"""Expectation as a variable that obeys five laws, as in Whittle's "Probability via Expectation".

An outcome is a real number, and a random variable a function of it. E[f] has a value just if f is integrable, so the
mean under any distribution is such an E. A theorem about all of them covers every distribution.
"""

from pacproofs.kernel.syntax import And, Defined, Eq, ForAll, Ne, Product, Variable, exp, variables
from pacproofs.kernel.terms import FUNCTION, INT, REAL, SEQUENCE, Arrow, Definition, Operand, Sort, Term, bind
from pacproofs.terms.theories.vectors import ROWS, VECTOR
from pacproofs.terms.traversal import applied

MEAN = Arrow(FUNCTION, REAL)
OUTCOME = Variable("ω")  # no name of the user's

_E, _c, _w = Variable("E", MEAN), Variable("c"), OUTCOME
_f, _g = variables("f g", FUNCTION)
_i, _j, _m, _n = variables("i j m n", INT)
_U, _A = Variable("U", Arrow(REAL, SEQUENCE)), Variable("A", Arrow(REAL, ROWS))


def mean_of(value: Operand, mean: Term = _E) -> Term:
    return mean(bind(OUTCOME, value))


def surely(formula: Term) -> Term:
    return ForAll([OUTCOME], [], formula)


def is_outcome(term: Term) -> bool:
    return term.op == "variable" and term.data[0].startswith(OUTCOME.data[0])


def outcome_places(*terms: Term) -> dict[Term, set[int]]:
    """For each random variable, which of its arguments are outcomes."""
    found: dict[Term, set[int]] = {}

    def visit(term: Term, binders: tuple[str, ...]) -> None:
        head, arguments = applied(term)
        for place, argument in enumerate(arguments if head.op == "variable" else ()):
            name = binders[argument.data[0]] if argument.op == "bound" else ""
            if is_outcome(argument) or name.startswith(OUTCOME.data[0]):
                found.setdefault(head, set()).add(place)
        for part in term.label[1] if term.label else term.args:
            visit(part, (term.hint, *binders) if term.op == "lambda" and not term.label else binders)

    for term in terms:
        visit(term, ())
    return found


def is_mean_of(term: Term) -> bool:
    return term.op == "apply" and term.args[0].sort == MEAN and term.args[1].op == "lambda"


_Ef, _Eg = mean_of(_f(_w)), mean_of(_g(_w))
LAWS = {
    "add": ForAll([_f, _g], [Defined(_Ef + _Eg)], Eq(mean_of(_f(_w) + _g(_w)), _Ef + _Eg)),
    "scale": ForAll([_f, _c], [Defined(_Ef)], Eq(mean_of(_c * _f(_w)), _c * _Ef)),
    "equal": ForAll([_f, _g], [surely(Eq(_f(_w), _g(_w))), Defined(_Eg)], Eq(_Ef, _Eg)),
    "positive": ForAll([_f], [surely(_f(_w) >= 0), Defined(_Ef)], _Ef >= 0),
    "one": Eq(mean_of(1), 1),
}
is_mean = Definition("is_mean", (_E,), And(*LAWS.values()))

variance = Definition("variance", (_E, _f), mean_of((_f(_w) - _Ef) ** 2))
covariance = Definition("covariance", (_E, _f, _g), mean_of((_f(_w) - _Ef) * (_g(_w) - _Eg)))
vector_mean = Definition("vector_mean", (_E, _U), bind(_i, mean_of(_U(_w, _i))))
matrix_mean = Definition("matrix_mean", (_E, _A), bind(_i, bind(_j, mean_of(_A(_w, _i, _j)))))
# An event is where a variable is positive, which any set of outcomes is.
occurs = Definition("occurs", (_c,), _c > 0)
_a, _b, _p = variables("a b p")
RANDOM = Arrow(REAL, REAL, total=True)
_X = Variable("X", RANDOM)
# X is b with probability p, and else a.
has_two_values = Definition(
    "has_two_values",
    (_E, _X, _a, _b, _p),
    And(
        _p >= 0,
        _p <= 1,
        surely(Eq((_X(_w) - _a) * (_X(_w) - _b), 0)),
        ForAll([_f], [Defined(_f(_a) + _f(_b))], Eq(mean_of(_f(_X(_w))), (1 - _p) * _f(_a) + _p * _f(_b))),
    ),
)


# About its mean, with the variance proxy p.
_centred = _X(_w) - mean_of(_X(_w))
is_subgaussian = Definition(
    "is_subgaussian", (_E, _X, _p), ForAll([_c], [], mean_of(exp(_c * _centred)) <= exp(_c**2 * _p / 2))
)

# K(y) is the mean given that Y = y. The last two laws are the tower rule, and that what is known may be taken out.
GIVEN = Arrow(REAL, MEAN, total=True)
_K, _v = Variable("K", GIVEN), Variable("ω'")
_given = _K(_X(_w))(bind(_v, _f(_v)))


def _knowing(Y: Term) -> tuple[Term, Term]:
    product = mean_of(_g(Y(_w)) * _f(_w))
    taken_out = Eq(_K(_X(_w))(bind(_v, _g(Y(_v)) * _f(_v))), _g(Y(_w)) * _given)
    return (
        ForAll([_g, _f], [Defined(_Ef + product)], Eq(mean_of(_g(Y(_w)) * _given), product)),
        ForAll([_g, _f, _w], [ForAll([_v], [], Defined(_g(Y(_v)))), Defined(_given)], taken_out),
    )


is_conditional = Definition("is_conditional", (_E, _K, _X), And(ForAll([_c], [], is_mean(_K(_c))), *_knowing(_X)))
# A list of variables is coded by one, X, which then determines each Y of them, and any shorter list.
_Y, _L, _u = Variable("Y", _X.sort), Variable("L", GIVEN), Variable("ω''")
is_known = Definition("is_known", (_E, _K, _X, _Y), And(*_knowing(_Y)))
_twice = _K(_X(_w))(bind(_v, _L(_Y(_v))(bind(_u, _f(_u)))))
is_coarser = Definition("is_coarser", (_K, _X, _L, _Y), ForAll([_f, _w], [Defined(_given)], Eq(_twice, _given)))
# Where Y is independent of X, its distribution given X may be taken to be its own.
_of_y = mean_of(_f(_Y(_w)))
is_unaffected = Definition(
    "is_unaffected", (_E, _K, _X, _Y), ForAll([_f, _w], [Defined(_of_y)], Eq(_K(_X(_w))(bind(_v, _f(_Y(_v)))), _of_y))
)


def _random(name: str, values: Sort) -> tuple[Term, Term]:
    """A random variable, and a function of its values."""
    return Variable(name.upper(), Arrow(REAL, values, total=True)), Variable(name, Arrow(values, REAL))


def _factorises(f: Term, first: Term, g: Term, second: Term, *conditions: Term) -> Term:
    left, right = mean_of(f(first(_w))), mean_of(g(second(_w)))
    both = mean_of(f(first(_w)) * g(second(_w)))
    return ForAll([f, g], [*conditions, Defined(left * right)], Eq(both, left * right))


def _alike(f: Term, first: Term, second: Term, *conditions: Term) -> Term:
    other = mean_of(f(second(_w)))
    return ForAll([f], [*conditions, Defined(other)], Eq(mean_of(f(first(_w))), other))


def _of_two(first: Sort, second: Sort, name: str) -> Definition:
    (X, f), (Y, g) = _random("x", first), _random("y", second)
    return Definition(f"are_independent_{name}", (_E, X, Y), _factorises(f, X, g, Y))


def _of_families(values: Sort, name: str) -> tuple[Definition, Definition, Definition]:
    (X, f), (Y, g) = _random("x", values), _random("y", values)
    Z, h = Variable("Z", Arrow(INT, X.sort, total=True)), Variable("h", Arrow(INT, f.sort))
    first, second = ([_m <= index, index <= _n] for index in (_i, _j))
    pairs = ForAll([_i, _j], [], _factorises(f, Z(_i), g, Z(_j), *first, *second, Ne(_i, _j)))
    apart = Product(mean_of(h(_i, Z(_i, _w))), _i, _m, _n)
    products = ForAll([h], [Defined(apart)], Eq(mean_of(Product(h(_i, Z(_i, _w)), _i, _m, _n)), apart))
    same = ForAll([_i], [], _alike(f, Z(_i), Z(_m), *first))
    return (
        Definition(f"is_independent_{name}", (_E, Z, _m, _n), And(_m <= _n, pairs, products)),
        Definition(f"is_identical_{name}", (_E, Z, _m, _n), And(_m <= _n, same)),
        Definition(f"are_identical_{name}", (_E, X, Y), _alike(f, Y, X)),
    )


_VALUES: dict[Sort, str] = {REAL: "numbers", VECTOR: "vectors"}
# Each of these is by the sorts of the values. "are" takes two variables, and "is" a family X_m, ..., X_n.
are_independent = {(a, b): _of_two(a, b, f"{_VALUES[a]}_{_VALUES[b]}") for a in _VALUES for b in _VALUES}
_FAMILIES = {values: _of_families(values, name) for values, name in _VALUES.items()}
is_independent, is_identical, are_identical = ({sort: each[k] for sort, each in _FAMILIES.items()} for k in range(3))

DEFINITIONS = (
    *(value for value in list(vars().values()) if isinstance(value, Definition)),
    *(d for table in (are_independent, is_independent, is_identical, are_identical) for d in table.values()),
)

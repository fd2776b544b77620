"""Textbook facts, as data. None is about either paper, and the tests check each one numerically.

Number variables always have a value. The functions f and g on the reals, and u and v on the integers, may be partial.
"""

from collections.abc import Mapping
from types import MappingProxyType

from pacproofs.kernel.syntax import (
    Abs,
    And,
    Continuous,
    Defined,
    Derivative,
    Eq,
    Exists,
    ForAll,
    Iff,
    Implies,
    Indicator,
    Integral,
    Limit,
    Max,
    Min,
    Ne,
    Not,
    Or,
    Product,
    RealPower,
    Series,
    Sum,
    Variable,
    acos,
    atan,
    binomial,
    cos,
    exp,
    factorial,
    floor,
    log,
    pi,
    sin,
    sqrt,
    variables,
)
from pacproofs.kernel.terms import BOOL, FUNCTION, INT, SEQUENCE, Operand, Term

x, y, a, b, c, s, t = variables("x y a b c s t")
i, k, m, n = variables("i k m n", INT)
f, g = variables("f g", FUNCTION)
u, v, w = variables("u v w", SEQUENCE)
P = Variable("P", BOOL)


def _from_m_to_n(formula: Term) -> Term:
    return ForAll([i], [m <= i, i <= n], formula)


def _from_m_on(formula: Term) -> Term:
    return ForAll([i], [m <= i], formula)


def _from_a_to_b(formula: Term) -> Term:
    return ForAll([t], [a <= t, t <= b], formula)


def _between_a_and_b(formula: Term) -> Term:
    return ForAll([t], [a < t, t < b], formula)


def _slope(body: Operand, value: Operand) -> Term:
    return Eq(Derivative(body, t, x), value)


_ORDER = {
    "trichotomy": ForAll([x, y], [], Or(x < y, Eq(x, y), y < x)),
    "unequal": ForAll([x, y], [], Iff(Ne(x, y), Not(Eq(x, y)))),
    "square": ForAll([x], [], x**2 >= 0),
    "reciprocal": ForAll([x], [x > 0], 1 / x > 0),
    "integer_gap": ForAll([m, n], [m < n], m + 1 <= n),
    "floor": ForAll([x], [], And(floor(x) <= x, x < floor(x) + 1)),
    "abs": ForAll([x], [], Eq(Abs(x), Max(x, -x))),
    "min_max": ForAll([x, y], [x <= y], And(Eq(Min(x, y), x), Eq(Min(y, x), x), Eq(Max(x, y), y), Eq(Max(y, x), y))),
    "indicator": ForAll([P], [], And(Implies(P, Eq(Indicator(P), 1)), Implies(Not(P), Eq(Indicator(P), 0)))),
}

_POWERS = {
    "power_of_zero": ForAll([n], [n > 0], Eq(0**n, 0)),
    "power_of_one": ForAll([n], [], Eq(1**n, 1)),
    "power_add": ForAll([x, m, n], [Defined(x**m * x**n)], Eq(x ** (m + n), x**m * x**n)),
    "power_mul": ForAll([x, m, n], [Defined((x**m) ** n)], Eq(x ** (m * n), (x**m) ** n)),
    "power_of_product": ForAll([x, y, n], [Defined(x**n * y**n)], Eq((x * y) ** n, x**n * y**n)),
    "power_of_quotient": ForAll([x, y, n], [Defined(x**n), Ne(y, 0)], Eq((x / y) ** n, x**n / y**n)),
    "power_positive": ForAll([x, n], [x > 0], x**n > 0),
    "power_nonnegative": ForAll([x, n], [x >= 0, n >= 0], x**n >= 0),
    "power_nonzero": ForAll([x, n], [Ne(x, 0)], Ne(x**n, 0)),
    "power_monotone": ForAll([x, y, n], [x >= 0, x <= y, n >= 0], x**n <= y**n),
    "real_power": ForAll([x, y], [x > 0], Eq(RealPower(x, y), exp(y * log(x)))),
    "real_power_of_zero": ForAll([y], [y > 0], Eq(RealPower(0, y), 0)),
    "sqrt": ForAll([x], [x >= 0], And(sqrt(x) >= 0, Eq(sqrt(x) ** 2, x))),
}

_EXPONENTIALS = {
    "exp_positive": ForAll([x], [], exp(x) > 0),
    "exp_add": ForAll([x, y], [], Eq(exp(x + y), exp(x) * exp(y))),
    "exp_monotone": ForAll([x, y], [], And(Iff(x <= y, exp(x) <= exp(y)), Iff(x < y, exp(x) < exp(y)))),
    "exp_tangent": ForAll([x], [], 1 + x <= exp(x)),
    "exp_log": ForAll([x], [x > 0], Eq(exp(log(x)), x)),
    "log_exp": ForAll([x], [], Eq(log(exp(x)), x)),
    "log_mul": ForAll([x, y], [x > 0, y > 0], Eq(log(x * y), log(x) + log(y))),
    "log_power": ForAll([x, n], [x > 0], Eq(log(x**n), n * log(x))),
    "log_monotone": ForAll([x, y], [x > 0, y > 0], And(Iff(x <= y, log(x) <= log(y)), Iff(x < y, log(x) < log(y)))),
}

_TRIGONOMETRY = {
    "pythagoras": ForAll([x], [], Eq(sin(x) ** 2, 1 - cos(x) ** 2)),
    "sin_add": ForAll([x, y], [], Eq(sin(x + y), sin(x) * cos(y) + cos(x) * sin(y))),
    "cos_add": ForAll([x, y], [], Eq(cos(x + y), cos(x) * cos(y) - sin(x) * sin(y))),
    "right_angles": And(Eq(sin(pi / 2), 1), Eq(cos(pi / 2), 0), Eq(sin(pi), 0), Eq(cos(pi), -1)),
    "sin_positive": ForAll([x], [x > 0, x < pi], sin(x) > 0),
    "sin_nonnegative": ForAll([x], [x >= 0, x <= pi], sin(x) >= 0),
    "acos": ForAll([x], [x >= -1, x <= 1], And(acos(x) >= 0, acos(x) <= pi, Eq(cos(acos(x)), x))),
    "acos_cos": ForAll([x], [x >= 0, x <= pi], Eq(acos(cos(x)), x)),
    "atan": ForAll([x], [], And(-pi / 2 < atan(x), atan(x) < pi / 2, Eq(sin(atan(x)), x * cos(atan(x))))),
}

_COUNTING = {
    "factorial_step": ForAll([n], [n >= 1], Eq(factorial(n), n * factorial(n - 1))),
    "factorial_positive": ForAll([n], [n >= 0], factorial(n) > 0),
    "binomial": ForAll([n, k], [k >= 0, k <= n], Eq(binomial(n, k), factorial(n) / (factorial(k) * factorial(n - k)))),
    "binomial_outside": ForAll([n, k], [Or(k < 0, And(n >= 0, n < k))], Eq(binomial(n, k), 0)),
    "pascal": ForAll([n, k], [], Eq(binomial(n + 1, k), binomial(n, k) + binomial(n, k - 1))),
}

_sum_u, _sum_v, _product_u = Sum(u(i), i, m, n), Sum(v(i), i, m, n), Product(u(i), i, m, n)
_SUMS = {
    "sum_defined": ForAll([u, m, n], [], Iff(_from_m_to_n(Defined(u(i))), Defined(_sum_u))),
    "sum_empty": ForAll([u, m, n], [n < m], Eq(_sum_u, 0)),
    "sum_last": ForAll([u, m, n], [m <= n, Defined(_sum_u)], Eq(_sum_u, Sum(u(i), i, m, n - 1) + u(n))),
    "sum_first": ForAll([u, m, n], [m <= n, Defined(_sum_u)], Eq(_sum_u, u(m) + Sum(u(i), i, m + 1, n))),
    "sum_shift": ForAll([u, m, n, k], [Defined(_sum_u)], Eq(_sum_u, Sum(u(i + k), i, m - k, n - k))),
    "sum_equal": ForAll([u, v, m, n], [_from_m_to_n(Eq(u(i), v(i)))], Eq(_sum_u, _sum_v)),
    "sum_monotone": ForAll([u, v, m, n], [_from_m_to_n(u(i) <= v(i))], _sum_u <= _sum_v),
    "sum_add": ForAll([u, v, m, n], [Defined(_sum_u + _sum_v)], Eq(Sum(u(i) + v(i), i, m, n), _sum_u + _sum_v)),
    "sum_scale": ForAll([u, m, n, c], [Defined(_sum_u)], Eq(Sum(c * u(i), i, m, n), c * _sum_u)),
    "product_defined": ForAll([u, m, n], [], Iff(_from_m_to_n(Defined(u(i))), Defined(_product_u))),
    "product_empty": ForAll([u, m, n], [n < m], Eq(_product_u, 1)),
    "product_last": ForAll([u, m, n], [m <= n, Defined(_product_u)], Eq(_product_u, Product(u(i), i, m, n - 1) * u(n))),
    "product_positive": ForAll([u, m, n], [_from_m_to_n(u(i) > 0)], _product_u > 0),
}

_limit_u, _limit_v, _series_u, _series_v = Limit(u(i), i), Limit(v(i), i), Series(u(i), i, m), Series(v(i), i, m)
_LIMITS = {
    "limit_meaning": ForAll(
        [u, a], [], Iff(Eq(_limit_u, a), ForAll([c], [c > 0], Exists(m, _from_m_on(And(a - c < u(i), u(i) < a + c)))))
    ),
    "limit_constant": ForAll([c], [], Eq(Limit(c, i), c)),
    "limit_geometric": ForAll([x], [x > -1, x < 1], Eq(Limit(x**i, i), 0)),
    "limit_reciprocal": Eq(Limit(1 / i, i), 0),
    "limit_add": ForAll([u, v, a, b], [Eq(_limit_u, a), Eq(_limit_v, b)], Eq(Limit(u(i) + v(i), i), a + b)),
    "limit_mul": ForAll([u, v, a, b], [Eq(_limit_u, a), Eq(_limit_v, b)], Eq(Limit(u(i) * v(i), i), a * b)),
    "limit_continuous": ForAll(
        [f, u, m, a],
        [Continuous(f(t), t), Eq(_limit_u, a), Defined(f(a)), _from_m_on(Defined(f(u(i))))],
        Eq(Limit(f(u(i)), i), f(a)),
    ),
    "limit_monotone": ForAll([u, v, m, a, b], [Eq(_limit_u, a), Eq(_limit_v, b), _from_m_on(u(i) <= v(i))], a <= b),
    "squeeze": ForAll(
        [u, v, w, m, a],
        [Eq(_limit_u, a), Eq(Limit(w(i), i), a), _from_m_on(And(u(i) <= v(i), v(i) <= w(i)))],
        Eq(_limit_v, a),
    ),
    "series": ForAll([u, m, s], [], Iff(Eq(Limit(_sum_u, n), s), Eq(_series_u, s))),
    "series_shift": ForAll([u, m, s], [Eq(_series_u, s)], Eq(Series(u(i + 1), i, m), s - u(m))),
    "series_scale": ForAll([u, m, s, c], [Eq(_series_u, s)], Eq(Series(c * u(i), i, m), c * s)),
    "series_monotone": ForAll(
        [u, v, m], [Defined(_series_u + _series_v), _from_m_on(u(i) <= v(i))], _series_u <= _series_v
    ),
    "series_terms": ForAll([u, m], [Defined(_series_u)], Eq(_limit_u, 0)),
    "series_comparison": ForAll(
        [u, v, m, n],
        [Defined(_sum_u + Series(v(i), i, n)), ForAll([i], [n <= i], And(-v(i) <= u(i), u(i) <= v(i)))],
        Defined(_series_u),
    ),
    "ratio_test": ForAll(
        [u, v, m, n, c],
        [Defined(_sum_u), Eq(_limit_v, c), c > -1, c < 1, ForAll([i], [n <= i], Eq(u(i + 1), v(i) * u(i)))],
        Defined(_series_u),
    ),
    "exp_series": ForAll([x], [], Eq(Series(x**i / factorial(i), i, 0), exp(x))),
}

_both_slopes = [_slope(f(t), a), _slope(g(t), b)]
_DERIVATIVES = {
    "derivative_constant": ForAll([c, x], [], _slope(c, 0)),
    "derivative_identity": ForAll([x], [], _slope(t, 1)),
    "derivative_neg": ForAll([f, x, a], [_slope(f(t), a)], _slope(-f(t), -a)),
    "derivative_add": ForAll([f, g, x, a, b], _both_slopes, _slope(f(t) + g(t), a + b)),
    "derivative_sub": ForAll([f, g, x, a, b], _both_slopes, _slope(f(t) - g(t), a - b)),
    "derivative_mul": ForAll([f, g, x, a, b], _both_slopes, _slope(f(t) * g(t), a * g(x) + f(x) * b)),
    "derivative_div": ForAll(
        [f, g, x, a, b], [*_both_slopes, Ne(g(x), 0)], _slope(f(t) / g(t), a / g(x) - f(x) * b / g(x) ** 2)
    ),
    "chain_rule": ForAll([f, g, x, a, b], [Eq(Derivative(f(t), t, g(x)), a), _slope(g(t), b)], _slope(f(g(t)), a * b)),
    "derivative_pow": ForAll([n, x], [Or(n >= 1, Ne(x, 0))], _slope(t**n, n * x ** (n - 1))),
    "derivative_rpow": ForAll([c, x], [x > 0], _slope(RealPower(t, c), c * RealPower(x, c) / x)),
    "derivative_exp": ForAll([x], [], _slope(exp(t), exp(x))),
    "derivative_log": ForAll([x], [x > 0], _slope(log(t), 1 / x)),
    "derivative_sqrt": ForAll([x], [x > 0], _slope(sqrt(t), 1 / (2 * sqrt(x)))),
    "derivative_sin": ForAll([x], [], _slope(sin(t), cos(x))),
    "derivative_cos": ForAll([x], [], _slope(cos(t), -sin(x))),
    "derivative_acos": ForAll([x], [x > -1, x < 1], _slope(acos(t), -1 / sqrt(1 - x**2))),
    "derivative_atan": ForAll([x], [], _slope(atan(t), 1 / (1 + x**2))),
    "derivative_local": ForAll(
        [f, g, x, c, a, b], [_slope(f(t), c), a < x, x < b, _between_a_and_b(Eq(f(t), g(t)))], _slope(g(t), c)
    ),
    "mean_value": ForAll(
        [f, g, a, b],
        [a < b, Continuous(f(t), t), Defined(f(b) - f(a)), _between_a_and_b(Eq(Derivative(f(s), s, t), g(t)))],
        Exists(x, And(a < x, x < b, Eq(f(b) - f(a), g(x) * (b - a)))),
    ),
}

_integral_f = Integral(f(t), t, a, b)
_integrable_f = [Continuous(f(t), t), _from_a_to_b(Defined(f(t)))]
_INTEGRALS = {
    "integral_defined": ForAll([f, a, b], [a <= b, *_integrable_f], Defined(_integral_f)),
    "integral_domain": ForAll([f, a, b, x], [Defined(_integral_f), a <= x, x <= b], Defined(f(x))),
    "integral_empty": ForAll([f, a], [Defined(f(a))], Eq(Integral(f(t), t, a, a), 0)),
    "integral_reverse": ForAll([f, a, b], [Defined(_integral_f)], Eq(Integral(f(t), t, b, a), -_integral_f)),
    "integral_split": ForAll(
        [f, a, b, c],
        [a <= c, c <= b, Defined(Integral(f(t), t, a, c) + Integral(f(t), t, c, b))],
        Eq(_integral_f, Integral(f(t), t, a, c) + Integral(f(t), t, c, b)),
    ),
    "integral_equal": ForAll(
        [f, g, a, b],
        [a <= b, Defined(_integral_f), Defined(g(b) - g(a)), _between_a_and_b(Eq(f(t), g(t)))],
        Eq(Integral(g(t), t, a, b), _integral_f),
    ),
    "derivative_integral": ForAll(
        [f, a, b, c, x], [*_integrable_f, a <= c, c <= b, a < x, x < b], _slope(Integral(f(s), s, c, t), f(x))
    ),
    "fundamental_theorem": ForAll(
        [f, g, a, b],
        [
            a <= b,
            *_integrable_f,
            Continuous(g(t), t),
            Defined(g(b) - g(a)),
            _between_a_and_b(Eq(Derivative(g(s), s, t), f(t))),
        ],
        Eq(_integral_f, g(b) - g(a)),
    ),
}

AXIOMS: Mapping[str, Term] = MappingProxyType(
    _ORDER | _POWERS | _EXPONENTIALS | _TRIGONOMETRY | _COUNTING | _SUMS | _LIMITS | _DERIVATIVES | _INTEGRALS
)

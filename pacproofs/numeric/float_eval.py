"""Values in floating point, each with a rough bound on its error. They guide a search and prove nothing."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache, partial

import mpmath

from pacproofs.kernel.terms import Term, by_identity
from pacproofs.terms.special import BELL, Gamma, digamma, erfc, ranged, real_binomial

Point = Mapping[Term, float]
Estimate = tuple[float, float]
_Compiled = Callable[[Point, tuple[float, ...]], Estimate]
_Function = Callable[[float], Estimate]

ROUNDING = 4e-16
UNDERFLOW = 1e-200
MOST_TERMS = 3000
SERIES_TERMS = 160
NODES = 36  # of an improper integral, on each side
KEPT_VALUES = 128  # of a sum or an integral, which is costly and is asked for at the same points by many goals
_GAUSS = ((0.3399810435848563, 0.6521451548625461), (0.8611363115940526, 0.3478548451374538))


class NoValue(Exception):
    """The term seems to be undefined."""


def _power(a: float, da: float, b: float, db: float) -> Estimate:
    if a == 0:
        return math.pow(a, b), da**b + 1e-300 if da and b > 0 else 0.0
    value = math.pow(a, b)
    return value, abs(value) * (abs(b * da / a) + abs(math.log(abs(a))) * db * (a > 0)) + 1e-300


def _quotient(a: float, da: float, b: float, db: float) -> Estimate:
    if b == 0 and 0 < db < UNDERFLOW:
        raise OverflowError
    return a / b, (da + abs(a / b) * db) / abs(b) if abs(b) > 2 * db else math.inf


def _real_power(a: float, da: float, b: float, db: float) -> Estimate:
    if a < 0 or (a == 0 and b <= 0):
        raise NoValue
    return _power(a, da, b, db)


def _extreme(choose: Callable[..., Estimate], a: float, da: float, b: float, db: float) -> Estimate:
    value, error = choose((a, da), (b, db))
    return value, error if abs(a - b) > da + db else da + db


def _floor(a: float, da: float) -> Estimate:
    return math.floor(a), float(math.floor(a - da) != math.floor(a + da) and a * 2 != round(a * 2))


def _binomial(n: int, k: int) -> float:
    if min(abs(k), abs(n - k)) > MOST_TERMS:
        raise OverflowError
    return 0.0 if k < 0 else float(math.comb(n, k) if n >= 0 else (-1) ** k * math.comb(k - n - 1, k))


_OPERATORS: dict[str, Callable[..., Estimate]] = {
    "min": partial(_extreme, min),
    "max": partial(_extreme, max),
    "pow": lambda a, da, b, _: _power(a, da, b, 0),
    "rpow": _real_power,
    "neg": lambda a, da: (-a, da),
    "abs": lambda a, da: (abs(a), da),
    "exp": lambda a, da: (math.exp(a), math.exp(a) * da + 1e-300),
    "log": lambda a, da: (math.log(a), da / a),
    "sqrt": lambda a, da: (math.sqrt(a), math.sqrt(a + da) - math.sqrt(max(a - da, 0))),
    "sin": lambda a, da: (math.sin(a), da),
    "cos": lambda a, da: (math.cos(a), da),
    "atan": lambda a, da: (math.atan(a), da),
    "acos": lambda a, da: (math.acos(a), 2 * da / math.sqrt(1 - a * a + da + 1e-300)),
    "floor": _floor,
    "factorial": lambda a, _: (math.gamma(round(a) + 1), 0),
    "binomial": lambda a, _, b, __: (_binomial(round(a), round(b)), 0),
    "pi": lambda: (math.pi, 0),
}


def _sum(function: _Function, first: float, last: float) -> Estimate:
    if last - first > MOST_TERMS:
        raise OverflowError
    terms = [function(k) for k in range(round(first), round(last) + 1)]
    return math.fsum(v for v, _ in terms), sum(error for _, error in terms)


def _product(function: _Function, first: float, last: float) -> Estimate:
    if last - first > MOST_TERMS:
        raise OverflowError
    value, error = 1.0, 0.0
    for k in range(round(first), round(last) + 1):
        (factor, spread), error = function(k), error + abs(value) * ROUNDING
        value, error = value * factor, abs(value) * spread + abs(factor) * error + error * spread
    return value, error


def _series(function: _Function, first: float) -> Estimate:
    start, count = round(first), SERIES_TERMS
    total, error = _sum(function, start, start + count)
    middle, last = abs(function(start + count // 2)[0]), abs(function(start + count)[0])
    if last >= middle > 0:
        raise NoValue
    fast = last * 1.1 * (abs(start) + count) <= middle * (abs(start) + count // 2)
    return total, error + 8 * (abs(start) + count) * last if fast else math.inf


def _integral(function: _Function, a: float, b: float) -> Estimate:
    def rule(pieces: int) -> Estimate:
        half = (b - a) / pieces / 2
        nodes = [(a + half * (2 * k + 1 + s * x), w) for k in range(pieces) for x, w in _GAUSS for s in (1, -1)]
        values = [function(x)[0] * w * half for x, w in nodes]
        return math.fsum(values), 1e-13 * sum(map(abs, values))

    for end in (a, (a + b) / 2, b):
        function(end)
    (coarse, _), (fine, error) = rule(5), rule(12)
    return fine, 4 * abs(fine - coarse) + error


def _improper(function: _Function, a: float, b: float) -> Estimate:
    """The double exponential rule, whose nodes crowd towards the ends without reaching them."""
    if math.isinf(a) and math.isinf(b):
        (left, first), (right, second) = _improper(function, a, 0), _improper(function, 0, b)
        return left + right, first + second
    values = []
    for k in range(-NODES, NODES + 1):
        stretch, weight = math.exp(3 * math.sinh(k / 12)), math.cosh(k / 12) / 4
        if math.isinf(b - a):
            x, weight = a + stretch if math.isinf(b) else b - stretch, weight * stretch
        else:
            x, weight = a + (b - a) * stretch / (1 + stretch), weight * (b - a) * stretch / (1 + stretch) ** 2
        try:
            value, error = function(x)
        except OverflowError:
            if abs(k) < NODES // 4:
                raise
            continue
        except (ValueError, ZeroDivisionError, NoValue):
            if abs(k) < NODES // 2:
                raise
            continue
        if error <= abs(value) or abs(k) < NODES // 2:
            values.append((k, value * weight))
    fine, coarse = math.fsum(v for _, v in values), 2 * math.fsum(v for k, v in values if k % 2 == 0)
    resolved = max(abs(v) for _, v in values) < 0.3 * sum(abs(v) for _, v in values)  # else a peak may be missed
    size, edges = sum(abs(v) for _, v in values), abs(values[0][1]) + abs(values[-1][1])
    return fine, 4 * abs(fine - coarse) + 50 * edges + 1e-12 * size if edges <= 1e-3 * size and resolved else math.inf


def _infinite_product(function: _Function, first: float, _: float) -> Estimate:
    (half, _), (whole, error) = (_product(function, first, first + count) for count in (SERIES_TERMS, 2 * SERIES_TERMS))
    return whole, error + 4 * abs(whole - half) if abs(whole - half) < abs(whole) / 50 else math.inf


def _bell(_: _Function, a: float, b: float) -> Estimate:
    return (math.erf(b) - math.erf(a)) * math.sqrt(math.pi) / 2, 1e-15 * min(abs(a) + abs(b), 1)


def _gamma(x: float, error: float) -> Estimate:
    value = math.gamma(x)
    return value, abs(math.gamma(x + error) - value) + 1e-14 * abs(value) + 1e-300


def _digamma(x: float, error: float) -> Estimate:
    if x < -MOST_TERMS:
        raise OverflowError
    value = mpmath.fp.digamma(x + 1) - 1 / x if 0 < x < 1 else mpmath.fp.digamma(x)  # it loses digits near 0
    nearest = abs(x - round(x)) if x < 0 else x
    return value, (error + 1e-15 * (x < 0)) * (10 / nearest**2 + 1 / nearest) + 1e-13 * (abs(value) + 1)


def _real_binomial(x: float, error: float, k: float, _: float) -> Estimate:
    return (
        _product(lambda i: ((x - (i - 1)) / i, (error + abs(x - (i - 1)) * ROUNDING) / i), 1, k)
        if k >= 0
        else (0.0, 0.0)
    )


_DEFINED: dict[object, Callable[..., Estimate]] = {
    Gamma: _gamma,
    digamma: _digamma,
    real_binomial: _real_binomial,
    erfc: lambda x, error: (math.erfc(x), 2 * error * math.exp(-x * x) + 1e-14 * math.erfc(x) + 1e-300),
}


def _derivative(function: _Function, x: float) -> Estimate:
    step = 1e-3 * min(abs(x) or 1, 1)
    (a, da), (b, _), (c, _), (d, dd) = (function(x + k * step) for k in (-2, -1, 1, 2))
    near, far = (c - b) / (2 * step), (d - a) / (4 * step)
    return near, 2 * abs(near - far) + 2 * (da + dd) / step


_BINDERS: dict[str, Callable[..., Estimate]] = {
    "sum": _sum,
    "product": _product,
    "series": _series,
    "integral": _integral,
    "derivative": _derivative,
}


def _arithmetic(term: Term) -> _Compiled:
    """The commonest operators, without the detour through the table."""
    left, right = map(_compiled, term.args)
    sign, exponent = -1 if term.op == "sub" else 1, term.args[1].data

    def added(point: Point, stack: tuple[float, ...]) -> Estimate:
        (a, da), (b, db) = left(point, stack), right(point, stack)
        a += sign * b
        return a, da + db + abs(a) * ROUNDING

    def multiplied(point: Point, stack: tuple[float, ...]) -> Estimate:
        (a, da), (b, db) = left(point, stack), right(point, stack)
        error = abs(a) * (db + abs(b) * ROUNDING) + (abs(b) + db) * da
        return a * b, error or ((a or da) and (b or db) and 1e-300)

    def raised(point: Point, stack: tuple[float, ...]) -> Estimate:
        a, da = left(point, stack)
        value = float(a) ** exponent
        return value, abs(value) * (abs(exponent * da / a) + ROUNDING) + 1e-300 if a else da and da**exponent + 1e-300

    def divided(point: Point, stack: tuple[float, ...]) -> Estimate:
        (a, da), (b, db) = left(point, stack), right(point, stack)
        value, error = _quotient(a, da, b, db)
        return value, error + abs(value) * ROUNDING

    return {"add": added, "sub": added, "mul": multiplied, "div": divided, "pow": raised}[term.op]


def _binder(rule: Callable[..., Estimate], term: Term, function: Term, ends: list[_Compiled]) -> _Compiled:
    body, variables = _compiled(function.args[0]), tuple(term.free)

    def run(point: Point, stack: tuple[float, ...]) -> Estimate:
        return rule(lambda value: body(point, (value, *stack)), *(end(point, stack)[0] for end in ends))

    @lru_cache(maxsize=KEPT_VALUES)
    def at(*values: float | None) -> Estimate:
        return run({x: value for x, value in zip(variables, values, strict=True) if value is not None}, ())

    return run if term.loose else lambda point, stack: at(*map(point.get, variables))


def _indicator(event: Term) -> _Compiled:
    difference = _compiled(event.args[1] - event.args[0])

    def run(point: Point, stack: tuple[float, ...]) -> Estimate:
        value, error = difference(point, stack)
        holds = {"lt": value > 0, "le": value >= 0, "eq": value == 0, "ne": value != 0}[event.op]
        return float(holds), float(0 < abs(value) <= error)

    return run


@by_identity
def _compiled(term: Term) -> _Compiled:
    op = term.op
    if op == "number":
        fits = abs(term.data) < 10**300
        number = float(term.data) if fits else math.inf
        constant = number, 0.0 if number == term.data else abs(number) * ROUNDING + 1e-300
        return lambda point, stack: constant
    if op == "variable":
        return lambda point, stack: (value := point[term], abs(value) * ROUNDING if value * 1024 % 1 else 0.0)
    if op == "bound":
        index = term.data[0]
        return lambda point, stack: (stack[index], 0.0)
    if (found := ranged(term)) and found.function.op == "lambda":
        rule: Callable[..., Estimate] = _improper if found.op == "integral" else _infinite_product
        first = (lambda point, stack: (-math.inf, 0.0)) if found.start is None else _compiled(found.start)
        last = (lambda point, stack: (math.inf, 0.0)) if found.end is None else _compiled(found.end)
        return _binder(rule, term, found.function, [first, last])
    if op in _BINDERS and term.args[0].op == "lambda":
        rule = _bell if op == "integral" and term.args[0] == BELL else _BINDERS[op]
        return _binder(rule, term, term.args[0], [_compiled(end) for end in term.args[1:]])
    if op == "indicator" and term.args[0].op in ("lt", "le", "eq", "ne"):
        return _indicator(term.args[0])
    function, parts = _OPERATORS.get(op), [_compiled(part) for part in term.args if op in _OPERATORS]
    if term.label and term.label[0] in _DEFINED:
        function, parts = _DEFINED[term.label[0]], [_compiled(part) for part in term.label[1]]
    elif op in ("add", "sub", "mul", "div") or (
        op == "pow" and term.args[1].op == "number" and 0 < term.args[1].data < 1000
    ):
        return _arithmetic(term)

    def run(point: Point, stack: tuple[float, ...]) -> Estimate:
        if function is None:
            raise OverflowError
        arguments: tuple[float, ...] = ()
        for part in parts:
            arguments += part(point, stack)
        if op in ("log", "rpow") and arguments[0] == 0 and 0 < arguments[1] < UNDERFLOW:
            raise OverflowError
        value, error = function(*arguments)
        return value, error + abs(value) * ROUNDING

    return run


def estimate(term: Term, point: Point) -> Estimate:
    """Raises `NoValue`. A value that floating point cannot hold has an infinite error."""
    try:
        value, error = _compiled(term)(point, ())
    except (ValueError, ZeroDivisionError):
        raise NoValue from None
    except OverflowError:
        return 0.0, math.inf
    return (value, error) if math.isfinite(value) and math.isfinite(error) else (0.0, math.inf)


def value_at(term: Term, point: Point) -> float | None:
    try:
        value, error = estimate(term, point)
    except NoValue:
        return None
    return value if error < math.inf else None


@by_identity
def signer(term: Term) -> Callable[[Point], int | None]:
    """A term's sign at a point: 0 if it is lost in the error, and None if there is no value."""
    compiled = _compiled(term)

    def sign(point: Point) -> int | None:
        try:
            value, error = compiled(point, ())
        except (ValueError, ZeroDivisionError, NoValue):
            return None
        except OverflowError:
            return 0
        return 0 if not math.inf > abs(value) > 4 * error else 1 if value > 0 else -1

    return sign


def sign_at(term: Term, point: Point) -> int | None:
    return signer(term)(point)


@by_identity
def gap(comparison: Term) -> Term:
    """The right side less the left."""
    low, high = comparison.args
    return high if low.op == "number" and low.data == 0 else high - low


@by_identity
def tester(comparison: Term) -> Callable[[Point], bool]:
    """A tie counts for = and <=, and against != and <."""
    sign, signs = signer(gap(comparison)), {"eq": (0,), "ne": (-1, 1), "lt": (1,), "le": (0, 1)}[comparison.op]
    return lambda point: sign(point) in signs


def overflows(comparison: Term, point: Point) -> bool:
    return sign_at(gap(comparison), point) == 0 and value_at(gap(comparison), point) is None


def holds_at(comparison: Term, point: Point) -> bool:
    return tester(comparison)(point)

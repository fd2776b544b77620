"""Evaluates a statement with mpmath. It shares the statement with the proof, and nothing else."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from typing import Any

from mpmath import mp, mpf

from pacproofs.kernel.syntax import Variable, sqrt
from pacproofs.kernel.terms import INT, Term, bind
from pacproofs.numeric import infinite, special
from pacproofs.numeric.special import Number, Undefined, Unresolved, cache_by_precision
from pacproofs.terms.special import (
    BELL,
    Gamma,
    at_infinity,
    at_minus_infinity,
    digamma,
    erfc,
    from_above,
    from_below,
    ranged,
    real_binomial,
    two_sided,
)

LONGEST_RANGE = 200  # a quantifier over at most this many integers is checked at all of them
LARGEST_EXACT = 2000  # factors in a factorial or a binomial coefficient that is computed as an integer
GUARD = 15
PRECISIONS = ((1, GUARD), (1, 2 * GUARD), (2, 120), (2, 150), (4, 700), (4, 730))  # times the digits, and how many more
Stack = tuple[Any, ...]  # values of the enclosing binders' variables, innermost first
_exp, _log, _sin, _cos, _acos = map(cache_by_precision, (mp.exp, mp.log, mp.sin, mp.cos, mp.acos))
_comb = lru_cache(maxsize=2 * LARGEST_EXACT)(math.comb)


def _where(holds: Callable[..., bool], function: Callable[..., Number]) -> Callable[..., Number]:
    def partial(*arguments: Number) -> Number:
        if not holds(*arguments):
            raise Undefined
        return function(*arguments)

    return partial


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(exponent, int) and exponent.bit_length() > 256 and base > 0:
        with mp.extraprec(exponent.bit_length()):  # far out in a limit, where repeated squaring is too slow
            return mp.exp(exponent * mp.log(base))
    return base**exponent if isinstance(base, int) and 0 <= exponent <= 4096 else mpf(base) ** exponent


def _binomial(n: int, k: int) -> Number:
    if k < 0 or n < 0:
        return 0 if k < 0 else (1 - 2 * (k % 2)) * _binomial(k - n - 1, k)
    if min(k, n - k) <= LARGEST_EXACT:
        return _comb(n, k)
    with mp.extraprec(n.bit_length()):
        return mp.binomial(n, k)


def _add(a: Number, b: Number) -> Number:
    """A summand that rounding would swallow whole is magnified instead, to just above the rounding error.

    If it mattered, the result then changes with the precision, and the loss is noticed.
    """
    if type(a) is int and not a:
        return b
    if type(b) is int and not b:
        return a
    total = a + b
    if type(total) is int or not (a and b and total in (a, b)):
        return total
    lost = mpf(b if total == a else a)
    return total + mp.ldexp(lost, mp.mag(total) - mp.mag(lost) - mp.prec + 4 + mp.mag(lost) % 7)


def _multiply(a: Number, b: Number) -> Number:
    """A product that rounding happens to leave short, as in (1 - x)(1 + x), is marked as inexact in its last place."""
    if type(a) is int and 0 <= a <= 1:  # as indicators are, and mpmath is slow to find out
        return b if a else 0
    if type(b) is int and 0 <= b <= 1:
        return a if b else 0
    product = a * b
    if type(a) is type(b) is mpf and product and product.bc < mp.prec - 16 < a.bc + b.bc - 17:
        return product * (1 + mp.eps)
    return product


def _near_one(function: Callable[[Number], Number], change: Callable[[Number], Number]) -> Callable[[Number], Number]:
    """The same care for a function that rounds to exactly 1 at a tiny argument."""
    return lambda a: value if (value := function(a)) != 1 else _add(value, change(a))


_RING: dict[str, Callable[..., Number]] = {"add": _add, "sub": lambda a, b: _add(a, -b), "mul": _multiply}
_OPERATORS: dict[str, Callable[..., Number]] = {
    **_RING,
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "div": _where(lambda _, b: b != 0, lambda a, b: mpf(a) / b),
    "pow": _where(lambda a, n: a != 0 or n >= 0, _power),
    "rpow": _where(lambda a, b: a > 0 or (a == 0 and b > 0), _power),
    "pi": lambda: +mp.pi,
    "exp": _near_one(_exp, mp.expm1),
    "sin": _sin,
    "cos": _near_one(_cos, lambda a: -2 * mp.sin(mpf(a) / 2) ** 2),
    "atan": mp.atan,
    "log": _where(lambda a: a > 0, _log),
    "sqrt": _where(lambda a: a >= 0, mp.sqrt),
    "acos": _where(lambda a: -1 <= a <= 1, _acos),
    "floor": lambda a: int(mp.nint(a) if special.is_close(a, mp.nint(a)) else mp.floor(a)) if isinstance(a, mpf) else a,
    "factorial": _where(lambda n: n >= 0, lambda n: math.factorial(n) if n <= LARGEST_EXACT else mp.factorial(n)),
    "binomial": _binomial,
}


@cache_by_precision
def _tenth_power(exponent: int) -> Number:
    return mpf(10) ** -exponent


def _at_infinity(function: Callable[[Number], Number]) -> Number:
    return special.limit(lambda n: function(n + mp.sqrt(2) * (n % 2)))


def _beside(function: Callable[[Number], Number], point: Number, side: int) -> Number:
    """So near the point, a quotient of differences may cancel to the fifth order."""
    return _at_infinity(mp.workprec(12 * mp.prec)(lambda x: function(point + side / mpf(x))))


def _two_sided(function: Callable[[Number], Number], point: Number) -> Number:
    above, below = _beside(function, point, 1), _beside(function, point, -1)
    if abs(above - below) > mp.ldexp(1 + abs(above), -mp.prec // 2):
        raise Undefined
    return above


_DEFINED = {
    Gamma: _where(lambda x: x > 0 or not special.is_close(x, mp.nint(x)), mp.gamma),
    digamma: _where(lambda x: x > 0 or not special.is_close(x, mp.nint(x)), mp.digamma),
    erfc: mp.erfc,
    real_binomial: lambda x, k: mp.ff(x, k) / mp.factorial(k) if k >= 0 else 0,
    at_infinity: _at_infinity,
    at_minus_infinity: lambda function: _at_infinity(lambda x: function(-x)),
    from_above: lambda function, point: _beside(function, point, 1),
    from_below: lambda function, point: _beside(function, point, -1),
    two_sided: _two_sided,
}
_t = Variable("t")
_SEMICIRCLE = bind(_t, sqrt(_t * (1 - _t))).args[0]
_SIGNS = {"eq": (0,), "ne": (-1, 1), "lt": (1,), "le": (0, 1)}


_OFTEN_REPEATED = frozenset(("add", "sum", "indicator", "div", "sqrt"))  # as are a vector's entries and its norm


def _are_indices(values: Stack) -> bool:
    for value in values:  # noqa: SIM110 (a generator takes three times as long)
        if type(value) is not int or value >= LONGEST_RANGE:
            return False
    return True


class Evaluator:
    """`samples` gives, by name, the values to try for a quantified variable; `model` gives those of the constants."""

    def __init__(
        self, digits: int, samples: Mapping[str, Sequence[Term]] | None = None, model: Mapping[str, Any] | None = None
    ) -> None:
        self.digits, self.samples, self.model = digits, samples or {}, model or {}
        self._values: dict[tuple[Any, ...], Any] = {}
        self._busy = False

    def value(self, term: Term, stack: Stack = ()) -> Any:
        """At mpmath's current precision. Integers stay exact."""
        op = term.op
        if not term.loose:
            if op == "number" and term.sort == INT:
                return term.data
            key: tuple[Any, ...] = (term, mp.prec)
        elif op == "bound":
            return stack[term.data[0]]
        elif op in _OFTEN_REPEATED and _are_indices(indices := stack[: term.loose]):
            key = (term, mp.prec, indices)
        elif op in _RING and not term.label:
            left, right = term.args
            return _RING[op](self.value(left, stack), self.value(right, stack))
        else:
            return self._compute(term, stack)
        if (found := self._values.get(key)) is None:
            found = self._values[key] = self._compute(term, stack[: term.loose])
        return found

    def _compute(self, term: Term, stack: Stack) -> Any:
        op, args = term.op, term.args
        if op == "number":
            return mpf(term.data.numerator) / term.data.denominator
        if term.label and term.label[0] in _DEFINED:
            return _DEFINED[term.label[0]](*[self.value(part, stack) for part in term.label[1]])
        if term.label and (found := ranged(term)):
            values: list[Any] = [None if part is None else self.value(part, stack) for part in found[1:4]]
            function, start, end = values
            return (
                infinite.product(function, start) if found.op == "product" else infinite.integral(function, start, end)
            )
        if operation := _OPERATORS.get(op):
            if len(args) == 2:
                return operation(self.value(args[0], stack), self.value(args[1], stack))
            return operation(*[self.value(part, stack) for part in args])
        if op == "apply":
            return self.value(args[0], stack)(self.value(args[1], stack))
        if op == "lambda":
            return lambda argument: self.value(args[0], (argument, *stack))
        if op == "indicator":
            return int(self.holds(args[0], stack))
        if op in ("variable", "constant"):
            if op == "variable" or term.data[0] not in self.model:
                raise Unresolved(f"{term.data[0]} has no value")
            return self.model[term.data[0]]
        function, *rest = (self.value(part, stack) for part in args)
        if op in ("sum", "product"):
            if rest[1] - rest[0] > special.MOST_TERMS:
                raise Unresolved("a sum has too many terms")
            terms = map(function, range(rest[0], rest[1] + 1))
            return reduce(_add, terms, 0) if op == "sum" else math.prod(terms)
        if op == "series":
            return infinite.series(function, rest[0])
        if op == "integral":
            return self._integral(term, function, stack, *rest)
        return special.limit(function) if op == "limit" else special.derivative(function, *rest)

    def _integral(
        self, term: Term, function: Callable[[Number], Number], stack: Stack, start: Number, end: Number
    ) -> Number:
        """Powers of the sine have a closed form, which at a thousand digits is far quicker than quadrature."""
        if term.args[0] == BELL:
            return (mp.erf(end) - mp.erf(start)) * mp.sqrt(mp.pi) / 2
        body = term.args[0].args[0] if term.args[0].op == "lambda" else term
        weight = 1
        if body.op == "mul" and not body.args[0].loose:
            weight, body = self.value(body.args[0]), body.args[1]
        if body.op == "pow" and body.args[0].op == "sin" and body.args[0].args[0].data == (0, "real") and start == 0:
            power = self.value(body.args[1], (None, *stack))
            if power >= 0 and 0 <= end <= mp.pi * (1 + 8 * mp.eps):
                return weight * special.sine_power_integral(power, mpf(end))
        if body.op == "pow" and body.args[0] == _SEMICIRCLE and start == 0 and 0 <= end <= 1:
            power = self.value(body.args[1], (None, *stack))
            if power >= 0:
                return weight * special.beta_integral(mpf(power) / 2, mpf(end))
        if body.op == "rpow" and body.args[0] == _SEMICIRCLE.args[0] and start == 0 and 0 <= end <= 1:
            power = self.value(body.args[1], (None, *stack))
            if power > 0:
                return weight * special.beta_integral(power, mpf(end))
        return special.integral(function, start, end)

    def holds(self, formula: Term, stack: Stack = ()) -> bool:
        inside = self._busy or bool(stack)
        if formula.loose or not (inside or formula.op in _SIGNS):
            return self._decide(formula, stack)
        key = (formula, mp.prec, inside)
        if (found := self._values.get(key)) is None:
            found = self._values[key] = self._decide(formula, stack)
        return bool(found)

    def _decide(self, formula: Term, stack: Stack) -> bool:
        op, args = formula.op, formula.args
        if op in _SIGNS or op == "defined":
            try:
                return self._sign(args[0], args[-1], stack, op in ("lt", "ne")) in _SIGNS.get(op, (0,))
            except Undefined:
                return False
        if op in ("and", "or"):
            return (all if op == "and" else any)(self.holds(part, stack) for part in args)
        if op == "not":
            return not self.holds(args[0], stack)
        if op == "implies":
            return not self.holds(args[0], stack) or self.holds(args[1], stack)
        if op == "iff":
            return self.holds(args[0], stack) == self.holds(args[1], stack)
        if op in ("forall", "exists"):
            return (all if op == "forall" else any)(self._instances(args[0], stack))
        raise Unresolved(f"cannot evaluate {op}")

    def _instances(self, function: Term, stack: Stack) -> Iterator[bool]:
        """At all integers between bounds that the formula begins with, or else the variable's samples."""
        body = function.args[0]
        guard = body.args[0] if body.op == "implies" else body
        ends: dict[int, Number] = {}
        for bound in guard.args if guard.op == "and" and function.data == INT else ():
            for side in (0, 1) if bound.op == "le" else ():
                if (
                    bound.args[side].op == "bound"
                    and bound.args[side].data[0] == 0
                    and bound.args[1 - side].sort == INT
                ):
                    ends.setdefault(side, self.value(bound.args[1 - side], (0, *stack)))
        if len(ends) == 2 and ends[0] - ends[1] < LONGEST_RANGE:
            if self._busy:
                return (self.holds(body, (k, *stack)) for k in range(ends[1], ends[0] + 1))
            return (self.holds(function.at(k), stack) for k in range(ends[1], ends[0] + 1))
        if function.hint not in self.samples:
            raise Unresolved(f"no samples for {function.hint}")
        return (self.holds(function.at(sample), stack) for sample in self.samples[function.hint])

    def _sign(self, left: Term, right: Term, stack: Stack, strict: bool) -> int:
        """The sign of right - left, or 0 if the two agree to `digits` significant digits.

        Cancellation shows as a change of the values with the precision, which is then raised. A difference that is
        the same at two precisions is real, however small.
        """
        if self._busy or stack:  # inside a number, whose own precision is being raised
            a, b = self.value(left, stack), self.value(right, stack)
            if type(a) is type(b) is int:
                return (a < b) - (a > b)
            return 0 if special.is_close(a, b) else 1 if a < b else -1
        if left.op == right.op == "number":
            return int(left.data < right.data) - int(left.data > right.data)
        digits, tolerance = self.digits, _tenth_power(self.digits)
        for working, (a, b), before in self._refinements(left, right):
            if isinstance(a, int) and isinstance(b, int):
                return (a < b) - (a > b)
            if not before:
                continue
            with mp.workdps(working):
                sizes, apart = (abs(a), abs(b)), abs(b - a)
                drift, size = abs(a - before[0]) + abs(b - before[1]), max(sizes)
                growing = sizes[0] > 2 * abs(before[0]) or sizes[1] > 2 * abs(before[1])  # as 1/noise does
                if not growing and apart > 1000 * drift + size * _tenth_power(working - GUARD):
                    return 1 if a < b else -1
                if size and max(drift, apart) <= tolerance * size and not strict:
                    return 0
        # Either a strict comparison is a tie at every precision, or both sides are rounding noise around zero.
        if abs(b - a) <= max(tolerance * max(abs(a), abs(b)), mpf(10) ** -(2 * digits + 350)):
            return 0
        raise Unresolved("the values do not settle as the precision grows")

    def settled(self, term: Term) -> Any:
        """The value to `digits` digits, which a higher precision no longer changes; or None, if it has none."""
        try:
            for working, (value,), before in self._refinements(term):
                with mp.workdps(working):
                    if before and abs(value - before[0]) <= abs(mpf(value)) / 10**self.digits:
                        break
            else:
                if abs(value) > mpf(10) ** -(2 * self.digits + 350):
                    raise Unresolved("the values do not settle as the precision grows")
                value = 0  # rounding noise, which shrinks as the precision grows
        except Undefined:
            return None
        with mp.workdps(self.digits):
            return +mpf(value)

    def _refinements(self, *terms: Term) -> Iterator[tuple[int, list[Number], list[Number]]]:
        """Rising precisions, each with the values there and those at the one before.

        Rounding can put an argument outside a domain, so only the highest may say "undefined".
        """
        digits, values = self.digits, list[Number]()
        for times, more in PRECISIONS:
            before, self._busy = values, True
            try:
                with mp.workdps(times * digits + more):
                    values = [self.value(term) for term in terms]
            except Undefined:
                if times == PRECISIONS[-1][0]:
                    raise
                values = []
                continue
            finally:
                self._busy = False
            yield times * digits + more, values, before

"""Terms as SymPy expressions and back. What SymPy finds is only a suggestion."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.integrals.rationaltools import ratint

from pacproofs.kernel import syntax
from pacproofs.kernel.terms import INT, Term, as_term, make
from pacproofs.notation.sympy_code import FUNCTIONS, INFIX
from pacproofs.numeric.seeding import seeded
from pacproofs.tactics.context import Stuck
from pacproofs.terms import special
from pacproofs.terms.polynomials import FIELD_OPERATORS, product

Expression = Any
SHORT = 8  # operations in an integrand that is worth SymPy's slower heuristics
_SMOOTH = ("exp", "log", "sin", "cos", "acos", "atan", "sqrt")
_OPERATORS: dict[str, Any] = {op: apply for op, (_, _, apply) in INFIX.items()}
_OPERATORS |= {"neg": operator.neg, "pi": lambda: sympy.pi}
_OPERATORS |= {op: getattr(sympy, FUNCTIONS[op]) for op in _SMOOTH}
_BACK = {
    getattr(sympy, FUNCTIONS[name]): (vars(syntax) | vars(special))[name]
    for name in (*_SMOOTH, "tan", "asin", "sinh", "cosh", "tanh", "erf", "erfc")
}


class Translation:
    """What SymPy is not to look into becomes a symbol. If `rational`, that is every atom."""

    def __init__(self, rational: bool, positive: Callable[[Term], bool] = lambda _: False) -> None:
        self.rational, self.positive = rational, positive
        self.symbols: dict[Term, Expression] = {}

    def to_sympy(self, term: Term) -> Expression:
        op = term.op
        if op == "number":
            return sympy.Rational(term.data.numerator, term.data.denominator)
        if op == "integral" and term.args[:2] == (special.BELL, as_term(0)) and not self.rational:
            return sympy.sqrt(sympy.pi) / 2 * sympy.erf(self.to_sympy(term.args[2]))
        if (
            op in FIELD_OPERATORS
            or (op == "pow" and term.args[1].op == "number")
            or (op in _OPERATORS and not self.rational)
        ):
            return _OPERATORS[op](*map(self.to_sympy, term.args))
        kind = {} if self.rational else {"integer": True} if term.sort == INT else {"real": True}
        kind |= {"positive": True} if term not in self.symbols and self.positive(term) else {}
        return self.symbols.setdefault(term, sympy.Symbol(f"s{len(self.symbols)}", **kind))

    def to_term(self, expression: Expression) -> Term:
        terms = {symbol: term for term, symbol in self.symbols.items()} | {sympy.pi: syntax.pi, sympy.E: syntax.e}

        def build(part: Expression) -> Term:
            if part in terms:
                return terms[part]
            if part.is_Rational:
                return as_term(Fraction(int(part.p), int(part.q)))
            if part.is_Add:
                return reduce(Term.__add__, map(build, part.args))
            if part.is_Mul:
                return product(map(build, part.args))
            if part.is_Pow:
                base, exponent = build(part.base), part.exp
                if exponent.is_Rational and exponent < 0:
                    return 1 / build(part.base**-exponent)
                if exponent.is_Rational and exponent.q == 2:
                    return base ** int(exponent.p // 2) * syntax.sqrt(base) if exponent > 1 else syntax.sqrt(base)
                return base ** build(exponent)
            if part.func == sympy.asinh:
                return build(part.rewrite(sympy.log))
            if part.func in _BACK:
                result: Term = _BACK[part.func](*map(build, part.args))
                return result
            raise Stuck(make("and", ()), f"SymPy's answer uses {part.func.__name__}")

        return build(expression)


def _gaussian(integrand: Expression, t: Expression) -> Expression | None:
    """For a polynomial times the exponential of a quadratic that falls."""
    factors = sympy.Mul.make_args(sympy.powsimp(sympy.factor_terms(integrand)))
    exponent = sympy.Add(*(factor.args[0] for factor in factors if factor.func == sympy.exp))
    rest = sympy.Mul(*(factor for factor in factors if factor.func != sympy.exp))
    if not (exponent.is_polynomial(t) and rest.is_polynomial(t)) or sympy.degree(exponent, t) != 2:
        return None
    slope, front, curvature = sympy.diff(exponent, t), 0, -sympy.diff(exponent, t, 2) / 2
    while (rest := sympy.expand(rest)).has(t):
        step = sympy.quo(rest, slope, t)
        front, rest = front + step, sympy.rem(rest, slope, t) - sympy.diff(step, t)
    peak, root = sympy.cancel(t + slope / (2 * curvature)), sympy.sqrt(curvature)
    area = (
        sympy.exp(sympy.cancel(exponent.subs(t, peak)))
        * sympy.sqrt(sympy.pi)
        / (2 * root)
        * sympy.erf(root * (t - peak))
    )
    return front * sympy.exp(exponent) + rest * area


def _areas(rational: Expression, u: Expression) -> Expression:
    """The integral of a rational function, where a quadratic with a parameter is taken to have no root."""
    total = 0
    for part in sympy.Add.make_args(sympy.apart(rational, u)) if rational.free_symbols - {u} else [rational]:
        top, bottom = sympy.fraction(sympy.together(part))
        if not part.free_symbols - {u} or sympy.degree(bottom, u) != 2 or sympy.degree(top, u) > 1:
            total += ratint(part, u)
            continue
        (a, b, c), slope = sympy.Poly(bottom, u).all_coeffs(), sympy.diff(top, u)
        root = sympy.sqrt(sympy.expand(a * c - b**2 / 4))
        arc = sympy.atan(sympy.expand((a * u + b / 2) / root))
        total += slope / (2 * a) * sympy.log(bottom) + (top.subs(u, 0) - slope * b / (2 * a)) / root * arc
    return total


def _periodic(integrand: Expression, t: Expression) -> Expression | None:
    """For a rational function of sin t and cos t. It has no jump at pi, as the usual one in tan(t/2) does."""
    u, sine, cosine, waves = sympy.Dummy(real=True), sympy.sin(t), sympy.cos(t), sympy.expand_trig(integrand)
    inside = waves.subs({sine: 2 * u / (1 + u**2), cosine: (1 - u**2) / (1 + u**2)})
    if inside.has(t) or not inside.is_rational_function(u) or not sympy.denom(sympy.together(integrand)).has(t):
        return None
    halved = sympy.cancel(waves.subs(sine, u * cosine)).subs(cosine, 1 / sympy.sqrt(1 + u**2))
    if halved.is_rational_function(u):  # the period is pi, and u is tan t
        inside, t, sine, cosine = halved / 2, 2 * t, sympy.sin(2 * t), sympy.cos(2 * t)

    def folded(polynomial: Expression, half: int) -> Expression:
        """Times (1 + cos t)^half, where u is sin t/(1 + cos t)."""
        terms = sympy.Poly(polynomial, u).terms()
        return sympy.Add(
            *(
                c * sine ** (k % 2) * (1 - cosine) ** (k // 2) * (1 + cosine) ** (half - (k + 1) // 2)
                for (k,), c in terms
            )
        )

    total, rational = 0, 0
    for part in sympy.Add.make_args(sympy.expand_mul(_areas(sympy.cancel(2 * inside / (1 + u**2)), u), deep=False)):
        weight, core = part.as_independent(u, as_Add=False)
        if core.func == sympy.atan and core.args[0].is_polynomial(u) and sympy.degree(core.args[0], u) == 1:
            a, b = sympy.Poly(core.args[0], u).all_coeffs()
            turn = ((a - 1) * sine + b * (1 + cosine)) / (1 + cosine + a * (1 - cosine) + b * sine)
            total += weight * (t / 2 + sympy.atan(turn))
        elif core.func == sympy.log and sympy.degree(core.args[0], u) % 2 == 0:
            total += weight * sympy.log(sympy.expand(folded(core.args[0], sympy.degree(core.args[0], u) // 2)))
        elif core.is_rational_function(u):
            rational += part
        else:
            return None
    top, bottom = sympy.fraction(sympy.cancel(rational))
    half = (sympy.degree(bottom, u) + 1) // 2
    return total + (folded(top, half) / folded(bottom, half) if top else 0)


def _exponential(integrand: Expression, t: Expression) -> Expression | None:
    """For the exponential of a linear term, and for a rational function of exp t."""
    u, merged = sympy.Dummy(positive=True), sympy.powsimp(integrand)
    core = merged.as_independent(t, as_Add=False)[1]
    if core.func == sympy.exp and not (slope := sympy.diff(core.args[0], t)).has(t):
        return merged / slope if slope != 0 else None
    inside = integrand.subs(t, sympy.log(u))
    if not inside.is_rational_function(u) or sympy.denom(sympy.cancel(inside)).as_poly(u).is_monomial:
        return None
    return _areas(sympy.cancel(inside / u), u).subs(u, sympy.exp(t))


def _by_sympy(integrand: Expression, t: Expression) -> Expression:
    found = sympy.integrate(integrand, t, conds="none", meijerg=False, heurisch=False)
    if found.has(sympy.Integral) and sympy.count_ops(integrand) < SHORT:
        found = sympy.integrate(integrand, t, conds="none", meijerg=False, risch=False)
    return found.replace(sympy.Piecewise, lambda *cases: cases[0][0])


@seeded()
def antiderivative(body: Term, t: Term, positive: Callable[[Term], bool] = lambda _: False) -> Term:
    translation = Translation(False, lambda term: term != t and positive(term))
    integrand, variable = translation.to_sympy(body), translation.to_sympy(t)
    if any(t in term.free and term != t for term in translation.symbols):
        raise Stuck(body, "no antiderivative")
    try:
        found = (method(integrand, variable) for method in (_gaussian, _periodic, _exponential, _by_sympy))
        return translation.to_term(next(area for area in found if area is not None))
    except (NotImplementedError, sympy.PolynomialError, ValueError, TypeError, AttributeError):
        raise Stuck(body, "no antiderivative") from None


@seeded()
def partial_fractions(rational: Term, k: Term) -> list[tuple[Fraction, Term]]:
    """The poles at numbers, each with its residue."""
    translation = Translation(rational=True)
    index, found = translation.to_sympy(k), []
    for part in sympy.Add.make_args(sympy.apart(translation.to_sympy(rational), index)):
        top, bottom = sympy.fraction(part)
        if sympy.degree(bottom, index) == 1:
            slope, offset = sympy.Poly(bottom, index).all_coeffs()
            if (pole := sympy.cancel(-offset / slope)).is_Rational:
                found.append((Fraction(int(pole.p), int(pole.q)), translation.to_term(sympy.cancel(top / slope))))
    return found


def solutions(terms: Sequence[Term], unknowns: Sequence[Term]) -> Iterator[dict[Term, Term]]:
    """Values that seem to make all the terms 0, where those are finitely many and have square roots at most."""
    translation = Translation(rational=False)
    symbols, equations = ([translation.to_sympy(term) for term in group] for group in (unknowns, terms))
    if any(term.args and term.free for term in translation.symbols):
        return
    options = {"dict": True} | dict.fromkeys(("check", "simplify", "cubics", "quartics"), False)
    try:
        found = seeded()(sympy.solve)(equations, symbols, **options)
    except (NotImplementedError, sympy.PolynomialError, ValueError, TypeError):
        return
    for values in found:
        if len(values) == len(symbols) and all(value.is_real for value in values.values()):
            with suppress(Stuck):
                yield {x: translation.to_term(values[symbol]) for x, symbol in zip(unknowns, symbols, strict=True)}

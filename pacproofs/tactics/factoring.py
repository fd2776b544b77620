"""Factorisation, by SymPy. The kernel multiplies the factors out again."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pacproofs.kernel.algebra import Factor, Form, Polynomial, Rational, quotient
from pacproofs.tactics.polynomials import atom_numbers, degree, divide, primitive

Factorisation = tuple[Rational, dict[Factor, int]]


@lru_cache(maxsize=32)
def _ring(size: int) -> Any:
    from sympy import ZZ, symbols
    from sympy.polys.rings import PolyRing

    return PolyRing(symbols(f"a:{size}"), ZZ)


@lru_cache(maxsize=4096)
def _irreducibles(factor: Factor) -> list[tuple[Polynomial, int]]:
    polynomial = dict(factor)
    atoms = sorted(atom_numbers(polynomial))
    # If an atom occurs in one monomial only, and just once, any factor would divide that monomial.
    occurrences = Counter(atom for monomial in polynomial for atom in monomial)
    if degree(polynomial) <= 1 or 1 in occurrences.values():
        return [(polynomial, 1)]
    element = _ring(len(atoms))({tuple(map(monomial.count, atoms)): int(c) for monomial, c in factor})
    return [
        ({tuple(a for a, k in zip(atoms, powers, strict=True) for _ in range(k)): int(c) for powers, c in f.items()}, n)
        for f, n in element.factor_list()[1]
    ]


def _factorise_polynomial(polynomial: Polynomial, likely: list[Factor]) -> Factorisation:
    common = Counter(next(iter(polynomial)))
    for monomial in polynomial:
        common &= Counter(monomial)
    factors: dict[Factor, int] = {(((atom,), 1),): count for atom, count in common.items()}
    rest = {tuple(sorted((Counter(m) - common).elements())): c for m, c in polynomial.items()} if common else polynomial
    for candidate in likely:
        while len(candidate) > 1 and degree(rest) > 0:
            whole, remainder = divide(rest, dict(candidate))
            if remainder:
                break
            rest, factors[candidate] = whole, factors.get(candidate, 0) + 1
    scale, factor = primitive(rest)
    for irreducible, count in _irreducibles(factor) if degree(rest) else ():
        key = primitive(irreducible)[1]
        factors[key] = factors.get(key, 0) + count
    return scale, factors


def factorise(form: Form) -> Factorisation:
    """A nonzero form as a number times powers, positive or negative, of irreducible polynomials."""
    constant: Rational = 1
    exponents: dict[Factor, int] = {}
    for polynomial, power in [*((dict(f), -k) for f, k in form.bottom.items()), (form.top, 1)]:
        scale, factors = _factorise_polynomial(polynomial, list(exponents))
        constant = quotient(constant * Fraction(scale) ** power, 1)
        for factor, count in factors.items():
            exponents[factor] = exponents.get(factor, 0) + count * power
    return constant, {factor: count for factor, count in exponents.items() if count}


def prime_factors(value: Rational) -> dict[int, int]:
    """The exponents of the primes in a positive rational. A large cofactor is left whole."""
    from sympy import factorint

    top, bottom = (factorint(part, limit=1000) for part in (value.numerator, value.denominator))
    return {int(p): int(k) for p, k in top.items()} | {int(p): -int(k) for p, k in bottom.items()}

"""The least sample size at which eq. 6 stays below a target, for any parameters, with a proof."""

from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from math import ceil, floor
from typing import Any

from mpmath import mp, mpf

from pacproofs.claims import Claim, Result
from pacproofs.claims.results import JSON_FORMAT
from pacproofs.claims.verifier import Verifier
from pacproofs.domains import POSITIVE, POSITIVE_UNIT, exact_in, insist
from pacproofs.errors import InputError
from pacproofs.kernel.enclosures import enclose
from pacproofs.kernel.syntax import ForAll, Iff
from pacproofs.papers.herbrich_graepel.sample_size import eq6, eq6_decreasing, kappa, m, prove_threshold

Exact = int | Fraction | str
MOST_DIGITS = 100
SHOWN_DIGITS = 7  # beyond those that tell eq. 6 at one m from the next


@dataclass(frozen=True, repr=False)
class LeastSample:
    m_min: int
    inputs: dict[str, Fraction]
    kappa: int
    domain_start: int  # the least m to which Theorem 1 applies
    at_m_min: tuple[str, str]  # an enclosure of eq. 6
    before: tuple[str, str] | None  # the same at m_min - 1, if that is in the domain
    result: Result

    def to_json(self) -> dict[str, Any]:
        return {
            "format": JSON_FORMAT,
            "m_min": self.m_min,
            **{name: str(value) for name, value in self.inputs.items()},
            "kappa": self.kappa,
            "domain_start": self.domain_start,
            "bound_at_m_min": list(self.at_m_min),
            "bound_before": self.before and list(self.before),
            "statement": self.result.claim.text,
            "verdict": str(self.result.verdict),
        }

    def __repr__(self) -> str:
        return f"<LeastSample: m_min = {self.m_min}, {self.result.verdict}>"

    def _repr_markdown_(self) -> str:
        return self.result._repr_markdown_()


def _search(epsilon: Fraction, delta: Fraction, complexity: int, start: int) -> int:
    """A candidate, by bisection in floating point. Only the proof that follows is trusted."""

    def is_below(size: int) -> bool:
        with mp.workprec(size.bit_length() + _bits(epsilon, delta) + 128):
            first = complexity * mp.log(8 * mp.e * size / complexity, 2) * mp.log(32 * size, 2)
            total = first + mp.log(mpf(2 * size * delta.denominator) / delta.numerator, 2)
            return bool(2 * total * epsilon.denominator < size * epsilon.numerator)

    low, high = start - 1, start
    while not is_below(high):
        low, high = high, 16 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_below(middle) else (middle, high)
    return high


def _bits(*values: Fraction) -> int:
    return sum(value.numerator.bit_length() + value.denominator.bit_length() for value in values)


def _read(name: str, value: Exact) -> Fraction:
    number: Fraction = exact_in(name, value, POSITIVE_UNIT if name == "delta" else POSITIVE)
    if max(number.numerator, number.denominator) > 10**MOST_DIGITS:
        raise InputError(f"{name} must be a ratio of two whole numbers up to 1e{MOST_DIGITS}")
    return number


def _rounded(value: Fraction, digits: int, rounding: str) -> str:
    return str(Context(digits, rounding).divide(value.numerator, value.denominator))


def least_sample_size(epsilon: Exact = 1, delta: Exact = 1, margin: Exact = 1, radius: Exact = 1) -> LeastSample:
    """The least m in Theorem 1's domain from which eq. 6 stays below epsilon. Decimals are read exactly."""
    given = {"epsilon": epsilon, "delta": delta, "margin": margin, "radius": radius}
    inputs = {name: _read(name, value) for name, value in given.items()}
    target, confidence, gamma, varsigma = inputs.values()
    insist(gamma <= varsigma, "the margin cannot exceed the radius", margin=gamma, radius=varsigma)

    complexity, start = ceil((8 * varsigma / gamma) ** 2), floor(32 * (varsigma / gamma) ** 2) + 1
    least = _search(target, confidence, complexity, start)
    bits = least.bit_length() + 2 * _bits(*inputs.values()) + 96
    value = eq6(m, kappa(gamma, varsigma), confidence)
    threshold = Claim(
        id="m-min",
        title="The least sample size",
        source="Theorem 1, eq. 6",
        topic="sample-size",
        statement=ForAll([m], [m >= start], Iff(value < target, m >= least)),
        proof=lambda proof: prove_threshold(proof, least, bits),
        samples={m: [least, least - 1, start, 2 * least]},
    )
    digits = min(1000, bits // 3)
    result = Verifier({claim.id: claim for claim in (threshold, eq6_decreasing)}, digits).check(threshold.id)

    def enclosure(size: int) -> tuple[str, str]:
        low, high = enclose(eq6(size, complexity, confidence), bits)
        shown = len(str(least)) + SHOWN_DIGITS
        return _rounded(low, shown, ROUND_FLOOR), _rounded(high, shown, ROUND_CEILING)

    before = enclosure(least - 1) if least > start else None
    return LeastSample(least, inputs, complexity, start, enclosure(least), before, result)

"""The floor under the incomplete beta function, for exponents that are not halves of integers."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.syntax import Derivative, Eq, ForAll, Integral, exp, log, variables
from pacproofs.kernel.terms import Definition, bind
from pacproofs.tactics.analysis import antiderivative, integral_slope, rising
from pacproofs.tactics.laws import log_inequality
from pacproofs.tactics.proof import Proof

a, t, x = variables("a t x")
beta = Definition("Beta", (a, x), Integral((t * (1 - t)) ** (a - 1), t, 0, x), r"\mathrm{B}_{#2}\left(#1, #1\right)")
INTEGRAND = beta(a, x).args[0]


@claim(
    "beyond.cap-real",
    title="The sharper floor, for every real exponent above 1",
    source="sharper than the paper's Theorem 10",
    topic="beyond",
    statement=ForAll([a, x], [a > 1, x > 0, x <= HALF], beta(a, x) / beta(a, 1) >= (2 * x) ** a / 2),
    samples={a: [Fraction(7, 4)], x: [Fraction(1, 5), TINY]},
)
def real_floor(proof: Proof) -> None:
    """The proof of `beyond.cap` does not need $2a$ to be an integer. That claim has the case $a = 1$."""
    empty, scale = proof.use("integral_empty", INTEGRAND, 0), (2 * x) ** a
    with rising(proof, beta(a, t), t, 0, HALF, strict=True) as slope:
        integral_slope(slope, beta(a, t), t, 1)
    with antiderivative(proof, beta(a, HALF), -beta(a, 1 - t), t) as slope:
        integral_slope(slope, beta(a, 1 - t), t, 1)
    gap = beta(a, 2 * x * t) - scale * beta(a, t)
    proof.have(Eq(bind(t, gap).at(0), 0), empty)
    with rising(proof, gap, t, 0, HALF) as slope:
        plain, shrunk = t * (1 - t), 2 * x * t * (1 - 2 * x * t)
        for end in (t, 2 * x * t):
            integral_slope(slope, beta(a, end), t, 1)
        slope.record("Taking logarithms", log_inequality(slope, 2 * x * plain <= shrunk))
        low, high = a * log(2 * x) + (a - 1) * log(plain), log(2 * x) + (a - 1) * log(shrunk)
        split = slope.use("log_mul", 2 * x, plain)
        slope.have(Eq(high - low, (a - 1) * (log(shrunk) - log(2 * x * plain))), split)
        slope.logic(exp(low) <= exp(high), slope.have(low <= high), slope.instance("exp_monotone", low, high))
        powers = [slope.use("real_power", *pair) for pair in ((2 * x, a), (plain, a - 1), (shrunk, a - 1))]
        sums = [slope.use("exp_add", *exponent.args) for exponent in (low, high)]
        slope.have(Eq(Derivative(gap, t, t), exp(high) - exp(low)), *powers, *sums)
    double = proof.have(Eq(beta(a, 1), 2 * beta(a, HALF)))
    surplus = proof.have((beta(a, x) - scale * beta(a, HALF)) / beta(a, 1) >= 0)
    proof.have(Eq(beta(a, x) / beta(a, 1) - scale / 2, surplus.formula.args[1]), double)

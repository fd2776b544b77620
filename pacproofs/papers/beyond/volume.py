"""Bollmann's inequality and Theorem 10, with half the exponent."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Derivative, Eq, ForAll, Sum, cos, log, pi, sin, sqrt
from pacproofs.kernel.terms import bind
from pacproofs.library.squares import by_squares
from pacproofs.papers.herbrich_graepel.bollmann import T, tail
from pacproofs.papers.herbrich_graepel.cap import arc, hemisphere, n, phi, share
from pacproofs.papers.herbrich_graepel.cap_beta import angle_of, arc_beta, beta, beta_forms, psi, regularised
from pacproofs.papers.herbrich_graepel.central_binomials import (
    BELOW_HALF,
    X_SAMPLES,
    R,
    i,
    j,
    remainder_bounds,
    summand,
    t,
    x,
)
from pacproofs.tactics.analysis import antiderivative, falling, integral_slope, rising
from pacproofs.tactics.laws import log_inequality, logarithms
from pacproofs.tactics.proof import Proof


@claim(
    "beyond.bollmann",
    title="Bollmann's inequality with half the exponent",
    source="sharper than the paper's Lemmas 14 and 15",
    topic="beyond",
    statement=ForAll(
        [j, x],
        [j >= 0, *BELOW_HALF],
        And(2 * x * T(j, x) <= T(j + 1, x), Sum(summand(i, x), i, 1, j) <= 2 * x * ((2 * x) ** j - 1) / (2 * x - 1)),
    ),
    samples={j: [2], x: X_SAMPLES},
)
def sharper_bollmann(proof: Proof) -> None:
    """The first term of a tail is at most $1 - 2x$ times the tail, so the next tail keeps a fraction $2x$, where
    Lemma 14 has $4x^2$. The induction of Lemma 15 then gives $(2x)^j$ in place of $(2x)^{2j}$.
    """
    with proof.show(ForAll([j], [j >= 0], 2 * x * R(j, x) <= R(j + 1, x))) as kept:
        kept.use(remainder_bounds, j, x)
        kept.have((1 - 2 * x) * (R(j, x) - summand(j + 1, x)) >= 0)
        kept.have(Eq(R(j + 1, x), R(j, x) - (1 - 2 * x) * summand(j + 1, x)))
    with proof.induction(j, 0, (2 * x) ** (j + 1) <= R(j, x)) as induction:
        step = induction.step
        step.use(kept.result, j)
        step.have(2 * x * (R(j, x) - (2 * x) ** (j + 1)) >= 0)
        step.have(Eq((2 * x) ** (j + 2), 2 * x * (2 * x) ** (j + 1)))
    tails, partial = proof.goal.args
    proof.use(kept.result, j)
    for inequality, gap, hints in (
        (tails, R(j + 1, x) - 2 * x * R(j, x), [proof.use(tail, j, x), proof.use(tail, j + 1, x)]),
        (partial, R(j, x) - (2 * x) ** (j + 1), []),
    ):
        proof.have(gap / (1 - 2 * x) >= 0)
        proof.have(Eq(inequality.args[1] - inequality.args[0], gap / (1 - 2 * x)), *hints)


@claim(
    "beyond.cap",
    title="Theorem 10 with half the exponent, in even dimensions too",
    source="sharper than the paper's Theorem 10",
    topic="beyond",
    statement=ForAll(
        [n, x],
        [n >= 3, x > 0, x <= HALF],
        And(
            regularised(n, x) >= sqrt(2 * x) ** (n - 1) / 2,
            log(arc(n - 2, pi) / arc(n - 2, psi(x))) <= (n - 1) / 2 * log(1 / (2 * x)) + log(2),
        ),
    ),
    samples={n: [10, 3], x: [Fraction(1, 5), TINY, HALF]},
)
def sharper_cap(proof: Proof) -> None:
    """Substitute $t = 2xs$ in the beta integral. That pulls out $(2x)^a$ with $a = (n-1)/2$, and what is left is at
    least the integral up to $1/2$, because $1 - 2xs \\ge 1 - s$.

    For $n = 2j + 3$ the second line is eq. 19 with $j + 1$ in place of $2j + 1$.
    """
    root, integrand = sqrt(2 * x), beta(n, x).args[0]
    gap = beta(n, 2 * x * t) - root ** (n - 1) * beta(n, t)
    proof.use(arc_beta, n, HALF)
    empty = proof.use("integral_empty", integrand, 0)
    start = proof.restate(Eq(beta(n, 2 * x * 0), 0), empty)
    with rising(proof, gap, t, 0, HALF) as slope:
        for end in (t, 2 * x * t):
            integral_slope(slope, beta(n, end), t, 1)
        small, large = root * sqrt(t * (1 - t)), sqrt(2 * x * t * (1 - 2 * x * t))
        by_squares(slope, small <= large, slope.have(2 * x * t * (t * (1 - 2 * x)) >= 0))
        slope.use("power_monotone", small, large, n - 3)
        slope.have(2 * x * (large ** (n - 3) - small ** (n - 3)) >= 0)
        slope.have(Eq(Derivative(gap, t, t), 2 * x * (large ** (n - 3) - small ** (n - 3))))
    proof.have(Eq(bind(t, gap).at(0), 0), start, empty)
    part, whole = beta_forms(proof, n, x)
    half = proof.prove(Eq(arc(n - 2, psi(HALF)), 2 ** (n - 2) * beta(n, HALF)))
    half = proof.restate(Eq(arc(n - 2, pi / 2), half.formula.args[1]), half, angle_of(proof, HALF, pi / 2))
    proof.use(hemisphere, n - 2)
    difference = proof.have(Eq(2 ** (n - 2) * (beta(n, 1) - 2 * beta(n, HALF)), 0))
    double = proof.record(
        "So",
        rules.certificate(
            Eq(beta(n, 1), 2 * beta(n, HALF)), [(1 / 2 ** (n - 2), [difference])], facts=proof.values(1 / 2 ** (n - 2))
        ),
    )
    floor = root ** (n - 1) / 2
    surplus = (beta(n, x) - root ** (n - 1) * beta(n, HALF)) / beta(n, 1)
    proof.have(Eq(regularised(n, x) - floor, surplus), double)
    proof.record("Taking logarithms", log_inequality(proof, floor <= regularised(n, x)))
    ratio = log(arc(n - 2, pi) / arc(n - 2, psi(x)))
    proof.have(Eq(ratio, log(beta(n, 1) / beta(n, x))), part, whole)
    proof.have(Eq(log(beta(n, 1) / beta(n, x)), -log(regularised(n, x))), logarithms)
    square = proof.restate(
        Eq(log(2 * x), 2 * log(root)), proof.use("log_power", root, 2), proof.prove(Eq(root**2, 2 * x))
    )
    inverse = proof.prove(Eq(log(1 / (2 * x)), -log(2 * x)), logarithms)
    proof.have(Eq(log(floor), (n - 1) * log(root) - log(2)), logarithms)
    proof.have(Eq((n - 1) / 2 * log(1 / (2 * x)), -(n - 1) * log(root)), inverse, square)


@claim(
    "beyond.cap-circle",
    title="On the circle the sharper floor is a ceiling",
    source="why our sharper Theorem 10 starts at three dimensions",
    topic="beyond",
    statement=ForAll([phi], [phi > 0, phi <= pi / 2], share(0, phi) <= sqrt(1 - cos(phi)) / 2),
    samples={phi: [1, pi / 2]},
)
def circle(proof: Proof) -> None:
    """For $n = 2$ the share is $\\phi/\\pi$, and $2x = 1 - \\cos\\phi$. The quotient $(1 - \\cos\\phi)/\\phi^2$ falls,
    so it is least at a right angle.
    """
    lengths = []
    for end in (phi, pi):
        with antiderivative(proof, arc(0, end), t, t):
            pass
        lengths.append(proof.have(Eq(arc(0, end), end)))
    reason: Theorem | None = None
    for body in (t * cos(t) - sin(t), t * sin(t) - 2 * (1 - cos(t))):
        with proof.show(ForAll([x], [x > 0, x < pi], bind(t, body).at(x) <= 0)) as negative:
            with falling(negative, body, t, 0, x) as slope:
                slope.by(slope.use(reason or "sin_positive", t))
            negative.have(Eq(bind(t, body).at(0), 0))
        reason = negative.result
    quotient = bind(t, (1 - cos(t)) / t**2)
    with falling(proof, quotient.at(t), t, phi, pi / 2) as slope:
        slope.have(slope.use(negative.result, t).formula.args[0] / t**3 <= 0)
        slope.have(Eq(slope.goal.args[0], body / t**3))
    proof.have(Eq(quotient.at(pi / 2), 4 / pi**2))
    proof.have(phi**2 * (quotient.at(phi) - 4 / pi**2) >= 0)
    height = 1 - cos(phi)
    proof.restate(proof.goal, by_squares(proof, phi / pi <= sqrt(height) / 2), *lengths)

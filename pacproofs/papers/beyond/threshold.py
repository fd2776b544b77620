"""The margins for which the bound with the exact cap says something, when the dimension exceeds the sample."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel import rules
from pacproofs.kernel.syntax import And, Eq, Exists, ForAll, Iff, exp, log, pi
from pacproofs.papers.herbrich_graepel.bound_values import (
    CONFIDENCE,
    FIVE_PERCENT,
    m,
    prove_cost_below_half,
    prove_eventually_below_one,
)
from pacproofs.papers.herbrich_graepel.cap import MARGIN, Gamma, cap, delta
from pacproofs.papers.herbrich_graepel.pac_bayes import eq9
from pacproofs.papers.herbrich_graepel.tightness import cap_estimates, inverse_logarithm
from pacproofs.tactics.context import parts
from pacproofs.tactics.laws import log_inequality, logarithms
from pacproofs.tactics.proof import Proof

MASS = cap(m + 1, Gamma)
BOUND = 2 * eq9(MASS)


@claim(
    "beyond.threshold",
    title="The least margin that helps, with the exact cap",
    source="sharper than the paper's remark after Theorem 6",
    topic="beyond",
    statement=ForAll(
        [Gamma, delta], [*MARGIN, *CONFIDENCE], Iff(Exists(m, And(m >= 1, BOUND < 1)), Gamma > exp(-HALF))
    ),
    samples={Gamma: [1, Fraction(3, 5), Fraction(5, 8)], delta: [FIVE_PERCENT], m: [1000]},
)
def threshold(proof: Proof) -> None:
    """For $n > m$ the cap's share is $\\Gamma^m$ to within a factor $\\pi m$. So the bound stays above
    $2 \\ln(1/\\Gamma)$ and tends to it. The threshold is $e^{-1/2} = 0.606\\ldots$, where eq. 13 needs $0.919\\ldots$
    """
    cheap = prove_cost_below_half(proof, Gamma)
    proof.have(And(log(delta) <= 0, pi > 0, log(2) > 0))

    def trap(inner: Proof) -> None:
        least, most = (part.formula for part in parts(inner.use(cap_estimates, m + 1, Gamma)))
        inner.have(least.args[0] > 0)
        for comparison in (least, most):
            inner.record("Taking logarithms", log_inequality(inner, comparison))
        inner.have(Eq(log(least.args[0]), m * log(Gamma) - log(pi) - log(m)), logarithms)
        inner.have(Eq(log(most.args[1]), m * log(Gamma) - log(2)), logarithms)
        confidence = inner.have(Eq(log(m**2 / delta), 2 * log(m) - log(delta)), logarithms)
        equations = confidence, inverse_logarithm(inner, MASS), inverse_logarithm(inner, Gamma)
        share = inner.instance("reciprocal", m)
        surplus = m * log(Gamma) - log(MASS)
        gaps = surplus + 2 * log(m) - log(delta) + 1, log(pi) + log(m) - surplus
        for goal, gap in zip(inner.goal.args, gaps, strict=True):
            inner.add(rules.certificate(2 * gap / m >= 0, [(2, [inner.have(gap >= 0), share])]))
            inner.have(Eq(goal.args[1] - goal.args[0], 2 * gap / m), *equations)

    overhead = 6, 2 * (log(pi) - log(delta) + 1)
    proof.logic(proof.goal, prove_eventually_below_one(proof, BOUND, 2 * log(1 / Gamma), overhead, trap), cheap)

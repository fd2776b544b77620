"""Theorem 6 in l², which the paper uses for the Gaussian kernel."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.syntax import And, Eq, ForAll, Implies, Or, e, log, sqrt, variables
from pacproofs.kernel.terms import as_term
from pacproofs.library.measures import iid, mean, mu, z
from pacproofs.library.models import MODEL
from pacproofs.library.probability import averaging, implied_event, indicator_is, smaller_mean, unit_range
from pacproofs.library.squares import by_squares
from pacproofs.library.vectors import m, w
from pacproofs.papers.herbrich_graepel.cap import MARGIN, cap_rim, eq13, height
from pacproofs.papers.herbrich_graepel.gibbs import delta
from pacproofs.papers.herbrich_graepel.margin_bound import X, Y
from pacproofs.papers.herbrich_graepel.version_space import Gamma
from pacproofs.papers.herbrich_graepel.wide_margins import (
    CONFIDENCE,
    EXAMPLES,
    L2_SAMPLES,
    RISK,
    ROOT,
    WIDE,
    likely,
    one_example,
    wide_margin,
)
from pacproofs.tactics.context import parts
from pacproofs.tactics.laws import log_inequality, logarithms
from pacproofs.tactics.order import opposite
from pacproofs.tactics.proof import Proof

(h,) = variables("h")
BOUND = eq13(m, m + 1, Gamma, delta)
VACUOUS = Or(Eq(m, 1), opposite(WIDE))


@claim(
    "hg.eq13-infinite",
    title="In infinite dimension, eq. 13 says something only for wide margins",
    source="our step towards Theorem 6 in ℓ²",
    topic="margin-bound",
    statement=ForAll(
        [m, Gamma, delta],
        [m >= 1, *MARGIN, *CONFIDENCE],
        And(Implies(VACUOUS, BOUND >= 1), Implies(m >= 2, 1 - ROOT <= BOUND)),
    ),
    samples={m: [2, 1, 10**6], Gamma: [Fraction(433, 500), 1], delta: [HALF, TINY]},
)
def eq13_infinite(proof: Proof) -> None:
    """Up to $\\Gamma = \\sqrt{3}/2$ the cap's height is at most $1/2$, so each dimension costs at least $\\ln 2$.

    And $1 - \\delta^{1/(m-1)} \\le \\ln(1/\\delta)/(m-1)$, which is below the term for the confidence alone.
    """
    proof.use(cap_rim, Gamma)
    named = proof.let(h, height(Gamma))
    bound = 2 / m * ((m + 1) * log(1 / h) + log((m * e) ** 2 / delta))
    cost = -(m + 1) * log(h) + 2 * log(m) + 2 - log(delta)
    value = proof.restate(Eq(BOUND, 2 / m * cost), proof.have(Eq(bound, 2 / m * cost), logarithms), named)
    with proof.show(proof.goal.args[0]) as vacuous:
        with vacuous.show(2 * cost >= m) as costly:
            _, narrow = costly.cases(*VACUOUS.args)
            narrow.use("sqrt", 3)
            narrow.have(h <= HALF, by_squares(narrow, sqrt(1 - Gamma**2) >= HALF))
            narrow.add(log_inequality(narrow, h <= HALF))
            narrow.have((m + 1) * (log(h) + HALF) <= 0, narrow.have(log(HALF) < -HALF))
        vacuous.by(value, vacuous.have((2 * cost - m) / m >= 0))
    with proof.show(proof.goal.args[1]) as weaker:
        weaker.use("real_power", delta, 1 / (m - 1))
        weaker.use("exp_tangent", 1 / (m - 1) * log(delta))
        weaker.have(2 / m * (cost + log(delta)) >= 0)
        weaker.have((2 / m - 1 / (m - 1)) * log(delta) <= 0, weaker.have(2 / m - 1 / (m - 1) >= 0))


@claim(
    "hg.thm6-infinite",
    title="The PAC-Bayesian margin bound in ℓ²",
    source="Theorem 6, eq. 13, as the paper applies it to the Gaussian kernel",
    topic="margin-bound",
    statement=ForAll([X, Y, mu, m, delta], [*EXAMPLES, m >= 1, *CONFIDENCE], likely(MARGIN, BOUND)),
    samples=L2_SAMPLES,
    witness=one_example,
    model=MODEL,
)
def thm6_infinite(proof: Proof) -> None:
    """There is no uniform prior in $\\ell^2$, and none is needed.

    With $d = m + 1$, eq. 13 is at least 1 unless the margin is wide. If it is wide, the bound for wide margins is
    smaller than eq. 13.
    """

    def by_vacuity(block: Proof, reason: Proof) -> None:
        block.add(unit_range(block, RISK))
        block.logic(BOUND >= 1, reason.premise, parts(block.use(eq13_infinite, m, Gamma, delta))[0])

    sample, wanted = iid(mu, m), proof.goal.args[1]
    single, several = proof.cases(Eq(m, 1), m >= 2)
    with averaging(single, sample, z, -1, (1, as_term(1))):
        pass
    with smaller_mean(single, mean(sample, z, 1), wanted, z) as always:
        with always.show(wanted.args[1](z).args[0]) as each:
            by_vacuity(each, single)
        indicator_is(always, each.result)

    wide = several.use(wide_margin, X, Y, mu, m, delta)
    with implied_event(several, wide.formula.args[1], wanted, z) as event, event.show(event.goal) as each:
        helped, narrow = each.cases(WIDE, opposite(WIDE))
        by_vacuity(narrow, narrow)
        helped.use(event.premise, w, Gamma)
        helped.use(parts(helped.use(eq13_infinite, m, Gamma, delta))[1])

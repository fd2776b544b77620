"""Section III: McAllester's theorem, and the step from the Gibbs risk to the Bayes risk."""

from fractions import Fraction

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel.syntax import Eq, ForAll, Indicator, log
from pacproofs.kernel.terms import Definition, Term
from pacproofs.library.models import MODEL
from pacproofs.library.probability import (
    averaging,
    chance,
    fractional,
    implied_event,
    m,
    mean,
    measurable_conditions,
    mu,
    nu,
    omega,
    z,
)
from pacproofs.papers.herbrich_graepel.gibbs import (
    FLAWLESS,
    GIBBS,
    HAS_MASS,
    LOSS,
    MASS,
    TWO_HYPOTHESES,
    L,
    Q,
    delta,
    everything_has_mass,
    for_consistent_sets,
    gibbs,
    v,
)
from pacproofs.tactics.laws import logarithms
from pacproofs.tactics.proof import Proof


def eq9(mass: Term) -> Term:
    return 1 / m * (log(1 / mass) + log(m**2 / delta) + 1)


@claim(
    "hg.thm2",
    title="McAllester's bound on the Gibbs risk",
    source="Theorem 2, eq. 9",
    topic="pac-bayes",
    statement=for_consistent_sets(eq9(MASS)),
    samples=[grid | {mu: [Fraction(9, 10)], m: [8], delta: [HALF]} for grid in (FLAWLESS, TWO_HYPOTHESES)],
    witness=measurable_conditions,
    model=MODEL,
)
def thm2(proof: Proof) -> None:
    """The paper quotes this. It follows from our sharper form, because $1 - e^{-x} \\le x$.

    $L(v, \\omega)$ is the loss of the hypothesis $v$ on the example $\\omega$, $\\mu$ is the law of the examples,
    $\\nu$ is the prior, and $Q$ is the indicator of a set of hypotheses.
    """
    sharper = proof.use(gibbs, L, mu, nu, m, delta)
    with implied_event(proof, sharper.formula.args[1], proof.goal.args[1], z) as event, event.show(event.goal) as each:
        each.use(event.premise, Q)
        exponent = 1 / m * log(delta * MASS)
        each.use("real_power", delta * MASS, 1 / m)
        each.use("exp_tangent", exponent)
        each.have(1 / m * (2 * log(m) + 1) >= 0, each.have(log(m) >= 0))
        each.have(Eq(eq9(MASS), 1 / m * (2 * log(m) + 1) - exponent), logarithms)


WRONG_VOTES = mean(nu, v, Q(v) * L(v, omega))
bayes_risk = Definition(
    "bayes_risk",
    (mu, nu, L, Q),
    chance(mu, omega, MASS <= 2 * WRONG_VOTES),
    r"R^{\mathrm{Bayes}}_{#1, #2}\left[#3, #4\right]",
)


@claim(
    "hg.lemma3",
    title="The Bayes risk is at most twice the Gibbs risk",
    source="Lemma 3, eq. 11",
    topic="pac-bayes",
    statement=ForAll(
        [L, Q, mu, nu], [*LOSS.args, fractional(v, Q(v)), *HAS_MASS], bayes_risk(mu, nu, L, Q) <= 2 * GIBBS
    ),
    samples=[FLAWLESS | {mu: [HALF]}, TWO_HYPOTHESES | {mu: [Fraction(1, 3)], nu: [HALF]}],
    witness=everything_has_mass,
    model=MODEL,
    errata=[
        Erratum(
            ErratumKind.MISPRINT,
            'The proof appeals to "definition (11)", which is the lemma itself. The definition is eq. 10.',
            "Nothing.",
        ),
        Erratum(
            ErratumKind.GAP,
            "Eq. 10 does not say how a tied vote is decided.",
            "Nothing: we count every tie as an error, so the lemma holds however ties are decided.",
        ),
    ],
)
def lemma3(proof: Proof) -> None:
    """The vote errs only where at least half of the voters do. So its loss is at most twice their mean loss."""
    errs = MASS <= 2 * WRONG_VOTES
    with averaging(proof, mu, omega, 0, (2, WRONG_VOTES), (-MASS, Indicator(errs))) as example:
        example.cases(errs, MASS > 2 * WRONG_VOTES)

"""The PAC-Bayesian theorem for consistent sets, without the term 2 ln m + 1."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel.syntax import (
    And,
    Eq,
    ForAll,
    Indicator,
    Ne,
    Or,
    RealPower,
    Variable,
    floor,
    log,
    variables,
)
from pacproofs.kernel.terms import REAL, Definition, Operand, Term, as_term, bind
from pacproofs.library.inequalities import power_tangent
from pacproofs.library.models import MODEL
from pacproofs.library.probability import (
    all_in_unit,
    averaging,
    by_closure,
    chance,
    draw,
    fatou,
    fractional,
    fubini,
    iid,
    implied_event,
    in_unit,
    independence,
    indicator_is,
    j,
    jointly_measurable,
    k,
    m,
    markov,
    mean,
    measurable,
    measurable_conditions,
    mu,
    nu,
    omega,
    total,
    unit_range,
    z,
)
from pacproofs.tactics.laws import log_inequality
from pacproofs.tactics.order import opposite
from pacproofs.tactics.proof import Proof, at_least, at_most, equals

v, delta, rho, s, centre = variables("v delta rho s A")
L = Variable("L", total(REAL, REAL, REAL))  # L(v, omega) is 1 if the hypothesis v errs on the example omega, else 0
Q = Variable("Q", total(REAL, REAL))  # the indicator of a set of hypotheses

MASS = mean(nu, v, Q(v))
LOSS = And(ForAll([v, omega], [], in_unit(L(v, omega))), jointly_measurable((nu, mu), (v, omega), L(v, omega)))
HAS_MASS = [measurable(nu, v, Q(v)), MASS > 0]
gibbs_risk = Definition(
    "gibbs_risk",
    (mu, nu, L, Q),
    mean(mu, omega, mean(nu, v, Q(v) * L(v, omega))) / MASS,
    r"R^{\mathrm{Gibbs}}_{#1, #2}\left[#3, #4\right]",
)
NO_ERROR = ForAll([k], [k >= 1, k <= m], Eq(L(v, draw(z, k)), 0))
consistent = Definition(
    "consistent",
    (m, z, L, Q),
    And(fractional(v, Q(v)), ForAll([v], [], Or(Eq(Q(v), 0), NO_ERROR))),
    r"#4 \subseteq V_{#1}(#2, #3)",
)


def for_consistent_sets(bound: Term) -> Term:
    """With probability at least 1 - delta, the Gibbs risk of every consistent set is at most `bound`."""
    event = ForAll([Q], [consistent(m, z, L, Q), *HAS_MASS], gibbs_risk(mu, nu, L, Q) <= bound)
    return ForAll(
        [L, mu, nu, m, delta], [*LOSS.args, m >= 1, delta > 0, delta <= 1], chance(iid(mu, m), z, event) >= 1 - delta
    )


# Hypothesis 1 errs on example 1, and hypothesis 0 never does.
TWO_HYPOTHESES: dict[Term, list[Operand]] = {
    L: [bind(v, bind(omega, Indicator(Eq(v * omega, 1))))],
    v: [0, 1],
    omega: [0, 1],
    nu: [Fraction(9, 10)],
    Q: [bind(v, Indicator(Eq(v, 1))), bind(v, 1)],
}
FLAWLESS = TWO_HYPOTHESES | {L: [bind(v, bind(omega, 0))], Q: [bind(v, 1)]}


def everything_has_mass(proof: Proof) -> None:
    """For a witness from FLAWLESS: the set of all hypotheses has positive mass."""
    measurable_conditions(proof)
    with averaging(proof, FLAWLESS[nu][0], v, -1, (1, as_term(1))):
        pass


RISK = mean(mu, omega, L(v, omega))
WEIGHT = (1 / (1 + j * (1 - RISK))) ** m  # a bounded stand-in for (1 - R)^(-m), divided by j^m
evidence = Definition(
    "Phi", (mu, nu, L, m, j, z), mean(nu, v, Indicator(NO_ERROR) * WEIGHT), r"\Phi^{#1, #2, #3}_{#4, #5}(#6)"
)
EVIDENCE = evidence(mu, nu, L, m, j, z)


def _with_weight(proof: Proof) -> None:
    """The weight is defined, and lies between 0 and 1."""
    base = WEIGHT.args[0]
    with proof.show(ForAll([v], [], Ne(base.args[1], 0))) as each:
        each.add(unit_range(each, RISK))
        each.have(j * (1 - RISK) >= 0)
    with proof.show(fractional(v, WEIGHT)) as each:
        each.add(unit_range(each, RISK))
        each.have(j * (1 - RISK) >= 0)
        each.have(And(base > 0, base <= 1))
        each.by(each.use("power_monotone", base, 1, m))
    proof.remember(proof.instance(each.result, v))


@claim(
    "beyond.gibbs-evidence",
    title="The mean weight of version space is small",
    source="our step towards the sharper Theorem 2",
    topic="beyond",
    statement=ForAll(
        [L, mu, nu, m, j],
        [*LOSS.args, m >= 1, j >= 1],
        And(fractional(z, EVIDENCE), measurable(iid(mu, m), z, EVIDENCE), mean(iid(mu, m), z, EVIDENCE) <= 1 / j**m),
    ),
    samples=[grid | {mu: [HALF, 0], m: [2], j: [1, 10**6], z: [0, 1]} for grid in (FLAWLESS, TWO_HYPOTHESES)],
    witness=measurable_conditions,
    model=MODEL,
)
def gibbs_evidence(proof: Proof) -> None:
    """A hypothesis of risk $R$ is consistent with chance at most $(1-R)^m$, and its weight is below $(j(1-R))^{-m}$.

    So its mean contribution is at most $j^{-m}$. By Fubini's theorem, so is the mean of $\\Phi$.
    """
    _with_weight(proof)
    sample, survives = iid(mu, m), Indicator(NO_ERROR)
    proof.add(all_in_unit(proof, bind(z, EVIDENCE)))
    both = bind(z, bind(v, survives * WEIGHT))
    by_closure(proof, measurable(sample, z, EVIDENCE))
    proof.use(fubini, both, sample, nu, by=[all_in_unit(proof, both)])
    with averaging(proof, nu, v, 1 / j**m, (-1, mean(sample, z, survives * WEIGHT))) as each:
        right = Eq(L(v, omega), 0)
        with averaging(each, mu, omega, 1, (-1, Indicator(right)), (-1, L(v, omega))) as example:
            example.cases(right, Ne(L(v, omega), 0))
        for value in (RISK, WEIGHT, chance(mu, omega, right)):
            each.add(unit_range(each, value))
        each.use(independence, bind(omega, L(v, omega)), mu, m)
        each.use("power_monotone", chance(mu, omega, right), 1 - RISK, m)
        with averaging(each, sample, z, 0, (WEIGHT, survives), (-1, survives * WEIGHT)):
            pass
        share = (1 - RISK) * WEIGHT.args[0]
        each.chain(
            mean(sample, z, survives * WEIGHT),
            at_most(chance(sample, z, NO_ERROR) * WEIGHT),
            at_most((1 - RISK) ** m * WEIGHT),
            equals(share**m),
            at_most((1 / j) ** m, each.use("power_monotone", share, 1 / j, m)),
            equals(1 / j**m),
        )


GIBBS = gibbs_risk(mu, nu, L, Q)


@claim(
    "beyond.gibbs-jensen",
    title="A consistent set of large risk has large weight",
    source="our step towards the sharper Theorem 2",
    topic="beyond",
    statement=ForAll(
        [L, Q, mu, nu, m, j, z],
        [*LOSS.args, m >= 1, j >= 1, consistent(m, z, L, Q), *HAS_MASS],
        And(GIBBS <= 1, MASS / (1 + j * (1 - GIBBS)) ** m <= EVIDENCE),
    ),
    samples=[grid | {mu: [HALF], m: [2], j: [10**6], z: [0]} for grid in (FLAWLESS, TWO_HYPOTHESES)],
    witness=everything_has_mass,
    model=MODEL,
)
def gibbs_jensen(proof: Proof) -> None:
    """This is Jensen's inequality: the weight is convex in the risk, so it lies above its tangent at the Gibbs risk."""
    _with_weight(proof)
    both, spent = bind(omega, bind(v, Q(v) * L(v, omega))), mean(mu, omega, Q(v) * L(v, omega))
    by_closure(proof, jointly_measurable((mu, nu), (omega, v), Q(v) * L(v, omega)))
    swapped = proof.use(fubini, both, mu, nu, by=[all_in_unit(proof, both)])
    named = proof.let(rho, GIBBS)
    share = proof.have(Eq(mean(nu, v, spent), rho * MASS), named, swapped)
    with proof.show(ForAll([v], [], And(Q(v) * RISK <= spent, spent <= Q(v)))) as each:
        with averaging(each, mu, omega, 0, (1, Q(v) * L(v, omega)), (-Q(v), L(v, omega))):
            pass
        with averaging(each, mu, omega, Q(v), (-1, Q(v) * L(v, omega))) as example:
            example.by(unit_range(example, Q(v)), unit_range(example, L(v, omega)))
    with averaging(proof, nu, v, 0, (1, Q(v)), (-1, spent)) as pointwise:
        pointwise.use(each.result, v)
    proof.have(rho <= 1, proof.have(rho * MASS <= MASS))
    centre = 1 + j * (1 - rho)
    height, slope = 1 / centre**m, m * j / centre
    terms = (1, Indicator(NO_ERROR) * WEIGHT), (-height * (1 - slope * rho), Q(v)), (-height * slope, spent)
    with averaging(proof, nu, v, 0, *terms) as point:
        for value in (RISK, WEIGHT):
            point.add(unit_range(point, value))
        ratio = centre / (1 + j * (1 - RISK))
        tangent = point.chain(
            WEIGHT,
            equals(height * ratio**m),
            at_least(height * (1 + m * (1 - 1 / ratio)), point.use(power_tangent, m, ratio)),
        )
        with averaging(point, mu, omega, 0, (-1, Q(v) * L(v, omega)), (Q(v), L(v, omega))):
            pass
        same = point.have(Eq(spent, Q(v) * RISK), point.use(each.result, v))
        either = point.use(point.have(consistent(m, z, L, Q).args[1]), v)
        outside, inside = point.cases(*either.formula.args)
        outside.by(same, outside.premise)
        inside.have(Q(v) * tangent.formula.args[0] <= Q(v) * WEIGHT)
        inside.have(Q(v) * WEIGHT <= WEIGHT)
        inside.by(
            inside.have(Eq(terms[0][1], WEIGHT), indicator_is(inside, inside.premise)),
            inside.have(
                Eq(height * (1 - slope * rho) * Q(v) + height * slope * spent, Q(v) * tangent.formula.args[0]), same
            ),
        )
    proof.restate(proof.goal, proof.have(And(rho <= 1, MASS / centre**m <= EVIDENCE), point.result, share), named)


@claim(
    "beyond.gibbs",
    title="Theorem 2 without the term 2 ln m + 1",
    source="sharper than the paper's Theorem 2",
    topic="beyond",
    statement=for_consistent_sets(1 - RealPower(delta * MASS, 1 / m)),
    samples=[
        grid | {mu: [Fraction(51, 100), HALF], m: [3], delta: [Fraction(5, 36), 1]}
        for grid in (FLAWLESS, TWO_HYPOTHESES)
    ],
    witness=measurable_conditions,
    model=MODEL,
)
def gibbs(proof: Proof) -> None:
    """A known argument. Weigh consistent hypotheses by $(1-R)^{-m}$: their total has expectation at most 1.

    By Markov's inequality it is below $1/\\delta$ on most samples, and by Jensen's that bounds the risk of every
    consistent set at once. To keep every mean finite we use $1 - R + 1/j$ for $1 - R$, and let $j$ grow.
    """
    sample, scaled = iid(mu, m), delta * j**m * EVIDENCE
    likely = 1 - delta <= chance(sample, z, scaled <= 1)
    with proof.show(ForAll([j], [j >= 1], likely)) as each:
        each.use(gibbs_evidence, L, mu, nu, m, j)
        each.use(markov, bind(z, EVIDENCE), sample, delta * j**m)
        each.have(delta * j**m * mean(sample, z, EVIDENCE) <= delta)
    often = proof.use(fatou, bind(j, bind(z, scaled)), sample, 1 - delta)
    with implied_event(proof, often.formula.args[1], proof.goal.args[1], z) as event, event.show(event.goal) as good:
        root = RealPower(delta * MASS, 1 / m)
        _, worse = good.cases(good.goal, opposite(good.goal))
        worse.let(s, root - (1 - GIBBS))
        worse.have(1 / s > 0)
        worse.obtain(j, worse.use(event.premise, floor(1 / s) + 1))
        worse.have(1 / s < j, worse.use("floor", 1 / s))
        worse.use(gibbs_jensen, L, Q, mu, nu, m, j, z)
        worse.have(j * (1 - GIBBS) >= 0)
        named = worse.let(centre, 1 + j * (1 - GIBBS))
        worse.restate(MASS / centre**m <= EVIDENCE, worse.have(MASS / named.formula.args[1] ** m <= EVIDENCE), named)
        worse.chain(delta * j**m * (MASS / centre**m), at_most(scaled), at_most(1))
        small = worse.have(delta * MASS <= (centre / j) ** m)
        worse.have(centre / j < root, worse.have(1 / j < s), worse.have(Eq(centre / j, 1 / j + 1 - GIBBS), named))
        exponent = worse.use("log_exp", 1 / m * log(delta * MASS))
        worse.have(Eq(m * log(root), log(delta * MASS)), worse.use("real_power", delta * MASS, 1 / m), exponent)
        worse.use("log_power", centre / j, m)
        worse.add(log_inequality(worse, small.formula))
        worse.have(m * log(centre / j) < m * log(root), log_inequality(worse, centre / j < root))

"""Section IV, after Theorem 6: what the paper reads off eq. 13."""

from collections.abc import Callable
from fractions import Fraction

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq, Exists, ForAll, Iff, Implies, Limit, e, exp, log, sqrt, variables
from pacproofs.kernel.terms import INT, Definition, Operand, Term, bind
from pacproofs.library.limits import log_limit
from pacproofs.library.squares import by_squares
from pacproofs.papers.herbrich_graepel.cap import MARGIN, MARGIN_SAMPLES, Gamma, cap_rim, delta, eq13, height
from pacproofs.tactics.laws import log_inequality, logarithms
from pacproofs.tactics.proof import Proof

m, d = variables("m d", INT)
a, b = variables("a b")
CONFIDENCE = [delta > 0, delta <= 1]
FIVE_PERCENT = Fraction(1, 20)

LEAST_MARGIN = Definition("Gamma0", (), sqrt(1 - (1 - exp(-HALF)) ** 2), r"\Gamma_0")()
WIDEST = 2 / m * (2 * log(m) - log(delta) + 2)


def _confidence_term(proof: Proof) -> Theorem:
    return proof.have(Eq(log((m * e) ** 2 / delta), 2 * log(m) + 2 - log(delta)), logarithms)


@claim(
    "hg.max-margin",
    title="Eq. 13 at the widest margin",
    source="Section IV, after Theorem 6",
    topic="margin-bound",
    statement=ForAll(
        [d, delta],
        CONFIDENCE,
        And(ForAll([m], [m >= 1], Eq(eq13(m, d, 1, delta), WIDEST)), Eq(Limit(eq13(m, d, 1, delta), m), 0)),
    ),
    samples={d: [3], delta: [FIVE_PERCENT], m: [1, 1000]},
)
def max_margin(proof: Proof) -> None:
    """The cap is a hemisphere, so the term with the dimension vanishes. What is left falls like $\\ln(m)/m$."""
    with proof.show(proof.goal.args[0]) as value:
        value.by(_confidence_term(value), value.have(Eq(log(1 / height(1)), 0)))
    decay = proof.use(log_limit, 0, 4, 4 - 2 * log(delta)).formula.args[0].args[0].args[0]
    proof.use("squeeze", decay, bind(m, eq13(m, d, 1, delta)), decay, 1, 0, by=[value.result])


@claim(
    "hg.inverse-margin",
    title="Eq. 13 is logarithmic in the inverse margin",
    source="Section IV, after Theorem 6",
    topic="margin-bound",
    statement=ForAll(
        [m, d, Gamma, delta],
        [m >= 1, d >= 0, *MARGIN, *CONFIDENCE],
        And(
            1 / Gamma**2 <= 1 / height(Gamma),
            1 / height(Gamma) <= 2 / Gamma**2,
            eq13(m, d, Gamma, delta) <= 2 / m * (d * log(2 / Gamma**2) + log((m * e) ** 2 / delta)),
        ),
    ),
    samples={m: [100], d: [3], Gamma: MARGIN_SAMPLES, delta: [FIVE_PERCENT]},
)
def inverse_margin(proof: Proof) -> None:
    """The quotient equals $(1 + \\sqrt{1 - \\Gamma^2})/\\Gamma^2$, and the root lies between 0 and 1.

    So the margin enters eq. 13 as $\\ln(1/\\Gamma^2)$, where it enters eq. 6 as $1/\\gamma^2$. That is the sense of
    the paper's "exponential improvement".
    """
    proof.use(cap_rim, Gamma)
    lower, upper, _ = proof.goal.args
    root = sqrt(1 - Gamma**2)
    proof.have(Eq(1 / height(Gamma), (1 + root) / Gamma**2))
    proof.have(And(root / Gamma**2 >= 0, height(Gamma) / Gamma**2 >= 0))
    proof.record("Taking logarithms", log_inequality(proof, upper))


@claim(
    "hg.eq13-decreasing",
    title="Eq. 13 falls as the margin grows",
    source="Section V-B, first sentence",
    topic="margin-bound",
    statement=ForAll(
        [m, d, delta, a, b],
        [m >= 1, d >= 1, *CONFIDENCE, a > 0, a < b, b <= 1],
        And(height(a) < height(b), eq13(m, d, b, delta) < eq13(m, d, a, delta)),
    ),
    samples={m: [100], d: [3], delta: [FIVE_PERCENT], a: [HALF, TINY], b: [1, a + TINY]},
)
def eq13_decreasing(proof: Proof) -> None:
    """A wider margin gives a higher cap. So to minimise the bound is to maximise the normalised margin."""
    proof.use(cap_rim, a)
    by_squares(proof, sqrt(1 - b**2) < sqrt(1 - a**2), proof.have((b - a) * (b + a) > 0))
    proof.have(Eq(1 / height(a) - 1 / height(b), (height(b) - height(a)) / (height(a) * height(b))))
    proof.record("Taking logarithms", log_inequality(proof, 1 / height(b) < 1 / height(a)))
    proof.have(2 / m * d * (log(1 / height(a)) - log(1 / height(b))) > 0)


def prove_eventually_below_one(
    proof: Proof, bound: Term, rate: Term, overhead: tuple[Operand, Operand], trap: Callable[[Proof], None]
) -> Theorem:
    """Some m >= 1 brings a bound below 1 iff rate < 1.

    `trap` shows that the bound lies between the rate and rate + (b ln m + c)/m, where (b, c) is the overhead.
    """
    upper = rate + (overhead[0] * log(m) + overhead[1]) / m
    with proof.show(ForAll([m], [m >= 1], And(rate <= bound, bound <= upper))) as trapped:
        trap(trapped)
    somewhere = Exists(m, And(m >= 1, bound < 1))
    with proof.show(Implies(somewhere, rate < 1)) as necessary:
        necessary.obtain(m, necessary.premise)
        necessary.use(trapped.result, m)
    with proof.show(Implies(rate < 1, somewhere)) as sufficient:
        eventually = sufficient.instance(log_limit, rate, *overhead)
        sufficient.obtain(m, sufficient.logic(eventually.formula.args[1].args[1], eventually, sufficient.premise))
        sufficient.use(trapped.result, m)
        sufficient.exhibit(somewhere, m)
    return proof.logic(Iff(somewhere, rate < 1), necessary.result, sufficient.result)


def prove_cost_below_half(proof: Proof, size: Term) -> Theorem:
    """2 ln(1/size) < 1 iff size > exp(-1/2), for a positive size."""
    proof.have(Eq(log(1 / size), -log(size)), logarithms)
    proof.use("log_exp", -HALF)
    rate, edge = 2 * log(1 / size), exp(-HALF)
    same = proof.prove(Iff(rate < 1, log(edge) < log(size)))
    return proof.logic(Iff(rate < 1, size > edge), same, proof.instance("log_monotone", edge, size))


@claim(
    "hg.threshold",
    title="The least margin that helps when the dimension exceeds the sample",
    source="Section IV, after Theorem 6",
    topic="margin-bound",
    statement=ForAll(
        [Gamma, delta],
        [*MARGIN, *CONFIDENCE],
        And(
            Iff(Exists(m, And(m >= 1, eq13(m, m + 1, Gamma, delta) < 1)), Gamma > LEAST_MARGIN),
            Fraction(9193, 10000) < LEAST_MARGIN,
            LEAST_MARGIN < Fraction(9194, 10000),
        ),
    ),
    samples={Gamma: [1, Fraction(9193, 10000), Fraction(9194, 10000)], delta: [FIVE_PERCENT], m: [1, 10**9]},
    errata=[
        Erratum(
            ErratumKind.READING,
            'The paper says that margins above 0.91 "may" give a non-trivial bound. That is the threshold 0.9193… '
            "cut to two places. Read as a promise for every margin above 0.91, it fails up to 0.9193, whatever $m$ is.",
            "Nothing: rounded up, the figure is 0.92.",
        )
    ],
)
def threshold(proof: Proof) -> None:
    """For $n \\ge m$ we have $d = m + 1$. Then eq. 13 stays above twice the cost of one dimension, and tends to it.

    So some sample size gives a bound below 1 exactly when that cost is below $1/2$.
    """
    proof.use(cap_rim, Gamma)
    root, cost = sqrt(1 - Gamma**2), log(1 / height(Gamma))
    cheap = prove_cost_below_half(proof, height(Gamma))
    proof.have(And(log(height(Gamma)) <= 0, log(delta) <= 0))

    def trap(inner: Proof) -> None:
        rest = (4 * log(m) + 2 * cost + 4 - 2 * log(delta)) / m
        inner.have(Eq(eq13(m, m + 1, Gamma, delta), 2 * cost + rest), _confidence_term(inner))
        inner.have(rest >= 0, inner.have(rest.args[0] >= 0))

    overhead = 4, 2 * cost + 4 - 2 * log(delta)
    eventually = prove_eventually_below_one(proof, eq13(m, m + 1, Gamma, delta), 2 * cost, overhead, trap)
    high, wide = height(Gamma) > exp(-HALF), Gamma > LEAST_MARGIN
    gap = 1 - exp(-HALF)
    with proof.show(Implies(high, wide)) as first:
        by_squares(first, wide, first.have((gap - root) * (gap + root) > 0))
    with proof.show(Implies(wide, high)) as second:
        by_squares(second, root < gap, second.have((Gamma - LEAST_MARGIN) * (Gamma + LEAST_MARGIN) > 0))
    proof.logic(proof.goal.args[0], eventually, cheap, first.result, second.result)


_BELOW, _ABOVE = Fraction(95443, 100000), Fraction(95445, 100000)
_AT_100 = eq13(100, 101, Gamma, FIVE_PERCENT)


@claim(
    "hg.threshold-100",
    title="The least margin that helps a sample of 100",
    source="our example for Section IV",
    topic="margin-bound",
    statement=ForAll([Gamma], MARGIN, And(Implies(Gamma < _BELOW, _AT_100 > 1), Implies(Gamma > _ABOVE, _AT_100 < 1))),
    samples={Gamma: [1, _BELOW - TINY, _ABOVE + TINY]},
)
def threshold_100(proof: Proof) -> None:
    """Eq. 13 falls as the margin grows, so one enclosure on each side settles it."""
    for part, edge in zip(proof.goal.args, (_BELOW, _ABOVE), strict=True):
        with proof.show(part) as side:
            side.have(bind(Gamma, part.args[1]).at(edge))
            side.use(eq13_decreasing, 100, 101, FIVE_PERCENT, *part.args[0].args)

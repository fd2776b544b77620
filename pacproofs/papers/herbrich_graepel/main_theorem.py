"""Section IV: Theorem 6."""

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.syntax import And, Eq, ForAll, Min, e, log, variables
from pacproofs.library.models import MODEL
from pacproofs.library.probability import implied_event, measurable_conditions, mu, z
from pacproofs.library.vectors import d, m, n, w
from pacproofs.papers.herbrich_graepel.cap import MARGIN, MARGIN_SAMPLES, cap, cap_bound, cap_rim, eq13, height
from pacproofs.papers.herbrich_graepel.gibbs import delta
from pacproofs.papers.herbrich_graepel.margin_bound import DIMENSION, SAMPLES, SETTING, X, Y, likely, margin_bound
from pacproofs.papers.herbrich_graepel.pac_bayes import eq9
from pacproofs.papers.herbrich_graepel.version_space import Gamma
from pacproofs.tactics.laws import log_inequality, logarithms
from pacproofs.tactics.proof import Proof

h, p = variables("h p")
EXACT = 2 * eq9(cap(DIMENSION, Gamma))


@claim(
    "hg.eq13",
    title="Eq. 13 is at least the bound with the exact cap",
    source="Proof of Theorem 6, with the dimensions that it leaves out",
    topic="margin-bound",
    statement=ForAll(
        [n, m, d, Gamma, delta], [n >= 1, m >= 1, d >= Min(m, n), *MARGIN, delta > 0], EXACT <= eq13(m, d, Gamma, delta)
    ),
    samples={n: [1, 2, 9], m: [5], d: [Min(m, n)], Gamma: MARGIN_SAMPLES, delta: [HALF, TINY]},
)
def eq13_is_weaker(proof: Proof) -> None:
    """The cap's mass is at least half of its height to the power $\\min(n - 1, m)$, and $\\ln 2 < 1$.

    So $d = \\min(m, n)$, which the paper's later prose has, is enough; the theorem's $d$ is one more.
    """
    rim, mass, exponent = height(Gamma), cap(DIMENSION, Gamma), DIMENSION - 1
    proof.use(cap_rim, Gamma)
    proof.have(And(exponent >= 0, exponent <= Min(m, n)))
    least = proof.use(cap_bound, DIMENSION, Gamma)
    proof.have(mass > 0, proof.have(rim**exponent > 0))
    named = proof.let(h, rim), proof.let(p, mass)
    proof.add(log_inequality(proof, proof.restate(p >= h**exponent / 2, least, *named).formula))
    proof.have((d - exponent) * log(h) <= 0)
    proof.have(Eq(log(h**exponent / 2), exponent * log(h) - log(2)), logarithms)
    slack = proof.have(d * -log(h) + log(p) + 1 >= 0, proof.have(log(2) < 1))
    bound = 2 / m * (d * log(1 / h) + log((m * e) ** 2 / delta))
    proof.have(Eq(bound - 2 * eq9(p), 2 / m * slack.formula.args[1]), logarithms)
    proof.restate(proof.goal, proof.have(2 * eq9(p) <= bound, proof.have(2 / m * slack.formula.args[1] >= 0)), *named)


@claim(
    "hg.thm6",
    title="The PAC-Bayesian margin bound",
    source="Theorem 6, eq. 13, in finite dimension",
    topic="margin-bound",
    statement=ForAll(*SETTING, likely(eq13(m, Min(m, n) + 1, Gamma, delta))),
    samples=SAMPLES,
    witness=measurable_conditions,
    model=MODEL,
    errata=[
        Erratum(
            ErratumKind.GAP,
            "The proof bounds the volume ratio for odd $n \\ge 3$ only.",
            "Nothing: the theorem holds for even $n$ and for $n = 1$ too, with the same constants.",
        ),
        Erratum(
            ErratumKind.GAP,
            "The text applies the theorem to the Gaussian kernel, whose feature space has infinite dimension and no "
            "uniform measure on its sphere.",
            "Nothing: `hg.thm6-infinite` proves that case, by another argument.",
        ),
        Erratum(
            ErratumKind.MISPRINT,
            "The theorem has $d = \\min(m, n) + 1$, and the prose after it has $d = \\min(m, n)$.",
            "Nothing: both are valid.",
        ),
    ],
)
def thm6(proof: Proof) -> None:
    """The bound with the exact cap holds with probability $1 - \\delta$, and eq. 13 is never below it.

    Behind that bound stand Theorem 2, Lemmas 3 and 5, Theorems 8 and 9, and footnote 7; Theorem 10 gives eq. 13.
    A normalised margin is never above 1.
    """
    exact = proof.use(margin_bound, X, Y, mu, n, m, delta)
    with implied_event(proof, exact.formula.args[1], proof.goal.args[1], z) as event, event.show(event.goal) as each:
        each.use(event.premise, w, Gamma)
        each.use(eq13_is_weaker, n, m, Min(m, n) + 1, Gamma, delta)

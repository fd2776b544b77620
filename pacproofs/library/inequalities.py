"""Classical inequalities, proved here from the axioms."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import TINY
from pacproofs.kernel.syntax import And, Eq, ForAll, Variable, e, log
from pacproofs.kernel.terms import INT
from pacproofs.tactics.laws import logarithms
from pacproofs.tactics.proof import Proof, at_least

n, u = Variable("n", INT), Variable("u")


@claim(
    "fact.bernoulli",
    title="Bernoulli's inequality, with a square to spare",
    source="textbook",
    topic="textbook",
    statement=ForAll([n, u], [n >= 2, u >= 0], u**n >= 1 + n * (u - 1) + (u - 1) ** 2),
    samples={n: [3, 2, 100], u: [2, 0, Fraction(1, 3), 1, 1 + TINY]},
)
def bernoulli(proof: Proof) -> None:
    """Induction on $n$. The square makes the inequality strict, except at $u = 1$."""
    with proof.induction(n, 2) as induction:
        induction.step.chain(
            u ** (n + 1),
            at_least(u * (1 + n * (u - 1) + (u - 1) ** 2), induction.hypothesis),
            at_least(1 + (n + 1) * (u - 1) + (u - 1) ** 2),
        )


@claim(
    "fact.power-tangent",
    title="A power lies above its tangent",
    source="textbook",
    topic="textbook",
    statement=ForAll([n, u], [n >= 1, u > 0], u**n >= 1 + n * (1 - 1 / u)),
    samples={n: [3, 1], u: [2, TINY, 1]},
)
def power_tangent(proof: Proof) -> None:
    """This is the convexity of $y^{-n}$ at $y = 1$, with $y = 1/u$. It follows from Bernoulli's inequality."""
    first, later = proof.cases(Eq(n, 1), n >= 2)
    first.by(first.premise)
    later.use(bernoulli, n, u)
    later.have(n * (u - 1) + (u - 1) ** 2 >= n * (1 - 1 / u))


@claim(
    "fact.euler",
    title="Powers on either side of e",
    source="textbook",
    topic="textbook",
    statement=ForAll([n], [n >= 1], And((1 + 1 / n) ** n <= e, e <= (1 + 1 / n) ** (n + 1))),
    samples={n: [1, 2, 10**9]},
)
def euler(proof: Proof) -> None:
    """Use $\\ln y \\le y - 1$ at $y = 1 + 1/n$ and at its reciprocal."""
    base = 1 + 1 / n
    above, below = (
        proof.have(log(y) <= y - 1, proof.use("exp_tangent", log(y)), proof.use("exp_log", y)) for y in (base, 1 / base)
    )
    for a, b, hint in ((base**n, e, above), (e, base ** (n + 1), below)):
        proof.logic(a <= b, proof.have(log(a) <= log(b), hint, logarithms), proof.instance("log_monotone", a, b))

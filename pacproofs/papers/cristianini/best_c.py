"""Section 3.2: the choice of C that minimises the bound g on the fat-shattering dimension."""

from fractions import Fraction

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq, ForAll, Implies, Ne, Variable, e, sqrt, variables
from pacproofs.kernel.terms import INT, Definition, substitute
from pacproofs.library.inequalities import bernoulli, euler
from pacproofs.tactics.context import flip
from pacproofs.tactics.proof import Proof, at_least, equals

m = Variable("m", INT)
alpha, C, r, z = variables("alpha C r z")

g = Definition(
    "g",
    (m, alpha, C),
    (1 + alpha) ** m * (1 + alpha * C**2) ** m / ((1 + alpha * C) ** (2 * m - 2) * (1 - alpha * C) ** 2),
    r"g_{#1}\left(#2, #3\right)",
)
C0 = Definition("C0", (m,), (sqrt(m - 1) - 1) / (sqrt(m - 1) + 1))
AS_GIVEN = (m - sqrt(m - 1)) / (m - 2)
LEAST = m * (1 + 1 / (m - 1)) ** (m - 1)
IN_RANGE = [C >= 0, C < 1]
M_SAMPLES = [10, 2, 3, 1000]


def name_root(proof: Proof) -> tuple[Theorem, Theorem]:
    """Let r = sqrt(m - 1). The two equations write sqrt(m - 1) and m in terms of r."""
    root = flip(proof.let(r, sqrt(m - 1)))
    proof.have(r >= 0, flip(root))
    size = proof.have(Eq(m, r**2 + 1), flip(root))
    proof.have(r >= 1, proof.have(r**2 >= 1))
    return root, size


@claim(
    "css.c0",
    title="The best C, as given in the text",
    source="Section 3.2",
    topic="best-c",
    statement=ForAll([m, C], [m >= 3, *IN_RANGE], g(m, 1, AS_GIVEN) <= g(m, 1, C)),
    counterexample={m: 10, C: HALF},
    repair="css.c0-repaired",
    errata=[
        Erratum(
            ErratumKind.MISPRINT,
            "In the text that we have, $C_0 = (m - \\sqrt{m-1})/(m-2)$. The root needs a factor of 2, which may have "
            "been lost in the OCR rather than by the authors.",
            "No conclusion: the paper's value of $g(1, C_0)$, its $C_0 \\approx 1 - 2/\\sqrt{m}$ and its first-order "
            "expansion all belong to the repaired $C_0$.",
        )
    ],
)
def c0(proof: Proof) -> None:
    """At $m = 10$ the formula gives $C = 7/8$, where $g$ is about nine times its value at $C = 1/2$."""
    proof.have(Eq(substitute(AS_GIVEN, {m: 10}), Fraction(7, 8)))
    proof.have(And(g(10, 1, HALF) < 26, g(10, 1, Fraction(7, 8)) > 235))


@claim(
    "css.g-at-c0",
    title="The least value of g",
    source="Section 3.2",
    topic="best-c",
    statement=ForAll([m], [m >= 2], And(Eq(g(m, 1, C0(m)), LEAST), e * (m - 1) <= LEAST, LEAST <= e * m)),
    samples={m: [*M_SAMPLES, 10**9]},
)
def g_at_c0(proof: Proof) -> None:
    """With $z = ((1-C)/(1+C))^2$, $g(1, C) = (1+z)^m/z$, and $C_0$ is where $z = 1/(m-1)$.

    The paper's "$\\approx em$" is right to within $e$, because $(1 + 1/n)^n \\le e \\le (1 + 1/n)^{n+1}$.
    """
    root, size = name_root(proof)
    best = C0(m)
    named = proof.let(z, ((1 - best) / (1 + best)) ** 2)
    value = proof.have(Eq(z, 1 / (m - 1)), named, root, size)
    proof.chain(g(m, 1, best), equals((1 + z) ** m / z, named, root), equals(LEAST, value))
    powers = proof.use(euler, m - 1)
    proof.have(e * (m - 1) <= LEAST, powers)
    proof.have(LEAST <= e * m, powers)


@claim(
    "css.c0-repaired",
    title="The best C",
    source="our repair of Section 3.2",
    topic="best-c",
    statement=ForAll(
        [m, C],
        [m >= 2, *IN_RANGE],
        And(
            C0(m) >= 0,
            C0(m) < 1,
            Implies(m >= 3, Eq(C0(m), (m - 2 * sqrt(m - 1)) / (m - 2))),
            g(m, 1, C0(m)) <= g(m, 1, C),
            Implies(Ne(C, C0(m)), g(m, 1, C0(m)) < g(m, 1, C)),
        ),
    ),
    samples={m: M_SAMPLES, C: [Fraction(7, 8), 0, HALF, C0(m) + TINY, 1 - TINY]},
)
def c0_repaired(proof: Proof) -> None:
    """With $z = ((1-C)/(1+C))^2$, $g(1, C) = (1+z)^m/z$.

    Bernoulli's inequality for $u = (1+z)(m-1)/m$ bounds that below by its value at $z = 1/(m-1)$, with equality only
    there. So $C_0$ is the one global minimiser on $[0, 1)$, and not merely a stationary point.
    """
    root, size = name_root(proof)
    named = proof.let(z, ((1 - C) / (1 + C)) ** 2)
    proof.have(z > 0, named)
    u = (1 + z) * (m - 1) / m
    excess = LEAST / ((m - 1) * z) * (u - 1) ** 2
    proof.chain(
        g(m, 1, C),
        equals((1 + z) ** m / z, named),
        equals(LEAST / ((m - 1) * z) * u**m),
        at_least(LEAST / ((m - 1) * z) * (1 + m * (u - 1) + (u - 1) ** 2), proof.use(bernoulli, m, u)),
        equals(LEAST + excess),
    )
    proof.use(g_at_c0, m)
    proof.have(excess >= 0)
    with proof.show(proof.goal.args[4]) as strict:
        gap = strict.have(
            Eq(u - 1, (C0(m) - C) * (r + 1) * (r * (1 - C) + 1 + C) / (m * (1 + C) ** 2)), named, root, size
        )
        strict.have(Ne(u - 1, 0), strict.have(Ne(gap.formula.args[1], 0)))
        strict.have(excess > 0)

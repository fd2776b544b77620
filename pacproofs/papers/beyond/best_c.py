"""The best C for every slope of the prior."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel import rules
from pacproofs.kernel.syntax import And, Derivative, Eq, ForAll, Implies, Ne, sqrt, variables
from pacproofs.kernel.terms import Definition, Operand, Term
from pacproofs.library.squares import by_squares
from pacproofs.papers.cristianini.best_c import IN_RANGE, C, alpha, g, m
from pacproofs.tactics.analysis import falling, rising
from pacproofs.tactics.proof import Proof

c, t = variables("c t")
_ROOT = sqrt(m**2 * (1 + alpha) ** 2 - 4 * alpha * (m - 2) ** 2)
best = Definition("Cbest", (m, alpha), (m * (1 + alpha) - _ROOT) / (2 * alpha * (m - 2)), r"C^*_{#1}\left(#2\right)")


def quadratic(C: Operand) -> Term:
    return alpha * (m - 2) * C**2 - m * (1 + alpha) * C + (m - 2)


@claim(
    "beyond.best-c",
    title="The best C for every prior",
    source="sharper than the paper's Section 3.2",
    topic="beyond",
    statement=ForAll(
        [m, alpha, C],
        [m >= 3, alpha > 0, alpha <= 1, *IN_RANGE],
        And(
            best(m, alpha) > 0,
            best(m, alpha) < 1,
            Eq(quadratic(best(m, alpha)), 0),
            Implies(Ne(C, best(m, alpha)), g(m, alpha, best(m, alpha)) < g(m, alpha, C)),
        ),
    ),
    samples={m: [10, 3], alpha: [HALF, TINY, 1], C: [Fraction(7, 8), 0]},
)
def best_c(proof: Proof) -> None:
    """The derivative of $g$ in $C$ is a negative multiple of the quadratic, whose smaller root lies in $(0, 1)$.

    So $g$ falls up to that root and rises after it. The paper finds the best $C$ at $\\alpha = 1$ only.
    """
    star, outer = best(m, alpha), m * (1 + alpha)
    inner = outer - 2 * alpha * (m - 2)
    by_squares(proof, _ROOT < outer)
    by_squares(proof, inner < _ROOT)
    proof.have(Eq(1 - star, (_ROOT - inner) / (2 * alpha * (m - 2))))
    proof.have(Eq(quadratic(star), 0))

    with proof.show(
        ForAll([c], [c > 0, c < 1, Eq(quadratic(c), 0), Ne(C, c)], g(m, alpha, c) < g(m, alpha, C))
    ) as least:
        weight = 2 * alpha * g(m, alpha, t) / ((1 + alpha * t**2) * (1 - alpha * t) * (1 + alpha * t))
        other = inner + alpha * (m - 2) * (2 - t - c)
        slope = Eq(Derivative(g(m, alpha, t), t, t), weight * other * (t - c))
        with least.show(ForAll([t], [t >= 0, t < 1], And(weight * other > 0, slope))) as signed:
            plain = signed.have(Eq(slope.args[0], -weight * quadratic(t)))
            root = least.prove(Eq(quadratic(c), 0))
            signed.add(rules.certificate(slope, [(1, [plain]), (-weight, [root])]))
        before, after = least.cases(C < c, c < C)
        for case, monotone, ends, sign in ((before, falling, (C, c), c - t), (after, rising, (c, C), t - c)):
            with monotone(case, g(m, alpha, t), t, *ends, strict=True) as change:
                change.use(signed.result, t)
                change.have(weight * other * sign > 0)
    with proof.show(proof.goal.args[3]) as strict:
        strict.use(least.result, star)
